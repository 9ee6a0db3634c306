#pragma once

#include "engines/engine.hpp"

namespace keel::bench {

/// Changes of length, as shares of the length at rest. Each triangle's longest edge is left out: in a grid that is a
/// diagonal, whose change is shear.
struct Stretch {
    double worst = 0;
    double rootMeanSquare = 0;
};

Stretch stretchOf(const Setup& setup, const Simulation& simulation);

}  // namespace keel::bench
