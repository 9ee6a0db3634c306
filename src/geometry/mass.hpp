// Mass properties.
#pragma once

#include "math/quaternion.hpp"

namespace keel::detail {

/// In the shape's frame.
struct MassData {
    double mass = 0;               ///< kg
    Double3 center{};              ///< m
    Symmetric3<double> inertia{};  ///< kg m², about `center`.
};

struct PrincipalInertia {
    Float3 moments;     ///< kg m², in rising order.
    Rotation rotation;  ///< Turns the principal axes into the shape's frame.
};

struct Shape;

/// Exact, for a density in kg/m³. A compound's parts keep their own densities; meshes and heightfields weigh nothing.
MassData massOf(const Shape& shape, double density);

/// Works out `Shape::unitMass` from the shape's sizes, faces or parts.
MassData integrateUnitMass(const Shape& shape);

/// A diagonal tensor keeps its moments exactly, and equal moments in rising order give the identity.
PrincipalInertia principalInertia(const Symmetric3<double>& inertia);

}  // namespace keel::detail
