// Triangles that the body overlaps with no usable axis. They are settled last, when the other contacts are known.
#include "collision/clip.hpp"
#include "collision/distance.hpp"
#include "collision/triangle_contacts.hpp"

namespace keel::detail {

void TriangleContacts::addDoubtful(const Facet& facet, const Float3& lowest) {
    const float height = facet.heightOf(lowest);
    if (doubtful_.full())
        settleDoubtful();
    uint32_t place = doubtful_.count++;
    for (; place > 0 && doubtful_[place - 1].facet.heightOf(doubtful_[place - 1].lowest) < height; --place)
        doubtful_[place] = doubtful_[place - 1];
    doubtful_[place] = {facet, lowest};
}

/// A box that presses on a stair's riser also overlaps the tread by a hair, and reaches far below it; a box sunk in
/// the ground overlaps triangles in just the same way. What tells them apart is that the riser's push frees the tread.
void TriangleContacts::settleDoubtful() {
    for (const Doubtful& doubtful : doubtful_) {
        addRidgeLines(doubtful.facet);
        addUnlessFreed(doubtful.facet, facing(doubtful.facet.normal), reach_);
    }
    // A rod that goes in at a slant has its end under another triangle, which it does not touch.
    for (const Doubtful& doubtful : doubtful_) {
        Feature spine;
        spine.corners.add(center_);
        spine.corners.add(doubtful.lowest);
        addUnlessFreed(doubtful.facet, spine, 2 * min(patches_.separation(), 0.0f));
    }
    doubtful_.count = 0;
}

/// A sharp edge that cuts into a ridge near a vertex would slip off the end of each triangle there, and so none has a
/// usable axis. Drawn out, the ridge has no end to slip off.
void TriangleContacts::addRidgeLines(const Facet& facet) {
    for (const ContactPatch& patch : patches_.all())
        if (depthAlong(facet, patch.normal) <= -1.5f * patch.separation)
            return;
    const Folds folds(mesh_, facet);
    for (uint32_t edges = folds.ridges(); edges != 0; edges &= edges - 1) {
        const uint32_t edge = lowestBit(edges);
        const Segment<float> ridge = facet.edge(edge);
        const Float3 beyond = normalized(ridge.delta) * (2 * body_.size);
        const Float3 drawnOut[3] = {ridge.start - beyond, ridge.at(1) + beyond, facet.corners[(edge + 2) % 3]};
        Distance nearest = distance(convexOf(drawnOut), body_, turn_);
        const Float3 onRidge = nearest.onB - nearest.normal * nearest.separation;
        const bool atRidge = length(nearestOn(ridge, onRidge) - onRidge) <= -0.5f * nearest.separation;
        const ManifoldPoint point{nearest.onB + nearest.normal * body_.radius, nearest.separation + body_.radius};
        if (atRidge && pushesCenterOut(facet, nearest.normal) && folds.admit(nearest.normal))
            addPoints(facet, nearest.normal, {&point, 1});
    }
}

void TriangleContacts::addUnlessFreed(const Facet& facet, const Feature& feature, float reach) {
    PointList points;
    clipToFace(featureOf(facet, facet.normal), feature, reach, points);
    if (points.count != 0 && !isFreedByOthers(facet, -leastSeparation(points)))
        addPoints(facet, facet.normal, points);
}

/// Whether moving along some other normal already found clears the facet in well under `depth`.
bool TriangleContacts::isFreedByOthers(const Facet& facet, float depth) const {
    for (const ContactPatch& patch : patches_.all())
        if (dot(patch.normal, facet.normal) <= mergeAlignment && depthAlong(facet, patch.normal) < 0.5f * depth)
            return true;
    return false;
}

}  // namespace keel::detail
