#pragma once

#include "dynamics/joints/joints.hpp"

namespace keel::detail {

/// A joint's coordinates, from its bodies as they are now, and its last load.
JointState readJoint(const Joint& joint, const Bodies& bodies, float substepSeconds);

}  // namespace keel::detail
