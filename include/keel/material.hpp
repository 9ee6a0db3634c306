/// @file
/// Friction and bounce.
#pragma once

#include <keel/types.hpp>

namespace keel {

/// How a surface behaves in contact.
struct Material {
    /// Coulomb's coefficient, 0 or more. A pair takes the geometric mean.
    float friction = 0.5f;
    /// The share of the approach speed that a bounce gives back, from 0 to 1. A pair takes the larger.
    float restitution = 0;
    /// Slows spheres, capsules and cylinders with a torque of this times the radius times the normal force.
    /// A pair takes the larger.
    float rollingResistance = 0.01f;
    /// How fast the surface moves over its body, as a conveyor's belt does: m/s, in the body's frame.
    Vec3 surfaceVelocity{};

    /// Compares every field exactly.
    friend bool operator==(const Material&, const Material&) = default;
};

}  // namespace keel
