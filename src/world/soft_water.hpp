// Telling soft bodies of the water round them.
#pragma once

#include "world/world_state.hpp"

namespace keel::detail {

/// Before the soft bodies' search: wakes those that a current, a tide or waves reach.
void wakeSheetsInMovingWater(const WorldState& state);

/// After it: gives each awake sheet its baths, and keeps awake those in moving water. False if memory was refused.
[[nodiscard]] bool findBaths(const WorldState& state);

}  // namespace keel::detail
