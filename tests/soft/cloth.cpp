// Cloth against closed forms.
#include "support/catch.hpp"
#include "support/sheets.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

TEST_CASE("hung cloth keeps its length at any spacing, and its pins carry its weight") {
    const std::uint32_t side = GENERATE(10U, 50U, 100U);
    World world;
    // The finest starts upright, since swinging down would take it most of the suite's time.
    const SoftBodyDef def{.density = 125, .pinned = firstRow(side)};
    const SoftBody sheet = add(world, side == 100 ? upright(side, 2, def) : level(side, 2, def));
    REQUIRE(sheet.mass() == Approx(1));
    REQUIRE(stepsUntilAsleep(world, sheet, 900) <= 900);
    CHECK(placeOf(sheet, 0).y - lowestOf(sheet) == Approx(2).epsilon(0.003));
    CHECK(sheet.pinForce().y == Approx(g).epsilon(0.005));
}

TEST_CASE("a hung sheet stretches as its stiffness says") {
    const std::uint32_t side = GENERATE(8U, 24U);
    World world;
    const SoftBody sheet = add(
        world, upright(side, 1, {.pinned = firstRow(side), .stretchStiffness = 60, .shearStiffness = 0, .damping = 8}));
    run(world, 150);
    // The strain at a depth y is σ g (L - y) / K, which sums to σ g L² / 2K.
    CHECK(0.5 - placeOf(sheet, side * side - side / 2).y - 1 == Approx(0.6 * g / (2 * 60)).epsilon(0.05));
}

TEST_CASE("a cantilever droops as its bending stiffness says") {
    const std::uint32_t rows = GENERATE(8U, 11U);
    const float spacing = 0.2f / (static_cast<float>(rows) - 1.5f);  // The clamp is midway between its two rows.
    const SoftGrid grid{6, rows, {5 * spacing, 0, 0}, {0, 0, static_cast<float>(rows - 1) * spacing}};
    World world;
    const SoftBody strip =
        add(world, withMesh(makeMesh(grid).value(),
                            {.pinned = firstRow(12), .bendStiffness = 0.03f, .damping = 20, .allowSleep = false}));
    run(world, 90);
    // w L⁴ / 8B
    CHECK(-placeOf(strip, 6 * rows - 3).y == Approx(0.6 * g * 0.0016 / (8 * 0.03)).epsilon(0.25));
}

TEST_CASE("a drape has the same shape at any spacing") {
    const bool onBall = GENERATE(false, true);
    // Where 10 x 10 points of the sheet come to lie.
    const auto drape = [&](std::uint32_t side) {
        World world;
        if (onBall)
            add(world, Sphere{0.5f}, {.type = BodyType::Static});
        else
            add(world, Box{}, {.type = BodyType::Static});
        const SoftBody sheet = add(world, level(side, 2, {.position = {0, 0.55, 0}, .damping = 3}));
        run(world, 150);
        std::vector<Pos3> places;
        for (std::uint32_t i = 0; i < 100; ++i)
            places.push_back(placeOf(sheet, std::size_t{side - 1} / 9 * (i / 10 * side + i % 10)));
        return places;
    };
    const std::vector<Pos3> fine = drape(46);
    for (const std::uint32_t side : {10U, 19U}) {
        // Each mesh folds in its own places, so this is the mean distance.
        const std::vector<Pos3> coarse = drape(side);
        float distance = 0;
        for (std::size_t i = 0; i < 100; ++i)
            distance += length(coarse[i] - fine[i]) / 100;
        CHECK(distance < 0.05f * 2);
    }
}

TEST_CASE("damping leaves a sheet's flight and spin alone") {
    World world = makeWorld({.gravity = {}});
    const SoftBody sheet =
        add(world, level(8, 1, {.stretchStiffness = 1e4f, .bendStiffness = 1, .damping = 10, .airDensity = 0}));
    for (std::uint32_t i = 0; i < 64; ++i)
        sheet.setVertex(i, placeOf(sheet, i), Vec3{30, 0, 0} + cross({0, 1, 0}, sheet.positions()[i])).value();
    run(world, 120);
    CHECK(length(sheet.linearVelocity() - Vec3{30, 0, 0}) < 0.01f);
    CHECK(sheet.centerOfMass().x == Approx(60).margin(0.02));
    CHECK(length(sheet.velocities()[0] - sheet.linearVelocity()) == Approx(std::sqrt(0.5)).epsilon(0.02));
}

TEST_CASE("a level sheet falls at its terminal speed, and the wind carries it") {
    const float density = GENERATE(300.0f, 5.0f);
    World world;
    const SoftBody sheet = add(world, level(4, 1, {.density = density, .wind = {0, 5, 0}}));
    run(world, 90);
    // σ g = ½ ρ C u², with the skin's friction in C.
    CHECK(5 - sheet.linearVelocity().y == Approx(std::sqrt(density * 0.002 * g / (0.6 * 1.2 * 1.05))).epsilon(0.01));
}

TEST_CASE("a sheet that is tilted into the wind gets lift") {
    const float lift = GENERATE(0.0f, 1.2f);
    World world = makeWorld({.gravity = {}});
    const SoftBody wing =
        add(world, level(4, 1, {.rotation = axisAngle({0, 0, 1}, -30 * degree), .wind = {2, 0, 0}, .lift = lift}));
    run(world, 1);
    // ½ ρ C u² sin a cos a / σ
    CHECK(wing.linearVelocity().y * 60 == Approx(0.6 * lift * 4 * 0.433 / 0.6).margin(0.01));
}

TEST_CASE("pins follow the game, and a kinematic pole") {
    World world;
    const Body pole = add(world, Capsule{0.05f, 1},
                          {.type = BodyType::Kinematic,
                           .position = {-0.5, 0, 0},
                           .linearVelocity = {0, 0, 1},
                           .angularVelocity = {0, 0.2f, 0}});
    const SoftBody flag = add(world, upright(8, 1, {.pinned = {7}, .attachments = {{0, pole.id()}, {56, pole.id()}}}));
    for (int i = 1; i <= 60; ++i) {
        flag.movePin(7, {0.4, 0.5, i / 60.0}).value();
        run(world, 1);
    }
    CHECK(length(placeOf(flag, 7) - Pos3{0.4, 0.5, 1}) < 1e-6f);
    CHECK(length(placeOf(flag, 56) - pole.toWorld({0, -0.5f, 0})) < 1e-4f);
    CHECK(flag.centerOfMass().z == Approx(1).margin(0.3));

    world.removeBody(pole.id()).value();
    CHECK(world.softBodyOf(flag.id())->attachments.empty());
    run(world, 400);
    CHECK(lowestOf(flag) < -0.8);
}

TEST_CASE("a load hangs from a sheet, both ways") {
    World world;
    const Body load = add(world, Box{{0.1f, 0.1f, 0.1f}}, {.position = {0, -0.6, 0}, .mass = 5});
    const SoftBody sheet = add(world, upright(9, 1, {.pinned = firstRow(9), .attachments = {{76, load.id()}}}));
    REQUIRE(stepsUntilAsleep(world, 900) <= 900);
    CHECK_FALSE(sheet.awake());
    CHECK(sheet.pinForce().y == Approx(5.6 * g).epsilon(0.01));
    CHECK(length(placeOf(sheet, 76) - load.toWorld({0, 0.1f, 0})) < 1e-3f);

    load.applyImpulse({0, 0, 5}).value();
    run(world, 10);
    CHECK(placeOf(sheet, 76).z > 0.08);
}

TEST_CASE("a canopy slows its load") {
    World world;
    const Body load = add(world, Box{{0.8f, 0.02f, 0.8f}},
                          {.position = {0, -1, 0}, .locks = {.angularX = true, .angularZ = true}, .mass = 10});
    std::vector<Attachment> lines;
    for (const std::uint32_t vertex : rim(8))
        lines.push_back({vertex, load.id()});
    const SoftBody canopy = add(world, level(8, 2, {.attachments = lines}));
    run(world, 180);
    CHECK(-load.linearVelocity().y == Approx(std::sqrt((10 + canopy.mass()) * g / (0.6 * 1.26 * 4))).epsilon(0.03));
}

TEST_CASE("cloth behaves alike far from the origin") {
    const auto hang = [](double x) {
        World world;
        add(world, Box{}, {.type = BodyType::Static, .position = {x + 0.2, 0, 0}});
        const SoftBody sheet = add(world, level(10, 2, {.position = {x, 0.6, 0}}));
        run(world, 45);
        return placeOf(sheet, 0) - Pos3{x, 0, 0};
    };
    CHECK(length(hang(GENERATE(1e4, 1e5, 1e7)) - hang(0)) < 1e-3f);
}
