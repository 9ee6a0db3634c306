#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("Fast bodies do not pass through a thin static wall") {
    Random random(11);
    World world = makeWorld({.gravity = {}});
    if (GENERATE(true, false))
        add(world, Box{{0.01f, 50, 50}}, {.type = BodyType::Static});
    else
        add(world, Mesh{.vertices = {{0, -90, -90}, {0, -90, 90}, {0, 90, 0}}, .indices = {0, 1, 2}},
            {.type = BodyType::Static});
    std::vector<ShapeId> shapes = addEveryShape(world, random);
    shapes.push_back(world.addShape(Sphere{0.02f}).value());
    shapes.push_back(world.addShape(Box{{0.2f, 0.005f, 0.2f}}).value());
    shapes.push_back(world.addShape(Capsule{0.01f, 0.4f}).value());
    for (std::uint32_t shot = 0; shot < 300; ++shot) {
        const BodyId id = world
                              .addBody({.shape = shapes[shot % shapes.size()],
                                        .position = {random.between(-8, -2), 0, 0},
                                        .rotation = random.rotation(),
                                        .linearVelocity = Vec3{random.between(50, 300), 0, 0} + random.inCube(10),
                                        .angularVelocity = random.onSphere(30)})
                              .value();
        run(world, 20);
        CAPTURE(shot);
        CHECK(world.body(id).centerOfMass().x < 0);
        world.removeBody(id).value();
    }
}

TEST_CASE("A fast ball keeps the rest of the step in which it lands") {
    World world = makeWorld({.gravity = {}});
    addFloor(world, slippery);
    const Body ball =
        add(world, Sphere{0.1f}, {.position = {0, 1.3, 0}, .linearVelocity = {30, -30, 0}, .material = slippery});
    for (int step = 1; step <= 8; ++step) {
        run(world, 1);
        CHECK(ball.position().x == Approx(0.5 * step).margin(1e-3));
        CHECK(ball.position().y > 0.08);
    }
}

TEST_CASE("A fast ball is not stopped by what it misses, senses or is filtered from") {
    World world = makeWorld({.gravity = {}});
    add(world, Box{}, {.type = BodyType::Static, .position = {3, 0.63, 0}});
    add(world, Box{}, {.type = BodyType::Static, .position = {6, 0, 0}, .sensor = true});
    add(world, Box{}, {.type = BodyType::Static, .position = {9, 0, 0}, .filter = {.mask = 0}});
    const Body ball = add(world, Sphere{0.1f}, {.linearVelocity = {120, 0, 0}});
    run(world, 10);
    CHECK(ball.position().x == Approx(20).margin(1e-3));
    CHECK(ball.linearVelocity() == Vec3{120, 0, 0});
}
