#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("A sleeper falls at once when its support is removed, moved or filtered out") {
    World world;
    addFloor(world);
    const Body shelf = add(world, Box{{2, 0.1f, 2}}, {.type = BodyType::Static, .position = {0, 1.9, 0}});
    const Body cube = add(world, Box{}, {.position = {0, 2.5, 0}});
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);

    SECTION("removed") { world.removeBody(shelf.id()).value(); }
    SECTION("teleported") { shelf.setPose({20, 1.9, 0}).value(); }
    SECTION("filtered") { shelf.setFilter({.mask = 0}).value(); }
    SECTION("the cube filtered") {
        shelf.setFilter({.category = 2}).value();
        REQUIRE(stepsUntilAsleep(world, 60) <= 60);
        cube.setFilter({.mask = 1}).value();
    }
    SECTION("disabled") { shelf.setEnabled(false).value(); }
    SECTION("made a sensor") {
        BodyDef def = world.bodyOf(shelf.id()).value();
        def.sensor = true;
        world.setBody(shelf.id(), def).value();
    }
    run(world, 1);
    CHECK(cube.linearVelocity().y == Approx(-g / 60).epsilon(0.01));
    const int steps = 1 + stepsUntil(world, 100, [&] { return cube.position().y < 0.501; });
    CHECK(steps / 60.0 == Approx(0.64).margin(1.0 / 60));
}

TEST_CASE("A stack sleeps as one, and wakes as one in the step that it is struck") {
    World world;
    addFloor(world);
    std::vector<Body> stack;
    for (int level = 0; level < 5; ++level)
        stack.push_back(add(world, Box{}, {.position = {0, level + 0.5, 0}}));
    const Body bystander = add(world, Box{}, {.position = {5, 0.5, 0}});
    REQUIRE(stepsUntilAsleep(world, 120) <= 120);
    const std::uint64_t hash = world.hash();
    run(world, 10);
    CHECK(world.hash() == hash);

    add(world, Sphere{}, {.position = {0, 7, 0}});
    stepsUntil(world, 120, [&] { return world.awakeBodyCount() != 1; });
    CHECK(world.awakeBodyCount() == 6);
    CHECK_FALSE(bystander.awake());
}

TEST_CASE("A body never sleeps while something pushes it, however gently") {
    SECTION("a kinematic ram") {
        World world;
        addFloor(world);
        const Body crate = add(world, Box{}, {.position = {0, 0.5, 0}});
        const Body ram = add(world, Box{}, {.type = BodyType::Kinematic, .position = {-1.05, 0.5, 0}});
        REQUIRE(stepsUntilAsleep(world, 60) <= 60);
        ram.setLinearVelocity({0.01f, 0, 0}).value();
        run(world, 900);
        CHECK(crate.position().x == Approx(0.1).margin(0.002));
        ram.setLinearVelocity({}).value();
        CHECK(stepsUntilAsleep(world, 60) <= 60);
    }
    SECTION("a lift going down") {
        World world;
        const Body lift = add(world, Box{}, {.type = BodyType::Kinematic});
        const Body crate = add(world, Box{}, {.position = {0, 1, 0}});
        REQUIRE(stepsUntilAsleep(world, 60) <= 60);
        lift.setLinearVelocity({0, -0.005f, 0}).value();
        run(world, 600);
        CHECK(crate.position().y == Approx(0.95).margin(0.002));
    }
    SECTION("a faint force") {
        World world = makeWorld({.gravity = {}});
        const Body ball = add(world, Sphere{}, {.mass = 1});
        for (int step = 0; step < 300; ++step) {
            ball.applyForce({1e-4f, 0, 0}).value();
            run(world, 1);
        }
        CHECK(ball.linearVelocity().x == Approx(5e-4).epsilon(1e-3));
    }
    SECTION("faint gravity") {
        World world = makeWorld({.gravity = {0, -1e-3f, 0}});
        const Body ball = add(world, Sphere{}, {});
        run(world, 300);
        CHECK(ball.linearVelocity().y == Approx(-5e-3).epsilon(1e-3));
    }
    SECTION("a slope that a ball rolls up and back down") {
        World world = makeWorld({.gravity = {-g * degree, -g, 0}});
        addFloor(world, slippery);
        const Body ball =
            add(world, Sphere{}, {.position = {0, 0.5, 0}, .linearVelocity = {0.3f, 0, 0}, .material = slippery});
        run(world, 300);
        CHECK(ball.linearVelocity().x == Approx(0.3f - 5 * g * degree).epsilon(0.01));
    }
    SECTION("a slope of a tenth of a degree") {
        World world = makeWorld({.gravity = {g * 0.1f * degree, -g, 0}});
        addFloor(world, slippery);
        const Body box = add(world, Box{}, {.position = {0, 0.5, 0}});
        run(world, 300);
        CHECK(box.linearVelocity().x == Approx(5 * g * 0.1f * degree).epsilon(0.01));
    }
}

TEST_CASE("Bodies added asleep stay so until something disturbs them") {
    World world;
    const Body floor = addFloor(world);
    const Body lower = add(world, Box{}, {.position = {0, 0.5, 0}, .awake = false});
    const Body upper = add(world, Box{}, {.position = {0, 1.5, 0}, .awake = false});
    run(world, 5);
    CHECK(world.awakeBodyCount() == 0);
    SECTION("the floor goes") { world.removeBody(floor.id()).value(); }
    SECTION("one is struck") { upper.applyImpulse({1, 0, 0}).value(); }
    SECTION("gravity changes") { world.setGravity({0, 1, 0}).value(); }
    SECTION("a wall is put into one") { add(world, Box{}, {.type = BodyType::Static, .position = {0.9, 1.5, 0}}); }
    run(world, 1);
    CHECK(lower.awake());
    CHECK(upper.awake());
}

TEST_CASE("A body that may not sleep keeps its island awake") {
    World world;
    addFloor(world);
    add(world, Box{}, {.position = {0, 0.5, 0}});
    add(world, Box{}, {.position = {0, 1.5, 0}, .allowSleep = false});
    add(world, Box{}, {.position = {3, 0.5, 0}});
    run(world, 200);
    CHECK(world.awakeBodyCount() == 2);
}

TEST_CASE("A capsule laid across a ridge sleeps within 1.5 s of landing") {
    const float slope = GENERATE(0.1f, 0.3f, 0.6f);
    const float radius = GENERATE(0.1f, 0.25f);
    // Balanced at any heading, or square and off centre, so that it tips. One that tips askew truly rolls away.
    const auto [heading, offset] = GENERATE(table<float, float>({{0, 0}, {0.3f, 0}, {0.8f, 0}, {0, 0.1f}, {0, 0.3f}}));
    CAPTURE(slope, radius, heading, offset);
    World world;
    // The ridge runs along Z, with level ground each side that catches an end.
    addTerrain(world, makeTerrain(17, 0.5f, [&](float x, float) { return x == 0 ? 0.5f * slope : 0; }),
               GENERATE(true, false));
    const Quat lying = axisAngle({0, 1, 0}, heading) * axisAngle({0, 0, 1}, 90 * degree);
    const Body capsule = add(world, Capsule{radius, 0.7f},
                             {.position = {offset, 0.5f * slope + radius + 0.05, 0.13}, .rotation = lying});
    REQUIRE(stepsUntil(world, 60, [&] { return !world.events().contactBegins.empty(); }) <= 60);
    CHECK(stepsUntilAsleep(world, 90) <= 90);
    CHECK(capsule.position().y > radius);
}

TEST_CASE("A capsule that leans on a ridge does not buzz, even when it may not sleep") {
    World world = makeWorld({.allowSleep = false});
    addTerrain(world, makeTerrain(17, 0.5f, [](float x, float) { return x == 0 ? 0.3f : 0; }), true);
    const Body capsule =
        add(world, Capsule{0.2f, 0.7f}, {.position = {0.3, 0.55, 0.13}, .rotation = axisAngle({0, 0, 1}, 90 * degree)});
    run(world, 120);
    for (int step = 0; step < 300; ++step) {
        run(world, 1);
        REQUIRE(length(capsule.linearVelocity()) < 1e-3f);
    }
}

TEST_CASE("A body added asleep notices what happens before the next step") {
    World world;
    const Body floor = addFloor(world);
    add(world, Box{}, {.position = {0, 0.5, 0}});
    stepsUntilAsleep(world, 60);
    SECTION("it lies on an older sleeper") {
        add(world, Box{{0.6f, 0.6f, 0.6f}}, {.position = {0, 1.6, 0}, .awake = false});
    }
    SECTION("its floor goes") {
        add(world, Box{}, {.position = {5, 0.5, 0}, .awake = false});
        world.removeBody(floor.id()).value();
    }
    run(world, 1);
    CHECK(world.awakeBodyCount() == 2);
    world.validate().value();
}

TEST_CASE("A body sleeps on a locked one, and on a platform that is sent to where it is") {
    World world;
    const Quat turn = axisAngle({0, 1, 0}, GENERATE(0.3f, 1.1f, 2.9f));
    const Body platform = add(world, Box{{2, 0.5f, 2}}, {.type = BodyType::Kinematic, .position = {0, 0, 0}});
    add(world, Box{{2, 0.5f, 2}}, {.position = {9, 0, 0}, .locks = {true, true, true, true, true, true}});
    add(world, Box{}, {.position = {0, 2, 0}});
    add(world, Box{}, {.position = {9, 2, 0}});
    for (int step = 0; step < 120; ++step) {
        platform.moveTo({0.1, 0, 0}, turn).value();
        run(world, 1);
    }
    CHECK(world.awakeBodyCount() == 0);
}
