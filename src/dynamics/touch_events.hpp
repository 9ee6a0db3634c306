// The events that follow from a step's solve and motion.
#pragma once

#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Logs the solve's hits, and the pairs that began or ceased to touch in it. A pair touches while any of its patches
/// does. The bodies still have the motion with which the step, of `seconds`, began.
void logContacts(RigidState& state, float seconds);

/// Lists the awake bodies, before any of them is put to sleep.
void logMoved(RigidState& state);
/// Lists those of them that are asleep as the step ends.
void logSleepers(RigidState& state);

}  // namespace keel::detail
