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
};

/// The segment from `origin` to `origin + delta`, in metres. It misses a solid that it starts inside.
struct Ray {
    Pos3 origin{};
    Vec3 delta{};
    QueryFilter filter{};
};

struct Hit {
    BodyId body{};
    float fraction = 0;                ///< How far along the ray, from 0 to 1.
    Pos3 point{};                      ///< m
    Vec3 normal{};                     ///< Of the surface; unit length, against the ray.
    std::uint32_t part = noIndex;      ///< In the compound's definition.
    std::uint32_t triangle = noIndex;  ///< In the mesh's or heightfield's definition.
    Material material{};               ///< Of the surface there.
    SoftBodyId softBody{};             ///< Set, and `body` null, if a ray hit a soft body.
};

}  // namespace keel
