// Contacts between a mesh or heightfield, A, and a convex shape, B.
#pragma once

#include "collision/collide.hpp"

namespace keel::detail {

/// Returns how many manifolds there are, and writes those that fit, with no radii. The triangle cache may be null.
uint32_t collideTriangles(const CollideInput& input, std::span<Manifold> manifolds);

}  // namespace keel::detail
