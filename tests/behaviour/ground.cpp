#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

Mesh makeSquare(bool facesUp, bool twoSided) {
    Mesh square{.vertices = {{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}}, .twoSided = twoSided};
    square.indices = facesUp ? Array<std::uint32_t>{0, 1, 2, 0, 2, 3} : Array<std::uint32_t>{0, 2, 1, 0, 3, 2};
    return square;
}

/// How far a body's centre of mass is above the ground, which has category 2.
double heightAboveGround(const World& world, BodyId id) {
    const Pos3 center = world.body(id).centerOfMass();
    const std::optional<Hit> hit =
        world.castRay({.origin = {center.x, 50, center.z}, .delta = {0, -100, 0}, .filter = {.mask = 2}});
    return hit ? center.y - hit->point.y : -1;
}

}  // namespace

TEST_CASE("A mesh holds a cube on its front, in either winding and when mirrored") {
    const bool facesUp = GENERATE(true, false);
    const bool twoSided = GENERATE(true, false);
    const float mirror = GENERATE(1.0f, -1.0f);
    World world;
    add(world, Scaled{cook(makeSquare(facesUp, twoSided)).value(), {mirror, 1, 1}}, {.type = BodyType::Static});
    add(world, Box{{2, 1, 2}}, {.type = BodyType::Static, .sensor = true});
    const Body cube = add(world, Box{}, {.position = {1, 2, 0.5}});
    run(world, 120);
    if (facesUp || twoSided)
        CHECK(cube.position().y == Approx(0.5).margin(0.001));
    else
        CHECK(cube.position().y < -10);
}

TEST_CASE("A body falls through a hole in a heightfield, and rests beside it") {
    World world;
    add(world, Heightfield{.columns = 3, .rows = 2, .cellSize = 2, .heights = std::vector<float>(6), .holes = {1}},
        {.type = BodyType::Static});
    const Body beside = add(world, Sphere{}, {.position = {1, 1, 1}});
    const Body over = add(world, Sphere{}, {.position = {3, 1, 1}});
    run(world, 90);
    CHECK(beside.position().y == Approx(0.5).margin(0.001));
    CHECK(over.position().y < -5);
}

TEST_CASE("A kinematic mesh lifts what lies on it") {
    World world;
    add(world, makeSquare(true, false), {.type = BodyType::Kinematic, .linearVelocity = {0, 1, 0}});
    const Body cube = add(world, Box{}, {.position = {0, 0.5, 0}});
    run(world, 120);
    CHECK(cube.position().y == Approx(2.5).margin(0.002));
}

TEST_CASE("No shape feels the inner edges of flat ground") {
    World world;
    addTerrain(world, makeTerrain(101, 0.5f, [](float, float) { return 0.0f; }), GENERATE(true, false), slippery);
    const Vec3 velocity = rotate(axisAngle({0, 1, 0}, GENERATE(0.0f, 0.3f, 45 * degree)), {20, 0, 0});
    const auto slide = [&](const auto& shape, Quat rotation) {
        const Body body = add(world, shape,
                              {.position = Pos3{0, 0.3, 0} - velocity,
                               .rotation = rotation,
                               .linearVelocity = velocity,
                               .material = slippery});
        for (int step = 0; step < 120; ++step) {
            run(world, 1);
            REQUIRE(length(body.linearVelocity() - velocity) < 0.02f);
        }
        CHECK(length(body.position() - (Pos3{0, 0.3, 0} + velocity)) < 0.005f);
        world.removeBody(body.id()).value();
    };
    const Quat lying = axisAngle({1, 0, 0}, 90 * degree);
    slide(Sphere{0.3f}, {});
    slide(Box{{0.4f, 0.3f, 0.5f}}, {});
    slide(Capsule{0.3f, 0.5f}, lying);
    slide(Cylinder{0.3f, 0.5f}, lying);
    slide(Cylinder{0.5f, 0.3f}, {});
    slide(Hull{{{-1, -0.3f, -1}, {1, -0.3f, -1}, {0, -0.3f, 1}, {0, 0.3f, 0}}}, {});
}

TEST_CASE("A plate made from flat points rests like any other") {
    Random random(3);
    const Quat tilt = axisAngle({1, 0, 1}, 0.4f);
    std::vector<Vec3> points;
    for (const float x : {-0.5f, 0.5f}) {
        for (const float z : {-0.5f, 0.5f})
            points.push_back(rotate(tilt, {x, 0, z}));
    }
    while (points.size() < 100)
        points.push_back(rotate(tilt, {random.between(-0.5f, 0.5f), 0, random.between(-0.5f, 0.5f)}));
    World world;
    addFloor(world);
    const Body plate = add(world, Hull{.points = points, .thickness = 0.01f}, {.position = {0, 1, 0}});
    CHECK(stepsUntilAsleep(world, 180) <= 180);
    CHECK(plate.centerOfMass().y == Approx(0.005).margin(0.0005));
}

TEST_CASE("Heaps of every shape on bumpy ground gain no energy at rest, and none sinks") {
    const std::uint32_t seed = GENERATE(range(0U, 80U));
    CAPTURE(seed);
    Random random(seed);
    World world = makeWorld({.allowSleep = false});
    addTerrain(world, bumpyBowl(random), seed % 2 == 0).setFilter({.category = 2}).value();
    const std::vector<BodyId> bodies = addHeap(world, random, addEveryShape(world, random), 21, 2);
    double weight = 0;
    for (const BodyId id : bodies)
        weight += world.body(id).mass() * g;

    // Energy is counted in metres of height. Overlaps left by the landing are pushed out within the first seconds.
    run(world, 360);
    double lowest = energyOf(world, bodies) / weight;
    double worstGain = 0;
    for (int step = 0; step < 240; ++step) {
        run(world, 1);
        const double energy = energyOf(world, bodies) / weight;
        worstGain = std::max(worstGain, energy - lowest);
        lowest = std::min(lowest, energy);
    }
    CHECK(worstGain < 2e-4);
    for (const BodyId id : bodies)
        CHECK(heightAboveGround(world, id) > 0.05);
    world.validate().value();
}
