// A car and a ragdoll.
#pragma once

#include "support/scenes.hpp"

#include <array>

namespace keel::test {

/// 1,200 kg on four 20 kg wheels, facing +X, with `ground` under its middle. The first two wheels are the front ones.
struct Car {
    static constexpr float radius = 0.35f;
    static constexpr float wheelbase = 2.6f;
    static constexpr float track = 1.6f;

    BodyId chassis;
    std::array<BodyId, 4> wheels;
    std::array<JointId, 4> joints;

    Car(World& world, Pos3 ground, bool cylinders, Quat heading = {}, float speed = 0,
        std::optional<Range> travel = Range{-0.2f, 0.25f}) {
        const Vec3 velocity = rotate(heading, {speed, 0, 0});
        const Pos3 middle = ground + rotate(heading, {0, 0.75f, 0});
        chassis = add(world, Box{{2, 0.2f, 0.7f}},
                      {.position = middle, .rotation = heading, .linearVelocity = velocity, .mass = 1200})
                      .id();
        const ShapeId shape =
            cylinders ? world.addShape(Cylinder{radius, 0.1f}).value() : world.addShape(Sphere{radius}).value();
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 anchor{(i < 2 ? wheelbase : -wheelbase) / 2, -0.4f, (i % 2 == 0 ? track : -track) / 2};
            wheels[i] = world
                            .addBody({.shape = shape,
                                      .position = middle + rotate(heading, anchor),
                                      .rotation = heading * axisAngle({1, 0, 0}, 90 * degree),
                                      .linearVelocity = velocity,
                                      .angularVelocity = rotate(heading, {0, 0, -speed / radius}),
                                      .material = {.friction = 1},
                                      .mass = 20})
                            .value();
            joints[i] = world
                            .addJoint(WheelJoint{.a = chassis,
                                                 .b = wheels[i],
                                                 .anchor = anchor,
                                                 .limits = travel,
                                                 .spring = {.stiffness = 30000, .damping = 3000}})
                            .value();
        }
    }

    /// Drives every wheel at `speed` m/s, and turns the front ones to the left for a circle of `curvature` 1/m.
    void drive(World& world, float speed, float torque, float curvature = 0) const {
        for (std::size_t i = 0; i < 4; ++i) {
            WheelJoint joint = world.jointOf<WheelJoint>(joints[i]).value();
            const Vec3 rolling{1 + curvature * static_cast<float>(joint.anchor.z), 0,
                               i < 2 ? -curvature * wheelbase : 0};
            joint.axle = cross(rolling, {0, 1, 0});
            joint.motor = {.speed = -speed * length(rolling) / radius, .maxForce = torque};
            world.setJoint(joints[i], joint).value();
        }
    }
};

/// Eleven parts, standing with its feet at `feet`.
struct Ragdoll {
    static constexpr float cone = 0.7f;
    static constexpr Range twist{-0.4f, 0.4f};
    static constexpr Range bend{0, 2};
    static constexpr float friction = 0.2f;  ///< N m. With none, a head held off the ground would nod for ever.

    std::vector<BodyId> parts;
    std::vector<JointId> balls;
    std::vector<JointId> hinges;

    Ragdoll(World& world, Pos3 feet, Vec3 velocity = {}, Spring spring = {}) {
        const auto part = [&](float radius, float halfHeight, Vec3 place) {
            return parts.emplace_back(
                add(world, Capsule{radius, halfHeight}, {.position = feet + place, .linearVelocity = velocity}).id());
        };
        const auto anchor = [&](BodyId body, Vec3 place) { return world.body(body).toLocal(feet + place); };
        const auto ball = [&](BodyId a, BodyId b, Vec3 place) {
            balls.push_back(world
                                .addJoint(BallJoint{.a = a,
                                                    .b = b,
                                                    .anchor = anchor(a, place),
                                                    .cone = cone,
                                                    .twist = twist,
                                                    .spring = spring,
                                                    .friction = friction})
                                .value());
        };
        const auto limb = [&](BodyId parent, float radius, float length, Vec3 top) {
            const BodyId upper = part(radius, length / 2 - radius, top - Vec3{0, length / 2, 0});
            const BodyId lower = part(radius, length / 2 - radius, top - Vec3{0, length * 1.5f, 0});
            ball(parent, upper, top);
            hinges.push_back(world
                                 .addJoint(HingeJoint{.a = upper,
                                                      .b = lower,
                                                      .anchor = anchor(upper, top - Vec3{0, length, 0}),
                                                      .axis = {1, 0, 0},
                                                      .limits = bend,
                                                      .spring = spring,
                                                      .friction = friction})
                                 .value());
        };
        const BodyId pelvis = part(0.13f, 0.02f, {0, 1, 0});
        const BodyId chest = part(0.14f, 0.07f, {0, 1.33f, 0});
        ball(pelvis, chest, {0, 1.14f, 0});
        ball(chest, part(0.1f, 0.02f, {0, 1.67f, 0}), {0, 1.55f, 0});
        for (const float side : {-1.0f, 1.0f}) {
            limb(chest, 0.05f, 0.3f, {0.23f * side, 1.48f, 0});
            limb(pelvis, 0.07f, 0.44f, {0.1f * side, 0.88f, 0});
        }
    }
};

}  // namespace keel::test
