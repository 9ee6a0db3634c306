// Faults of soft bodies that the soak found, each cut down to its cause.
#include "soak/mended.hpp"
#include "support/sheets.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("A small inflated ball is not drawn through the hollow of a two-sided mesh") {
    const std::uint32_t seed = GENERATE(range(0U, 4U));
    CAPTURE(seed);
    Random random(seed);
    World world;
    Mesh gutter = toMesh(makeTerrain(3, 0.1f, [](float x, float) { return std::abs(x); }));
    gutter.twoSided = true;
    add(world, gutter, {.type = BodyType::Static, .position = {-0.1, 0, -0.1}});
    const SoftBody body = add(world, ball(0.008f,
                                          {.position = Pos3{0, 0.02, 0.04} + random.inCube(0.003f),
                                           .density = 5000,
                                           .thickness = 4e-5f,
                                           .pressure = 20},
                                          2));
    for (int step = 0; step < 15; ++step) {
        run(world, 1);
        for (std::size_t vertex = 0; vertex < body.positions().size(); ++vertex)
            REQUIRE(placeOf(body, vertex).y > std::abs(placeOf(body, vertex).x) - 2e-4);
    }
}

TEST_CASE("Heavy cloth does not fling a light body that lands while it is tied to it by a long arm") {
    const std::uint32_t seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    Random random(seed);
    World world;
    addFloor(world);
    const Vec3 fall{0, -8, 0};
    const Body weight = add(world, Sphere{0.19f}, {.position = {0, 0.5, 0}, .linearVelocity = fall, .mass = 2.4f});
    const Pos3 place = Pos3{3, 4, 3} + random.inCube(1);
    const SoftBody cloth = add(
        world, level(6, 2.5f,
                     {.position = place, .linearVelocity = fall, .density = 8e4f, .attachments = {{34, weight.id()}}}));
    for (int step = 0; step < 12; ++step) {
        run(world, 1);
        REQUIRE(fastestOf(cloth) < 2 * length(fall));
    }
}

TEST_CASE("A vertex that is tied to a whirling body stays at its anchor") {
    World world = makeWorld({.gravity = {}});
    const Body wheel = add(world, Sphere{0.5f}, {.angularVelocity = {0, 0, 50}, .filter = {.mask = 0}});
    const SoftBody cloth = add(world, upright(3, 0.2f, {.position = {0.7, 0, 0}, .attachments = {{3, wheel.id()}}}));
    const Vec3 anchor = wheel.toLocal(placeOf(cloth, 3));
    for (int step = 0; step < 20; ++step) {
        run(world, 1);
        REQUIRE(length(placeOf(cloth, 3) - wheel.toWorld(anchor)) < 0.02f);
    }
}

TEST_CASE("A tie that finds a gap closes it without whipping its cloth") {
    World world = makeWorld({.gravity = {}, .substeps = 16});
    const Body hub = add(world, Sphere{0.1f}, {.position = {0, 0.7, 0}, .mass = 100.0f});
    const SoftBody cloth = add(world, upright(5, 1, {.attachments = {{2, hub.id()}}}));
    const Vec3 anchor = hub.toLocal(placeOf(cloth, 2));
    constexpr double gap = 0.2;
    hub.setPose({0, 0.7 + gap, 0}).value();
    for (int step = 0; step < 10; ++step) {
        run(world, 1);
        REQUIRE(fastestOf(cloth) < gap * 60);  // As if it took a whole step.
    }
    CHECK(length(placeOf(cloth, 2) - hub.toWorld(anchor)) < 0.001f);
}

TEST_CASE("A peg on a shelf bears cloth of 1,000 times its mass, and stays on the shelf") {
    World world = makeWorld({.allowSleep = false});
    add(world, Box{{2, 0.05f, 2}}, {.type = BodyType::Static, .position = {0, 0.1, 0}});
    const Body peg = add(world, Box{{0.1f, 0.05f, 0.1f}}, {.position = {0, 0.2, 0}, .mass = 0.1f});
    const SoftBody cloth =
        add(world, upright(5, 1, {.position = {0, -0.5, 0}, .density = 5e4f, .attachments = {{2, peg.id()}}}));
    for (int step = 0; step < 120; ++step) {
        run(world, 1);
        REQUIRE(fastestOf(cloth) < std::sqrt(2 * 9.81f * 0.5f));  // Its corners fall by half its width at most.
    }
    CHECK(peg.position().y > 0.15);
}

TEST_CASE("A disabled body holds its cloth still, whatever velocity it has kept") {
    World world = makeWorld({.gravity = {}});
    const Body pole =
        add(world, Sphere{0.1f}, {.position = {0, 0.7, 0}, .linearVelocity = {40, 0, 0}, .angularVelocity = {0, 0, 9}});
    pole.setEnabled(false).value();
    const SoftBody cloth = add(world, upright(5, 1, {.attachments = {{2, pole.id()}}}));
    const Pos3 anchor = placeOf(cloth, 2);
    run(world, 2);
    CHECK(length(placeOf(cloth, 2) - anchor) < 1e-5f);
    CHECK(fastestOf(cloth) < 1e-3f);
}

TEST_CASE("The damping of a load does not shake a light body between two heavy sheets") {
    World world = makeWorld({.allowSleep = false});
    const Body link = add(world, Sphere{0.05f}, {.filter = {.mask = 0}, .mass = 0.5f});
    const SoftBodyDef sheet{.density = 1e5f, .damping = 5};
    SoftBodyDef upper = upright(3, 1, sheet);
    upper.position = {0, 0.5, 0};
    upper.pinned = firstRow(3);
    upper.attachments = {{7, link.id()}};
    SoftBodyDef lower = upright(3, 1, sheet);
    lower.position = {0, -0.5, 0};
    lower.attachments = {{1, link.id()}};
    add(world, upper);
    add(world, lower);
    run(world, 120);
    for (int step = 0; step < 10; ++step) {
        const Vec3 before = link.linearVelocity();
        run(world, 1);
        REQUIRE(length(link.linearVelocity()) < 1);
        REQUIRE(length(link.linearVelocity() - before) < 0.2f);
    }
}

TEST_CASE("Heavy cloth swings from, and stays at, the end of a long arm on a light body that a joint holds") {
    World world = makeWorld({.allowSleep = false});
    const Body hub = add(world, Sphere{0.1f}, {.position = {0.5, 0.5, 0.3}, .mass = 5.0f});
    world.addJoint(FixedJoint{.b = hub.id(), .anchor = hub.position()}).value();
    const SoftBody cloth = add(world, upright(4, 1, {.density = 5e4f, .attachments = {{1, hub.id()}}}));
    const Pos3 anchor = placeOf(cloth, 1);
    for (int step = 0; step < 240; ++step) {
        run(world, 1);
        REQUIRE(length(placeOf(cloth, 1) - anchor) < 0.08f);
    }
}

TEST_CASE("Cloth that is flung within a step does not pass through a two-sided mesh") {
    World world = makeWorld({.gravity = {}});
    Mesh wall = toMesh(makeTerrain(2, 4, [](float, float) { return 0.0f; }));
    wall.twoSided = true;
    add(world, wall, {.type = BodyType::Static, .position = {-2, 0, -2}});
    const SoftBody cloth = add(world, level(6, 0.5f, {.position = {0, 0.06, 0}}));
    add(world, Sphere{0.1f}, {.position = {0, 0.17, 0}, .linearVelocity = {0, -20, 0}, .material = {.restitution = 1}});
    for (int step = 0; step < 10; ++step) {
        run(world, 1);
        REQUIRE(lowestOf(cloth) > 0);
    }
}

TEST_CASE("A hard ball that lands fast at a low step rate gains no energy") {
    const std::uint32_t seed = GENERATE(range(0U, 6U));
    CAPTURE(seed);
    Random random(seed);
    World world = makeWorld({.stepRate = 30});
    addFloor(world);
    constexpr float speed = 15;
    const SoftBody body = add(world, ball(1.2f,
                                          {.position = {0, random.between(1.8f, 2.3f), 0},
                                           .rotation = random.rotation(),
                                           .linearVelocity = {0, -speed, 0},
                                           .density = 400,
                                           .thickness = 0.033f,
                                           .pressure = 4e4f},
                                          2));
    for (int step = 0; step < 8; ++step) {
        run(world, 1);
        double squares = 0;
        for (const Vec3 velocity : body.velocities())
            squares += dot(velocity, velocity);
        REQUIRE(squares / static_cast<double>(body.velocities().size()) < speed * speed + 2 * g * 2.3);
    }
}

TEST_CASE("A soft body's substeps do not stiffen the rigid contacts of its island") {
    const auto pushOfFloor = [](bool withCloth) {
        World world = makeWorld({.gravity = {}, .allowSleep = false});
        addFloor(world);
        const Body jammed = add(world, Box{}, {.position = {0, 0.49, 0}});
        world.addJoint(FixedJoint{.b = jammed.id(), .anchor = jammed.position()}).value();
        if (withCloth) {
            const SoftBodyDef stiff{.position = {0, 2, 0}, .attachments = {{0, jammed.id()}}, .bendStiffness = 100.0f};
            REQUIRE(add(world, level(6, 1, stiff)).substeps() > 20);
        }
        run(world, 30);
        float impulse = 0;
        world.forEachContact(jammed.id(), [&](const Contact& contact) { impulse += contact.impulse; });
        return impulse;
    };
    CHECK(pushOfFloor(true) == Approx(pushOfFloor(false)).epsilon(0.5));
}
