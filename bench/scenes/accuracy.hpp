// Scenes whose right answers are known. Each runs on one engine and returns its figures, in SI units.
// A run that turns NaN gives figures that are NaN or infinite, so test them with `<=`.
#pragma once

#include "engines/engine.hpp"

#include <cstddef>

namespace keel::bench {

/// Where the top of a tower of 10 cubes has gone after 30 s.
struct TowerFar {
    double driftAtOrigin = 0;
    double driftFar = 0;    ///< 141 km away.
    double difference = 0;  ///< Between the two tops' moves, as vectors.
};
TowerFar towerFar(const Engine& engine);

/// The furthest that the top of a tower of 30 cubes moves in 30 s.
double tower30(const Engine& engine);
/// The most that a cube sinks in 10 s, set on one `massRatio` times lighter.
double heavyOnLight(const Engine& engine, float massRatio);

/// A chain of 30 links, let go level: 1 kg bars, and last a ball of `load` kg. The worst sum of its joints' gaps in 10
/// s, as a fraction of its length.
double chainStretch(const Engine& engine, float load);

/// The worst change in the velocity of a frictionless body that slides at 20 m/s for 2 s.
struct Slide {
    double box = 0;
    double ball = 0;
};
Slide slideMesh(const Engine& engine);
Slide slideTiles(const Engine& engine);

/// How many of 1,000 fast, thin, spinning bodies pass through a 2 cm wall.
/// @{
std::size_t shots(const Engine& engine);
std::size_t shotsDynamicWall(const Engine& engine);
/// @}

/// A brick after 60 s of spinning about its middle axis. Errors are fractions of the starting value.
struct FreeSpin {
    double momentumError = 0;  ///< Of the vector.
    double energyError = 0;
    int flips = 0;  ///< How often that axis turned over, as it does in a true free spin.
};
FreeSpin freeSpin(const Engine& engine);

/// The change in a perfectly elastic ball's height after 30 s, as a fraction of its 5 m drop. Never negative.
double bounce(const Engine& engine);

struct Settle {
    double secondsToSleep = 0;  ///< Infinite if a body is still awake after 15 s.
    std::size_t lost = 0;
};
/// 600 boxes, rocks and planks dropped on the hills.
Settle settle(const Engine& engine);

}  // namespace keel::bench
