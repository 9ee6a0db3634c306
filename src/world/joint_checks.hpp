#pragma once

#include "dynamics/joints/joints.hpp"

namespace keel::detail {

/// Checks a definition's bodies and numbers. An error names the kind of joint and the field.
Status checkJoint(const JointDef& def, const Bodies& bodies);

/// Such as "HingeJoint".
const char* nameOfJoint(const JointDef& def);

}  // namespace keel::detail
