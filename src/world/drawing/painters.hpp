// What `World::draw` is made of. Each draws the layers of its subject that the canvas's options ask for.
#pragma once

#include "world/drawing/canvas.hpp"
#include "world/world_state.hpp"

namespace keel::detail {

/// An enabled body, but for its water and its contacts.
void paintBody(Canvas& canvas, const Bodies& bodies, uint32_t body);
void paintWater(Canvas& canvas, const WorldState& state, uint32_t body);
void paintJoint(Canvas& canvas, const RigidState& rigid, uint32_t slot);
void paintSoftBody(Canvas& canvas, const Sheet& sheet);

}  // namespace keel::detail
