// A triangle as a nearby convex body meets it, and which normals its edges and corners can give.
#pragma once

#include "collision/segments.hpp"
#include "collision/triangles.hpp"
#include "collision/wide.hpp"

namespace keel::detail {

/// Has the mesh's axes but the body's origin, which keeps its precision far out in a large mesh.
struct Facet {
    Triangle triangle;  ///< In the mesh's frame.
    bool flipped;       ///< It is two-sided and the body is behind it, so its last two corners are swapped.
    Float3 corners[3];
    Float3 normal;  ///< Unit length, toward the body.

    KEEL_INLINE float heightOf(const Float3& point) const { return dot(point - corners[0], normal); }
    KEEL_INLINE float extentAlong(const Float3& direction) const {
        return max(max(dot(corners[0], direction), dot(corners[1], direction)), dot(corners[2], direction));
    }
    KEEL_INLINE Segment<float> edge(uint32_t index) const {
        return {corners[index], corners[(index + 1) % 3] - corners[index]};
    }
};

/// The space straight above and below a facet.
class Prism {
public:
    KEEL_INLINE explicit Prism(const Facet& facet) {
        const Segment<Float4> edges = edgesOf(facet.corners);
        corners_ = edges.start;
        inward_ = normalized(cross(widen(facet.normal), edges.delta));
        slack_ = maxComponent(abs(edges.start)) * 1e-6f + 2e-6f;
    }

    /// Bit i is set if `point` is on the wall over edge i, or outside it.
    KEEL_INLINE uint32_t wallsAt(const Float3& point) const {
        return laneBits(dot(widen(point) - corners_, inward_) <= slack_ * 8.0f) & 7;
    }

    /// Whether `point` is `depth` metres or more inside. A point on an inner edge is in both triangles' prisms.
    KEEL_INLINE bool holds(const Float3& point, float depth = 0) const {
        return laneBits(dot(widen(point) - corners_, inward_) + slack_ >= depth) == 15;
    }

private:
    Wide3 corners_;
    Wide3 inward_;
    Float4 slack_;
};

/// How the surface folds at a facet's edges. Only where it falls away can it have a normal that is not a face's.
class Folds {
public:
    Folds(const Shape& mesh, const Facet& facet);

    /// Bit i is set if edge i is convex or open.
    uint32_t ridges() const { return ridges_; }
    bool isFlat() const { return (ridges_ | valleys_) == 0; }

    /// Whether the unit vector `normal` is in the surface's normal cone at the facet's furthest edge or corner that
    /// way. One that is all but square to an edge is made exactly so.
    bool admit(Float3& normal) const;

private:
    bool admitAtEdge(uint32_t edge, Float3& normal) const;
    bool admitAtCorner(uint32_t corner, const Float3& normal) const;
    bool wingRises(uint32_t edge, const Float3& from, const Float3& normal) const;

    const Shape& mesh_;
    const Facet& facet_;
    Wings wings_;  ///< By the facet's edges, with tips relative to each edge's start.
    uint32_t ridges_ = 0;
    uint32_t valleys_ = 0;
};

/// How far outside a cone, in radians, a normal may be. It covers rounding, so that neighbouring cones leave no gap.
inline constexpr float coneTolerance = 1e-3f;

/// Whether `offset` goes up along the unit vector `normal` by more than the cone's tolerance.
KEEL_INLINE bool rises(const Float3& offset, const Float3& normal) {
    const float rise = dot(offset, normal);
    return rise > 0 && squared(rise) > squared(coneTolerance) * lengthSquared(offset);
}

}  // namespace keel::detail
