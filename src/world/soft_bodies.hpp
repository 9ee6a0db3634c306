// What the world's soft-body calls and the handles share.
#pragma once

#include "world/world_core.hpp"

namespace keel::detail {

/// Runs `action(sheet)` as a change, or refuses a null or stale id.
template <class Action>
Status withSheet(WorldCore* world, const LoggedCall& call, SoftBodyId id, Action&& action) {
    if (world == nullptr)
        return invalidId("the soft body", id);
    return world->change(call, [&]() -> Status {
        Sheet* sheet = world->state.sheets.find(id);
        if (sheet == nullptr)
            return invalidId("the soft body", id);
        world->state.sheets.noteChange(id.index);
        return action(*sheet);
    });
}

/// Wakes the rigid bodies that a sleeping sheet may hold up. An awake one's are awake.
void wakeLoad(RigidState& rigid, const Sheet& sheet);

}  // namespace keel::detail
