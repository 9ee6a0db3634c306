#pragma once

#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Checks the parts of the state against each other, and names the first rule that is broken.
Status validate(const RigidState& state);

}  // namespace keel::detail
