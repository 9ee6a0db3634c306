// The water in a body's definition.
#pragma once

#include "fluid/basin.hpp"
#include "world/world_state.hpp"

namespace keel::detail {

/// Passes a definition that has no fluid.
Status checkFluid(const BodyDef& def, const Shape& shape);
/// Makes room for `setFluid`.
[[nodiscard]] bool reserveFluid(RigidState& state, const BodyDef& def);
/// Gives a body the definition's fluid, or takes its own away.
void setFluid(RigidState& state, uint32_t body, const BodyDef& def);
/// A body of water as it was `fraction` of the way through the last step.
Basin interpolatedBasin(const WorldState& state, uint32_t water, float fraction);

}  // namespace keel::detail
