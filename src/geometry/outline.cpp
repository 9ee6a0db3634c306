#include "geometry/outline.hpp"

namespace keel::detail {
namespace {

/// The faces in front and those behind each cover the shadow once.
float hullOutlineArea(const HullShape& hull, const Float3& direction) {
    float sum = 0;
    for (const HullFace& face : hull.faces) {
        const auto corner = [&](uint32_t i) { return hull.vertices[hull.corners[face.firstCorner + i]]; };
        for (uint32_t i = 2; i < face.cornerCount; ++i)
            sum += abs(dot(cross(corner(i - 1) - corner(0), corner(i) - corner(0)), direction));
    }
    return sum / 4;
}

}  // namespace

float outlineArea(const Shape& shape, const Float3& direction) {
    assert(shape.isConvex());
    const Float3& half = shape.halfExtents;
    const float sideways = sqrt(squared(direction.x) + squared(direction.z));
    switch (shape.type) {
    case ShapeType::Hull:
        return hullOutlineArea(shape.as<HullShape>(), direction);
    case ShapeType::Box:
        return 4 * dot(abs(direction), Float3{half.y * half.z, half.z * half.x, half.x * half.y});
    case ShapeType::Cylinder:
        return static_cast<float>(pi) * squared(half.x) * abs(direction.y) + 4 * half.x * half.y * sideways;
    default:
        return static_cast<float>(pi) * squared(shape.radius) + 4 * shape.radius * half.y * sideways;
    }
}

}  // namespace keel::detail
