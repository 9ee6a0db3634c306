#pragma once

#include <keel/keel.hpp>

#include <string>

namespace keel::soak {

inline constexpr float leastSize = 0.01f;  ///< m, across a body in any direction.
inline constexpr float mostSize = 100;
inline constexpr float mostMassRatio = 1000;

enum class Walls : std::uint8_t { Boxes, Compound, Mesh };

/// The outline of a seed's scene. The room is a cube, and its walls are as thick as the largest body.
struct Plan {
    std::uint64_t seed = 0;
    float smallest = 1;  ///< m, along a body's longest side.
    float largest = 1;
    float lightest = 1;  ///< kg, of rigid and soft bodies. Shards may be lighter, down to `mostMassRatio`.
    float heaviest = 1;
    bool massFollowsSize = true;

    Pos3 middle{};       ///< Of the room.
    float halfRoom = 2;  ///< m
    Walls walls = Walls::Boxes;
    bool scenery = false;  ///< Rough ground, a ramp and a kinematic paddle.
    bool water = false;
    bool driven = false;  ///< Whether it has spells of motors, belts, wind, waves, flow and a turning paddle.

    std::uint32_t bodies = 0;
    std::uint32_t joints = 0;
    std::uint32_t softBodies = 0;

    float stepRate = 60;
    std::uint32_t substeps = 4;
    bool allowSleep = true;

    /// m/s: that of a fall from the middle of the room.
    float speed() const;
    /// kg/m³: that of a body of middling size and mass.
    float density() const;
    std::string describe() const;
};

Plan planOf(std::uint64_t seed);

}  // namespace keel::soak
