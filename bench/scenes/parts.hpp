// What several scenes are made of.
#pragma once

#include "engines/setup.hpp"
#include "measure/losses.hpp"
#include "support/random.hpp"

#include <numbers>
#include <vector>

namespace keel::bench {

using test::Random;

/// Mixed bodies this far apart don't touch, however they are turned. Metres.
inline constexpr double mixedPitch = 1.25;

constexpr float ballVolume(float radius) { return 4 * std::numbers::pi_v<float> / 3 * radius * radius * radius; }

/// The hull of 16 random points on a sphere.
HullSpec rock(Random& random, float radius);
/// By turns a box, a ball, a capsule and a rock, each of its own size, 0.5 to 1 m across.
ShapeSpec mixedShape(Random& random, std::size_t index);
/// Adds a dynamic body, turned at random.
void addTumbled(Setup& setup, Random& random, std::size_t shape, Pos3 position);

/// Points `pitch` apart, centred on the Y axis, in layers from `bottom` up.
struct Lattice {
    int alongX = 1;
    int alongZ = 1;
    int layers = 1;
    double pitch = 1;
    double bottom = 0;

    std::vector<Pos3> points() const;
};

/// A static slab whose top is a square about `centre`.
void addFloor(Setup& setup, float width, Pos3 centre = {});
/// Four static walls round a square about the origin.
void addWalls(Setup& setup, float width, float height);
/// A floor at height 0, taken to be endless: a body that escapes a bin and falls is lost.
Ground flatGround();

}  // namespace keel::bench
