// Faults of squeezed bodies and pinched sheets that the soak found, each cut down to its cause.
#include "soak/mended.hpp"
#include "support/sheets.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("An overlap does not throw a stack whose island has stiffened for a crushed pebble") {
    const double sunk = GENERATE(0.004, 0.008);
    constexpr Vec3 half{0.02f, 0.02f, 0.02f};
    World world;
    addFloor(world);
    add(world, Box{half}, {.position = {0, 0.02 - sunk, 0}, .mass = 0.1f});
    const Body top = add(world, Sphere{0.02f}, {.position = {0, 0.06 - sunk, 0}, .mass = 0.3f});
    add(world, Box{half / 4}, {.position = {0.028, 0.005, 0}, .mass = 0.0003f});
    add(world, Box{half}, {.position = {0.053, 0.02, 0}, .linearVelocity = {-0.3f, 0, 0}, .mass = 0.3f});
    for (int step = 0; step < 30; ++step) {
        run(world, 1);
        REQUIRE(top.position().y < 0.07);
    }
}

TEST_CASE("A ball that a load has rammed into a wedge is not shot out after the load has gone") {
    const float lean = GENERATE(0.1f, 0.2f, 0.4f);
    CAPTURE(lean);
    World world;
    for (const float side : {-1.0f, 1.0f}) {
        const Quat turn = axisAngle({0, 0, 1}, -side * lean);
        add(world, Box{{0.1f, 0.2f, 1}},
            {.type = BodyType::Static,
             .position = Pos3{} + rotate(turn, {side * 0.35f, 0, 0}),
             .rotation = turn,
             .material = {.friction = 0.9f}});
    }
    const Body wedged = add(world, Sphere{0.25f}, {.mass = 1});
    const Body ram =
        add(world, Box{{0.2f, 0.2f, 0.2f}}, {.position = {0, 0.5, 0}, .linearVelocity = {0, -3, 0}, .mass = 1000});
    run(world, 6);
    world.removeBody(ram.id()).value();
    for (int step = 0; step < 60; ++step) {
        run(world, 1);
        REQUIRE(length(wedged.linearVelocity()) < 0.5f);
    }
}

TEST_CASE("A sheet that a slow press pinches against the floor is not flung out") {
    for (std::uint32_t seed = 0; seed < 10; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        World world;
        addFloor(world);
        const Quat heading = axisAngle({0, 1, 0}, random.between(0, 3));
        const SoftBody rug =
            add(world, level(6, 0.25f, {.position = {0, 0.005, 0}, .rotation = heading, .thickness = 0.01f}));
        add(world, Box{{0.1f, 0.02f, 0.1f}},
            {.type = BodyType::Kinematic,
             .position = {0, 0.06, 0},
             .rotation = axisAngle({0, 0, 1}, 0.2f),
             .linearVelocity = {0, -0.2f, 0}});
        for (int step = 0; step < 14; ++step) {
            run(world, 1);
            REQUIRE(fastestOf(rug) < 1.5f);
        }
    }
}

TEST_CASE("A light balloon between two heavy bodies is not whipped up by damping them") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        const SoftBody balloon = add(world, ball(0.2f, {.thickness = 0.002f, .pressure = 100, .airDensity = 0}, 2));
        for (const float side : {-1.0f, 1.0f}) {
            add(world, Box{{0.15f, 0.15f, 0.15f}},
                {.position = Pos3{side * 0.5, 0, 0} + random.inCube(0.1f),
                 .rotation = random.rotation(),
                 .linearVelocity = {-side * 10, 0, 0},
                 .angularVelocity = random.onSphere(20),
                 .mass = 10});
        }
        // Their corners come at up to 15 m/s each way, so two blows can give it 45.
        for (int step = 0; step < 9; ++step) {
            run(world, 1);
            REQUIRE(fastestOf(balloon) < 45);
        }
    }
}

TEST_CASE("A light ball that a heavy one drives into heavy cloth does not fling the cloth") {
    constexpr float speed = 20;
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        const SoftBody cloth = add(world, level(6, 5, {.density = 10000, .thickness = 0.03f, .pinned = {0, 5}}));
        const Pos3 between{random.between(-1, 1), -1.1, random.between(-1, 1)};
        add(world, Sphere{1}, {.position = between, .material = {.friction = 0.8f}, .mass = 2});
        add(world, Sphere{1},
            {.position = {0, -4, 0},
             .linearVelocity = {random.between(-0.25f, 0.25f) * speed, speed, 0},
             .mass = 5600});
        for (int step = 0; step < 10; ++step) {
            run(world, 1);
            REQUIRE(fastestOf(cloth) < 2 * speed);
        }
    }
}

TEST_CASE("A tie stays closed while its body brushes past a wall") {
    World world;
    add(world, Box{{0.1f, 5, 5}}, {.type = BodyType::Static, .position = {-0.16, 0, 0}});
    const Body load =
        add(world, Sphere{0.05f}, {.position = {0, -0.5, 0.4}, .linearVelocity = {0, -3, 0}, .mass = 0.6f});
    const SoftBody cloth = add(world, upright(6, 1,
                                              {.rotation = axisAngle({0, 1, 0}, 1.5708f),
                                               .density = 1000,
                                               .pinned = firstRow(6),
                                               .attachments = {{32, load.id()}}}));
    const Vec3 anchor = load.toLocal(placeOf(cloth, 32));
    for (int step = 0; step < 30; ++step) {
        run(world, 1);
        REQUIRE(length(load.toLocal(placeOf(cloth, 32)) - anchor) < 0.0006f);
    }
}

TEST_CASE("A tiny foot is not pressed into the floor by the machine that it is part of") {
    World world;
    addFloor(world);
    const Body foot = add(world, Sphere{0.02f}, {.position = {0, 0.02, 0}, .mass = 0.01f});
    const Body load = add(world, Box{{0.1f, 0.1f, 0.1f}}, {.position = {0, 0.2, 0}, .mass = 5});
    world.addJoint(FixedJoint{.a = load.id(), .b = foot.id()}).value();
    run(world, 30);
    CHECK(foot.position().y == Approx(0.02).margin(0.002));
}

TEST_CASE("A wall that a body's locks keep it in does not lever it away") {
    World world = makeWorld({.gravity = {}});
    add(world, Box{{50, 50, 0.5f}},
        {.type = BodyType::Static,
         .position = {0, 0, -0.8},
         .rotation = axisAngle({0, 1, 0}, GENERATE(0.003f, 0.01f)),
         .material = {.friction = 0}});
    const Body puck = add(world, Sphere{0.5f}, {.locks = {.linearZ = true}});
    run(world, 1);
    CHECK(length(puck.linearVelocity()) < 0.5f);
    CHECK(length(puck.position() - Pos3{}) < 0.5f);
}

TEST_CASE("A thin foot that is put back out of the floor does not throw its load") {
    constexpr float speed = 2;
    World world;
    addFloor(world);
    const Body foot = add(world, Box{{0.1f, 0.015f, 0.1f}},
                          {.position = {0, 0.035, 0}, .linearVelocity = {0, -speed, 0}, .mass = 0.3f});
    const Body load = add(world, Box{{0.1f, 0.1f, 0.1f}},
                          {.position = {0, 0.235, 0}, .linearVelocity = {0, -speed, 0}, .mass = 2.2f});
    world.addJoint(FixedJoint{.a = load.id(), .b = foot.id()}).value();
    for (int step = 0; step < 30; ++step) {
        run(world, 1);
        REQUIRE(load.linearVelocity().y < speed / 4);
    }
}
