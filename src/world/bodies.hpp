// What the world's body calls and the body handles share.
#pragma once

#include "world/world_core.hpp"

namespace keel::detail {

/// Runs `action(state, slot)` as a change, or refuses a null or stale id.
template <class Action>
auto withBody(WorldCore& world, const LoggedCall& call, BodyId id, Action&& action) {
    return world.change(call, [&]() -> decltype(action(world.state, 0U)) {
        const uint32_t body = world.state.rigid.bodies.find(id);
        if (body == none)
            return invalidId("the body", id);
        return action(world.state, body);
    });
}

Result<BodyId> addBodyTo(WorldState& state, const BodyDef& def);
Status changeBody(WorldState& state, uint32_t body, const BodyDef& def);

inline constexpr double maxLoad = 1e30;  ///< Of any force or impulse; what it would do to the body is checked as well.

/// A force and a torque, or an impulse of each, at the centre of mass.
struct Load {
    Float3 linear;
    Float3 angular;
};

/// The velocity that an impulse would leave a body with, if that is within the limits.
Result<Load> velocityAfter(const Bodies& bodies, uint32_t body, const Load& impulse);
/// Keeps what the body's locks allow of it, and wakes a body that then moves.
void setVelocity(RigidState& rigid, uint32_t body, const Float3& linear, const Float3& angular);

}  // namespace keel::detail
