// Soft bodies against rigid ones.
#include "support/catch.hpp"
#include "support/sheets.hpp"

#include <algorithm>
#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// The most by which any point of the sheet lies under a body's top, as rays from above find it. m.
double deepestUnder(const World& world, const SoftBodyView& sheet) {
    double deepest = 0;
    forEachSurfacePoint(sheet, 6, [&](Pos3 point) {
        const Ray ray{point + Vec3{0, 3, 0}, {0, -3, 0}, {.mask = 1}};
        if (const auto hit = world.castRay(ray))
            deepest = std::max(deepest, (hit->point.y - point.y) * hit->normal.y);
    });
    return deepest;
}

constexpr Filter unseen{.category = 2};

}  // namespace

TEST_CASE("a small ball does not slip between the vertices") {
    World world;
    const SoftBody sheet = add(world, level(11, 2, {.density = 125, .pinned = corners(11)}));
    const Body ball = add(world, Sphere{0.05f}, {.position = {0.06, 1.05, 0.13}, .mass = 0.5f});
    REQUIRE(stepsUntilAsleep(world, 1200) <= 1200);
    CHECK(ball.position().y > lowestOf(sheet));
    CHECK(sheet.pinForce().y == Approx(14.7).epsilon(0.01));
}

TEST_CASE("a sheet catches every shape, however coarse it is") {
    Random random(5);
    for (std::size_t kind = 0; kind < 7; ++kind) {
        CAPTURE(kind);
        World world;
        const ShapeId shape = addEveryShape(world, random)[kind];
        const SoftBody sheet = add(world, level(4, 4, {.pinned = rim(4)}));
        const Body body = world.body(
            world.addBody({.shape = shape, .position = {0.2, 1.2, -0.1}, .rotation = random.rotation(), .mass = 5})
                .value());
        run(world, 240);
        CHECK(body.position().y > lowestOf(sheet));
    }
}

TEST_CASE("a fast ball is caught, and one that misses stirs nothing") {
    const double offset = GENERATE(0.13, 1.1);
    World world = makeWorld({.gravity = {}});
    const SoftBody sheet = add(world, upright(9, 2, {.pinned = firstRow(9), .airDensity = 0}));
    const Body ball =
        add(world, Sphere{0.05f}, {.position = {offset, 0.06, -2.3}, .linearVelocity = {0, 0, 40}, .mass = 0.05f});
    run(world, 8);
    if (offset < 1) {
        CHECK(ball.linearVelocity().z < 20);
    } else {
        CHECK(ball.linearVelocity() == Vec3{0, 0, 40});
        CHECK(fastestOf(sheet) < 1e-3f);
    }
}

TEST_CASE("no corner, ridge or peak pokes through a drape") {
    const int kind = GENERATE(0, 1, 2, 3, 4, 5);
    CAPTURE(kind);
    World world;
    Random random(3);
    addFloor(world);
    const BodyDef fixed{
        .type = BodyType::Static, .position = {0.07, 0, 0.04}, .rotation = axisAngle({1, 0.3f, 0.8f}, 0.9f)};
    const auto pyramid = [](float x, float z) { return std::max(0.4f - 0.6f * (std::abs(x) + std::abs(z)), -0.1f); };
    if (kind == 0)
        add(world, Box{{0.25f, 0.25f, 0.25f}}, fixed);
    else if (kind == 1)
        add(world, makeRock(random, 0.4f), fixed);
    else if (kind == 2)
        add(world, Cylinder{0.2f, 0.3f}, fixed);
    else if (kind == 3)
        add(world, Capsule{0.1f, 0.4f}, fixed);
    else
        addTerrain(world, makeTerrain(9, 0.33f, pyramid), kind == 4);
    const SoftBody sheet = add(world, level(8, 2, {.position = {0.03, 0.7, 0.1}, .filter = unseen}));
    CHECK(stepsUntilAsleep(world, sheet, 600) <= 600);
    CHECK(deepestUnder(world, sheet) < 0.001);
    CHECK(sheet.centerOfMass().y > 0.02);
}

TEST_CASE("cloth lies still in a crease") {
    World world;
    for (const float side : {-1.0f, 1.0f}) {
        add(world, Box{{2, 0.1f, 2}},
            {.type = BodyType::Static,
             .position = {0, -0.1414, 0},
             .rotation = axisAngle({0, 0, 1}, side * 45 * degree),
             .material = slippery});
    }
    const SoftBody sheet =
        add(world,
            level(11, 1,
                  {.position = {0, 0.6, 0}, .bendStiffness = 0, .damping = 4, .filter = unseen, .allowSleep = false}));
    run(world, 300);
    CHECK(fastestOf(sheet) < 0.002f);
    CHECK(lowestOf(sheet) == Approx(0.0014).margin(0.001));
    CHECK(deepestUnder(world, sheet) == 0);
}

TEST_CASE("cloth slides on a slope as friction says, over seams too") {
    const int ground = GENERATE(0, 1, 2);
    const float friction = GENERATE(0.2f, 0.5f);
    CAPTURE(ground, friction);
    World world = makeWorld({.gravity = rotate(axisAngle({0, 0, 1}, 20 * degree), {0, -g, 0})});
    const Material material{.friction = friction};
    if (ground == 2) {
        for (int i = -2; i < 4; ++i)
            add(world, Box{{0.25f, 0.5f, 2}},
                {.type = BodyType::Static, .position = {i * 0.5, -0.5, 0}, .material = material});
    } else {
        addTerrain(world, makeTerrain(17, 0.3f, [](float, float) { return 0.0f; }), ground == 0, material);
    }
    const SoftBody sheet = add(world, level(6, 1, {.position = {0, 0.001, 0}, .airDensity = 0, .material = material}));
    run(world, 60);
    const double acceleration = std::max(g * (std::sin(20.0 * degree) - friction * std::cos(20.0 * degree)), 0.0);
    CHECK(sheet.centerOfMass().x == Approx(acceleration / 2).epsilon(0.01).margin(1e-4));
}

TEST_CASE("a conveyor and a moving deck carry cloth") {
    const bool conveys = GENERATE(false, true);
    World world;
    add(world, Box{{9, 0.5f, 9}},
        {.type = BodyType::Kinematic,
         .position = {0, -0.5, 0},
         .linearVelocity = {conveys ? 0.0f : 1.0f, 0, 0},
         .material = {.surfaceVelocity = {conveys ? 1.0f : 0.0f, 0, 0}}});
    const SoftBody sheet = add(world, level(4, 1, {.position = {0, 0.001, 0}}));
    run(world, 90);
    CHECK(sheet.linearVelocity().x == Approx(1).epsilon(0.001));
}

TEST_CASE("soft bodies bounce by their restitution") {
    const bool inflated = GENERATE(false, true);
    const float restitution = GENERATE(0.0f, 0.7f);
    CAPTURE(inflated, restitution);
    World world;
    addFloor(world);
    const SoftBodyDef def{.position = {0, inflated ? 2.3 : 2, 0},
                          .pressure = inflated ? 2000.0f : 0,
                          .airDensity = 0,
                          .material = {.restitution = restitution}};
    const SoftBody body = add(world, inflated ? ball(0.3f, def) : level(4, 1, def));
    run(world, 48);
    double peak = 0;
    for (int i = 0; i < 40; ++i) {
        run(world, 1);
        peak = std::max(peak, lowestOf(body));
    }
    CHECK(peak == Approx(2 * restitution * restitution).margin(0.12));
}

TEST_CASE("a free soft body that a rigid one hits conserves momentum") {
    const bool inflated = GENERATE(false, true);
    World world = makeWorld({.gravity = {}});
    const SoftBodyDef def{.pressure = inflated ? 500.0f : 0, .airDensity = 0};
    const SoftBody soft = add(world, inflated ? ball(0.5f, def) : upright(12, 1.5f, def));
    const Body box = add(
        world, Box{{0.15f, 0.15f, 0.15f}},
        {.position = {0.1, 0.05, -1}, .rotation = axisAngle({1, 2, 0}, 0.7f), .linearVelocity = {0, 0, 5}, .mass = 2});
    run(world, 60);
    CHECK(soft.linearVelocity().z > 1);
    CHECK(length(soft.linearVelocity() * soft.mass() + box.linearVelocity() * 2 - Vec3{0, 0, 10}) < 0.01f);
}

TEST_CASE("a body of a hundred times the cloth's mass sags it as its stiffness says") {
    const auto sag = [](std::uint32_t substeps) {
        World world = makeWorld({.substeps = substeps});
        const SoftBody sheet = add(world, level(15, 2, {.density = 125, .pinned = rim(15)}));
        const Body ball = add(world, Sphere{0.3f}, {.position = {0, 0.31, 0}, .mass = 100});
        CHECK(stepsUntilAsleep(world, 900) <= 900);
        CHECK(sheet.pinForce().y == Approx(101 * g).epsilon(0.02));
        return 0.3 - ball.position().y;
    };
    CHECK(sag(4) == Approx(sag(64)).epsilon(0.05));
}

TEST_CASE("an inflated ball rests, keeps its volume, neither spins nor creeps, and sleeps") {
    const float density = GENERATE(300.0f, 1000.0f);
    const float pressure = GENERATE(1.0f, 2000.0f);
    CAPTURE(density, pressure);
    World world;
    addFloor(world);
    SoftBodyDef def = ball(0.5f, {.position = {0, 0.8, 0},
                                  .rotation = axisAngle({1, 2, 3}, 1),
                                  .density = density,
                                  .thickness = density * 1e-5f,
                                  .pressure = pressure});
    const SoftBody body = add(world, def);
    const float volume = body.volume();
    REQUIRE(stepsUntilAsleep(world, body, 480) <= 480);

    def.allowSleep = false;
    world.setSoftBody(body.id(), def).value();
    run(world, 240);
    const Pos3 marks[] = {placeOf(body, 0), placeOf(body, 80)};
    run(world, 300);
    CHECK(body.volume() == Approx(volume).epsilon(0.01));
    CHECK(length(placeOf(body, 0) - marks[0]) < 0.002f);
    CHECK(length(placeOf(body, 80) - marks[1]) < 0.002f);
    CHECK(fastestOf(body) < 0.005f);
}

TEST_CASE("a crate stands on four balloons") {
    World world;
    addFloor(world);
    std::vector<SoftBody> balloons;
    for (const Pos3 place : {Pos3{-0.5, 0.3, -0.5}, {0.5, 0.3, -0.5}, {-0.5, 0.3, 0.5}, {0.5, 0.3, 0.5}})
        balloons.push_back(add(world, ball(0.3f, {.position = place, .pressure = 2000}, 3)));
    const float volume = balloons[0].volume();
    const Body crate = add(world, Box{{0.9f, 0.2f, 0.9f}}, {.position = {0, 0.81, 0}, .mass = 20});
    REQUIRE(stepsUntilAsleep(world, 600) <= 600);
    CHECK(length(crate.position() - Pos3{0, 0.76, 0}) < 0.08f);
    for (const SoftBody& balloon : balloons) {
        CHECK(balloon.volume() == Approx(volume).epsilon(0.01));
        CHECK_FALSE(balloon.awake());
    }
}

TEST_CASE("a sleeping sheet wakes when its support goes, and wakes what it holds when it goes") {
    World world;
    const Body shelf = add(world, Box{{1, 0.5f, 1}}, {.type = BodyType::Static, .position = {0, -0.5, 0}});
    const SoftBody sheet = add(world, level(5, 1, {.position = {0, 0.001, 0}}));
    const SoftBody hammock = add(world, level(7, 1, {.position = {5, 0, 0}, .pinned = rim(7)}));
    const Body box = add(world, Box{{0.1f, 0.1f, 0.1f}}, {.position = {5, 0.11, 0}, .mass = 1});
    REQUIRE(stepsUntilAsleep(world, 600) <= 600);
    REQUIRE((!sheet.awake() && !hammock.awake()));
    const std::uint64_t hash = world.hash();
    run(world, 5);
    REQUIRE(world.hash() == hash);

    const int change = GENERATE(0, 1, 2);
    if (change == 0)
        world.removeBody(shelf.id()).value();
    else if (change == 1)
        shelf.setPose({0, -2, 0}).value();
    else
        shelf.setFilter({.mask = 0}).value();
    run(world, 1);
    CHECK(sheet.linearVelocity().y == Approx(-g / 60).epsilon(0.01));
    CHECK_FALSE(box.awake());
    world.removeSoftBody(hammock.id()).value();
    run(world, 1);
    CHECK(box.linearVelocity().y == Approx(-g / 60));
}

TEST_CASE("falling cloth wakes a sleeping body, and a falling body wakes cloth") {
    World world;
    addFloor(world);
    const Body box = add(world, Box{{0.2f, 0.2f, 0.2f}}, {.position = {0, 0.2, 0}, .mass = 5, .awake = false});
    const SoftBody sheet = add(world, level(8, 1, {.position = {0, 0.8, 0}}));
    CHECK(stepsUntil(world, 60, [&] { return box.awake(); }) <= 30);
    REQUIRE(stepsUntilAsleep(world, 900) <= 900);
    REQUIRE_FALSE(sheet.awake());
    add(world, Sphere{0.1f}, {.position = {0, 1, 0}, .mass = 1});
    CHECK(stepsUntil(world, 60, [&] { return sheet.awake(); }) == Approx(19).margin(2));
}
