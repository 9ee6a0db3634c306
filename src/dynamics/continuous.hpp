// Keeps a fast body out of those that stand still, where its contacts alone would not.
#pragma once

#include "dynamics/body_path.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Sweeps a dynamic body from `start` to `motion`, and corrects `motion` if it would sink into a static body, or a
/// kinematic one at rest. The body is left just inside the surface, slid along it for the rest of the step, and still
/// approaching: the next step's solver meets it there, with friction and restitution. `gravity` is the body's own.
void stopAtObstacles(const RigidState& state, uint32_t body, const Placement& start, const Float3& gravity,
                     BodyMotion& motion);

/// Both zero for a body that will hit nothing.
struct LookAhead {
    float reach = 0;  ///< m that its outline may move in the coming step.
    Float3 toHit{};   ///< m that its centre moves until the hit, in the obstacle's frame.
};

/// Whether a jointed body will hit an obstacle in the coming step, and so needs its contact points now. Stopped after
/// the step, it would be torn from its neighbours; met in the solve, it takes them along.
LookAhead lookAhead(const Bodies& bodies, uint32_t obstacle, uint32_t body, float seconds);

/// A body that is turned `back` may show its spin a larger moment. Returns the spin, slowed so that it gains no energy.
Float3 spinTurnedBack(const BodyDynamics& dynamics, const BodyMotion& motion, const Rotation& back);

}  // namespace keel::detail
