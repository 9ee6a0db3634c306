// Pins and attachments. A node that is pinned, or attached to a body that cannot yield, has no inverse mass and follows
// its place. One that is attached to a dynamic body keeps its mass, and is tied to it in each substep.
#pragma once

#include "dynamics/bodies.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// The slot of the enabled dynamic body that a hold ties its node to, or `none`.
uint32_t tiedBody(const Bodies& bodies, const Hold& hold);

/// Sets the held nodes' inverse masses, and the velocities that take the pinned ones to their places in a step.
void aimPins(Sheet& sheet, const Bodies& bodies, float seconds);
/// Lists the ties, for which there must be room.
void listTies(Sheet& sheet, const Bodies& bodies);

/// Sets the tethers from the holds. False if memory is refused.
[[nodiscard]] bool findTethers(Sheet& sheet);

}  // namespace keel::detail
