#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// 10,000 cubes of 0.5 m over a walled pit 20 m square.
std::vector<BodyId> pourCubes(World& world) {
    addFloor(world);
    for (const double side : {-10.5, 10.5}) {
        add(world, Box{{0.5f, 10, 11}}, {.type = BodyType::Static, .position = {side, 10, 0}});
        add(world, Box{{11, 10, 0.5f}}, {.type = BodyType::Static, .position = {0, 10, side}});
    }
    Random random(1);
    const ShapeId cube = world.addShape(Box{{0.25f, 0.25f, 0.25f}}).value();
    std::vector<BodyId> cubes;
    for (int i = 0; i < 10000; ++i) {
        const int row = i / 32 % 32;
        const int layer = i / 1024;
        const Pos3 place{0.6 * (i % 32) - 9.3, 0.5 + 0.6 * layer, 0.6 * row - 9.3};
        cubes.push_back(world.addBody({.shape = cube, .position = place + random.inCube(0.04f)}).value());
    }
    return cubes;
}

double lowestOf(const World& world, const std::vector<BodyId>& bodies) {
    double lowest = INFINITY;
    for (const BodyId id : bodies)
        lowest = std::min(lowest, world.body(id).position().y);
    return lowest;
}

}  // namespace

TEST_CASE("Storage grows past its hints and drops no contact, and a refusal to grow stops time") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook(), .bodyCapacity = 1000, .pairCapacity = 1000});
    const std::vector<BodyId> cubes = pourCubes(world);
    run(world, 1);

    memory.refuse();
    StepInfo last;
    Pose before;
    while (last.status && last.index < 60) {
        before = world.body(cubes.back()).pose();
        last = world.step();
    }
    REQUIRE_FALSE(last.status);
    CHECK(last.status.error().code == ErrorCode::OutOfMemory);
    CHECK(world.body(cubes.back()).pose() == before);
    CHECK(world.step().index == last.index);
    world.validate().value();

    memory.allow();
    run(world, 75);
    CHECK(lowestOf(world, cubes) > 0.24);
    world.validate().value();
}

TEST_CASE("One runaway body does not disturb the world") {
    const auto build = [](World& world) {
        addFloor(world);
        std::vector<Body> stack;
        for (int level = 0; level < 3; ++level)
            stack.push_back(add(world, Box{}, {.position = {0, level + 0.5, 0}}));
        return stack;
    };
    World calm;
    const std::vector<Body> expected = build(calm);
    run(calm, 200);

    World world;
    const std::vector<Body> stack = build(world);
    const Body runaway = add(world, Sphere{}, {.position = {60, 0, 0}});
    CHECK(runaway.setPose({0, 1e30, 0}).error().code == ErrorCode::LimitExceeded);
    CHECK(runaway.applyForce({NAN, 0, 0}).error().code == ErrorCode::InvalidArgument);
    CHECK(runaway.applyImpulse({1e20f, 0, 0}).error().code == ErrorCode::LimitExceeded);

    std::vector<BodyId> reported;
    for (int step = 0; step < 1000000; ++step) {
        run(world, 1);
        reported.insert(reported.end(), world.events().outOfRange.begin(), world.events().outOfRange.end());
    }
    CHECK(reported == std::vector{runaway.id()});
    CHECK_FALSE(runaway.enabled());
    CHECK(runaway.position().y == Approx(-limits::maxCoordinate).epsilon(1e-4));
    for (std::size_t level = 0; level < stack.size(); ++level)
        CHECK(stack[level].pose() == expected[level].pose());
    world.validate().value();
}

TEST_CASE("A heap settles alike at the origin and 10,000 km from it") {
    const auto settle = [](double x) {
        World world;
        add(world, Box{{50, 0.5f, 50}}, {.type = BodyType::Static, .position = {x, -0.5, 0}});
        Body top;
        for (int level = 0; level < 10; ++level)
            top = add(world, Box{}, {.position = {x + level % 3 / 64.0, 0.5 + 1.01 * level, 0}});
        run(world, 300);
        CHECK_FALSE(top.awake());
        return top.position() - Pos3{x, 0, 0};
    };
    CHECK(length(settle(1e7) - settle(0)) < 1e-3f);
}

TEST_CASE("A tray holds more bodies than there are colours") {
    World world;
    addFloor(world);
    const Body tray = add(world, Box{{4, 0.1f, 4}}, {.position = {0, 0.1, 0}});
    std::vector<BodyId> load;
    for (int row = 0; row < 12; ++row) {
        for (int column = 0; column < 12; ++column)
            load.push_back(
                add(world, Box{{0.2f, 0.2f, 0.2f}}, {.position = {0.6 * row - 3.3, 0.5, 0.6 * column - 3.3}}).id());
    }
    CHECK(stepsUntilAsleep(world, 120) <= 120);
    CHECK(lowestOf(world, load) == Approx(0.4).margin(0.002));
    CHECK(tray.position().y == Approx(0.1).margin(0.001));
}

TEST_CASE("A compound stands on more feet than there are colours") {
    World world;
    addFloor(world);
    const Geometry foot = cook(Sphere{0.1f}).value();
    std::vector<Part> feet;
    for (float x = 0; x < 10; ++x) {
        for (float z = 0; z < 10; ++z)
            feet.push_back({foot, {x / 4, 0, z / 4}});
    }
    const Body bed = add(world, Compound{feet}, {.position = {0, 0.3, 0}});
    CHECK(stepsUntilAsleep(world, 120) <= 120);
    CHECK(bed.centerOfMass().y == Approx(0.1).margin(0.001));
}

TEST_CASE("A body added half inside the floor is lifted out, not thrown") {
    Random random(4);
    World world;
    addFloor(world);
    for (const ShapeId shape : addEveryShape(world, random)) {
        const Body body = world.body(
            world.addBody({.shape = shape, .position = {0, 0.02, 0}, .rotation = random.rotation()}).value());
        const Bounds bounds = world.geometryOf(shape)->bounds();
        double highest = 0;
        for (int step = 0; step < 60; ++step) {
            run(world, 1);
            highest = std::max(highest, body.centerOfMass().y);
        }
        CHECK(highest < length(bounds.max - bounds.min) / 2);
        CHECK(body.centerOfMass().y > 0.09);
        world.removeBody(body.id()).value();
    }
}
