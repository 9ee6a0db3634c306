#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/machines.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <string>

using namespace keel;
using namespace keel::test;

TEST_CASE("A sleeper falls at once when the joint that holds it goes") {
    World world;
    addFloor(world);
    const Body hook = add(world, Box{}, {.type = BodyType::Static, .position = {0, 5, 0}});
    const Body cube = add(world, Box{}, {.position = {0, 2.5, 0}});
    const JointId joint = world.addJoint(BallJoint{.a = hook.id(), .b = cube.id()}).value();
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    SECTION("the joint is removed") { world.removeJoint(joint).value(); }
    SECTION("its other body is removed") {
        world.removeBody(hook.id()).value();
        CHECK(world.jointState(joint).error().code == ErrorCode::InvalidId);
    }
    SECTION("its other body is disabled") { hook.setEnabled(false).value(); }
    run(world, 1);
    CHECK(cube.linearVelocity().y == Approx(-g / 60).epsilon(0.01));
    CHECK((1 + stepsUntil(world, 100, [&] { return cube.position().y < 0.51; })) / 60.0 ==
          Approx(0.64).margin(1.0 / 60));
    world.validate().value();
}

TEST_CASE("A sleeper follows what it is jointed to, however slowly that moves") {
    World world;
    const Body crane = add(world, Box{}, {.type = BodyType::Kinematic, .position = {0, 3, 0}});
    const Body load = add(world, Box{}, {});
    world.addJoint(FixedJoint{.a = crane.id(), .b = load.id()}).value();
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    SECTION("by a velocity") { crane.setLinearVelocity({0.001f, 0, 0}).value(); }
    SECTION("by a jump") { crane.setPose({0.01, 3, 0}).value(); }
    run(world, 600);
    CHECK(load.position().x == Approx(0.01).margin(1e-5));
}

TEST_CASE("Jointed bodies do not collide unless asked") {
    World world;
    const Body floor = addFloor(world);
    const Body box = add(world, Box{}, {.position = {0, 0.5, 0}});
    run(world, 5);
    SliderJoint def{.a = floor.id(), .b = box.id(), .axis = {0, 1, 0}, .limits = Range{-0.2f, 1}};
    const JointId slider = world.addJoint(def).value();
    run(world, 60);
    CHECK(box.position().y == Approx(0.3).margin(1e-3));
    SECTION("asked") {
        def = world.jointOf<SliderJoint>(slider).value();
        def.options.collide = true;
        world.setJoint(slider, def).value();
    }
    SECTION("no longer jointed") { world.removeJoint(slider).value(); }
    run(world, 60);
    CHECK(box.position().y == Approx(0.5).margin(1e-3));
}

TEST_CASE("Setting a joint to what it is keeps its impulses, and so changes nothing") {
    const auto play = [](bool reset) {
        World world = makeWorld({.allowSleep = false});
        addFloor(world);
        const Ragdoll doll(world, {0, 0.5, 0}, {1, 0, 2});
        for (int step = 0; step < 90; ++step) {
            if (reset)
                world.setJoint(doll.balls[0], world.jointOf<BallJoint>(doll.balls[0]).value()).value();
            run(world, 1);
        }
        return world.hash();
    };
    CHECK(play(true) == play(false));
}

TEST_CASE("A bad joint is refused by name") {
    World world;
    const BodyId a = add(world, Box{}, {}).id();
    const BodyId b = add(world, Box{}, {}).id();
    const auto refused = [&](const auto& def, const char* text) {
        const Result<JointId> added = world.addJoint(def);
        return !added && std::string(added.error().message).find(text) != std::string::npos;
    };
    CHECK(refused(BallJoint{.a = a, .b = a}, "BallJoint.b is the same body"));
    CHECK(refused(BallJoint{.a = a}, "BallJoint.b is a null id"));
    CHECK(refused(BallJoint{.a = {9, 1}, .b = b}, "BallJoint.a (index 9"));
    CHECK(refused(BallJoint{.b = b, .anchor = {NAN, 0, 0}}, "BallJoint.anchor"));
    CHECK(refused(BallJoint{.b = b, .cone = -1}, "BallJoint.cone"));
    CHECK(refused(HingeJoint{.b = b, .axis = {}}, "HingeJoint.axis is zero"));
    CHECK(refused(HingeJoint{.b = b, .limits = Range{2, 1}}, "HingeJoint.limits is (2, 1)"));
    CHECK(refused(HingeJoint{.b = b, .limits = Range{NAN, 1}}, "HingeJoint.limits"));
    CHECK(refused(SliderJoint{.b = b, .spring = {.frequency = 1, .stiffness = 1}}, "SliderJoint.spring.frequency"));
    CHECK(refused(SliderJoint{.b = b, .motor = {1, NAN}}, "SliderJoint.motor.maxForce"));
    CHECK(refused(WheelJoint{.b = b, .axle = Vec3{0, -2, 0}}, "WheelJoint.axle (0, -2, 0) lies along the axis"));
    CHECK(refused(PulleyJoint{.a = a, .b = b, .ratio = 0}, "PulleyJoint.ratio"));
    CHECK(refused(SixDofJoint{.b = b, .aboutY = {Range{1, 0}}}, "SixDofJoint.aboutY.limits"));
    CHECK(world.jointCount() == 0);

    const JointId hinge = world.addJoint(HingeJoint{.a = a, .b = b}).value();
    CHECK(world.jointOf<BallJoint>(hinge).error().code == ErrorCode::InvalidOperation);
    CHECK_FALSE(world.setJoint(hinge, HingeJoint{.b = b}));
    CHECK(world.jointOf<HingeJoint>(hinge)->a == a);
}

TEST_CASE("A world with joints survives every refusal of memory, and then needs none") {
    CountingAllocator memory;
    {
        World world = makeWorld({.allowSleep = false, .allocator = memory.hook()});
        addFloor(world);
        const Car car(world, {}, true);
        const Ragdoll doll(world, {0, 0, 5});
        for (int step = 0; step < 200; ++step) {
            for (memory.refuse(); !world.step().status; memory.allowed = memory.allocations + 1)
                world.validate().value();
        }
        memory.allow();
        car.drive(world, 2, 100, 0.1f);
        run(world, 600);
        memory.refuse();
        for (int step = 0; step < 60; ++step) {
            car.drive(world, 2, 100, 0.1f);
            REQUIRE(world.step().status);
        }
    }
    CHECK(memory.liveBytes == 0);
}

TEST_CASE("A change to one joint's motor or limits does not snap its neighbour") {
    World world = makeWorld({.gravity = {}});
    const Body upper = add(world, Box{{0.4f, 0.1f, 0.1f}}, {.position = {0.5, 0, 0}});
    const Body lower = add(world, Box{{0.4f, 0.1f, 0.1f}}, {.position = {1.5, 0, 0}});
    const Vec3 z{0, 0, 1};
    const JointId shoulder =
        world
            .addJoint(
                HingeJoint{.b = upper.id(), .axis = z, .limits = Range{0, 2}, .motor = {-0.1f, GENERATE(0.0f, 1e6f)}})
            .value();
    const JointId elbow =
        world
            .addJoint(
                HingeJoint{.a = upper.id(), .b = lower.id(), .anchor = {0.5, 0, 0}, .axis = z, .limits = Range{-1, 1}})
            .value();
    upper.applyAngularImpulse({0, 0, -0.1f}).value();
    run(world, 5);
    HingeJoint def = world.jointOf<HingeJoint>(shoulder).value();
    SECTION("a strong motor the other way") { def.motor = {0.1f, INFINITY}; }
    SECTION("wider limits") { def.limits = Range{-2, 2}; }
    world.setJoint(shoulder, def).value();
    run(world, 2);
    CHECK(std::abs(world.jointState(elbow)->angle) < 0.02f);
}

TEST_CASE("A teleport takes a chain along without throwing it") {
    World world = makeWorld({.gravity = {}});
    const Body root = add(world, Sphere{0.2f}, {.type = BodyType::Kinematic});
    std::vector<Body> links{root};
    for (int i = 1; i <= 5; ++i) {
        links.push_back(add(world, Box{{0.4f, 0.1f, 0.1f}}, {.position = {1.0 * i, 0, 0}}));
        world.addJoint(BallJoint{.a = links[links.size() - 2].id(), .b = links.back().id(), .anchor = {0.5, 0, 0}})
            .value();
    }
    root.setPose({0, 1, 1}).value();
    run(world, 30);
    CHECK(length(links[1].toWorld({-0.5f, 0, 0}) - Pos3{0.5, 1, 1}) < 1e-3f);
    for (const Body& link : links)
        CHECK(length(link.linearVelocity()) < 5);
}

TEST_CASE("A joint that is framed afresh forgets its turns, and a disabled one its load") {
    World world;
    const Body wheel = add(world, Sphere{}, {.angularVelocity = {0, 20, 0}});
    const JointId hinge = world.addJoint(HingeJoint{.b = wheel.id()}).value();
    run(world, 60);
    CHECK(world.jointState(hinge)->angle == Approx(20).epsilon(1e-3));
    world.setJoint(hinge, HingeJoint{.b = wheel.id()}).value();
    CHECK(world.jointState(hinge)->angle == Approx(0).margin(1e-5));
    wheel.setEnabled(false).value();
    CHECK(world.jointState(hinge)->force == Vec3{});
}
