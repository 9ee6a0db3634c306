// Contacts between any two shapes.
#pragma once

#include "collision/distance.hpp"
#include "collision/manifold.hpp"
#include "geometry/shape.hpp"

#include <span>

namespace keel::detail {

/// The triangles of mesh A that lie near B, kept while B stays in `region`. Like `ConvexCache`, it is state
/// that rolls back: plain data, with no pointers. The default remembers nothing.
struct TriangleCache {
    static constexpr uint32_t capacity = 57;

    Aabb region = Aabb::empty();  ///< In A's frame.
    uint32_t count = 0;           ///< More than `capacity` if they do not fit.
    uint32_t triangles[capacity] = {};
};

struct CollideInput {
    const Shape* a;
    const Shape* b;  ///< Has no triangles.
    Transform bInA;
    float margin;  ///< m: points that are further apart are left out.
    ConvexCache* convexCache;
    TriangleCache* triangleCache;  ///< Null unless `a` is a mesh.
};

struct CollideResult {
    /// How many manifolds there are. If that is more than there was room for, call again with more room.
    uint32_t count;
    /// With no manifolds, a distance in metres, at least `margin`, that either shape can move without touching.
    float clearance;
};

CollideResult collide(const CollideInput& input, std::span<Manifold> manifolds);

/// Whether the shapes overlap, for sensors. A triangle counts from either side. `b` has no triangles.
bool overlap(const Shape& a, const Shape& b, const Transform& bInA);

}  // namespace keel::detail
