#include "collision/convex_pair.hpp"

namespace keel::detail {
namespace {

/// Runs a routine that wants the shapes the other way round.
template <class Routine>
float collideSwapped(Routine routine, const ConvexPair& pair, Manifold& manifold) {
    const float separation = routine({pair.b, pair.a, inverse(pair.bInA), pair.margin, pair.cache}, manifold);
    if (separation > pair.margin)
        return separation;
    for (uint32_t i = 0; i < manifold.pointCount; ++i) {
        ManifoldPoint& point = manifold.points[i];
        point.onB = pair.bInA * (point.onB - manifold.normal * point.separation);
    }
    manifold.normal = -(pair.bInA.rotation * manifold.normal);
    return separation;
}

}  // namespace

float collideConvex(const ConvexPair& pair, Manifold& manifold) {
    using enum ShapeType;
    const auto is = [&](ShapeType a, ShapeType b) { return pair.a.type == a && pair.b.type == b; };
    if (is(Box, Box))
        return collideBoxes(pair, manifold);
    if (pair.b.type == Sphere)
        return collideWithSphere(pair, manifold);
    if (pair.a.type == Sphere)
        return collideSwapped(collideWithSphere, pair, manifold);
    if (is(Capsule, Capsule))
        return collideCapsules(pair, manifold);
    if (is(Box, Capsule))
        return collideBoxWithCapsule(pair, manifold);
    if (is(Capsule, Box))
        return collideSwapped(collideBoxWithCapsule, pair, manifold);
    return collideGeneral(pair, manifold);
}

}  // namespace keel::detail
