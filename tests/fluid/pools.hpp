// Water for tests.
#pragma once

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

namespace keel::test {

inline constexpr double halfTurn = 3.14159265358979323846;

/// 200 m square and 20 m deep, with its surface at y = 0.
inline Body addSea(World& world, const Fluid& fluid = {}, BodyType type = BodyType::Static) {
    return add(world, Box{{100, 10, 100}}, {.type = type, .position = {0, -10, 0}, .fluid = fluid});
}

/// Between two corners.
inline Body addPool(World& world, Vec3 low, Vec3 high, const Fluid& fluid = {}) {
    return add(world, Box{(high - low) / 2}, {.type = BodyType::Static, .position = (low + high) / 2, .fluid = fluid});
}

/// Between a direction in the body's frame and the vertical, up or down.
inline double degreesFromPlumb(const BodyView& body, Vec3 direction) {
    const Vec3 turned = rotate(body.rotation(), direction);
    return std::atan2(std::hypot(turned.x, turned.z), std::abs(turned.y)) / degree;
}

}  // namespace keel::test
