// The separating axis test between a triangle and a box or hull.
#pragma once

#include "collision/convex.hpp"
#include "collision/facet.hpp"

namespace keel::detail {

struct Axis {
    Float3 normal;     ///< Unit length, from the triangle to the body.
    float separation;  ///< m
};

/// The best of the body's face normals and of the axes square to an edge of each, in the facet's frame, where
/// `rotation` turns the body. `faceSeparation` is that along the facet's normal. Stops at one beyond `margin`.
Axis findPolytopeAxis(const Facet& facet, const Convex& body, const Float3x3& rotation, float faceSeparation,
                      float margin);

}  // namespace keel::detail
