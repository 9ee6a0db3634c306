// What a shape sets against the water, for quadratic drag.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// Along and about each of the shape's own axes.
struct Frontage {
    Float3 area{};   ///< m², of its shadow.
    Float3 sweep{};  ///< m⁵: the area that a turn drives face-on, times its distance from the axis cubed.
};

Frontage frontageOf(const Shape& shape);

}  // namespace keel::detail
