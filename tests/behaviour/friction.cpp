#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// Gravity is tilted instead of the ground, so that downhill is +X.
World makeSlope(float angle, const Material& material) {
    World world = makeWorld({.gravity = {g * std::sin(angle), -g * std::cos(angle), 0}});
    addFloor(world, material);
    return world;
}

/// Downhill, over the second second.
float acceleration(World& world, const Body& body) {
    run(world, 60);
    const float before = body.linearVelocity().x;
    run(world, 60);
    return body.linearVelocity().x - before;
}

const Quat axleAlongZ = axisAngle({1, 0, 0}, 90 * degree);

}  // namespace

TEST_CASE("A box slides down a slope at g (sin - mu cos)") {
    const float angle = GENERATE(30.0f, 40.0f) * degree;
    const Material material{.friction = GENERATE(0.0f, 0.2f, 0.5f)};
    World world = makeSlope(angle, material);
    const Body box = add(world, Box{{0.5f, 0.25f, 0.4f}}, {.position = {-20, 0.25, 0}, .material = material});
    CHECK(acceleration(world, box) ==
          Approx(g * (std::sin(angle) - material.friction * std::cos(angle))).epsilon(0.005));
}

TEST_CASE("A box slides down a tilted mesh or heightfield as it does down a plane") {
    const float angle = 35 * degree;
    World world;
    addTerrain(world, makeTerrain(41, 0.5f, [&](float x, float) { return -x * std::tan(angle); }),
               GENERATE(true, false));
    const Quat tilt = axisAngle({0, 0, 1}, -angle);
    const Body box =
        add(world, Box{{0.5f, 0.25f, 0.4f}}, {.position = rotate(tilt, {-5, 0.25f, 0.1f}), .rotation = tilt});
    CHECK(acceleration(world, box) / std::cos(angle) ==
          Approx(g * (std::sin(angle) - 0.5f * std::cos(angle))).epsilon(0.005));
}

TEST_CASE("A box on a slope gentler than its friction angle does not creep") {
    World world =
        makeWorld({.gravity = {g * std::sin(25 * degree), -g * std::cos(25 * degree), 0}, .allowSleep = false});
    addFloor(world);
    const Body box = add(world, Box{}, {.position = {0, 0.5, 0}});
    run(world, 60);
    const Pos3 settled = box.position();
    CHECK(std::abs(settled.x) < 0.002);
    run(world, 1800);
    CHECK(length(box.position() - settled) < 1e-4);
}

TEST_CASE("Round shapes roll down a slope at g sin / (1 + I / m r^2)") {
    const float angle = 20 * degree;
    const Material material{.rollingResistance = 0};
    World world = makeSlope(angle, material);
    const BodyDef def{.position = {-20, 0.3, 0}, .rotation = axleAlongZ, .material = material};
    Body body;
    float inertiaRatio = 0;
    SECTION("ball") {
        body = add(world, Sphere{0.3f}, def);
        inertiaRatio = 0.4f;
    }
    SECTION("cylinder") {
        body = add(world, Cylinder{0.3f, 0.4f}, def);
        inertiaRatio = 0.5f;
    }
    SECTION("capsule") {
        body = add(world, Capsule{0.3f, 0.2f}, def);  // Its ball and its barrel are equal in volume.
        inertiaRatio = 0.45f;
    }
    CHECK(acceleration(world, body) == Approx(g * std::sin(angle) / (1 + inertiaRatio)).epsilon(0.005));
    CHECK(-body.angularVelocity().z * 0.3f == Approx(body.linearVelocity().x).epsilon(0.005));
    CHECK(body.position().y == Approx(0.3).margin(0.001));
    CHECK(body.position().z == Approx(0).margin(0.01));
}

TEST_CASE("A ball thrown without spin rolls on at five sevenths of its speed") {
    const Material material{.rollingResistance = 0};
    World world = makeSlope(0, material);
    const Body ball =
        add(world, Sphere{}, {.position = {-20, 0.5, 0}, .linearVelocity = {7, 0, 0}, .material = material});
    run(world, 120);
    CHECK(ball.linearVelocity().x == Approx(5).epsilon(0.005));
}

TEST_CASE("Rolling resistance slows a ball at five sevenths of its coefficient times g, and stops it") {
    const Material material{.rollingResistance = 0.05f};
    World world = makeSlope(0, material);
    const Body ball = add(
        world, Sphere{},
        {.position = {0, 0.5, 0}, .linearVelocity = {2, 0, 0}, .angularVelocity = {0, 0, -4}, .material = material});
    CHECK(acceleration(world, ball) == Approx(-5.0f / 7 * 0.05f * g).epsilon(0.01));
    CHECK(stepsUntilAsleep(world, 300) <= 300);
}

TEST_CASE("A plank slid askew stops in a straight line, after v^2 / 2 mu g") {
    World world;
    addFloor(world, {.friction = 0.8f});
    const Body plank = add(world, Box{{1, 0.2f, 0.25f}},
                           {.position = {0, 0.2, 0},
                            .rotation = axisAngle({0, 1, 0}, 0.7f),
                            .linearVelocity = {6, 0, 0},
                            .material = {.friction = 0.2f}});
    run(world, 180);
    CHECK(plank.position().x == Approx(36 / (2 * 0.4f * g)).epsilon(0.01));
    CHECK(plank.position().z == Approx(0).margin(0.01));
}

TEST_CASE("A conveyor brings a box up to its speed at mu g, and never lets it sleep") {
    World world;
    add(world, Box{{20, 0.5f, 20}},
        {.type = BodyType::Static,
         .position = {0, -0.5, 0},
         .rotation = axisAngle({0, 1, 0}, 90 * degree),
         .material = {.surfaceVelocity = {0, 0, 2}}});
    const Body box = add(world, Box{}, {.position = {0, 0.5, 0}});
    run(world, 12);
    CHECK(box.linearVelocity().x == Approx(0.5f * g * 0.2f).epsilon(0.03));
    run(world, 120);
    CHECK(box.linearVelocity().x == Approx(2).epsilon(0.001));

    add(world, Box{}, {.type = BodyType::Static, .position = {8, 0.5, 0}});
    run(world, 300);
    CHECK(box.position().x == Approx(7).margin(0.01));
    CHECK(box.awake());
}

TEST_CASE("Each triangle's material decides its own friction") {
    World world;
    const std::vector<std::uint16_t> icyThenRough{0, 0, 1, 1};
    Heightfield strip{.columns = 3,
                      .rows = 2,
                      .cellSize = 10,
                      .heights = std::vector<float>(6),
                      .materials = {slippery, Material{}},
                      .triangleMaterials = icyThenRough};
    Mesh mesh = toMesh(strip);
    mesh.materials = strip.materials;
    mesh.triangleMaterials = icyThenRough;
    if (GENERATE(true, false))
        add(world, mesh, {.type = BodyType::Static});
    else
        add(world, strip, {.type = BodyType::Static});
    const Body puck = add(world, Box{{0.1f, 0.05f, 0.1f}}, {.position = {2, 0.05, 5}, .linearVelocity = {6, 0, 0}});
    run(world, 60);
    CHECK(puck.linearVelocity().x == Approx(6).epsilon(0.001));
    run(world, 180);
    CHECK(puck.position().x == Approx(10 + 36 / (2 * 0.5f * g)).margin(0.2));
}
