/// @file
/// Friction and bounce.
#pragma once

#include <keel/types.hpp>

#include <cstdint>
#include <optional>

namespace keel {

/// How a pair of materials makes one coefficient of its two. Where their rules differ, the first of these holds:
/// `Average`, `Minimum`, `Maximum`, `Multiply`, `WeakAverage`, `Default`.
enum class Combine : std::uint8_t {
    Default,      ///< The geometric mean for friction, and the larger for restitution.
    WeakAverage,  ///< The mean, unless the other material has a rule of its own.
    Multiply,     ///< The product.
    Maximum,      ///< The larger.
    Minimum,      ///< The smaller.
    Average,      ///< The mean.
};

/// How a surface behaves in contact.
struct Material {
    /// Coulomb's coefficient, 0 or more.
    float friction = 0.5f;
    /// The share of the approach speed that a bounce gives back, from 0 to 1. Nothing bounces below 1 m/s.
    float restitution = 0;
    /// Slows spheres, capsules and cylinders with a torque of this times the radius times the normal force.
    /// A pair takes the larger.
    float rollingResistance = 0.01f;
    /// How fast the surface moves over its body, as a conveyor's belt does: m/s, in the body's frame.
    Vec3 surfaceVelocity{};
    /// If given, stands for `friction` between rigid bodies while their surfaces do not slip.
    std::optional<float> staticFriction{};
    Combine frictionCombine = Combine::Default;     ///< For `friction` and `staticFriction`.
    Combine restitutionCombine = Combine::Default;  ///< For `restitution`.

    /// Compares every field exactly.
    friend bool operator==(const Material&, const Material&) = default;
};

}  // namespace keel
