// Contacts between a convex body and the triangles near it, free of bumps at inner edges.
//
// A triangle alone would push the body along the axis of least overlap. That axis is used only if the whole surface has
// such a normal there; otherwise the triangle may push along its face's normal, or not at all.
#pragma once

#include "collision/feature.hpp"
#include "collision/patches.hpp"
#include "collision/triangle_axis.hpp"

namespace keel::detail {

/// The side of the facet that faces `toward`.
inline Feature featureOf(const Facet& facet, const Float3& toward) {
    const bool front = dot(facet.normal, toward) >= 0;
    Feature feature;
    feature.corners.add(facet.corners[0]);
    feature.corners.add(facet.corners[front ? 1 : 2]);
    feature.corners.add(facet.corners[front ? 2 : 1]);
    feature.normal = front ? facet.normal : -facet.normal;
    return feature;
}

/// Separations are from the body's core until `finish` takes its radius off.
class TriangleContacts {
public:
    /// `body`, `mesh` and `placement`, which puts the one in the other's frame, must outlive this.
    TriangleContacts(const Shape& mesh, const Convex& body, const Transform& placement, float margin);

    void add(const Triangle& triangle);
    /// Returns how many manifolds there are, and writes those that fit.
    uint32_t finish(std::span<Manifold> manifolds);

private:
    /// Depths that differ by this share of the body's size count as equal.
    static constexpr float depthTolerance = 2e-4f;
    /// A facet that the body overlaps, but whose best axis is not a normal of the surface.
    struct Doubtful {
        Facet facet;
        Float3 lowest;  ///< The point of the core that is furthest behind its plane.
    };

    KEEL_INLINE Float3 lowestAlong(const Float3& normal) const {
        return turn_.rotation * body_.support(-transposeTimes(turn_.rotation, normal)).point;
    }

    /// How far the core must move along `normal` to clear the facet.
    float depthAlong(const Facet& facet, const Float3& normal) const {
        return facet.extentAlong(normal) - dot(lowestAlong(normal), normal);
    }
    bool pushesCenterOut(const Facet& facet, const Float3& normal) const {
        return dot(center_, normal) > facet.extentAlong(normal);
    }
    /// The body's feature that faces a surface with this normal. Flat ground asks for the same one many times.
    const Feature& facing(const Float3& normal);

    void addRound(const Facet& facet, const Float3& lowest);
    void addRoundOnRidge(const Facet& facet, const Folds& folds, uint32_t edge, const NearestPoints<float>& nearest);
    void addSolid(const Facet& facet, const Float3& lowest);
    void addAlongAxis(const Facet& facet, const Float3& lowest, Axis axis, const Float3* witness);

    void addFace(const Facet& facet);
    void addCornersOver(const Facet& facet, float leastHeight);
    void addClipped(const Facet& facet, const Float3& normal, PointList& points);
    void addPoints(const Facet& facet, const Float3& normal, std::span<const ManifoldPoint> points);

    void addDoubtful(const Facet& facet, const Float3& lowest);
    void settleDoubtful();
    void addRidgeLines(const Facet& facet);
    void addUnlessFreed(const Facet& facet, const Feature& feature, float reach);
    bool isFreedByOthers(const Facet& facet, float depth) const;

    const Shape& mesh_;
    const Convex& body_;
    Float3 origin_;  ///< The body's, in the mesh's frame. All else is relative to it.
    Transform turn_;
    Float3 center_;
    float reach_;  ///< m from the core: its radius and the margin.
    bool twoSided_;
    Float3 previousNormal_{};  ///< The last facet's.
    Feature facing_;           ///< Kept for `facingNormal_`.
    Float3 facingNormal_{};
    Patches patches_;
    FixedList<Doubtful, 32> doubtful_;  ///< Shallowest first.
};

}  // namespace keel::detail
