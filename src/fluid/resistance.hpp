// Quadratic drag: how water resists a body by the area that faces the flow.
#pragma once

#include "dynamics/solver/body_lanes.hpp"

namespace keel::detail {

/// What a shape sets against the water, along and about each of its own axes.
struct Frontage {
    Float3 area{};   ///< m², of its shadow.
    Float3 sweep{};  ///< m⁵: the area that a turn drives face-on, times its distance from the axis cubed.
};

Frontage frontageOf(const Shape& shape);

struct DragSetting {
    Float3x3 axes;   ///< The shape's, in the world.
    Float3 down;     ///< Gravity's direction.
    Float3 arm;      ///< From the centre of mass to the wet centre, m.
    float fraction;  ///< Of the volume that is wet.
    float strength;  ///< Half of the density, coefficient and substep multiplied, kg s/m³.
    Mobility<float> mobility;
};

/// A velocity through the water after a substep of drag. It is implicit, so it can stop a body but not turn it back.
Spatial<float> afterDrag(Spatial<float> velocity, const Frontage& frontage, const DragSetting& setting);

}  // namespace keel::detail
