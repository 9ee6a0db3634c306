// The energy of a scene, J, from what the API shows of it.
#pragma once

#include "soak/rig/scene.hpp"

namespace keel::soak {

struct Energy {
    double kinetic = 0;
    double potential = 0;  ///< In gravity, from the middle of the room.
    double stored = 0;     ///< No less than what springs, overlaps, stretched sheets and displaced water can give back.
    double mass = 0;       ///< kg
    double weight = 0;     ///< N
};

Energy energyOf(const Scene& scene);

/// A call may make an overlap that no contact shows yet. This is no less than what that can give, once a step has
/// pushed at it.
double energyInNewOverlaps(const Scene& scene, double weight);

}  // namespace keel::soak
