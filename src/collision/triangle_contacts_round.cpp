// Spheres and capsules against a triangle.
#include "collision/clip.hpp"
#include "collision/triangle_contacts.hpp"

namespace keel::detail {

/// A core that is clear of the surface is nearest to it at an end over a face, or else at a ridge.
void TriangleContacts::addRound(const Facet& facet, const Float3& lowest) {
    const Prism prism(facet);
    const Float3 ends[2] = {lowest, -lowest};
    const float heights[2] = {facet.heightOf(ends[0]), facet.heightOf(ends[1])};
    if (heights[0] < 0 && prism.holds(lowest * ((heights[0] + heights[1]) / (heights[1] - heights[0]))))
        return addSolid(facet, lowest);

    FixedList<ManifoldPoint, 2> over;
    for (uint32_t end = 0; end < (body_.core == Core::Point ? 1U : 2U); ++end)
        over.addIf(heights[end] >= 0 && heights[end] <= reach_ && prism.holds(ends[end]), {ends[end], heights[end]});
    if (over.count != 0)
        addPoints(facet, facet.normal, over);
    if (over.count == (body_.core == Core::Point ? 1U : 2U))
        return;

    const NearestPoints<Float4> nearest =
        nearestBetween(edgesOf(facet.corners), {widen(lowest), widen(lowest * -2.0f)});
    const uint32_t within = laneBits(lengthSquared(nearest.onB - nearest.onA) <= squared(reach_)) & 7;
    if (within == 0)
        return;
    const Folds folds(mesh_, facet);
    for (uint32_t edges = within & folds.ridges(); edges != 0; edges &= edges - 1) {
        const uint32_t edge = lowestBit(edges);
        addRoundOnRidge(facet, folds, edge, {lane(nearest.onA, edge), lane(nearest.onB, edge)});
    }
}

void TriangleContacts::addRoundOnRidge(const Facet& facet, const Folds& folds, uint32_t edge,
                                       const NearestPoints<float>& nearest) {
    const Float3 offset = nearest.onB - nearest.onA;
    Float3 normal = normalizedOr(offset, facet.normal);

    const bool leansIn = rises(facet.corners[(edge + 2) % 3] - nearest.onA, normal);
    if (leansIn || lengthSquared(normal - facet.normal) < squared(2 * coneTolerance)) {
        // A capsule that lies on the face and overhangs the ridge will rest here.
        const ManifoldPoint point{nearest.onB, facet.heightOf(nearest.onB)};
        if (point.separation >= 0 && (!leansIn || Prism(facet).holds(point.onB)))
            addPoints(facet, facet.normal, {&point, 1});
        return;
    }
    if (!folds.admit(normal))
        return;
    PointList points;
    if (body_.core == Core::Segment)
        clipSegments(facet.edge(edge), axisOf(body_.halfExtents, turn_), normal, 0, reach_, points);
    const float gap = length(offset);
    points.addIf(leastSeparation(points) > gap + depthTolerance * body_.size, {nearest.onB, gap});
    addPoints(facet, normal, points);
}

}  // namespace keel::detail
