// What games do to cloth by accident.
#include "support/catch.hpp"
#include "support/sheets.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("a flag follows a pole that is teleported far, and settles") {
    const BodyType type = GENERATE(BodyType::Static, BodyType::Dynamic);
    const bool takenAlong = GENERATE(false, true);
    World world;
    addFloor(world);
    const Body pole = add(world, Box{{0.5f, 1, 0.5f}}, {.type = type, .position = {0, 1, 0}, .density = 1e5f});
    const SoftBody flag =
        add(world,
            upright(6, 1, {.position = {1.1, 1.5, 0}, .attachments = {{0, pole.id()}, {30, pole.id()}}, .damping = 5}));
    run(world, 100);
    pole.setPose({40, 1, 40}).value();
    if (takenAlong)
        flag.translate({40, 0, 40}).value();
    run(world, takenAlong ? 1 : 200);
    CHECK(length(flag.centerOfMass() - pole.position()) < 1.2f);
    CHECK(fastestOf(flag) < 1);
}

TEST_CASE("a lapsed attachment does not hide the body that takes its body's place") {
    World world;
    addFloor(world);
    const Body old = add(world, Sphere{}, {.position = {5, 0.5, 0}});
    std::vector<Attachment> attachments;
    for (std::uint32_t vertex = 0; vertex < 9; ++vertex)
        attachments.push_back({vertex, old.id()});
    const SoftBody sheet = add(world, level(3, 0.5f, {.position = {0, 1.1, 0}, .attachments = attachments}));
    world.removeBody(old.id()).value();
    const Body crate = add(world, Box{}, {.position = {0, 0.5, 0}});
    REQUIRE(crate.id().index == old.id().index);
    run(world, 60);
    CHECK(lowestOf(sheet) == Approx(1).margin(0.005));
}

TEST_CASE("the least values that errors name are accepted") {
    World world;
    CHECK(world.addSoftBody(level(3, 1, {.thickness = 1e-6f, .stretchStiffness = 1e-6f})));
}

TEST_CASE("a crate that lands on a rug does not press it through the floor") {
    World world;
    Mesh floor = toMesh(makeTerrain(2, 100, [](float, float) { return 0.0f; }));
    floor.twoSided = true;
    add(world, floor, {.type = BodyType::Static, .position = {-50, 0, -50}});
    const SoftBody rug = add(world, level(11, 2, {.position = {0, 0.002, 0}}));
    add(world, Box{{0.3f, 0.3f, 0.3f}}, {.position = {0, 0.6, 0}, .mass = 20});
    run(world, 120);
    CHECK(lowestOf(rug) > 0);
}

TEST_CASE("a falling sheet stays awake through steps that are longer than the wait for sleep") {
    World world = makeWorld({.stepRate = 1});
    const SoftBody sheet = add(world, level(3, 1));
    run(world, 3);
    CHECK(sheet.awake());
}

TEST_CASE("a ball bounces again once the body that it was attached to is removed") {
    World world;
    addFloor(world);
    const Body hand = add(world, Sphere{0.1f}, {.type = BodyType::Kinematic, .position = {0, 3, 0}});
    const SoftBody held = add(world, ball(0.3f, {.position = {0, 2.3, 0},
                                                 .attachments = {{0, hand.id()}},
                                                 .pressure = 2000,
                                                 .airDensity = 0,
                                                 .material = {.restitution = 0.8f}}));
    world.removeBody(hand.id()).value();
    run(world, 48);
    double peak = 0;
    for (int i = 0; i < 40; ++i) {
        run(world, 1);
        peak = std::max(peak, lowestOf(held));
    }
    CHECK(peak == Approx(2 * 0.8 * 0.8).margin(0.12));
}

TEST_CASE("a pool that has reached its target drags a sheet no further") {
    World world = makeWorld({.gravity = {}});
    const Body pool = add(world, Box{{5, 5, 5}}, {.type = BodyType::Kinematic, .fluid = Fluid{}});
    pool.moveTo({0.5, 0, 0}, {}).value();
    run(world, 1);
    const SoftBody sheet = add(world, upright(4, 1, {.rotation = axisAngle({0, 1, 0}, 1.5f)}));
    run(world, 1);
    CHECK(fastestOf(sheet) < 1e-3f);
}
