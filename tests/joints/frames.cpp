// Which axes a joint's definition and its state refer to.
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <limits>

using namespace keel;
using namespace keel::test;

TEST_CASE("A gear's second axis is by default the first, as the bodies lie") {
    World world = makeWorld({.gravity = {}});
    const Quat turnA = axisAngle({1, 0, 0}, 90 * degree);  // Its own Y is the world's Z.
    const Quat turnB = axisAngle({0, 1, 0}, 90 * degree);  // Its own -X is.
    const Body small = add(world, Sphere{}, {.rotation = turnA, .inertia = Vec3{1, 1, 1}});
    const Body large = add(world, Sphere{}, {.position = {2, 0, 0}, .rotation = turnB, .inertia = Vec3{8, 8, 8}});
    world.addJoint(HingeJoint{.b = small.id(), .axis = {0, 0, 1}, .motor = {100, 6}}).value();
    world.addJoint(HingeJoint{.b = large.id(), .anchor = {2, 0, 0}, .axis = {0, 0, 1}}).value();
    GearJoint def{.a = small.id(), .b = large.id(), .axis = {0, 3, 0}, .ratio = -0.5f};
    const JointId gear = world.addJoint(def).value();
    CHECK(length(world.jointOf<GearJoint>(gear)->axisB.value() - Vec3{-1, 0, 0}) < 1e-6f);

    run(world, 60);
    const double spin = 6 / (1 + 8 * 0.25);  // The torque for a second, over the inertia that it feels.
    CHECK(small.angularVelocity().z == Approx(spin).epsilon(0.002));
    CHECK(large.angularVelocity().z == Approx(-spin / 2).epsilon(0.002));

    def.axisB = Vec3{};
    CHECK_THAT(world.setJoint(gear, def).error().message, containsText("axisB is zero"));
}

TEST_CASE("A wheel's frameB has its X along the axle, and its Y along the suspension") {
    World world = makeWorld({.gravity = {}});
    // A cylinder is laid on its side: its own Y is the world's Z, the axle, and its own -Z is the world's Y.
    const Quat onItsSide = axisAngle({1, 0, 0}, 90 * degree);
    const Body wheel = add(world, Cylinder{0.4f, 0.1f}, {.rotation = onItsSide});
    const Quat frame{-0.5f, -0.5f, 0.5f, 0.5f};
    REQUIRE(length(rotate(frame, {1, 0, 0}) - Vec3{0, 1, 0}) < 1e-6f);
    REQUIRE(length(rotate(frame, {0, 1, 0}) - Vec3{0, 0, -1}) < 1e-6f);
    const JointId joint = world
                              .addJoint(WheelJoint{.b = wheel.id(),
                                                   .axis = {0, 1, 0},
                                                   .axle = Vec3{0, 0, 1},
                                                   .motor = {2, 1e5f},
                                                   .frameB = JointFrame{.rotation = frame}})
                              .value();
    CHECK(world.jointState(joint)->swing == Approx(0).margin(1e-3));
    CHECK(world.jointState(joint)->angle == Approx(0).margin(1e-3));
    run(world, 30);
    CHECK(length(rotate(wheel.rotation(), {0, 1, 0}) - Vec3{0, 0, 1}) < 1e-3f);
    CHECK(length(wheel.angularVelocity() - Vec3{0, 0, 2}) < 1e-3f);
    CHECK(world.jointState(joint)->angle == Approx(1).margin(0.02));
}

TEST_CASE("A six-degree joint's state tells of its twist axis") {
    const JointAxis narrow{.limits = Range{-3, 3}};
    const JointAxis pastMax{.limits = Range{-1, 3.1f}};
    const JointAxis pastMin{.limits = Range{-3.1f, 1}};
    const JointAxis unlimited{.limits = std::nullopt};
    const RadialLimit wholeAngle{.range = {0, 2}};
    const RadialLimit coneAboutZ{.z = false, .range = {0, 2}};
    const std::pair<SixDofJoint, int> cases[] = {
        {{.aboutX = narrow, .aboutY = narrow, .aboutZ = narrow}, 0},
        {{.aboutX = unlimited, .aboutY = unlimited, .aboutZ = unlimited}, 0},
        {{.aboutX = narrow, .aboutY = unlimited, .aboutZ = unlimited}, 1},
        {{.aboutX = narrow, .aboutY = pastMin, .aboutZ = unlimited}, 1},
        {{.aboutX = narrow, .aboutY = narrow, .aboutZ = pastMax}, 2},
        {{.aboutX = narrow, .aboutY = unlimited, .aboutZ = narrow, .angularRadius = wholeAngle}, 1},
        {{.aboutX = unlimited, .aboutY = unlimited, .aboutZ = narrow, .angularRadius = coneAboutZ}, 2}};
    const Vec3 axes[] = {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}};  // The joint's X, Y and Z.

    auto [def, twistAxis] = cases[GENERATE(range(0, 7))];
    const int turnedAbout = GENERATE(0, 1, 2);
    CAPTURE(twistAxis, turnedAbout);
    World world;
    const Body body = add(world, Sphere{}, {});
    def.b = body.id();
    def.axis = axes[0];
    def.normal = axes[1];
    const JointId joint = world.addJoint(def).value();
    const Quat turn = axisAngle(axes[turnedAbout], 0.4f);
    body.setPose({}, turn).value();
    body.setAngularVelocity(axes[turnedAbout] * 2).value();

    const JointState state = world.jointState(joint).value();
    const bool twists = turnedAbout == twistAxis;
    CHECK(state.angle == Approx(twists ? 0.4 : 0).margin(1e-3));
    CHECK(state.angularSpeed == Approx(twists ? 2 : 0).margin(1e-3));
    CHECK(state.swing == Approx(twists ? 0 : 0.4).margin(1e-3));
    CHECK(length(rotate(state.rotation, {1, 2, 3}) - rotate(turn, {1, 2, 3})) < 1e-5f);
}

TEST_CASE("A twist limit beyond half a turn is refused") {
    World world;
    const BodyId body = add(world, Sphere{}, {}).id();
    const float infinity = std::numeric_limits<float>::infinity();
    for (const Range twist : {Range{-10, 10}, Range{-0.5f, 3.2f}, Range{-3.2f, 0.5f}, Range{0, infinity}}) {
        CHECK_THAT(world.addJoint(BallJoint{.b = body, .twist = twist}).error().message, containsText("twist.m"));
        CHECK_THAT(world.addJoint(RotationJoint{.b = body, .twist = twist}).error().message, containsText("twist.m"));
    }
    CHECK(world.jointCount() == 0);
    CHECK(world.addJoint(BallJoint{.b = body, .twist = Range{-3.1415927f, 3.1415927f}}));
}
