#pragma once

#include "geometry/shape.hpp"

#include <keel/drawing.hpp>

namespace keel::detail {

/// Adds the triangles of a mesh or heightfield to `mesh`. The normal at a corner is the mean, weighted by their angles
/// there (Thürmer and Wüthrich, 1998), of the triangles round that vertex which face within `creaseAngle` of its own.
void appendShaded(const Shape& shape, float creaseAngle, TriangleMesh& mesh);

}  // namespace keel::detail
