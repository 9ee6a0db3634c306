#pragma once

#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <algorithm>

namespace keel::test {

/// The most kinetic energy that the rigid bodies have after any of the next steps, over what they have now.
inline double highestEnergy(World& world, int steps) {
    const auto energy = [&] {
        double sum = 0;
        world.forEachBody([&](BodyId id) { sum += world.body(id).kineticEnergy(); });
        return sum;
    };
    const double start = energy();
    double highest = 0;
    for (int step = 0; step < steps; ++step) {
        run(world, 1);
        highest = std::max(highest, energy());
    }
    return highest / start;
}

}  // namespace keel::test
