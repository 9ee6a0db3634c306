#include "io/gltf/physics/motion.hpp"

#include <limits>

namespace keel::detail::reading::gltf {
namespace {

constexpr double largestNumber = 1e30;  // So that it is a float; the world has the true limits.

Result<Double3> readVector(const JsonValue& field, double low = -largestNumber) {
    double v[3] = {0, 0, 0};
    KEEL_TRY(field.numbers(v));
    for (size_t i = 0; field.present() && i < 3; ++i)
        KEEL_TRY(field.at(i).number(0, low, largestNumber));
    return Double3{v[0], v[1], v[2]};
}

/// Velocities are in metres or radians whatever the node's scale, so only its axes' directions count.
Status readVelocities(const Layout& layout, uint32_t node, const JsonValue& json, BodyDef& def) {
    KEEL_LET(linear, readVector(json["linearVelocity"]));
    KEEL_LET(angular, readVector(json["angularVelocity"]));
    const Affine toWorld = layout.toWorld(node);
    const Double3x3 frame = layout.frame(node).axes;
    const Double3x3 axes{normalizedOr(toWorld.linear.x, frame.x), normalizedOr(toWorld.linear.y, frame.y),
                         normalizedOr(toWorld.linear.z, frame.z)};
    def.linearVelocity = toVec3(axes * linear * layout.unit());
    def.angularVelocity = toVec3(axes * (toWorld.mirrors() ? -angular : angular));
    return {};
}

/// Returns whether any moment is finite.
Result<bool> readInertia(const Layout& layout, uint32_t node, const JsonValue& json, BodyDef& def) {
    KEEL_LET(given, readVector(json["inertiaDiagonal"], 0));
    double q[4] = {0, 0, 0, 1};
    KEEL_TRY(json["inertiaOrientation"].numbers(q));
    if (!json["inertiaDiagonal"].present())
        return false;
    const double size = squared(q[0]) + squared(q[1]) + squared(q[2]) + squared(q[3]);
    if (size < 1e-12 || size > 1e12)
        return json["inertiaOrientation"].refuse(text("its length is {:g}; give a unit quaternion", sqrt(size)));
    const auto moment = [&](double value) {
        return value == 0 ? std::numeric_limits<float>::infinity()
                          : static_cast<float>(min(value * squared(layout.unit()), largestNumber));
    };
    def.inertia = Vec3{moment(given.x), moment(given.y), moment(given.z)};
    // Mirroring a frame along an axis turns its rotations about the other two round.
    const Double3 stretch = diagonalOf(stretchOf(layout.toWorld(node), layout.frame(node)));
    const Double3 signs{stretch.x < 0 ? -1.0 : 1.0, stretch.y < 0 ? -1.0 : 1.0, stretch.z < 0 ? -1.0 : 1.0};
    const Vec3 v = toVec3(multiply(Double3{q[0], q[1], q[2]}, signs) * (signs.x * signs.y * signs.z));
    def.inertiaRotation = {v.x, v.y, v.z, static_cast<float>(q[3])};
    return given != Double3{};
}

}  // namespace

Result<Motion> readMotion(const Layout& layout, uint32_t node, float density) {
    const JsonValue json = layout.physics(node, "motion");
    Motion motion{{.density = density}, layout.frame(node)};
    BodyDef& def = motion.def;
    KEEL_LET(kinematic, json["isKinematic"].flag(false));
    KEEL_LET(mass, json["mass"].number(1, 0, largestNumber));
    KEEL_LET(center, readVector(json["centerOfMass"]));
    KEEL_LET(gravity, json["gravityFactor"].number(1, -largestNumber, largestNumber));
    KEEL_LET(turns, readInertia(layout, node, json, def));
    KEEL_TRY(readVelocities(layout, node, json, def));
    const Double3 worldCenter = layout.toWorld(node) * center;

    if (kinematic || (mass == 0 && !turns)) {
        Motion moved{.def = {}, .frame = motion.frame};
        moved.def.type = BodyType::Kinematic;
        moved.def.linearVelocity = def.linearVelocity;
        moved.def.angularVelocity = def.angularVelocity;
        if (def.angularVelocity != Vec3{})  // A kinematic body turns about its origin.
            moved.frame.origin = worldCenter;
        return moved;
    }
    def.gravityScale = static_cast<float>(gravity);
    if (json["centerOfMass"].present())
        def.centerOfMass = toVec3(motion.frame.toInner() * worldCenter);
    if (mass == 0) {
        def.locks = {.linearX = true, .linearY = true, .linearZ = true};
        if (std::exchange(def.linearVelocity, {}) != Vec3{})
            layout.warn(node, "a body of infinite mass that can turn stays in place, whatever its velocity");
    } else if (json["mass"].present()) {
        def.mass = static_cast<float>(mass);
    }
    return motion;
}

MassProperties massOfBody(const BodyDef& def, const Geometry& shape) {
    const MassProperties solid = shape.massProperties(def.density);
    const float mass = def.mass.value_or(solid.mass);
    return {mass, def.centerOfMass.value_or(solid.center),
            def.inertia.value_or(toApi(fromApi(solid.inertia) * (mass / solid.mass))),
            def.inertia ? def.inertiaRotation : solid.inertiaRotation};
}

}  // namespace keel::detail::reading::gltf
