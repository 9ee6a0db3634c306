#pragma once

#include "collision/ray_cast.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// Replaces `nearest` and returns true if the ray, which is in the world's frame, hits either side of a triangle no
/// later than `nearest.fraction`.
bool castRayAtSheet(const Sheet& sheet, const ShapeRay& inWorld, ShapeHit& nearest);

}  // namespace keel::detail
