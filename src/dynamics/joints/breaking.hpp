#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Removes the awake joints that bore more than they can in the solve, with an event for each.
void breakOverloadedJoints(RigidState& state, const Assemblies& assemblies, const Islands& islands,
                           float substepSeconds);

}  // namespace keel::detail
