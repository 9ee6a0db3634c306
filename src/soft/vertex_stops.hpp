// Continuous collision for soft bodies: putting back the nodes that their contacts did not keep out of a static body.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// Comes after a step's last substep, while the sheet's vertices still show how that step began.
void stopAtStaticBodies(Sheet& sheet, const RigidState& rigid, float seconds);

}  // namespace keel::detail
