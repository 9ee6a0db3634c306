#include "fluid/frontage.hpp"

namespace keel::detail {
namespace {

Float3 boxShadows(const Float3& half) { return Float3{half.y * half.z, half.x * half.z, half.x * half.y} * 4; }

Float3 hullShadows(const HullShape& hull) {
    Float3 sum{};
    for (const HullFace& face : hull.faces) {
        const auto corner = [&](uint32_t i) { return hull.vertices[hull.corners[face.firstCorner + i]]; };
        for (uint32_t i = 2; i < face.cornerCount; ++i)
            sum += abs(cross(corner(i - 1) - corner(0), corner(i) - corner(0)));
    }
    return sum / 4;  // Twice each triangle's area, for both the front and the back.
}

Float3 shadowsOf(const Shape& shape) {
    const Float3& half = shape.halfExtents;
    const float disc = static_cast<float>(pi) * squared(max(shape.radius, half.x));
    switch (shape.type) {
    case ShapeType::Box:
        return boxShadows(half);
    case ShapeType::Cylinder:
        return {4 * half.x * half.y, disc, 4 * half.x * half.y};
    case ShapeType::Hull:
        return hullShadows(shape.as<HullShape>());
    case ShapeType::Compound: {
        Float3 sum{};
        for (const CompoundPart& part : shape.as<CompoundShape>().parts)
            sum += abs(part.transform.rotation) * shadowsOf(*part.shape);
        return min(sum, boxShadows(shape.bounds.halfExtents()));
    }
    default:
        return splat(disc) + Float3{1, 0, 1} * (4 * shape.radius * half.y);
    }
}

}  // namespace

Frontage frontageOf(const Shape& shape) {
    const Float3 area = shadowsOf(shape);
    if (shape.type == ShapeType::Sphere)
        return {area, {}};
    const Float3 half = shape.bounds.halfExtents();
    const Float3 arms = multiply(half, multiply(half, half)) / 4;  // The mean of the distance cubed.
    const bool lathed = shape.type == ShapeType::Capsule || shape.type == ShapeType::Cylinder;
    return {area,
            {area.y * arms.z + area.z * arms.y, lathed ? 0 : area.x * arms.z + area.z * arms.x,
             area.x * arms.y + area.y * arms.x}};
}

}  // namespace keel::detail
