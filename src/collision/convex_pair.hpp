// Contacts between two convex shapes.
//
// Each routine returns a separation in metres that is no more than the true one. If that is within the margin, it has
// also set the manifold's normal and one or more points.
#pragma once

#include "collision/distance.hpp"
#include "collision/manifold.hpp"

namespace keel::detail {

struct ConvexPair {
    const Shape& a;
    const Shape& b;
    const Transform& bInA;
    float margin;  ///< m
    ConvexCache& cache;
};

/// Picks among the routines below.
float collideConvex(const ConvexPair& pair, Manifold& manifold);

/// A is any convex shape.
float collideWithSphere(const ConvexPair& pair, Manifold& manifold);
float collideCapsules(const ConvexPair& pair, Manifold& manifold);
float collideBoxWithCapsule(const ConvexPair& pair, Manifold& manifold);
float collideBoxes(const ConvexPair& pair, Manifold& manifold);
/// For any pair, by their distance.
float collideGeneral(const ConvexPair& pair, Manifold& manifold);

/// The end of a routine that has found the pair's nearest points: adds the rest, from the features that face each
/// other.
float manifoldAround(const ConvexPair& pair, const Distance& nearest, Manifold& manifold);

/// The end of a routine whose manifold is just the nearest point.
KEEL_INLINE float manifoldOf(const Distance& nearest, Manifold& manifold) {
    manifold.normal = nearest.normal;
    manifold.pointCount = 1;
    manifold.points[0] = {nearest.onB, nearest.separation};
    return nearest.separation;
}

}  // namespace keel::detail
