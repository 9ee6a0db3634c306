// What water does to a sheet that has been given its baths.
#pragma once

#include "soft/sheets.hpp"
#include "soft/substep.hpp"

namespace keel::detail {

/// Lift would throw a very light sheet about, so between these two it has ballast: inertia without weight, as if water
/// moved with it. Contacts and ties see that too, so no balance changes.
/// @{
void addBallast(const Sheets& sheets, const StepSettings& settings);
void dropBallast(const Sheets& sheets);
/// @}

/// Adds lift, damping and drag for one substep to the pass's `pushes`, which hold `fall` and the air's. What is wet
/// loses the air's.
void addWaterPushes(Sheet& sheet, const SoftPass& pass, const SoftStep& step, const Float3& fall);

}  // namespace keel::detail
