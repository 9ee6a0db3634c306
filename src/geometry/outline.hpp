#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// The area of a convex shape's shadow along a unit vector in its frame, m².
float outlineArea(const Shape& shape, const Float3& direction);

}  // namespace keel::detail
