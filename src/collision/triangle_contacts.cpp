#include "collision/triangle_contacts.hpp"

#include "collision/clip.hpp"
#include "collision/distance.hpp"

#include <utility>

namespace keel::detail {
namespace {

/// An axis this near the face's normal, as a cosine, is taken for it: 1.1 degrees.
constexpr float flatOnTriangle = 0.9998f;

}  // namespace

TriangleContacts::TriangleContacts(const Shape& mesh, const Convex& body, const Transform& placement, float margin)
    : mesh_(mesh), body_(body), origin_(placement.position), turn_{placement.rotation, {}},
      center_(placement.rotation * body.center), reach_(body.radius + margin), twoSided_(isTwoSided(mesh)),
      patches_(body.size, margin, body.core == Core::Point) {}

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
        facet.heightOf(lowest) >= axis.separation - tolerance || dot(axis.normal, facet.normal) > flatOnTriangle;
    if (!onFace && !(pushesCenterOut(facet, axis.normal) && Folds(mesh_, facet).admit(axis.normal)))
        return axis.separation > 0 ? addCornersOver(facet, 0) : addDoubtful(facet, lowest);

    const Float3 normal = onFace ? facet.normal : axis.normal;
    PointList points;
    clipFeatures(featureOf(facet, normal), facing(normal), normal, reach_, points);
    if (leastSeparation(points) > axis.separation + tolerance && (witness != nullptr || axis.separation < 0)) {
        const Float3 nearest = witness != nullptr ? *witness : distance(convexOf(facet.corners), body_, turn_).onB;
        points.add({nearest, onFace ? facet.heightOf(nearest) : axis.separation});
    }
    addClipped(facet, normal, points);
}

void TriangleContacts::addFace(const Facet& facet) {
    PointList points;
    clipToFace(featureOf(facet, facet.normal), facing(facet.normal), reach_, points);
    addClipped(facet, facet.normal, points);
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

/// Clipping leaves points where the body passes over flat and concave edges. It cannot land on those first, so they go
/// unless they are in the ground already, or the body's own corner is there.
void TriangleContacts::addClipped(const Facet& facet, const Float3& normal, PointList& points) {
    const Prism prism(facet);
    const std::span<const Float3> corners = facing(normal).corners;
    const auto isCorner = [&](const Float3& point) {
        for (const Float3& corner : corners)
            if (lengthSquared(corner - point) <= squared(depthTolerance * body_.size))
                return true;
        return false;
    };
    uint32_t ridges = none;
    uint32_t kept = 0;
    for (const ManifoldPoint& point : points) {
        const uint32_t walls =
            point.separation > body_.radius ? prism.wallsAt(point.onB - normal * point.separation) : 0;
        if (walls != 0 && ridges == none)
            ridges = Folds(mesh_, facet).ridges();
        if (walls == 0 || (walls & ridges) != 0 || isCorner(point.onB))
            points[kept++] = point;
    }
    addPoints(facet, normal, {points.items, kept});
}

void TriangleContacts::addPoints(const Facet& facet, const Float3& normal, std::span<const ManifoldPoint> points) {
    if (!points.empty())
        patches_.add(normal, triangleMaterial(mesh_, facet.triangle.index), points);
}

}  // namespace keel::detail
