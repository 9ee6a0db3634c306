// When islands fall asleep.
#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// m from an axis through a body's centre to its furthest point, roughly. A plank that rolls has a far smaller rim than
/// one that tips.
float rimOf(const BodyExtent& extent, const Rotation& rotation, const Float3& axis);

/// Moves a body's sleep timer on by a step.
void updateCalm(AwakeBody& awake, const BodyMotion& start, const BodyMotion& motion, const BodyExtent& extent,
                float seconds);

/// Slows the spin of a body that lies rocking gently to and fro. A rigid stone loses almost nothing as it tips from one
/// face to the next, and would rock for many seconds where a real one is soon still.
void dampRocking(Rocking& rocking, BodyMotion& motion, float radius, float seconds);

/// Puts to rest the kinematic bodies that have stopped, and, if allowed, the islands that have long been calm and that
/// nothing pushes.
void sleepCalmIslands(RigidState& state, const Islands& islands, const Float3& gravity, bool allowSleep);

}  // namespace keel::detail
