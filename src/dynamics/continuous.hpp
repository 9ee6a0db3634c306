// Continuous collision: keeps a fast body out of those that stand still.
#pragma once

#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Sweeps a dynamic body from `start` to `motion`, and corrects `motion` if it would sink into a static body, or a
/// kinematic one at rest. The body is left just inside the surface, slid along it for the rest of the step, and still
/// approaching: the next step's solver meets it there, with friction and restitution. `gravity` is the body's own.
void stopAtObstacles(const RigidState& state, uint32_t body, const Placement& start, const Float3& gravity,
                     BodyMotion& motion);

/// How far ahead, in metres, a jointed body needs contact points with an obstacle: its travel in the coming step if
/// that would take it in, and otherwise nothing. Stopped after the step, it would be torn from its neighbours; met in
/// the solve, it takes them along.
float lookAhead(const Bodies& bodies, uint32_t obstacle, uint32_t body, float seconds);

}  // namespace keel::detail
