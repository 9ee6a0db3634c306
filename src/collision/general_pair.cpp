// Any two convex shapes: their distance gives the normal, and the features that face each other give the points.
#include "collision/clip.hpp"
#include "collision/convex_pair.hpp"

namespace keel::detail {
namespace {

/// A face's normal replaces one this near it, as a cosine, if that costs no more than the tolerance below.
constexpr float snapAlignment = 0.9995f;
/// Depths that differ by this share of the smaller shape's size count as equal.
constexpr float depthTolerance = 5e-5f;

struct Cores {
    Convex a;
    Convex b;
    const Transform& bInA;

    float tolerance() const { return depthTolerance * min(a.size, b.size); }

    void findFeatures(const Float3& normal, Feature& onA, Feature& onB) const {
        findFeature(a, normal, onA);
        findFeature(b, bInA, -normal, onB);
    }

    /// With the radii counted.
    float separationAlong(const Float3& normal) const {
        const Float3 onB = bInA.rotation * b.support(-transposeTimes(bInA.rotation, normal)).point;
        return dot(bInA.position - a.support(normal).point + onB, normal) - a.radius - b.radius;
    }
};

/// The exact direction that `normal` may be an estimate of: a face's normal, or one square to a cylinder's axis.
Float3 exactNormalNear(const Cores& cores, const Feature& a, const Feature& b, const Float3& normal) {
    if (dot(a.normal, normal) > snapAlignment)
        return a.normal;
    if (dot(b.normal, normal) < -snapAlignment)
        return -b.normal;
    if (a.curveRadius == 0 && b.curveRadius == 0)
        return normal;
    if (a.isSegment() && b.isSegment()) {
        const NearestPoints<float> axes =
            nearestBetween(axisOf(cores.a.halfExtents, Transform::identity()), axisOf(cores.b.halfExtents, cores.bInA));
        return normalizedOr(axes.onB - axes.onA, normal);
    }
    const Float3 axis = a.curveRadius > 0 ? Float3{0, 1, 0} : cores.bInA.rotation.y;
    return normalized(normal - axis * dot(axis, normal));
}

/// Whether the shape is a capsule with its far end raised by more than `room`. `cosine` is from its axis to the normal.
bool standsOnEnd(const Shape& shape, float cosine, float room) {
    return shape.type == ShapeType::Capsule && abs(cosine) > 0.15f && 2 * shape.halfExtents.y * abs(cosine) > room;
}

bool isAsGood(const Cores& cores, const Float3& normal, const Distance& nearest) {
    return lengthSquared(normal - nearest.normal) < squared(1e-5f) ||
           (dot(normal, nearest.normal) > snapAlignment &&
            cores.separationAlong(normal) >= nearest.separation - cores.tolerance());
}

}  // namespace

float manifoldAround(const ConvexPair& pair, const Distance& nearest, Manifold& manifold) {
    const float room = pair.margin - nearest.separation;
    if (standsOnEnd(pair.a, nearest.normal.y, room) ||
        standsOnEnd(pair.b, dot(nearest.normal, pair.bInA.rotation.y), room))
        return manifoldOf(nearest, manifold);
    const Cores cores{convexOf(pair.a), convexOf(pair.b), pair.bInA};
    const float radii = pair.a.radius + pair.b.radius;
    Feature a;
    Feature b;
    cores.findFeatures(nearest.normal, a, b);
    const Float3 exact = exactNormalNear(cores, a, b, nearest.normal);
    const Float3 normal = isAsGood(cores, exact, nearest) ? exact : nearest.normal;
    if (a.curveRadius + b.curveRadius > 0)  // The line on a cylinder's side moves with the normal.
        cores.findFeatures(normal, a, b);

    PointList points;
    clipFeatures(a, b, normal, pair.margin + radii, points);
    for (ManifoldPoint& point : points)
        point = {point.onB - normal * pair.b.radius, point.separation - radii};
    // A round shape that is just short of a face meets its edge. With the face's normal, that point would be ahead of
    // its axis, and would brake its rolling.
    if (points.count == 0 && pair.b.radius + b.curveRadius > 0)
        return manifoldOf(nearest, manifold);
    points.addIf(leastSeparation(points) > nearest.separation + 2 * cores.tolerance(),
                 {nearest.onB, nearest.separation});
    manifold.normal = normal;
    keepPoints(points, manifold);
    return nearest.separation;
}

float collideGeneral(const ConvexPair& pair, Manifold& manifold) {
    const Distance nearest = distance(convexOf(pair.a), convexOf(pair.b), pair.bInA, pair.cache, pair.margin);
    return nearest.separation > pair.margin ? nearest.separation : manifoldAround(pair, nearest, manifold);
}

}  // namespace keel::detail
