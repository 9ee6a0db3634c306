#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

TEST_CASE("A hinge's motor stops at a limit past half a turn, and its angle never jumps") {
    const auto [lower, upper] = GENERATE(table<float, float>({{-10, 270}, {0, 720}, {100, 120}}));
    World world = makeWorld({.gravity = {}});
    const Body door = add(world, Box{{0.5f, 1, 0.05f}}, {.position = {0.5, 0, 0}});
    const JointId hinge =
        world.addJoint(HingeJoint{.b = door.id(), .limits = Range{lower * degree, upper * degree}, .motor = {2, 1000}})
            .value();
    float angle = 0;
    for (int step = 0; step < 480; ++step) {
        run(world, 1);
        const float next = world.jointState(hinge)->angle;
        REQUIRE(std::abs(next - angle) < 1);  // A wrap would be a whole turn.
        angle = next;
    }
    CHECK(angle / degree == Approx(upper).margin(0.5));
    CHECK(length(door.position() - Pos3{} - rotate(axisAngle({0, 1, 0}, upper * degree), {0.5f, 0, 0})) < 0.005f);
}

TEST_CASE("A motor gives no more than its cap, and friction stops a spin in I w / torque") {
    World world = makeWorld({.gravity = {}});
    const Body wheel = add(world, Sphere{}, {.inertia = Vec3{4, 4, 4}});
    HingeJoint def{.b = wheel.id(), .motor = {10, 8}, .friction = 20};
    const JointId hinge = world.addJoint(def).value();
    run(world, 60);
    CHECK(world.jointState(hinge)->angularSpeed == Approx(2).epsilon(0.002));
    CHECK(world.jointState(hinge)->torque.y == Approx(8).epsilon(0.002));
    run(world, 300);
    CHECK(wheel.angularVelocity().y == Approx(10).epsilon(0.001));
    def.motor = {};
    world.setJoint(hinge, def).value();
    CHECK(stepsUntil(world, 200, [&] { return wheel.angularVelocity().y < 1e-3f; }) == 120);
}

TEST_CASE("A slider runs down its axis at g sin, and rests on its limit") {
    World world;
    const Body box = add(world, Box{}, {.angularVelocity = {1, 2, 3}});
    const JointId slider =
        world.addJoint(SliderJoint{.b = box.id(), .axis = {4, -3, 0}, .limits = Range{-1, 5}}).value();
    run(world, 60);
    CHECK(world.jointState(slider)->translationSpeed == Approx(0.6f * g).epsilon(0.002));
    CHECK(stepsUntilAsleep(world, 120) <= 120);
    CHECK(length(box.position() - Pos3{4, -3, 0}) < 1e-3f);
    CHECK(box.rotation().w == Approx(1));
}

TEST_CASE("A distance joint is a rope or a spring") {
    World world = makeWorld({.allowSleep = false});
    const Body weight = add(world, Sphere{}, {.position = {0, -1, 0}, .mass = 5});
    SECTION("a rope is slack until it is taut") {
        world.addJoint(DistanceJoint{.b = weight.id(), .limits = Range{0, 3}}).value();
        run(world, 30);
        CHECK(weight.linearVelocity().y == Approx(-g / 2).epsilon(1e-4));
        run(world, 60);
        CHECK(weight.position().y == Approx(-3).margin(1e-3));
    }
    SECTION("a spring stretches by m g / k, and swings at its frequency") {
        world.addJoint(DistanceJoint{.b = weight.id(), .spring = {.stiffness = 5 * 4 * 9.8696f}}).value();
        run(world, 10);
        CHECK(10 + stepsUntil(world, 100, [&] { return weight.linearVelocity().y > 0; }) == Approx(30.5).margin(0.6));
        run(world, 6000);
        CHECK(weight.position().y == Approx(-1 - g / (4 * 9.8696)).margin(1e-3));
    }
}

TEST_CASE("A ball joint keeps to an elliptical cone and its twist limits") {
    World world = makeWorld({.gravity = {}});
    const Body rod = add(world, Capsule{0.2f, 0.3f}, {.position = {0, 0.5, 0}});
    const JointId ball = world
                             .addJoint(BallJoint{.b = rod.id(),
                                                 .cone = 0.9f,
                                                 .twist = Range{-0.2f, 0.5f},
                                                 .spring = {.damping = 10},
                                                 .crossCone = 0.3f,
                                                 .normal = Vec3{1, 0, 0}})
                             .value();
    const auto pushed = [&](Vec3 torque) {
        for (int step = 0; step < 240; ++step) {
            rod.applyTorque(torque).value();
            run(world, 1);
        }
        return world.jointState(ball).value();
    };
    SECTION("toward the normal") { CHECK(pushed({0, 0, -30}).swing == Approx(0.9).margin(1e-3)); }
    SECTION("across it") { CHECK(pushed({30, 0, 0}).swing == Approx(0.3).margin(1e-3)); }
    SECTION("twisted") {
        CHECK(pushed({0, 30, 0}).angle == Approx(0.5).margin(1e-3));
        CHECK(pushed({0, -30, 0}).angle == Approx(-0.2).margin(1e-3));
    }
}

TEST_CASE("A spring or a motor turns a body to its target") {
    World world = makeWorld({.gravity = {}});
    const Quat start = axisAngle({1, 0, 2}, 0.8f);
    const Body frame = add(world, Box{}, {.type = BodyType::Static, .position = {5, 0, 0}, .rotation = start});
    const Body box = add(world, Box{{0.5f, 0.3f, 0.2f}}, {.rotation = start});
    const Quat target = axisAngle({1, 2, 3}, 1);
    const bool sprung = GENERATE(true, false);
    const Spring spring{sprung ? 2.0f : 0, sprung ? 1.0f : 0};
    const Motor motor{2, sprung ? 0 : 500.0f};
    const std::optional<float> cone = GENERATE(std::optional<float>{}, std::optional<float>{1.5f});
    const JointId joint =
        GENERATE(true, false)
            ? world
                  .addJoint(BallJoint{.a = frame.id(),
                                      .b = box.id(),
                                      .anchor = frame.toLocal({}),
                                      .cone = cone,
                                      .spring = spring,
                                      .motor = motor,
                                      .target = target})
                  .value()
            : world
                  .addJoint(RotationJoint{
                      .a = frame.id(), .b = box.id(), .cone = cone, .spring = spring, .motor = motor, .target = target})
                  .value();
    CHECK(stepsUntilAsleep(world, 300) <= 300);
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}}) {
        CHECK(length(rotate(box.rotation(), axis) - rotate(start * target, axis)) < 0.005f);
        CHECK(length(rotate(world.jointState(joint)->rotation, axis) - rotate(target, axis)) < 0.005f);
    }
}

TEST_CASE("A rotation joint holds a body's rotation, and lets it fall") {
    World world;
    const Body box = add(world, Box{}, {.angularVelocity = {3, 2, 1}});
    world.addJoint(RotationJoint{.b = box.id()}).value();
    run(world, 60);
    CHECK(box.rotation().w == Approx(1));
    CHECK(box.linearVelocity().y == Approx(-g));
}

TEST_CASE("Gears keep their ratio, and share a torque by their inertias") {
    World world = makeWorld({.gravity = {}});
    const Body small = add(world, Sphere{}, {.inertia = Vec3{1, 1, 1}});
    const Body large = add(world, Sphere{}, {.position = {2, 0, 0}, .inertia = Vec3{8, 8, 8}});
    const JointId first = world.addJoint(HingeJoint{.b = small.id(), .motor = {100, 6}}).value();
    const JointId second = world.addJoint(HingeJoint{.b = large.id(), .anchor = {2, 0, 0}, .axis = {0, 0, 1}}).value();
    world.addJoint(GearJoint{.a = small.id(), .b = large.id(), .axisB = Vec3{0, 0, 1}, .ratio = -0.5f}).value();
    run(world, 600);
    CHECK(small.angularVelocity().y == Approx(6 * 10 / (1 + 8 * 0.25)).epsilon(0.002));
    CHECK(world.jointState(second)->angle == Approx(-0.5f * world.jointState(first)->angle).margin(0.002));
}

TEST_CASE("A pulley accelerates its weights as Atwood's machine does, and its rope can go slack") {
    World world;
    const float ratio = GENERATE(1.0f, 2.0f);
    const Body heavy = add(world, Sphere{}, {.position = {-1, -10, 0}, .mass = 3});
    const Body light = add(world, Sphere{}, {.position = {1, -10, 0}, .mass = 1});
    const JointId rope =
        world
            .addJoint(PulleyJoint{
                .a = heavy.id(), .b = light.id(), .pulleyA = {-1, 0, 0}, .pulleyB = {1, 0, 0}, .ratio = ratio})
            .value();
    run(world, 60);
    CHECK(-heavy.linearVelocity().y == Approx(g * (3 - 1 / ratio) / (3 + 1 / (ratio * ratio))).epsilon(0.002));
    CHECK(world.jointState(rope)->translation == Approx(10 + 10 * ratio).margin(1e-3));
    heavy.setLinearVelocity({0, 5, 0}).value();
    run(world, 2);
    CHECK(length(world.jointState(rope)->force) == 0);
}

TEST_CASE("A six-axis joint frees, limits and drives each axis by itself") {
    World world = makeWorld({.gravity = {3, -4, 0}});
    const Body box = add(world, Box{}, {.linearDamping = 2, .mass = 1});
    const JointAxis free{std::nullopt};
    SECTION("a limit, a spring and a motor") {
        world
            .addJoint(
                SixDofJoint{.b = box.id(),
                            .x = {Range{-1, 2}},
                            .y = {.limits = std::nullopt, .spring = {.stiffness = 100, .damping = 20}, .target = 2},
                            .aboutZ = {.limits = std::nullopt, .motor = {1.5f, 10}}})
            .value();
        run(world, 600);
        CHECK(length(box.position() - Pos3{2, 1.96, 0}) < 1e-3f);
        CHECK(length(rotate(box.rotation(), {1, 0, 0}) - Vec3{std::cos(15.0f), std::sin(15.0f), 0}) < 0.02f);
    }
    SECTION("a radial limit is round, not a box") {
        world
            .addJoint(SixDofJoint{
                .b = box.id(), .x = free, .y = free, .linearRadius = RadialLimit{.z = false, .range = {0, 1}}})
            .value();
        run(world, 600);
        CHECK(length(box.position() - Pos3{0.6, -0.8, 0}) < 1e-3f);
    }
    SECTION("two angular axes make a cone about the third, and three limit the whole angle") {
        const bool whole = GENERATE(true, false);
        world
            .addJoint(SixDofJoint{.b = box.id(),
                                  .aboutX = free,
                                  .aboutY = free,
                                  .aboutZ = free,
                                  .angularRadius = RadialLimit{.y = whole, .range = {0, 0.5f}}})
            .value();
        const Vec3 axis = normalized({1, whole ? 1.0f : 0, 1});
        for (int step = 0; step < 120; ++step) {
            box.applyTorque(axis).value();
            run(world, 1);
        }
        CHECK(box.rotation().x == Approx(axisAngle(axis, 0.5f).x).margin(1e-3));
        CHECK(box.rotation().w == Approx(std::cos(0.25f)).margin(1e-3));
    }
}

TEST_CASE("A hinge works between bodies that are locked to a plane") {
    World world;
    const Body bar = add(world, Box{{0.5f, 0.1f, 0.1f}},
                         {.position = {0.5, 0, 0}, .locks = {.linearZ = true, .angularX = true, .angularY = true}});
    const JointId hinge = world.addJoint(HingeJoint{.b = bar.id(), .axis = {0, 0, 1}, .limits = Range{-1, 0}}).value();
    CHECK(stepsUntilAsleep(world, 120) <= 120);
    CHECK(world.jointState(hinge)->angle == Approx(-1).margin(1e-3));
    CHECK(length(world.jointState(hinge)->force) == Approx(bar.mass() * g).epsilon(0.01));
}

TEST_CASE("A ball joint reaches a target that is far round its twist, or slow to get to") {
    World world = makeWorld({.gravity = {}});
    const Body ball = add(world, Sphere{0.1f}, {});
    BallJoint def{.b = ball.id(), .cone = 0.5f};
    SECTION("a spring that overshoots half a turn") {
        def.spring = {2, 0.3f};
        def.target = axisAngle({0, 1, 0}, 2.8f);
    }
    SECTION("a creeping motor") {
        def.motor = {0.03f, 100};
        def.target = axisAngle({0, 1, 0}, 0.2f);
    }
    world.addJoint(def).value();
    CHECK(stepsUntilAsleep(world, 600) <= 600);
    ball.wake().value();  // A spring may doze off within the sleep distance of its target.
    run(world, 20);
    CHECK(length(rotate(ball.rotation(), {1, 0, 0}) - rotate(def.target, {1, 0, 0})) < 0.02f);
}
