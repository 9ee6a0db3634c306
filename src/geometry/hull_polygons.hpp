// Turns a hull's triangles into polygons, and works out how they join.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/shape.hpp"

namespace keel::detail {

/// Fills in the other arrays of a shape that has its `vertices`, which are `hull`'s points in the same order. Triangles
/// within `tolerance` grid steps of one plane become one face. False if memory is refused.
[[nodiscard]] bool buildPolygons(const Quickhull& hull, double tolerance, HullShape& shape);

}  // namespace keel::detail
