#include "geometry/mass.hpp"

#include "geometry/shape.hpp"

namespace keel::detail {
namespace {

using Tensor = Symmetric3<double>;

/// The inertia of a unit mass at `r`.
Tensor pointInertia(const Double3& r) {
    const Double3 square = multiply(r, r);
    return {square.y + square.z, square.x + square.z, square.x + square.y, -r.x * r.y, -r.x * r.z, -r.y * r.z};
}

MassData roundAboutY(double mass, double axial, double transverse) {
    return {mass, {}, {transverse, axial, transverse, 0, 0, 0}};
}

MassData boxMass(const Double3& half) {
    const double mass = 8 * half.x * half.y * half.z;
    const Tensor corner = pointInertia(half);
    return {mass, {}, Tensor{corner.xx, corner.yy, corner.zz, 0, 0, 0} * (mass / 3)};
}

MassData cylinderMass(double radius, double halfHeight) {
    const double mass = 2 * pi * squared(radius) * halfHeight;
    return roundAboutY(mass, mass * squared(radius) / 2, mass * (squared(radius) / 4 + squared(halfHeight) / 3));
}

/// A cylinder and two half balls, each with its centroid 3/8 of the radius from its flat side.
MassData capsuleMass(double radius, double halfHeight) {
    const MassData middle = cylinderMass(radius, halfHeight);
    const double ball = 4 * pi / 3 * radius * squared(radius);
    const double ballInertia = 0.4 * ball * squared(radius);
    return roundAboutY(middle.mass + ball, middle.inertia.yy + ballInertia,
                       middle.inertia.xx + ballInertia + ball * halfHeight * (halfHeight + 0.75 * radius));
}

/// Sums tetrahedra that fan out from one vertex. One with a corner at the origin has the inertia of a twentieth of its
/// mass at each other corner and at their sum.
MassData hullMass(const HullShape& hull) {
    const Double3 apex = convert<double>(hull.vertices[0]);
    const auto corner = [&](uint32_t index) { return convert<double>(hull.vertices[hull.corners[index]]) - apex; };
    double mass = 0;
    Double3 moment{};
    Tensor inertia{};
    for (const HullFace& face : hull.faces) {
        const Double3 a = corner(face.firstCorner);
        for (uint32_t i = 2; i < face.cornerCount; ++i) {
            const Double3 b = corner(face.firstCorner + i - 1);
            const Double3 c = corner(face.firstCorner + i);
            const Double3 sum = a + b + c;
            const double volume = dot(a, cross(b, c)) / 6;
            mass += volume;
            moment += sum * (volume / 4);
            inertia =
                inertia + (pointInertia(a) + pointInertia(b) + pointInertia(c) + pointInertia(sum)) * (volume / 20);
        }
    }
    const Double3 center = moment / mass;
    return {mass, apex + center, inertia + pointInertia(center) * -mass};
}

/// A part's mass at a density of 1, in the compound's frame.
MassData placedUnitMass(const CompoundPart& part) {
    const Float3x3& r = part.transform.rotation;
    const Matrix3<double> rotation{convert<double>(r.x), convert<double>(r.y), convert<double>(r.z)};
    const Matrix3<double> rows = transposed(rotation);
    const MassData& own = part.shape->unitMass;
    const Double3 x = own.inertia * rows.x;
    const Double3 y = own.inertia * rows.y;
    const Double3 z = own.inertia * rows.z;
    return {own.mass,
            rotation * own.center + convert<double>(part.transform.position),
            {dot(x, rows.x), dot(y, rows.y), dot(z, rows.z), dot(x, rows.y), dot(x, rows.z), dot(y, rows.z)}};
}

/// The parallel axis theorem, written with the reduced mass so that nothing cancels.
MassData combined(const MassData& a, const MassData& b) {
    if (b.mass == 0)
        return a;
    const double mass = a.mass + b.mass;
    const double share = b.mass / mass;
    const Double3 offset = b.center - a.center;
    return {mass, a.center + offset * share, a.inertia + b.inertia + pointInertia(offset) * (a.mass * share)};
}

MassData atDensity(const MassData& unit, double density) {
    return {unit.mass * density, unit.center, unit.inertia * density};
}

template <class DensityOf>
MassData compoundMass(const CompoundShape& compound, DensityOf densityOf) {
    MassData total;
    for (const CompoundPart& part : compound.parts)
        total = combined(total, atDensity(placedUnitMass(part), densityOf(part)));
    return total;
}

}  // namespace

MassData integrateUnitMass(const Shape& shape) {
    switch (shape.type) {
    case ShapeType::Sphere:
    case ShapeType::Capsule:
        return capsuleMass(shape.radius, shape.halfExtents.y);
    case ShapeType::Box:
        return boxMass(convert<double>(shape.halfExtents));
    case ShapeType::Cylinder:
        return cylinderMass(shape.halfExtents.x, shape.halfExtents.y);
    case ShapeType::Hull:
        return hullMass(shape.as<HullShape>());
    case ShapeType::Compound:
        return compoundMass(shape.as<CompoundShape>(), [](const CompoundPart&) { return 1.0; });
    default:
        return {};
    }
}

MassData massOf(const Shape& shape, double density) {
    if (shape.type != ShapeType::Compound)
        return atDensity(shape.unitMass, density);
    return compoundMass(shape.as<CompoundShape>(),
                        [=](const CompoundPart& part) { return part.density > 0 ? part.density : density; });
}

}  // namespace keel::detail
