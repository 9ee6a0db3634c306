// What acts on a sheet from outside, other than contacts.
#pragma once

#include "soft/substep.hpp"

namespace keel::detail {

/// Forces are found once a step, unless they are so strong that they would overshoot. The answer holds for the step.
bool renewsForces(const Sheet& sheet, const SoftStep& step);

/// Sets the pass's `pushes`, which are then held for `seconds`.
void findForces(Sheet& sheet, const SoftPass& pass, const SoftStep& step, float seconds);

}  // namespace keel::detail
