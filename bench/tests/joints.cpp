// The joint gap is measured rightly, and every adapter builds the same joints.
#include "engines/installed.hpp"
#include "measure/joint_gaps.hpp"
#include "scenes/cars.hpp"
#include "scenes/parts.hpp"
#include "support/catch.hpp"

namespace keel::bench {
namespace {

/// A ball 1 m along X from a joint at the origin, whose static body is turned and elsewhere.
Setup ballOnJoint(Vec3 axis, const decltype(JointSpec::kind)& kind) {
    Setup setup{.shapes = {BallSpec{}}};
    setup.addBody({.motion = Motion::Static, .position = {1, 0, 0.5}, .rotation = {0.5f, 0.5f, 0.5f, 0.5f}});
    setup.addBody({.position = {1, 0, 0}});
    setup.joints.push_back({.a = 0, .b = 1, .axis = axis, .kind = kind});
    return setup;
}

/// Checks how far above level the ball is after 3 s, in radians.
void checkRestingAngle(const Setup& setup, double angle) {
    for (const Engine& engine : installedEngines()) {
        INFO(engine.name << ", " << angle << " rad");
        const auto simulation = engine.build(setup);
        for (int step = 0; step < 3 * stepsPerSecond; ++step)
            simulation->step();
        const Double3 expected{std::cos(angle), std::sin(angle), 0};
        CHECK(length(expected - simulation->pose(1).position) < 0.02);
    }
}

}  // namespace

TEST_CASE("A joint's gap is the distance between its anchors, or of a wheel from its track") {
    const auto gapWith = [](const Setup& setup, const Pose& ball) {
        return gapOf(setup, setup.joints[0], {setup.bodies[0].position, setup.bodies[0].rotation}, ball);
    };
    const Setup socket = ballOnJoint({0, 1, 0}, SocketSpec{});
    CHECK(gapWith(socket, {{-1, 0, 0}, {0, 0, 1, 0}}) < 1e-12);
    CHECK(std::abs(gapWith(socket, {{1, 4, 3}}) - 5) < 1e-12);
    CHECK(std::abs(gapWith(ballOnJoint({0, 1, 0}, WheelSpec{}), {{1, 4, 3}}) - 3) < 1e-12);
    CHECK(gapWith(socket, {{std::nan(""), 0, 0}}) == infinity);
}

TEST_CASE("Every engine has the same limits and targets, and lets jointed bodies overlap") {
    checkRestingAngle(ballOnJoint({1, 0, 0}, SocketSpec{.limits = SocketSpec::Limits{0.5f, 0.2f}}), -0.5);
    checkRestingAngle(ballOnJoint({0, 0, 1}, HingeSpec{.limits = Range{-0.3f, 1}}), -0.3);

    Setup sprung = ballOnJoint({0, 0, 1}, HingeSpec{.frequency = 4, .target = 0.6f});
    sprung.gravity = 0;
    checkRestingAngle(sprung, 0.6);
}

TEST_CASE("Every engine's car sags by its springs, and drives round the same circle") {
    constexpr float speed = 3;
    constexpr float steering = 0.2f;
    Setup setup;
    addFloor(setup, 100);
    const Car car(setup, {});
    for (const Engine& engine : installedEngines()) {
        INFO(engine.name);
        const auto simulation = engine.build(setup);
        for (int step = 0; step < 5 * stepsPerSecond; ++step) {
            car.drive(*simulation, speed, steering);
            simulation->step();
        }
        const double sag = setup.bodies[car.chassis()].position.y - simulation->pose(car.chassis()).position.y;
        CHECK(std::abs(sag - 1200 * 9.81 / 4 / Car::stiffness) < 0.01);

        // Both rear wheels are driven at one speed, so they scrub, and widen the turn.
        const Velocity velocity = simulation->velocity(car.chassis());
        const Double3 forward = turned(simulation->pose(car.chassis()).rotation, {1, 0, 0});
        CHECK(std::abs(dot(forward, velocity.linear) / speed - 1) < 0.1);
        CHECK(std::abs(velocity.angular.y * Car::wheelbase / (speed * std::tan(steering)) - 1) < 0.2);
    }
}

}  // namespace keel::bench
