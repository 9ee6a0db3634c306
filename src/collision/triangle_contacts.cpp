// All separations here are from the body's core.
#include "collision/triangle_contacts.hpp"

#include "collision/clip.hpp"
#include "collision/distance.hpp"

#include <utility>

namespace keel::detail {
namespace {

/// An axis this near the face's normal, as a cosine, is taken for it: 1.1 degrees.
constexpr float faceAlignment = 0.9998f;
/// Depths that differ by this share of the body's size count as equal.
constexpr float depthTolerance = 2e-4f;

Feature featureOf(const Facet& facet, const Float3& toward) {
    const bool front = dot(facet.normal, toward) >= 0;
    Feature feature;
    feature.corners.add(facet.corners[0]);
    feature.corners.add(facet.corners[front ? 1 : 2]);
    feature.corners.add(facet.corners[front ? 2 : 1]);
    feature.normal = front ? facet.normal : -facet.normal;
    return feature;
}

}  // namespace

TriangleContacts::TriangleContacts(const Shape& mesh, const Convex& body, const Transform& placement, float margin)
    : mesh_(mesh), body_(body), origin_(placement.position), turn_{placement.rotation, {}},
      center_(placement.rotation * body.center), reach_(body.radius + margin), twoSided_(isTwoSided(mesh)),
      patches_(body.size, body.core == Core::Point) {}

void TriangleContacts::add(const Triangle& triangle) {
    const Float3* corners = triangle.corners;
    Facet facet{triangle,
                false,
                {corners[0] - origin_, corners[1] - origin_, corners[2] - origin_},
                normalizedOr(triangle.areaNormal(), {0, 1, 0})};
    if (facet.heightOf(center_) < 0) {
        if (!twoSided_)
            return;
        facet.flipped = true;
        facet.normal = -facet.normal;
        std::swap(facet.corners[1], facet.corners[2]);
    }
    const Float3 lowest = lowestAlong(facet.normal);
    if (facet.heightOf(lowest) > reach_)
        return;
    if (body_.core == Core::Point || body_.core == Core::Segment)
        addRound(facet, lowest);
    else
        addSolid(facet, lowest);
}

uint32_t TriangleContacts::finish(std::span<Manifold> manifolds) {
    settleDoubtful();
    return patches_.write(origin_, body_.radius, manifolds);
}

const Feature& TriangleContacts::facing(const Float3& normal) {
    if (!(normal == facingNormal_))
        findFeature(body_, turn_, -normal, facing_);
    facingNormal_ = normal;
    return facing_;
}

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
    const uint32_t near = laneBits(lengthSquared(nearest.onB - nearest.onA) <= squared(reach_)) & 7;
    if (near == 0)
        return;
    const Folds folds(mesh_, facet);
    for (uint32_t edges = near & folds.ridges(); edges != 0; edges &= edges - 1) {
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

void TriangleContacts::addSolid(const Facet& facet, const Float3& lowest) {
    const float height = facet.heightOf(lowest);
    // In the midst of a flat stretch, the body's own corners are all the points there need be. Looking at the
    // folds is only worth it when the facet faces the same way as the last.
    const bool repeats = lengthSquared(facet.normal - previousNormal_) < squared(coneTolerance);
    previousNormal_ = facet.normal;
    if (repeats && height >= -reach_ && body_.radius == 0 && Folds(mesh_, facet).isFlat())
        return addCornersOver(facet, -huge);
    if (Prism(facet).holds(lowest, max(-height, 0.0f)))
        return addFace(facet);

    if (body_.core == Core::Box || body_.core == Core::Hull) {
        const Axis axis = findPolytopeAxis(facet, body_, turn_.rotation, height, reach_);
        if (axis.separation <= reach_)
            addAlongAxis(facet, lowest, axis, nullptr);
        return;
    }
    const Distance nearest = distance(convexOf(facet.corners), body_, turn_, reach_ - body_.radius);
    const Float3 witness = nearest.onB + nearest.normal * body_.radius;
    if (nearest.separation + body_.radius <= reach_)
        addAlongAxis(facet, lowest, {nearest.normal, nearest.separation + body_.radius}, &witness);
}

/// `witness`, if known, is the core's nearest point.
void TriangleContacts::addAlongAxis(const Facet& facet, const Float3& lowest, Axis axis, const Float3* witness) {
    const float tolerance = depthTolerance * body_.size;
    const bool onFace =
        facet.heightOf(lowest) >= axis.separation - tolerance || dot(axis.normal, facet.normal) > faceAlignment;
    if (!onFace && !(pushesCenterOut(facet, axis.normal) && Folds(mesh_, facet).admit(axis.normal)))
        return axis.separation > 0 ? addCornersOver(facet, 0) : addDoubtful(facet, lowest);

    const Float3 normal = onFace ? facet.normal : axis.normal;
    PointList points;
    clipFeatures(featureOf(facet, normal), facing(normal), normal, reach_, points);
    if (leastSeparation(points) > axis.separation + tolerance && (witness != nullptr || axis.separation < 0)) {
        const Float3 nearest = witness != nullptr ? *witness : distance(convexOf(facet.corners), body_, turn_).onB;
        points.add({nearest, onFace ? facet.heightOf(nearest) : axis.separation});
    }
    addPoints(facet, normal, points);
}

void TriangleContacts::addDoubtful(const Facet& facet, const Float3& lowest) {
    const float height = facet.heightOf(lowest);
    if (doubtful_.full())
        settleDoubtful();
    uint32_t place = doubtful_.count++;
    for (; place > 0 && doubtful_[place - 1].facet.heightOf(doubtful_[place - 1].lowest) < height; --place)
        doubtful_[place] = doubtful_[place - 1];
    doubtful_[place] = {facet, lowest};
}

void TriangleContacts::addFace(const Facet& facet) {
    PointList points;
    clipToFace(featureOf(facet, facet.normal), facing(facet.normal), reach_, points);
    addPoints(facet, facet.normal, points);
}

void TriangleContacts::addCornersOver(const Facet& facet, float leastHeight) {
    const Prism prism(facet);
    const Feature& feature = facing(facet.normal);
    PointList points;
    for (const Float3& corner : feature.corners) {
        const float height = facet.heightOf(corner);
        if (height <= reach_ && height >= leastHeight)
            points.addIf(prism.holds(corner), {corner, height});
    }
    addPoints(facet, facet.normal, points);
}

void TriangleContacts::addPoints(const Facet& facet, const Float3& normal, std::span<const ManifoldPoint> points) {
    if (!points.empty())
        patches_.add(normal, triangleMaterial(mesh_, facet.triangle.index), points);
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
        const bool atRidge = length(nearestOn(ridge, onRidge) - onRidge) <= -2 * nearest.separation;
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
