// Between a body's definition and its state.
#pragma once

#include "world/world_state.hpp"

namespace keel::detail {

/// A checked definition, with all that follows from it.
struct BodyBuild {
    BodyMotion motion;
    BodyDynamics dynamics;
    BodyExtent extent;
    BodyRecipe recipe;
};

Status checkBody(const BodyDef& def, const ShapeTable& shapes);
BodyBuild buildCheckedBody(const BodyDef& def, const Shape& shape);
/// Both of those.
Result<BodyBuild> buildBody(const BodyDef& def, const ShapeTable& shapes);
/// Sets all of `extent` but its `localCenter`.
void measureExtent(const BodyDef& def, const Shape& shape, BodyExtent& extent);
BodyDef definitionOf(const RigidState& state, uint32_t body);

/// Zeroes the parts of a velocity that the locks forbid.
Float3 unlockedLinear(const Float3& velocity, const AxisLocks& locks);
Float3 unlockedAngular(const Float3& velocity, const AxisLocks& locks);

/// A pose of the shape's origin as the state holds it.
Placement placementOf(const Pos3& position, const Quat& rotation, const Float3& localCenter);

}  // namespace keel::detail
