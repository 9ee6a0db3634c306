/// @file
/// Rays, and the filter that all queries take. docs/queries.md has their rules.
#pragma once

#include <keel/material.hpp>
#include <keel/types.hpp>

#include <cstdint>

namespace keel {

/// Which bodies a query sees.
struct QueryFilter {
    std::uint64_t mask = ~std::uint64_t{0};  ///< Those whose category has a bit in here.
    BodyId ignore{};                         ///< But not this one.
    bool sensors = false;                    ///< Whether it sees sensors too.
    bool softBodies = true;                  ///< Whether it sees soft bodies. Only rays and blasts can.
    /// If given, it sees only those rigid bodies, of the ones that pass the fields above, for which this is true.
    /// It may be asked about a body more than once, or about one that the query misses, and must answer alike.
    /// It may read and query the world, but not change it or throw. `castRays` calls it from several threads at once.
    /// A blast refuses it, since a replay could not repeat it.
    bool (*accept)(void* context, BodyId body) = nullptr;
    void* context = nullptr;  ///< Passed to `accept`.
};

/// The segment from `origin` to `origin + delta`, in metres. A `delta` of zero is an error, as is a NaN.
/// A ray misses a solid that it starts inside, and the back of a one-sided triangle.
struct Ray {
    Pos3 origin{};         ///< m
    Vec3 delta{};          ///< m from the origin to the end: the direction times the reach.
    QueryFilter filter{};  ///< The bodies that it can hit.
};

/// Where a ray meets a surface.
struct Hit {
    BodyId body{};                     ///< Null if it is a soft body's.
    float fraction = 0;                ///< How far along the ray, from 0 to 1.
    Pos3 point{};                      ///< m
    Vec3 normal{};                     ///< Of the surface; unit length, against the ray.
    std::uint32_t part = noIndex;      ///< In the compound's definition.
    std::uint32_t triangle = noIndex;  ///< In the definition of the mesh, heightfield or soft body.
    Material material{};               ///< Of the surface there.
    SoftBodyId softBody{};             ///< Set, and `body` null, if a ray hit a soft body.
};

}  // namespace keel
