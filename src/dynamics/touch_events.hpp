#pragma once

#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Logs the pairs that began or ceased to touch in the solve. A pair touches while any of its patches does.
void logTouchChanges(RigidState& state);

}  // namespace keel::detail
