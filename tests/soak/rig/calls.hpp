#pragma once

#include "soak/rig/scene.hpp"

namespace keel::soak {

/// Fills an empty world as the plan says.
void populate(Scene& scene);
/// Makes the calls that come before the next step. Busy spells take turns with calm ones, which have none.
void playBeforeStep(Scene& scene);

}  // namespace keel::soak
