#pragma once

#include "soak/rig/scene.hpp"

namespace keel::soak {

/// Adds the walls, and the scenery and water that the plan asks for.
void addRoom(Scene& scene);
/// Raises or lowers a few samples of the ground.
void editGround(Scene& scene);
/// Gives the water another level and fluid: with flow and waves, if the scene is driving.
void changeWater(Scene& scene);

}  // namespace keel::soak
