// When islands fall asleep.
#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Moves a body's sleep timer on by a step, in which no point of it went further than `travel` metres.
void updateCalm(AwakeBody& awake, const BodyMotion& motion, const BodyExtent& extent, float travel, float seconds);

/// Puts to rest the kinematic bodies that have stopped, and, if allowed, the islands that have long been calm and that
/// nothing pushes.
void sleepCalmIslands(RigidState& state, const Islands& islands, const Float3& gravity, bool allowSleep);

}  // namespace keel::detail
