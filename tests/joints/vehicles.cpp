#include "support/catch.hpp"
#include "support/machines.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

constexpr Material tarmac{.friction = 1};

void addRoad(World& world) {
    add(world, Box{{1000, 0.5f, 1000}}, {.type = BodyType::Static, .position = {0, -0.5, 0}, .material = tarmac});
}

/// Drives for some seconds, steering in and out over half of one, and checks after every step that each wheel is on its
/// track and its axle.
void driveTrue(World& world, const Car& car, int seconds, float speed, float torque, float curvature) {
    for (int step = 0; step < 60 * seconds; ++step) {
        car.drive(world, speed, torque,
                  curvature * std::min(1.0f, static_cast<float>(std::min(step, 60 * seconds - step)) / 30));
        run(world, 1);
        for (const JointId joint : car.joints) {
            const JointState state = world.jointState(joint).value();
            CAPTURE(step, speed, curvature);
            REQUIRE(std::hypot(state.offset.y, state.offset.z) <= 0.08e-3f);
            REQUIRE(state.swing <= 0.03f * degree);
        }
    }
}

}  // namespace

TEST_CASE("A car stands level, sagging by m g / k, and sleeps") {
    World world;
    addRoad(world);
    const Car car(world, {}, GENERATE(true, false));
    CHECK(stepsUntilAsleep(world, 240) <= 240);
    CHECK(rotate(world.body(car.chassis).rotation(), {0, 1, 0}).y == Approx(1).margin(1e-7));
    for (int step = 0; step < 180; ++step) {
        world.body(car.chassis).wake().value();
        run(world, 1);
    }
    for (const JointId joint : car.joints)
        CHECK(world.jointState(joint)->translation == Approx(0.098).margin(0.001));
}

TEST_CASE("A car moves at spin times radius, steers and brakes, with its wheels true") {
    World world;
    addRoad(world);
    const Car car(world, {-500, 0, 0}, GENERATE(true, false));
    const Body chassis = world.body(car.chassis);
    const float speed = GENERATE(5.0f, 35.0f, 60.0f);
    driveTrue(world, car, 14, speed, 600, 0);
    CHECK(chassis.linearVelocity().x == Approx(speed).epsilon(0.01));
    CHECK(-world.jointState(car.joints[0])->angularSpeed * Car::radius ==
          Approx(chassis.linearVelocity().x).epsilon(0.01));
    driveTrue(world, car, 3, speed, 600, 4 / (speed * speed));
    driveTrue(world, car, 14, 0, 600, 0);
    CHECK(length(chassis.linearVelocity()) < 0.01f);
}

TEST_CASE("A slow car turns on its geometric radius, and does not sag when steered every step") {
    World world;
    addRoad(world);
    const Car car(world, {}, GENERATE(true, false));
    const Body chassis = world.body(car.chassis);
    for (int step = 0; step < 600; ++step) {
        car.drive(world, 2, 400, 0.1f);
        run(world, 1);
    }
    const Vec3 rearAxle = chassis.velocityAt(chassis.toWorld({-Car::wheelbase / 2, -0.65f, 0}));
    CHECK(length(rearAxle) / chassis.angularVelocity().y == Approx(10).epsilon(0.02));
    float sag = 0;
    for (const JointId joint : car.joints)
        sag += world.jointState(joint)->translation / 4;
    CHECK(sag == Approx(0.098).margin(0.001));
}

TEST_CASE("A car crosses a flat mesh or heightfield as it does one box") {
    const bool cylinders = GENERATE(true, false);
    World onBox;
    World onTerrain;
    addRoad(onBox);
    addTerrain(onTerrain, makeTerrain(121, 1, [](float, float) { return 0.0f; }), GENERATE(true, false), tarmac);
    const Quat heading = axisAngle({0, 1, 0}, 0.2f);
    const Car reference(onBox, {-50, 0, 10}, cylinders, heading, 20);
    const Car car(onTerrain, {-50, 0, 10}, cylinders, heading, 20);
    for (int step = 0; step < 300; ++step) {
        run(onBox, 1);
        run(onTerrain, 1);
        CAPTURE(step, cylinders);
        REQUIRE(onTerrain.events().contactEnds.empty());
        REQUIRE(length(onTerrain.body(car.chassis).position() - onBox.body(reference.chassis).position()) <= 1e-3f);
    }
    CHECK(onTerrain.body(car.chassis).position().x > 40);
}

TEST_CASE("A wheel under a fixed frame sags g / (2 pi f)^2, or stops at its limit") {
    World world = makeWorld({.allowSleep = false});
    const float travel = GENERATE(1.0f, 0.05f);
    const Body wheel = add(world, Sphere{}, {});
    world
        .addJoint(WheelJoint{
            .b = wheel.id(), .limits = Range{-travel, travel}, .spring = {.frequency = 1.5f, .dampingRatio = 0.7f}})
        .value();
    run(world, 240);
    CHECK(-wheel.position().y == Approx(std::min(travel, g / std::pow(360 * degree * 1.5f, 2.0f))).epsilon(0.01));
}

TEST_CASE("A parked car does not creep") {
    const Quat tilt = axisAngle({0, 0, 1}, GENERATE(5.0f, 20.0f) * degree);
    World world = makeWorld({.allowSleep = false});
    add(world, Box{{20, 0.5f, 20}},
        {.type = BodyType::Static, .position = rotate(tilt, {0, -0.5f, 0}), .rotation = tilt, .material = tarmac});
    const Car car(world, {}, GENERATE(true, false), tilt * axisAngle({0, 1, 0}, GENERATE(0.0f, 90.0f) * degree));
    car.drive(world, 0, 3000);
    run(world, 300);
    const Pos3 settled = world.body(car.chassis).position();
    run(world, 3600);
    CHECK(length(world.body(car.chassis).position() - settled) < 1e-3f);
}

TEST_CASE("Wheels on their springs do not sink in wavy terrain at 30 m/s") {
    const float cell = GENERATE(1.0f, 4.0f);
    World world;
    const auto samples = static_cast<std::uint32_t>(200 / cell) + 1;
    addTerrain(world,
               makeTerrain(samples, cell,
                           [](float x, float) { return x < -80 ? 0 : 0.15f * (1 - std::cos(x * 18 * degree)); }),
               false, tarmac)
        .setFilter({.category = 2})
        .value();
    const Car car(world, {-97, 0, 0.3}, GENERATE(true, false), {}, 30, std::nullopt);
    car.drive(world, 30, 400);
    for (int step = 0; step < 360; ++step) {
        run(world, 1);
        for (const BodyId wheel : car.wheels) {
            const Hit below =
                world.castRay({.origin = world.body(wheel).position(), .delta = {0, -5, 0}, .filter = {.mask = 2}})
                    .value();
            REQUIRE(Car::radius - 5 * below.fraction * below.normal.y < 0.02f);
        }
    }
    CHECK(world.body(car.chassis).position().x > 75);
}
