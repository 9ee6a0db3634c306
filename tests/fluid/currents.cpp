// Damping, drag, currents and waves.
#include "fluid/pools.hpp"

#include <algorithm>

using namespace keel;
using namespace keel::test;

TEST_CASE("A body nears a current's speed at the damping's rate times its wet share, and stays awake") {
    World world;
    addSea(world, {.flow = {2, 0, -1}});
    const Body raft = add(world, Box{{1, 0.25f, 1}}, {.density = 500});
    const Body sunk = add(world, Sphere{}, {.position = {0, -5, 0}, .awake = false});
    run(world, 60);
    CHECK(raft.linearVelocity().x == Approx(2 * (1 - std::exp(-1.5))).epsilon(0.005));
    CHECK(sunk.linearVelocity().x == Approx(2 * (1 - std::exp(-3.0))).epsilon(0.005));
    run(world, 540);
    CHECK(length(raft.linearVelocity() - Vec3{2, 0, -1}) < 1e-3f);
    CHECK(world.awakeBodyCount() == 2);
}

TEST_CASE("A stone sinks at the speed that damping allows, and sleeps on the bottom") {
    World world;
    addFloor(world);
    addPool(world, {-5, 0, -5}, {5, 20, 5});
    const Body stone = add(world, Box{}, {.position = {0, 19, 0}, .density = 2500});
    run(world, 240);
    CHECK(stone.linearVelocity().y == Approx(-g * 0.6 / 3).epsilon(0.001));
    CHECK(stepsUntilAsleep(world, 600) <= 600);
    CHECK(stone.position().y == Approx(0.5).margin(0.002));
}

TEST_CASE("A light ball rises at the speed that drag allows at any step rate, and floats 1% under") {
    for (const int rate : {30, 60, 240}) {
        World world = makeWorld({.stepRate = float(rate)});
        addSea(world, {.damping = 0, .drag = 0.47f});
        const Body ball = add(world, Sphere{0.1f}, {.position = {0, -2, 0}, .density = 10});
        float fastest = 0;
        const auto asleep = [&] {
            fastest = std::max(fastest, ball.linearVelocity().y);
            return !ball.awake();
        };
        CAPTURE(rate);
        run(world, rate / 2);
        CHECK(ball.linearVelocity().y == Approx(2.347).epsilon(0.002));
        CHECK(stepsUntil(world, 20 * rate, asleep) <= 20 * rate);
        CHECK(fastest < 2.6f);
        CHECK(ball.wetPart().fraction == Approx(0.01).epsilon(0.005));
    }
}

TEST_CASE("Drag goes by the area that faces the flow, so a hull glides forward and resists sideways") {
    const Hull beam{.points = {{-2, -0.25f, -0.5f},
                               {-2, -0.25f, 0.5f},
                               {-2, 0.25f, -0.5f},
                               {-2, 0.25f, 0.5f},
                               {2, -0.25f, -0.5f},
                               {2, -0.25f, 0.5f},
                               {2, 0.25f, -0.5f},
                               {2, 0.25f, 0.5f}}};
    for (const Geometry& shape : {cook(Box{{2, 0.25f, 0.5f}}).value(), cook(beam).value()}) {
        World world;
        addSea(world, {.damping = 0, .drag = 1});
        const Body ahead = add(world, shape, {.position = {0, -3, 0}, .linearVelocity = {4, 0, 0}});
        const Body abeam = add(world, shape, {.position = {0, -6, 0}, .linearVelocity = {0, 0, 4}});
        const Body turning = add(world, shape, {.position = {0, -9, 0}, .angularVelocity = {0, 1, 0}});
        run(world, 120);
        // v = v0 / (1 + v0 t density Cd A / 2m)
        CHECK(ahead.linearVelocity().x == Approx(4 / (1 + 8 * 1000 * 0.5 / 4000)).epsilon(0.005));
        CHECK(abeam.linearVelocity().z == Approx(4 / (1 + 8 * 1000 * 2.0 / 4000)).epsilon(0.005));
        const double sweep = (2 * 8 + 0.5 * 0.125) / 4;
        const double inertia = 2000 * 17.0 / 12;
        CHECK(turning.angularVelocity().y == Approx(1 / (1 + 2 * 500 * sweep / inertia)).epsilon(0.005));
    }
}

TEST_CASE("The surface is the sum of its travelling sines") {
    World world;
    const Body sea = addSea(world, {.waves = {Wave{.amplitude = 0.5f, .wavelength = 20, .direction = {3, 7, 4}},
                                              Wave{.amplitude = 0.1f, .wavelength = 3, .phase = 1, .speed = 2.0f}}});
    run(world, 100);
    const auto height = [](double x, double z, double t) {
        const double number = 2 * halfTurn / 20;
        return 0.5 * std::sin(number * (0.6 * x + 0.8 * z) - std::sqrt(g * number) * t) +
               0.1 * std::sin(2 * halfTurn * (x - 2 * t) / 3 + 1);
    };
    Random random(5);
    for (int trial = 0; trial < 50; ++trial) {
        const Pos3 p = random.inCube(30);
        const float fraction = random.between(0, 1);
        const double t = (99.0 + fraction) / 60;
        const WaterSurface surface = world.waterSurface(sea.id(), p, fraction).value();
        const double here = height(p.x, p.z, t);
        CHECK(surface.point.y == Approx(here).margin(1e-6));
        CHECK(surface.depth == Approx(here - p.y).margin(1e-5));
        CHECK(-surface.normal.x / surface.normal.y == Approx((height(p.x + 1e-6, p.z, t) - here) / 1e-6).margin(1e-4));
        CHECK(surface.velocity.y == Approx((height(p.x, p.z, t + 1e-6) - here) / 1e-6).margin(1e-4));
    }
}

TEST_CASE("A buoy rides a swell, a barge ignores ripples, and a wreck sleeps under both") {
    World world;
    const Body swell = addPool(world, {-50, -60, -50}, {50, 0, 0}, {.waves = {Wave{.amplitude = 1, .wavelength = 40}}});
    addPool(world, {-50, -60, 0}, {50, 0, 50}, {.waves = {Wave{.amplitude = 0.05f, .wavelength = 1}}});
    const Body buoy = add(world, Sphere{0.25f}, {.position = {0, 0, -20}, .density = 500});
    const Body barge = add(world, Box{{5, 0.5f, 2}}, {.position = {0, 0, 20}, .density = 500});
    const Body wreck = add(world, Box{}, {.position = {0, -55, -20}});
    run(world, 600);
    double highest = 0;
    for (int step = 0; step < 600; ++step) {
        run(world, 1);
        highest = std::max(highest, buoy.position().y);
        REQUIRE(std::abs(world.waterSurface(swell.id(), buoy.position())->depth) < 0.05f);
        REQUIRE(std::abs(barge.position().y) < 0.005);
    }
    CHECK(highest == Approx(1).margin(0.05));
    CHECK(buoy.awake());
    CHECK(!wreck.awake());
}
