// Ruling out, four at a time, the triangles that a convex body cannot reach.
#pragma once

#include "collision/convex.hpp"
#include "collision/triangles.hpp"

#include <span>

namespace keel::detail {

/// Tries a few cheap separating axes. Of the triangles within a body's bounds, most fail one.
class TriangleSieve {
public:
    /// `body` must outlive this. `placement` puts it in the mesh's frame.
    TriangleSieve(const Convex& body, const Transform& placement, float margin, bool twoSided);

    /// Round the body and its margin, in the mesh's frame.
    const Aabb& bounds() const { return bounds_; }

    /// Moves the triangles that may be within the margin to the front, in order, and returns them.
    std::span<Triangle> sift(std::span<Triangle> triangles) const;

private:
    KEEL_INLINE uint32_t passing(const Wide3 (&inMesh)[3]) const;
    KEEL_INLINE Float4 lowestAlong(const Wide3& direction) const;
    KEEL_INLINE Mask4 nearOwnBox(const Wide3 (&corners)[3]) const;

    const Convex& body_;
    Aabb bounds_;
    Matrix3<Float4> rotation_;
    Wide3 origin_;
    Wide3 center_;  ///< Relative to the origin, as are the corners once they have passed the bounds.
    Float4 reach_;  ///< m from the core.
    bool twoSided_;
};

}  // namespace keel::detail
