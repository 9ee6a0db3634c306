// An item of `physicsJoints` as Keel's joints.
#pragma once

#include "io/gltf/physics/layout.hpp"

namespace keel::detail::reading::gltf {

/// Joints without bodies or frames that together have all its limits and drives. There is just one, unless it says
/// two things of one coordinate or has two radial limits of a kind.
Result<std::vector<SixDofJoint>> readJointRules(const JsonValue& json, double unit, Warnings& warnings);

}  // namespace keel::detail::reading::gltf
