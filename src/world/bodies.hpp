// What the world's body calls and the body handles share.
#pragma once

#include "world/world_core.hpp"

namespace keel::detail {

/// Runs `action(state, slot)` as an API call, or refuses a null or stale id.
template <class Action>
auto withBody(WorldCore& world, BodyId id, Action&& action) {
    return world.call([&]() -> decltype(action(world.state, 0U)) {
        const uint32_t body = world.state.rigid.bodies.find(id);
        if (body == none)
            return invalidId("the body", id);
        return action(world.state, body);
    });
}

Status changeBody(WorldState& state, uint32_t body, const BodyDef& def);

}  // namespace keel::detail
