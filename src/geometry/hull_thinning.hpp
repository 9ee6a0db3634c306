// Takes from a hull the vertices that matter least.
#pragma once

#include "geometry/quickhull.hpp"

namespace keel::detail {

enum class Thinning : uint8_t { Cleaned, Simplified, Flat, OutOfMemory };

/// Drops the vertices that lie within `tolerance` of the hull of the others, and then, while there are more than
/// `budget`, those that add the least volume. `hull` was built on `points`, which afterwards are just its vertices.
Thinning thinHull(Quickhull& hull, Buffer<GridPoint>& points, double tolerance, uint32_t budget);

}  // namespace keel::detail
