#pragma once

#include "dynamics/joints/joints.hpp"

namespace keel::detail {

/// The general joint for a checked definition, with no impulses yet. Fills in what the definition left to defaults and
/// to the bodies' present poses.
Joint buildJoint(JointDef& def, const Bodies& bodies);

}  // namespace keel::detail
