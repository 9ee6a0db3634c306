// Between a soft body's definition and its sheet.
#pragma once

#include "world/world_core.hpp"

namespace keel::detail {

/// The sheet takes the places and velocities of `old`, if that is given and has the same triangles and starting pose.
Result<LooseSheet> buildSheet(const SoftBodyDef& def, const Sheet* old, const WorldCore& world);

SoftBodyDef definitionOf(const Sheet& sheet, const Bodies& bodies);
/// The same without its arrays.
SoftBodyDef settingsOf(const Sheet& sheet);
/// A sheet of a checked definition and its fabric, with no nodes placed and no holds.
Result<LooseSheet> makeUnplacedSheet(const SoftBodyDef& def, const Result<FabricRef>& fabric,
                                     const Allocator& allocator);

}  // namespace keel::detail
