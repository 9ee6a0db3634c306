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
        world, level(6, 2.5f, {.position = place, .linearVelocity = fall, .density = 8e4f, .attachments = {{34, weight.id()}}}));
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
    for(int i=0;i<12;++i){run(world,i<6?1:40); printf("%g ",link.linearVelocity().y);} puts("");
    CHECK(length(link.linearVelocity()) < 0.1f);
}
