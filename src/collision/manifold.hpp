// What the narrowphase finds between shapes A and B. Everything is in A's frame, in metres.
#pragma once

#include "math/transform.hpp"

#include <keel/material.hpp>

namespace keel::detail {

inline constexpr uint32_t maxManifoldPoints = 4;

struct ManifoldPoint {
    Float3 onB;        ///< On B's surface. Its partner on A's is `onB - normal * separation`.
    float separation;  ///< Negative in overlap.
};

/// One side of a manifold.
struct ManifoldSide {
    float radius = 0;                    ///< Of the sphere or capsule that touches; otherwise zero.
    float rollingRadius = 0;             ///< The same, or that of a cylinder that touches with its round side.
    uint32_t part = none;                ///< Index into `CompoundShape::parts`.
    const Material* material = nullptr;  ///< The triangle's, or else the part's; null for the body's.
};

/// Points that share a normal and a pair of materials.
struct Manifold {
    Float3 normal;  ///< Unit length, from A to B.
    uint32_t pointCount = 0;
    ManifoldPoint points[maxManifoldPoints];
    ManifoldSide a;
    ManifoldSide b;
};

/// Takes a manifold out of the frame that `place` puts within another.
inline void moveManifold(Manifold& manifold, const Transform& place) {
    manifold.normal = place.rotation * manifold.normal;
    for (uint32_t i = 0; i < manifold.pointCount; ++i)
        manifold.points[i].onB = place * manifold.points[i].onB;
}

}  // namespace keel::detail
