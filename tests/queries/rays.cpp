#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

TEST_CASE("A ray sees the world as it is now, without a step") {
    World world;
    const Body cube = add(world, Box{{1, 1, 1}}, {.material = {.friction = 0.3f}});
    const Ray down{.origin = {0, 10, 0}, .delta = {0, -20, 0}};
    Snapshot before;
    world.snapshot(before).value();
    const Hit hit = world.castRay(down).value();
    CHECK(hit.body == cube.id());
    CHECK(hit.fraction * 20 == Approx(9));
    CHECK(hit.point.y == Approx(1));
    CHECK(hit.normal == Vec3{0, 1, 0});
    CHECK(hit.material.friction == 0.3f);

    cube.setPose({0, 3, 0}).value();
    CHECK(world.castRay(down).value().fraction * 20 == Approx(6));
    world.restore(before).value();
    CHECK(world.castRay(down).value().fraction * 20 == Approx(9));
    world.removeBody(cube.id()).value();
    CHECK_FALSE(world.castRay(down));
}

TEST_CASE("A ray's filter passes over categories, sensors and one body") {
    World world;
    const Body sensor = add(world, Box{}, {.type = BodyType::Static, .position = {2, 0, 0}, .sensor = true});
    const Body first = add(world, Box{}, {.position = {4, 0, 0}});
    const Body second = add(world, Box{}, {.position = {6, 0, 0}, .filter = {.category = 2}});
    const auto struck = [&](const QueryFilter& filter) {
        return world.castRay({.delta = {10, 0, 0}, .filter = filter}).value().body;
    };
    CHECK(struck({}) == first.id());
    CHECK(struck({.sensors = true}) == sensor.id());
    CHECK(struck({.mask = 2}) == second.id());
    CHECK(struck({.ignore = first.id()}) == second.id());
}

TEST_CASE("An invalid ray finds nothing, and is reported") {
    int reported = 0;
    World world = makeWorld({.onError = {[](void* count, const Error&) { ++*static_cast<int*>(count); }, &reported}});
    addFloor(world);
    CHECK_FALSE(world.castRay({.origin = {0, NAN, 0}, .delta = {0, -1, 0}}));
    CHECK_FALSE(world.castRay({.origin = {0, 1, 0}, .delta = {0, -INFINITY, 0}}));
    CHECK_FALSE(world.castRay({.origin = {0, 1, 0}}));
    CHECK(reported == 3);
}

TEST_CASE("A ray finds the nearest of many moving and resting balls, far from the origin too") {
    const Pos3 middle{GENERATE(0.0, 1e7), 0, 0};
    Random random(6);
    World world = makeWorld({.gravity = {}});
    const ShapeId shape = world.addShape(Sphere{}).value();
    std::vector<BodyId> balls;
    for (int i = 0; i < 300; ++i) {
        const BodyType type = i % 2 == 0 ? BodyType::Static : BodyType::Kinematic;
        balls.push_back(world
                            .addBody({.type = type,
                                      .shape = shape,
                                      .position = middle + random.inCube(8),
                                      .linearVelocity = random.inCube(3)})
                            .value());
    }
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        run(world, i % 10 == 0 ? 1 : 0);
        const Ray ray{.origin = middle + random.inCube(8), .delta = random.onSphere(15)};
        double nearest = 1;
        for (const BodyId id : balls) {
            const Vec3 toBall = world.body(id).position() - ray.origin;
            const double along = dot(toBall, ray.delta) / 15.0;
            const double entry = (along - std::sqrt(0.25 - (dot(toBall, toBall) - along * along))) / 15;
            nearest = entry >= 0 && entry < nearest ? entry : nearest;
        }
        const std::optional<Hit> hit = world.castRay(ray);
        REQUIRE((hit ? hit->fraction : 1) == Approx(nearest).margin(1e-4));
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 50);
}
