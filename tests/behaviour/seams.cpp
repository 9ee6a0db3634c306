#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

enum class Ground { Boxes, Hulls, Parts, Platforms, Heightfields, Meshes, Mixed };

/// Where a scene is in the world. Gravity turns with it.
struct Site {
    Pos3 origin{};
    Quat rotation{};

    Pos3 at(Vec3 place) const { return origin + rotate(rotation, place); }
    World makeWorld() const { return test::makeWorld({.gravity = rotate(rotation, {0, -g, 0}), .allowSleep = false}); }
};

Hull hullOfBox(Vec3 half) {
    std::vector<Vec3> corners;
    for (int i = 0; i < 8; ++i)
        corners.push_back(
            {(i & 1) != 0 ? half.x : -half.x, (i & 2) != 0 ? half.y : -half.y, (i & 4) != 0 ? half.z : -half.z});
    return {.points = std::move(corners)};
}

/// A floor at height 0, from 0 to 12 m along X and from -2 to 2 m along Z, of 1 m tiles.
void addGround(World& world, const Site& site, Ground kind, const Material& material) {
    const auto place = [&](const auto& shape, Vec3 position) {
        add(world, shape,
            {.type = kind == Ground::Platforms ? BodyType::Kinematic : BodyType::Static,
             .position = site.at(position),
             .rotation = site.rotation,
             .material = material});
    };
    const Heightfield field = makeTerrain(3, 0.5f, [](float, float) { return 0.0f; });
    const Geometry cube = cook(Box{}).value();
    std::vector<Part> parts;
    for (int tile = 0; tile < 48; ++tile) {
        const int column = tile / 4;
        const Vec3 corner{static_cast<float>(column), 0, static_cast<float>(tile % 4 - 2)};
        const Vec3 middle = corner + Vec3{0.5f, -0.5f, 0.5f};
        constexpr Ground mixture[] = {Ground::Boxes, Ground::Meshes, Ground::Hulls, Ground::Heightfields,
                                      Ground::Boxes};
        const Ground own = kind == Ground::Mixed ? mixture[tile % 5] : kind;
        if (own == Ground::Parts)
            parts.push_back({cube, middle});
        else if (own == Ground::Hulls)
            place(hullOfBox({0.5f, 0.5f, 0.5f}), middle);
        else if (own == Ground::Heightfields)
            place(field, corner);
        else if (own == Ground::Meshes)
            place(toMesh(field), corner);
        else
            place(cube, middle);
    }
    if (kind == Ground::Parts)
        place(Compound{std::move(parts)}, {});
}

/// Its underside is 0.2 m below its origin.
struct Traveller {
    Geometry shape;
    Quat rotation{};
    bool rolls = false;
};

std::vector<Traveller> travellers() {
    const Quat lying = axisAngle({1, 0, 0}, 90 * degree);
    const Geometry brick = cook(Box{{0.3f, 0.2f, 0.25f}}).value();
    return {{cook(Sphere{0.2f}).value(), {}, true},
            {cook(Capsule{0.2f, 0.3f}).value(), lying, true},
            {cook(Cylinder{0.2f, 0.3f}).value(), lying, true},
            {brick},
            {brick, axisAngle({0, 1, 0}, 0.6f)},
            {cook(Cylinder{0.4f, 0.2f}).value()},
            {cook(Hull{{{-0.5f, -0.2f, -0.4f}, {0.6f, -0.2f, 0}, {-0.5f, -0.2f, 0.4f}, {0, 0.1f, 0}}}).value()},
            {cook(Compound{{Part{brick, {-0.3f, 0, 0}}, Part{brick, {0.3f, 0, 0}}}}).value()}};
}

/// m/s. How far a body that is sent over the ground strays from rolling freely, or from Coulomb's law.
float worstError(const Site& site, Ground kind, const Traveller& traveller, Vec3 velocity, float friction) {
    World world = site.makeWorld();
    const Material material{.friction = friction, .rollingResistance = 0};
    addGround(world, site, kind, material);
    const Vec3 spin = traveller.rolls && friction > 0 ? Vec3{0, 0, -velocity.x / 0.2f} : Vec3{};
    const Body body = add(world, traveller.shape,
                          {.position = site.at({1.03f, 0.2f, -0.3f}),
                           .rotation = site.rotation * traveller.rotation,
                           .linearVelocity = rotate(site.rotation, velocity),
                           .angularVelocity = rotate(site.rotation, spin),
                           .material = material});
    const Vec3 braking = traveller.rolls ? Vec3{} : normalized(velocity) * (friction * g);
    float worst = 0;
    for (int step = 1; step <= 60 && static_cast<float>(step) * velocity.x < 9.5f * 60; ++step) {
        run(world, 1);
        const Vec3 expected = velocity - braking * (static_cast<float>(step) / 60);
        worst = std::max(worst, length(body.linearVelocity() - rotate(site.rotation, expected)));
    }
    return worst;
}

Body addBlock(World& world, Vec3 half, Pos3 position, Quat rotation = {}) {
    return add(world, Box{half},
               {.type = BodyType::Static, .position = position, .rotation = rotation, .material = slippery});
}

}  // namespace

TEST_CASE("A ball and a cube keep their speed along a row of flush cubes") {
    World world;
    for (int i = 0; i < 10; ++i)
        addBlock(world, {1, 1, 1}, {2.0 * i, -1, 0});
    const BodyDef def{.linearVelocity = {5, 0, 0}, .material = slippery};
    const bool isBall = GENERATE(true, false);
    const Body body = isBall ? add(world, Sphere{0.1f}, def) : add(world, Box{{0.25f, 0.25f, 0.25f}}, def);
    body.setPose({0, isBall ? 0.1 : 0.25, 0}, {}).value();
    for (int step = 0; step < 216; ++step) {
        run(world, 1);
        REQUIRE(body.linearVelocity().x == Approx(5).epsilon(0.001));
        REQUIRE(std::abs(body.linearVelocity().y) < 0.01f);
        REQUIRE(length(body.angularVelocity()) < 0.01f);
    }
}

TEST_CASE("A capsule crosses two terrain tiles as it does one heightfield") {
    const float slope = GENERATE(0.0f, 0.08748866f);  // tan 5°
    const Vec3 normal = normalized(Vec3{-slope, 1, 0});
    const auto addTile = [&](World& world, std::uint32_t first, std::uint32_t columns) {
        std::vector<float> heights;
        for (std::uint32_t i = 0; i < columns * 33; ++i)
            heights.push_back(slope * static_cast<float>(first + i % columns));
        add(world, Heightfield{.columns = columns, .rows = 33, .cellSize = 1, .heights = std::move(heights)},
            {.type = BodyType::Static, .position = {static_cast<double>(first), 0, 0}, .material = slippery});
    };
    World merged;
    World tiled;
    addTile(merged, 0, 65);
    addTile(tiled, 0, 33);
    addTile(tiled, 32, 33);
    const BodyDef def{.position = {28.03, slope * 28.03 + 0.6 + 0.3 / normal.y, 16.3},
                      .linearVelocity = Vec3{normal.y, -normal.x, 0} * 8,
                      .material = slippery,
                      .locks = {.angularX = true, .angularY = true, .angularZ = true}};
    const Body expected = add(merged, Capsule{0.3f, 0.6f}, def);
    const Body capsule = add(tiled, Capsule{0.3f, 0.6f}, def);
    for (int step = 0; step < 60; ++step) {
        run(merged, 1);
        run(tiled, 1);
        REQUIRE(length(capsule.position() - expected.position()) < 0.001f);
        std::vector<Vec3> normals;
        tiled.forEachContact(capsule.id(), [&](const Contact& contact) { normals.push_back(-contact.normal); }).value();
        REQUIRE(!normals.empty());
        for (const Vec3 found : normals)
            REQUIRE(length(found - normal) < 0.5f * degree);
    }
    CHECK(capsule.position().x > 35);
}

TEST_CASE("Every shape slides and rolls over every kind of tile as if there were no seams") {
    const Ground kind = GENERATE(Ground::Boxes, Ground::Hulls, Ground::Parts, Ground::Platforms, Ground::Heightfields,
                                 Ground::Meshes, Ground::Mixed);
    const Site turned{{1e6, -3e5, 2e6}, axisAngle({1, 2, 3}, 1.1f)};
    const std::vector<Traveller> all = travellers();
    for (std::size_t i = 0; i < all.size(); ++i) {
        CAPTURE(kind, i);
        CHECK(worstError({}, kind, all[i], {20, 0, 2}, 0) < 0.02f);
        CHECK(worstError(turned, kind, all[i], {12, 0, 1}, 0) < 0.02f);
        CHECK(worstError({}, kind, all[i], {1.5f, 0, 0.4f}, 0) < 0.02f);
        CHECK(worstError({}, kind, all[i], {7, 0, 0}, 0.3f) < 0.02f);
    }
}

TEST_CASE("A body that is pressed against a wall of blocks slides along it and the floor") {
    World world = makeWorld({.gravity = {0, -g, 5}});
    for (int i = 0; i < 14; ++i) {
        addBlock(world, {0.5f, 0.5f, 1}, {1.0 * i, -0.5, -0.5});
        addBlock(world, {0.5f, 0.15f, 0.25f}, {i + 0.3, 0.15, 0.25});
        addBlock(world, {0.5f, 0.15f, 0.25f}, {i + 0.8, 0.45, 0.25});
    }
    const BodyDef def{.position = {1, 0.3, -0.3}, .linearVelocity = {8, 0, 0}, .material = slippery};
    const Body body = GENERATE(true, false) ? add(world, Sphere{0.3f}, def) : add(world, Box{{0.3f, 0.3f, 0.3f}}, def);
    for (int step = 0; step < 80; ++step) {
        run(world, 1);
        REQUIRE(length(body.linearVelocity() - def.linearVelocity) < 0.02f);
    }
}

TEST_CASE("A box slides from moving plates on to a flush floor, and back on to them") {
    World world;
    for (int i = 0; i < 10; ++i) {
        const bool moves = i % 4 < 2;
        add(world, Box{{0.5f, 0.5f, 5}},
            {.type = moves ? BodyType::Kinematic : BodyType::Static,
             .position = {1.0 * i, -0.5, 0},
             .linearVelocity = {0, 0, moves ? 1.0f : 0.0f},
             .material = slippery});
    }
    const Body box = add(world, Box{{0.2f, 0.2f, 0.2f}},
                         {.position = {0, 0.2, 0}, .linearVelocity = {7, 0, 0}, .material = slippery});
    for (int step = 0; step < 70; ++step) {
        run(world, 1);
        REQUIRE(length(box.linearVelocity() - Vec3{7, 0, 0}) < 0.02f);
    }
}

TEST_CASE("A plank of flush parts slides over a small block") {
    World world;
    addBlock(world, {0.6f, 0.5f, 0.5f}, {0, -0.5, 0});
    const Geometry brick = cook(Box{{0.25f, 0.1f, 0.3f}}).value();
    std::vector<Part> parts;
    for (int i = -6; i <= 6; ++i)
        parts.push_back({brick, {0.5f * static_cast<float>(i), 0, 0}});
    const Body plank = add(world, Compound{std::move(parts)},
                           {.position = {-0.41, 0.1, 0}, .linearVelocity = {2, 0, 0}, .material = slippery});
    run(world, 24);
    CHECK(length(plank.linearVelocity() - Vec3{2, 0, 0}) < 0.02f);
}

TEST_CASE("A body that lands fast at a seam keeps its speed along the ground") {
    const Ground kind = GENERATE(Ground::Boxes, Ground::Parts, Ground::Meshes);
    const std::vector<Traveller> all = travellers();
    for (int offset = 0; offset < 12; ++offset) {
        World world;
        addGround(world, {}, kind, slippery);
        const Body body =
            add(world, all[offset % 2 == 0 ? 0 : 3].shape,
                {.position = {1 + offset / 12.0, 1, 0.4}, .linearVelocity = {30, -20, 0}, .material = slippery});
        run(world, 10);
        CAPTURE(kind, offset);
        CHECK(body.linearVelocity().x == Approx(30).margin(0.02));
        CHECK(body.position().x == Approx(6 + offset / 12.0).margin(0.005));
    }
}

TEST_CASE("A step of 1 cm is no seam") {
    World world;
    addBlock(world, {2, 0.5f, 2}, {-2, -0.5, 0});
    addBlock(world, {2, 0.5f, 2}, {2, -0.49, 0});
    const BodyDef def{.position = {-0.5, 0.2, 0}, .linearVelocity = {1, 0, 0}, .material = slippery};
    SECTION("It stops a box") {
        const Body box = add(world, Box{{0.3f, 0.2f, 0.3f}}, def);
        run(world, 90);
        CHECK(box.position().x < -0.29);
    }
    SECTION("It throws a ball up") {
        const Body ball = add(world, Sphere{0.2f}, def);
        CHECK(stepsUntil(world, 40, [&] { return ball.linearVelocity().y > 0.15f; }) <= 40);
        CHECK(ball.position().x < 0);
    }
}

TEST_CASE("A wall that stands on the floor stops a wedge by its lowest edge") {
    World world;
    addBlock(world, {2, 0.5f, 2}, {-2, -0.5, 0});
    addBlock(world, {0.5f, 1, 2}, {0.5, GENERATE(0.0, 1.0), 0});
    const Hull wedge{{{0.4f, 0, -0.3f}, {0.4f, 0, 0.3f}, {-0.4f, 0, -0.3f}, {-0.4f, 0, 0.3f}, {-0.3f, 0.2f, 0}}};
    const Body body = add(world, wedge, {.position = {-1, 0, 0}, .linearVelocity = {1, 0, 0}, .material = slippery});
    for (int step = 0; step < 60; ++step) {
        run(world, 1);
        REQUIRE(body.position().x < -0.398);
    }
}

TEST_CASE("A ball rests in a gap between two blocks, on their edges") {
    World world;
    addBlock(world, {1, 0.5f, 1}, {-1.12, -0.5, 0});
    addBlock(world, {1, 0.5f, 1}, {1.12, -0.5, 0});
    const Body ball = add(world, Sphere{0.2f}, {.position = {0.03, 0.25, 0}});
    CHECK(stepsUntilAsleep(world, 200) <= 200);
    CHECK(length(ball.position() - Pos3{0, 0.16, 0}) < 0.001f);
}

TEST_CASE("A box slides from a floor up a ramp whose edge is flush with it") {
    constexpr float angle = 5 * degree;
    World world;
    const Quat tilt = axisAngle({0, 0, 1}, angle);
    addBlock(world, {2, 0.5f, 2}, {-2, -0.5, 0});
    addBlock(world, {4, 0.5f, 2}, Pos3{} + rotate(tilt, {4, -0.5f, 0}), tilt);
    const Body box = add(world, Box{{0.3f, 0.1f, 0.3f}},
                         {.position = {-1.01, 0.1, 0}, .linearVelocity = {3, 0, 0}, .material = slippery});
    run(world, 60);
    // Turning through the fold costs it about sin² 5° of its energy.
    CHECK(energyOf(world, {box.id()}) / box.mass() == Approx(4.5 + 0.1 * g).epsilon(0.015));
    CHECK(box.position().x > 1.5);
}
