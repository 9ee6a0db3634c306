// Turns a hull's triangles into polygons, and works out how they join.
#pragma once

#include "geometry/quickhull.hpp"
#include "geometry/shape.hpp"

namespace keel::detail {

/// Fills in the other arrays of a shape that has its `vertices`, which are `hull`'s points in the same order. Triangles
/// within `tolerance` grid steps of one plane become one face. False if memory is refused.
[[nodiscard]] bool buildPolygons(const Quickhull& hull, double tolerance, HullShape& shape);

/// The last stage of that: the arrays that follow from the vertices, the planes and the edges' ends.
[[nodiscard]] bool indexPolygons(HullShape& shape);
/// The plane with this normal that the vertices reach and do not pass.
Plane boundingPlane(std::span<const Float3> vertices, const Float3& normal);
/// Sets a hull's bounds, mass and radii from its polygons.
void measureSolid(HullShape& shape);

}  // namespace keel::detail
