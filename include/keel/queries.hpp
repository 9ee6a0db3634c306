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
};

/// The segment from `origin` to `origin + delta`, in metres. A `delta` of zero is an error, as is a NaN.
///
/// A ray misses a solid that it starts inside, and the back of a one-sided triangle. One that starts on a surface hits
/// it at fraction 0 if it heads in, and is free if it heads out. So that rounding does not decide this, a surface that
/// its line enters up to 0.1 mm behind the origin is hit at 0 too. A two-sided triangle has no outside: start a ray
/// clear of it. No ray slips through an edge or vertex that a shape's triangles share. A soft body is two-sided
/// triangles, without their thickness.
///
/// Hits are ordered by fraction, then by id, with soft bodies last; within a body, a tie goes the same way on every
/// machine.
/// - `castRay` gives the first.
/// - `castRayAll` gives the first on each body, in that order. It allocates nothing: it walks the ray once for
///   every 64.
/// - `castRayAny` gives a hit whenever `castRay` would, but on any body or triangle that the ray meets. The same calls
///   give the same one on every machine, and after a restore.
/// - `castRays` gives what `castRay` gives for each. With one invalid ray it is refused whole, and writes nothing. It
///   keeps to the calling thread inside a hook or callback, and while another thread's query is using the workers or
///   calling back.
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
