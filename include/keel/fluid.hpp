/// @file
/// Water, and any other fluid that things float in. Vectors are in the world's frame.
#pragma once

#include <keel/limits.hpp>
#include <keel/types.hpp>

#include <array>
#include <optional>

namespace keel {

/// A travelling sine. At `x` metres along `direction` from the world's origin, and `t` seconds after the world began,
/// it raises the surface by `amplitude * sin(2π (x - speed * t) / wavelength + phase)`.
struct Wave {
    float amplitude = 0;           ///< m from the level to a crest; 0 is no wave.
    float wavelength = 10;         ///< m
    Vec3 direction{1, 0, 0};       ///< Of any length. Only its part along the surface counts.
    float phase = 0;               ///< rad
    std::optional<float> speed{};  ///< m/s, in place of deep water's, which is sqrt(g * wavelength / 2π).

    /// Compares every field exactly.
    friend bool operator==(const Wave&, const Wave&) = default;
};

/// What fills a body of water. The face of its box that looks most nearly up is the surface.
struct Fluid {
    float density = 1000;  ///< kg/m³
    Vec3 flow{};           ///< m/s, on top of a kinematic box's own motion.
    /// 1/s: how fast a body that is wholly under loses its spin and its speed through the water.
    float damping = 3;
    /// The coefficient of a drag that grows with the speed squared and with the area facing the flow: 0.47 suits a
    /// ball, and 1 a box.
    float drag = 0;
    std::array<Wave, limits::maxWaves> waves{};  ///< Their heights add up. Write `{Wave{...}, Wave{...}}`.

    /// Compares every field exactly.
    friend bool operator==(const Fluid&, const Fluid&) = default;
};

/// The part of a body that is in water.
struct WetPart {
    float volume = 0;    ///< m³
    float fraction = 0;  ///< Of the body's volume, from 0 to 1.
    Pos3 center{};       ///< Of that volume, m. For a dry body, its centre of mass.
};

/// A water's surface, straight above or below some point.
struct WaterSurface {
    Pos3 point{};     ///< m
    Vec3 normal{};    ///< Unit length, out of the water.
    Vec3 velocity{};  ///< Of the water there, m/s.
    float depth = 0;  ///< m by which the given point is under the surface; negative above it.
};

}  // namespace keel
