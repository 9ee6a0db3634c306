// Faults of joints that the soak found, each cut down to its cause.
#include "soak/mended.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("A slender body that whirls on a skew hinge does not spin itself up") {
    const std::uint32_t seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    Random random(seed);
    World world = makeWorld({.gravity = {}});
    const Vec3 axis = random.onSphere();
    const Body rod = add(world, Box{{0.57f, 0.1f, 0.11f}}, {.angularVelocity = axis * 30});
    world.addJoint(HingeJoint{.b = rod.id(), .anchor = random.onSphere(0.02f), .axis = axis}).value();
    CHECK(highestEnergy(world, 60) < 1.05);
}

TEST_CASE("A torque tilts a light link under a heavy load as far as statics says") {
    World world = makeWorld({.allowSleep = false});
    const Body link = add(world, Sphere{0.05f}, {.position = {0, -0.5, 0}, .mass = 1.0f});
    const Body load = add(world, Sphere{0.3f}, {.position = {0, -1, 0}, .mass = 100.0f});
    world.addJoint(BallJoint{.b = link.id()}).value();
    world.addJoint(BallJoint{.a = link.id(), .b = load.id(), .anchor = {0, -0.5, 0}}).value();
    constexpr float torque = 40;
    for (int step = 0; step < 240; ++step) {
        link.applyTorque({0, 0, torque}).value();
        load.applyForce({-600 * load.linearVelocity().x, 0, 0}).value();
        run(world, 1);
    }
    CHECK(load.position().x == Approx(torque / (100.5 * g)).epsilon(0.02));
}

TEST_CASE("A blow does not drive bodies through the friction of their joint") {
    const std::uint32_t seed = GENERATE(range(0U, 24U));
    CAPTURE(seed);
    Random random(seed);
    World world = makeWorld({.gravity = {}});
    addFloor(world);
    // Two ball joints make a hinge, about which only the second one's friction holds them.
    const BodyDef def{
        .position = {0, 0.7 + 0.01 * seed, 0}, .rotation = random.rotation(), .linearVelocity = {0, -10, 0}};
    const Body low = add(world, Box{{0.48f, 0.12f, 0.11f}}, def);
    const Body high =
        add(world, Box{{0.8f, 0.14f, 0.4f}},
            {.position = def.position + Vec3{0.3f, 1.2f, 0}, .linearVelocity = def.linearVelocity, .mass = 8.0f});
    for (const float friction : {0.0f, 20.0f}) {
        const Vec3 anchor = low.toLocal(high.position() + random.inCube(0.5f));
        world.addJoint(BallJoint{.a = low.id(), .b = high.id(), .anchor = anchor, .friction = friction}).value();
    }
    CHECK(highestEnergy(world, 8) < 1.05);
}

TEST_CASE("When one of two joints that fight is removed, the other does not fling the neighbours") {
    World world = makeWorld({.gravity = {}, .allowSleep = false});
    const Body held = add(world, Box{}, {});
    const Body neighbours[] = {add(world, Box{}, {.position = {-1.01, 0, 0}}),
                               add(world, Box{}, {.position = {1.01, 0, 0}})};
    const auto pullTo = [&](double x) {
        return world.addJoint(BallJoint{.b = held.id(), .anchor = {x, 0, 0}, .frameB = JointFrame{}}).value();
    };
    pullTo(-0.005);
    const JointId rival = pullTo(0.005);
    run(world, 5);
    REQUIRE(length(world.jointState(rival)->force) > 1e5f * held.mass());
    world.removeJoint(rival).value();
    run(world, 2);
    for (const Body& neighbour : neighbours)
        CHECK(length(neighbour.linearVelocity()) < 0.01f);
}

TEST_CASE("A small body that carries a slider far out does not shake") {
    World world = makeWorld({.allowSleep = false});
    const Body hub = add(world, Sphere{0.02f}, {.mass = 1.0f});
    const Body load = add(world, Sphere{0.2f}, {.position = {0.2, -2, 0}, .mass = 50.0f});
    world.addJoint(BallJoint{.b = hub.id()}).value();
    const JointAxis turning{.limits = std::nullopt};
    world
        .addJoint(SixDofJoint{.a = hub.id(),
                              .b = load.id(),
                              .axis = {0.1f, -1, 0},
                              .normal = {0, 0, 1},
                              .x = {.limits = Range{0, 2.02f}},
                              .aboutY = turning,
                              .aboutZ = turning,
                              .frameB = JointFrame{}})
        .value();
    run(world, 120);
    CHECK(length(hub.angularVelocity()) < 1);
}

TEST_CASE("A small body on a long lever is brought back to its joint without being whirled round") {
    const std::uint32_t seed = GENERATE(range(0U, 8U));
    CAPTURE(seed);
    Random random(seed);
    World world = makeWorld({.gravity = {}});
    const Body body = add(world, Sphere{0.01f}, {.position = {0.55, 0, 0}});
    const JointId joint = world.addJoint(BallJoint{.b = body.id()}).value();
    world.addJoint(DistanceJoint{.b = body.id(), .anchor = random.onSphere(0.1f)}).value();
    body.setPose(body.position() + random.onSphere(0.05f)).value();
    run(world, 20);
    CHECK(length(world.jointState(joint)->offset) < 1e-3f);
}

TEST_CASE("A limit on twist does not kick a body that swings through half a turn") {
    double highest = 0;
    for (std::uint32_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        const Body ball = add(world, Sphere{}, {.angularVelocity = Vec3{0, 0, 4} + random.inCube(0.1f)});
        world.addJoint(RotationJoint{.b = ball.id(), .axis = {1, 0, 0}, .twist = Range{-0.1f, 0.1f}}).value();
        highest = std::max(highest, highestEnergy(world, 60));
    }
    CHECK(highest < 1.05);
}

TEST_CASE("A light link that is spinning when its chain snaps taut is no flywheel") {
    double highest = 0;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        const Body link = add(world, Sphere{0.02f}, {.angularVelocity = random.onSphere(400), .mass = 0.1f});
        const Body load =
            add(world, Sphere{0.1f}, {.position = {0, -1, 0}, .linearVelocity = {0, -5, 0}, .mass = 50.0f});
        const Range rope{0, 1.05f};
        world.addJoint(DistanceJoint{.b = link.id(), .anchor = {0, 1, 0}, .anchorB = {0, 0.02f, 0}, .limits = rope})
            .value();
        world.addJoint(DistanceJoint{.a = link.id(), .b = load.id(), .anchor = {0, -0.02, 0}, .limits = rope}).value();
        highest = std::max(highest, highestEnergy(world, 20));
    }
    CHECK(highest < 1.05);
}

TEST_CASE("A load stops when its counterweight has been drawn up to the pulley") {
    const float mass = GENERATE(3.0f, 20.0f, 1000.0f);
    const float ratio = GENERATE(0.6f, 1.0f, 2.0f);
    const bool loadIsA = GENERATE(true, false);
    CAPTURE(mass, ratio, loadIsA);
    World world;
    const Body load = add(world, Sphere{0.1f}, {.position = {0, -1, 0}, .mass = mass});
    const Body weight = add(world, Sphere{0.1f}, {.position = {2, -1, 0.1}, .linearDamping = 0.5f, .mass = 1});
    const PulleyJoint loadFirst{.a = load.id(), .b = weight.id(), .pulleyA = {}, .pulleyB = {2, 0, 0}, .ratio = ratio};
    const PulleyJoint loadLast{
        .a = weight.id(), .b = load.id(), .pulleyA = {2, 0, 0}, .pulleyB = {}, .ratio = 1 / ratio};
    world.addJoint(loadIsA ? loadFirst : loadLast).value();
    const double allTheRope = 1 + ratio * length(Vec3{0, 1, 0.1f});
    const std::vector<BodyId> both{load.id(), weight.id()};
    double least = energyOf(world, both);
    for (int step = 0; step < 300; ++step) {
        run(world, 1);
        REQUIRE(load.position().y > -allTheRope);
        REQUIRE(energyOf(world, both) < least + 0.005 * mass * g);
        least = std::min(least, energyOf(world, both));
    }
    CHECK(load.position().y == Approx(-allTheRope + 0.02).margin(0.02));
    CHECK(length(weight.position() - Pos3{2, 0, 0}) < 0.06f);
}

TEST_CASE("A pendulum that has a twist limit and no cone gains no energy as it falls through half a turn") {
    const std::uint32_t seed = GENERATE(range(0U, 30U));
    CAPTURE(seed);
    Random random(seed);
    World world;
    const Body bob =
        add(world, Box{{0.1f, 0.3f, 0.05f}},
            {.position = Pos3{0, 0.5, 0} + random.inCube(0.1f), .angularVelocity = random.inCube(5), .mass = 10.0f});
    world.addJoint(BallJoint{.b = bob.id(), .twist = Range{-0.3f, 0.3f}, .friction = 3}).value();
    const double weight = bob.mass() * length(world.gravity());
    const auto energy = [&] { return bob.kineticEnergy() + weight * bob.position().y; };
    double least = energy();
    double gain = 0;
    for (int step = 0; step < 400; ++step) {
        run(world, 1);
        least = std::min(least, energy());
        gain = std::max(gain, energy() - least);
    }
    CHECK(gain < weight * 0.001);
}
