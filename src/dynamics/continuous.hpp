// Continuous collision: keeps a fast body out of those that stand still.
#pragma once

#include "dynamics/broadphase.hpp"

namespace keel::detail {

/// Sweeps a dynamic body from `start` to `motion`, and corrects `motion` if it would sink into a static body, or a
/// kinematic one at rest. The body is left just inside the surface, slid along it for the rest of the step, and still
/// approaching: the next step's solver meets it there, with friction and restitution. `gravity` is the body's own.
void stopAtObstacles(const Bodies& bodies, const DynamicTree& resting, uint32_t body, const Placement& start,
                     const Float3& gravity, BodyMotion& motion);

}  // namespace keel::detail
