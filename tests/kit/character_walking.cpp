// A character among things that stand still.
#include "kit/walk_checks.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

Body addBlock(World& world, Vec3 half, Pos3 position, Quat rotation = {}) {
    return add(world, Box{half}, {.type = BodyType::Static, .position = position, .rotation = rotation});
}

/// Its top goes through the origin, and rises along +X.
void addRamp(World& world, float angle) {
    const Quat tilt = axisAngle({0, 0, 1}, angle);
    addBlock(world, {30, 0.5f, 30}, rotate(tilt, {0, -0.5f, 0}), tilt);
}

/// One mesh: a floor, and beyond x = 0 a ledge whose face leans back by `lean` radians.
void addLedge(World& world, float height, float lean) {
    std::vector<Vec3> vertices;
    for (const Vec3& point : {Vec3{-60, 0, 0}, Vec3{}, Vec3{height * std::tan(lean), height, 0}, Vec3{60, height, 0}})
        vertices.insert(vertices.end(), {point + Vec3{0, 0, -60}, point + Vec3{0, 0, 60}});
    add(world, Mesh{.vertices = vertices, .indices = {0, 1, 3, 0, 3, 2, 2, 3, 5, 2, 5, 4, 4, 5, 7, 4, 7, 6}},
        {.type = BodyType::Static});
}

Vec3 heading(float degrees, float speed) { return rotate(axisAngle({0, 1, 0}, degrees * degree), {speed, 0, 0}); }

CharacterDef broadAt(Pos3 position) {
    return {.position = position, .size = {.radius = 0.45f}, .tuning = {.stepHeight = 0.45f}};
}

}  // namespace

TEST_CASE("A character slides along a wall of flush blocks at a steady speed") {
    World world;
    addFloor(world);
    for (int i = 0; i < 20; ++i)
        addBlock(world, {0.5f, 1.5f, 0.5f}, {i + 0.5, 1.5, -0.5});
    Player player(world, {.position = {0.5, 0, 0.5}});
    player.play({heading(45, 5)}, 5);
    for (int step = 0; step < 300; ++step) {
        player.play({heading(45, 5)});
        REQUIRE(length(player.velocity - Vec3{5 / std::sqrt(2.0f), 0, 0}) < 1e-3f);
        REQUIRE(length(player.wall.normal - Vec3{0, 0, 1}) < 1e-3f);
        REQUIRE(player.grounded);
    }
    CHECK(player.position.z == Approx(0.3).margin(2e-4));
    CHECK(length(world.body(player.body).position() - player.position) < 1e-6f);
}

TEST_CASE("A character comes to rest in a corner, sharp or blunt") {
    const float half = GENERATE(10.0f, 45.0f, 75.0f) * degree;
    World world;
    addFloor(world);
    for (const float side : {-1.0f, 1.0f}) {
        const Quat turn = axisAngle({0, 1, 0}, side * half);
        addBlock(world, {9, 2, 0.5f}, rotate(turn, {0, 2, side * 0.5f}), turn);
    }
    Player player(world, {.position = {-4, 0, 0.1}});
    player.play({heading(3, 6)}, 100);
    const Pos3 rest = player.position;
    CHECK(rest.x == Approx(-0.3 / std::sin(half)).margin(1e-3));
    player.play({heading(3, 6)}, 30);
    CHECK(length(player.position - rest) < 1e-5f);
}

TEST_CASE("A character climbs only the ledge under its step limit, at any speed or heading") {
    const float height = GENERATE(0.4f, 0.5f, 0.8f);
    World world;
    addLedge(world, height, GENERATE(-1e-7f, 1e-7f));
    for (const float speed : {0.3f, 1.5f, 5.0f, 30.0f}) {
        for (const float degrees : {0.0f, 30.0f, -60.0f, 80.0f}) {
            CAPTURE(height, speed, degrees);
            const Vec3 velocity = heading(degrees, speed);
            Player player(world, broadAt({-0.48, 0, 0}));
            const int steps = static_cast<int>((height < 0.45f ? 0.5f : 0.1f) * 60 / velocity.x) + 10;
            for (int step = 0; step < steps; ++step) {
                player.play({velocity});
                REQUIRE(player.grounded);
                REQUIRE(player.position.y <= (height < 0.45f ? height : 0) + 1e-4);
            }
            if (height < 0.45f) {
                CHECK(player.position.y == Approx(height).margin(1e-4));
                CHECK(player.position.x == Approx(-0.48 + velocity.x * static_cast<float>(steps) / 60).margin(1e-3));
            }
            removeCharacter(world, player).value();
        }
    }
}

TEST_CASE("A character does not climb a tree, but steps over a log, a rail and a bevel") {
    World world;
    addFloor(world);
    add(world, Capsule{0.4f, 1.5f}, {.type = BodyType::Static, .position = {0, GENERATE(0.0, 1.9), 0}});
    add(world, Cylinder{0.2f, 2}, {BodyType::Static, {}, {0, 0.2, 10}, axisAngle({1, 0, 0}, 90 * degree)});
    addBlock(world, {0.001f, 0.2f, 2}, {0, 0.2, 20});
    add(world, Hull{{{-0.3f, 0, -2}, {-0.3f, 0, 2}, {0, 0.4f, -2}, {0, 0.4f, 2}, {1, 0.4f, 0}, {1, 0, 0}}},
        {.type = BodyType::Static, .position = {0, 0, 30}});
    for (const float speed : {1.0f, 5.0f, 20.0f}) {
        for (const double z : {0.0, 0.01, 0.3, 10.0, 20.0, 30.0}) {
            CAPTURE(speed, z);
            Player player(world, broadAt({-1, 0, z}));
            double highest = 0;
            for (int step = 0; step < static_cast<int>(120 / speed); ++step) {
                player.play({{speed, 0, 0}});
                highest = std::max(highest, player.position.y);
            }
            CHECK((z < 1 ? highest < 1e-4 : player.position.x > 0.99));
            removeCharacter(world, player).value();
        }
    }
}

TEST_CASE("A character keeps to stairs up and down, can stop on an edge, and falls off a cliff") {
    const float speed = GENERATE(0.7f, 4.0f, 12.0f);
    const float riser = GENERATE(0.17f, 0.3f);
    World world;
    addFloor(world);
    for (int i = 0; i < 8; ++i)
        addBlock(world, {3, riser / 2, 2}, {3 + 0.3 * i, riser * (i + 0.5), 0});
    Player player(world, {.position = {-1, 0, 0}});
    const auto walkUntil = [&](float velocity, auto done) {
        for (int step = 0; !done(); ++step) {
            player.play({{velocity, 0, 0}});
            REQUIRE(player.grounded);
            REQUIRE(player.velocity.x == Approx(velocity).epsilon(1e-3));
        }
    };
    walkUntil(speed, [&] { return player.position.x > -0.27; });
    const Pos3 perch = player.position;
    player.play({}, 30);
    CHECK(length(player.position - perch) < 1e-4f);
    walkUntil(speed, [&] { return player.position.x > 3; });
    CHECK(player.position.y == Approx(8 * riser).margin(1e-4));
    walkUntil(-speed, [&] { return player.position.x < -0.5; });
    CHECK(player.position.y == Approx(0).margin(1e-4));

    placeCharacter(world, player, {4, 8 * riser, 2.25}).value();
    player.play({});
    CHECK_FALSE(player.grounded);
    player.play({}, 90);
    CHECK(player.position.y == Approx(0).margin(1e-4));
}

TEST_CASE("A character keeps to the ground over a drop only if that is within its snap distance") {
    const float height = GENERATE(0.55f, 0.65f);
    const float speed = GENERATE(0.5f, 3.0f);
    World world;
    addLedge(world, height, 0);
    Player player(world, {.position = {0.1, height, 0}, .tuning = {.snapDistance = 0.6f}});
    bool fell = false;
    for (int step = 0; step < 90; ++step) {
        player.play({{-speed, 0, 0}});
        fell = fell || !player.grounded;
        REQUIRE(player.velocity.x == Approx(-speed).epsilon(0.15));
    }
    CHECK(fell == (height > 0.6f));
    CHECK(player.position.y == Approx(0).margin(1e-4));
}

TEST_CASE("A character stands on a gentle slope, and keeps its speed and its footing up and down it") {
    const float angle = GENERATE(10.0f, 45.0f) * degree;
    World world;
    addRamp(world, angle);
    Player player(world, {.position = {0, 0.5, 0}});
    player.play({}, 30);
    const Pos3 start = player.position;
    player.play({}, 60);
    CHECK(length(player.position - start) < 1e-5f);
    for (const float speed : {10.0f, -10.0f}) {
        for (int step = 0; step < 60; ++step) {
            player.play({{speed, 0, 0}});
            REQUIRE(player.grounded);
            REQUIRE(length(player.velocity - Vec3{speed, speed * std::tan(angle), 0}) < 0.02f);
        }
    }
}

TEST_CASE("A character cannot walk or hop up a steep slope, and slides down one as on ice") {
    const float angle = GENERATE(47.0f, 70.0f) * degree;
    World world;
    addFloor(world);
    addRamp(world, angle);
    Player player(world, {.position = {-1, 0, 0}});
    for (const Vec3& velocity : {heading(0, 1), heading(0, 15), heading(70, 5)}) {
        player.play({velocity}, 70);
        CHECK(player.position.y < 1e-4);
        CHECK(player.grounded);
    }
    for (int step = 0; step < 150; ++step) {
        player.play({heading(0, 8), 3});
        REQUIRE(player.position.y < 9 / (2 * g) + 1e-3);
    }

    const Pos3 high{8 / std::tan(angle), 8 + 0.3 / std::cos(angle) - 0.3, 0};
    placeCharacter(world, player, high).value();
    player.play({}, 60);
    CHECK_FALSE(player.grounded);
    CHECK(length(player.position - high) == Approx(g * std::sin(angle) / 2).epsilon(0.01));
}

TEST_CASE("A character stands in a groove between steep faces, and walks along it") {
    World world;
    addRamp(world, 60 * degree);
    addRamp(world, -60 * degree);
    Player player(world, {.position = {0.5, 2, 0}});
    player.play({}, 60);
    CHECK(player.grounded);
    CHECK(player.position.y == Approx(0.3).margin(1e-3));
    player.play({{0, 0, 2}}, 60);
    CHECK(player.position.z == Approx(2).margin(1e-3));
    player.play({.jumpSpeed = 3});
    CHECK(player.velocity.y > 2.8f);
}

TEST_CASE("A character crosses the seam between terrain tiles as it crosses one terrain") {
    const float rise = GENERATE(0.0f, std::tan(5 * degree));
    const auto addTile = [&](World& world, uint32_t columns, uint32_t firstColumn) {
        std::vector<float> heights;
        for (uint32_t i = 0; i < 33 * columns; ++i)
            heights.push_back(rise * static_cast<float>(firstColumn + i % columns));
        add(world, Heightfield{.columns = columns, .rows = 33, .heights = heights},
            {.type = BodyType::Static, .position = {static_cast<double>(firstColumn), 0, 0}});
    };
    World tiled;
    World merged;
    addTile(tiled, 33, 0);
    addTile(tiled, 33, 32);
    addTile(merged, 65, 0);
    Player onTiles(tiled, {.position = {24, 24 * rise, 10}});
    Player onOne(merged, {.position = onTiles.position});
    for (int step = 0; step < 240; ++step) {
        const CharacterInput input{heading(step < 120 ? -10 : 180, 8)};
        onTiles.play(input);
        onOne.play(input);
        REQUIRE(onTiles.grounded);
        REQUIRE(length(onTiles.position - onOne.position) < 1e-3f);
        REQUIRE(length(onTiles.ground.normal - normalized(Vec3{-rise, 1, 0})) < 0.5f * degree);
    }
    CHECK(onTiles.position.x == Approx(24 + 16 * (std::cos(10 * degree) - 1)).margin(1e-3));
}

TEST_CASE("A jump follows its parabola, and a ceiling ends it") {
    World world = makeWorld({.stepRate = GENERATE(30.0f, 120.0f)});
    addFloor(world);
    addBlock(world, {1, 0.1f, 1}, {-10, 2.1, 0});
    Player player(world);
    player.play({{2, 0, 0}, 5});
    const double seconds = player.position.x / 2;
    for (double time = seconds; time < 1; time += seconds) {
        REQUIRE(player.position.y == Approx(5 * time - g * time * time / 2).margin(1e-4));
        REQUIRE_FALSE(player.grounded);
        player.play({{2, 0, 0}, 5});  // In the air, a jump is ignored.
    }

    placeCharacter(world, player, {-10, 0, 0}).value();
    double flight = 0;
    for (player.play({.jumpSpeed = 5}); !player.grounded; player.play({})) {
        flight += seconds;
        REQUIRE(player.position.y < 0.2001);
    }
    CHECK(flight == Approx(0.042 + std::sqrt(0.4 / g)).margin(0.05));
}

TEST_CASE("A character crouches under a beam, and stands up only beyond it") {
    World world;
    addFloor(world);
    addBlock(world, {1, 0.5f, 5}, {2, 1.8, 0});
    Player player(world);
    const auto heightOfBody = [&] {
        const Ray down{.origin = player.position + Vec3{0, 2, 0}, .delta = {0, -2, 0}, .filter = {.mask = 2}};
        return world.castRay(down).value().point.y;
    };
    world.body(player.body).setFilter({.category = 2}).value();
    player.play({{2, 0, 0}}, 60);
    CHECK(player.position.x == Approx(0.7).margin(1e-3));
    player.play({.velocity = {2, 0, 0}, .crouch = true}, 30);
    player.play({{2, 0, 0}}, 30);
    CHECK(player.position.x == Approx(2.7).margin(1e-3));
    CHECK(player.crouching);
    CHECK(heightOfBody() == Approx(1.19).margin(1e-3));
    player.play({{2, 0, 0}}, 30);
    CHECK_FALSE(player.crouching);
    CHECK(heightOfBody() == Approx(1.79).margin(1e-3));
}

TEST_CASE("A character gets out of overlaps, and says when there is no room") {
    World world;
    addTerrain(world, makeTerrain(41, 0.25f, [](float, float) { return 0.0f; }), GENERATE(false, true));
    addBlock(world, {1, 3, 1}, {3, 0, 0});
    addBlock(world, {1, 0.5f, 1}, {-3, 2.2, 0});
    Player player(world, {.position = {0, -0.7, 0}});
    player.play({});
    CHECK(length(player.position - Pos3{}) < 1e-3f);
    CHECK(player.grounded);

    placeCharacter(world, player, {2.5, -0.1, 0}).value();
    player.play({});
    CHECK(length(player.position - Pos3{1.7, 0, 0}) < 1e-3f);
    CHECK_FALSE(player.squeezed);

    placeCharacter(world, player, {-3, 0, 0}).value();
    player.play({}, 10);
    CHECK(player.squeezed);
    CHECK(player.position.y == Approx(0).margin(1e-3));
    player.play({{2, 0, 0}}, 200);
    CHECK_FALSE(player.squeezed);
    CHECK(length(player.position - Pos3{1.7, 0, 0}) < 1e-3f);
}

TEST_CASE("A character, a ray and a stack behave far out as they do at the origin") {
    const auto observe = [](double x) {
        World world;
        const Pos3 offset{x, 0, 0};
        addBlock(world, {50, 0.5f, 50}, offset + Vec3{0, -0.5f, 0});
        Body top;
        for (int i = 0; i < 10; ++i)
            top = add(world, Box{}, {.position = {x, 0.5 + i, 3}});
        Player player(world, {.position = offset});
        player.play({{0.2f, 0, 0}}, 600);
        const Hit hit = world.castRay({.origin = {x - 5.3, 12, 3}, .delta = {10, -5, 0}}).value();
        CHECK(hit.body == top.id());
        return std::array{player.position - offset, top.position() - offset, hit.point - offset};
    };
    const std::array<Vec3, 3> near = observe(0);
    CHECK(length(near[0] - Vec3{2, 0, 0}) < 1e-3f);
    for (const double x : {1e4, 1e5, 1e7}) {
        const std::array<Vec3, 3> far = observe(x);
        for (size_t i = 0; i < 3; ++i)
            CHECK(length(far[i] - near[i]) < 1e-3f);
    }
}

TEST_CASE("A character that walks through rubble at random is never inside it and never stuck") {
    constexpr int steps = 4000;
    const CharacterDef def = GENERATE(CharacterDef{.position = {0, 4, 0}}, broadAt({0, 4, 0}));
    checkWalk(RandomWalk(makeRubble(2), 9, 3).run(def, steps), steps);
}
