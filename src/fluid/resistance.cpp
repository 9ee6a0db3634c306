#include "fluid/resistance.hpp"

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

/// Solves u + c |u| u = `before` for the speed |u|.
float speedAfterDrag(float before, float c) { return 2 * before / (1 + sqrt(1 + 4 * c * before)); }

/// Drags on three rows, each of which reads one component of a velocity: first finds the speed that they will leave,
/// then takes them in turn as linear dampers.
void dragRows(Spatial<float>& velocity, const Spatial<float> (&rows)[3], const Float3& strengths,
              const Mobility<float>& mobility) {
    const auto read = [](const Spatial<float>& row, const Spatial<float>& v) {
        return dot(row.linear, v.linear) + dot(row.angular, v.angular);
    };
    Spatial<float> responses[3];
    Float3 before{};
    Float3 yields{};
    for (uint32_t i = 0; i < 3; ++i) {
        responses[i] = {multiply(mobility.linear, rows[i].linear), mobility.angular * rows[i].angular};
        before[i] = read(rows[i], velocity);
        yields[i] = strengths[i] * read(rows[i], responses[i]);
    }
    const Float3 direction = normalizedOr(before, {});
    const float speed = speedAfterDrag(length(before), dot(yields, multiply(direction, direction)));
    for (uint32_t i = 0; i < 3; ++i) {
        const float impulse = strengths[i] * speed / (1 + yields[i] * speed) * read(rows[i], velocity);
        velocity = velocity - Spatial<float>{responses[i].linear * impulse, responses[i].angular * impulse};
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

Spatial<float> afterDrag(Spatial<float> velocity, const Frontage& frontage, const DragSetting& setting) {
    const auto& [x, y, z] = setting.axes;
    const Float3& arm = setting.arm;
    // Seen from the side, a floater's shadow is about as wet as its volume. Seen from below it is wetter.
    const Float3 plumb = transposeTimes(setting.axes, setting.down);
    const Float3 wet = splat(setting.fraction) + multiply(plumb, plumb) * (sqrt(setting.fraction) - setting.fraction);
    dragRows(velocity, {{x, cross(arm, x)}, {y, cross(arm, y)}, {z, cross(arm, z)}},
             multiply(frontage.area, wet) * setting.strength, setting.mobility);
    dragRows(velocity, {{{}, x}, {{}, y}, {{}, z}}, frontage.sweep * (setting.fraction * setting.strength),
             setting.mobility);
    return velocity;
}

}  // namespace keel::detail
