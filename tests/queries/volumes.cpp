// The rules of the queries that take a volume: touching starts, seams, filters, threads and errors.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"
#include "support/solids.hpp"

#include <cfenv>
#include <cmath>
#include <string>
#include <thread>

using namespace keel;
using namespace keel::test;

namespace {

enum class Paving { Bodies, Parts, Triangles, Tiles };

/// A floor from x = 0 to 16 and z = -2 to 2 in the frame of `pose`, with its top at y = 0 and a seam every 2 m.
void pave(World& world, Paving paving, const Pose& pose) {
    const auto at = [&](Vec3 local) {
        return BodyDef{.type = BodyType::Static,
                       .position = pose.position + rotate(pose.rotation, local),
                       .rotation = pose.rotation};
    };
    const ShapeId block = world.addShape(Box{{1, 1, 2}}).value();
    const Heightfield tile{.columns = 2, .rows = 3, .cellSize = 2, .heights = std::vector<float>(6)};
    std::vector<Part> parts;
    for (float x = 0; x < 16; x += 2) {
        parts.push_back({block, {x + 1, -1, 0}});
        if (paving == Paving::Bodies)
            add(world, Box{{1, 1, 2}}, at({x + 1, -1, 0}));
        if (paving == Paving::Tiles)
            add(world, tile, at({x, 0, -2}));
    }
    if (paving == Paving::Parts)
        add(world, Compound{parts}, at({}));
    if (paving == Paving::Triangles)
        add(world, toMesh({.columns = 9, .rows = 3, .cellSize = 2, .heights = std::vector<float>(27)}), at({0, 0, -2}));
}

/// Each reaches 0.25 m below its origin.
std::vector<QueryShape> sliders() {
    const Geometry cube = cook(Box{{0.25f, 0.25f, 0.25f}}).value();
    const Hull pyramid{{{-0.3f, -0.25f, -0.3f}, {0.3f, -0.25f, -0.3f}, {0, -0.25f, 0.3f}, {0, 0.3f, 0}}};
    return {
        Sphere{0.25f},         Capsule{0.15f, 0.1f},  cube,
        Cylinder{0.3f, 0.25f}, cook(pyramid).value(), cook(Compound{{Part{cube}, Part{cube, {0.6f, 0, 0}}}}).value()};
}

/// All that every kind of query finds round a place, in order.
std::vector<double> survey(const World& world, const Pos3& place) {
    std::vector<double> found;
    const auto note = [&](const auto& answer) {
        found.insert(found.end(), {static_cast<double>(answer.body.index), answer.point.x, answer.normal.y});
    };
    const ShapeCast cast{.shape = Box{}, .position = place + Vec3{0, 8, 0}, .delta = {0, -12, 0}};
    const ShapeQuery query{.shape = Capsule{1, 1}, .position = place};
    note(world.castShape(cast).value());
    world.castShapeAll(cast, note);
    world.overlapPoint({place}, note);
    world.overlapBox({place - Vec3{2, 2, 2}, place + Vec3{2, 2, 2}}, note);
    world.overlapShape(query, note);
    note(world.closestToPoint({place}, 50).value());
    note(world.closestToShape(query, 50).value());
    world.surfacesNear(query, 0.5f, note);
    return found;
}

void addHeapInBowl(World& world) {
    Random random(3);
    addTerrain(world, bumpyBowl(random), true);
    addHeap(world, random, addEveryShape(world, random), 27, 3);
    run(world, 40);
}

}  // namespace

TEST_CASE("A cast from rest is free upward and sideways, and hits at the gap downward") {
    const double gap = GENERATE(-0.001, 0.0, 0.001, 0.004);
    World world;
    pave(world, GENERATE(Paving::Bodies, Paving::Triangles), {{-7, 0, 0}});
    const auto cast = [&](double height, Vec3 delta) {
        return world.castShape({.shape = Box{}, .position = {0, 0.5 + height, 0}, .delta = delta});
    };
    CHECK_FALSE(cast(gap, {0, 1, 0}));
    CHECK_FALSE(cast(gap, {1, 0, 0}));
    CHECK_FALSE(cast(gap, {0, 0, -1}));
    const CastHit down = cast(gap, {0, -1, 0}).value();
    CHECK(down.fraction == Approx(std::max(gap, 0.0)).margin(1e-6));
    CHECK(down.normal.y == Approx(1));
    CHECK_FALSE(down.overlapping);

    const CastHit sunk = cast(-0.05, {0, 1, 0}).value();
    CHECK(sunk.overlapping);
    CHECK(sunk.fraction == 0);
    CHECK(sunk.depth == Approx(0.05));
    CHECK(sunk.normal.y == Approx(1));
}

TEST_CASE("A cast that ends just inside a wall is stopped at it") {
    World world;
    addFloor(world);
    add(world, Box{}, {.type = BodyType::Static, .position = {2, 0.5, 0}});
    const CastHit hit = world.castShape({.shape = Box{}, .position = {0, 0.499, 0}, .delta = {1.0001f, 0, 0}}).value();
    CHECK(hit.fraction * 1.0001f == Approx(1).epsilon(1e-6));
    CHECK(hit.normal.x == Approx(-1));
}

TEST_CASE("A cast through many bodies lists each once, by distance and then by id") {
    World world;
    std::vector<BodyId> expected(150);
    for (uint32_t i = 0; i < 150; ++i) {
        const uint32_t row = i * 7 % 50;
        expected[3 * row + i / 50] = add(world, Box{}, {.type = BodyType::Static, .position = {2.0 * row, 0, 0}}).id();
    }
    std::vector<BodyId> listed;
    CHECK(world.castShapeAll({.delta = {200, 0, 0}}, [&](const CastHit& hit) { listed.push_back(hit.body); }) == 150);
    CHECK(listed == expected);
}

TEST_CASE("Casts and surfaces cross flush seams as if there were none") {
    const Paving paving = GENERATE(Paving::Bodies, Paving::Parts, Paving::Triangles, Paving::Tiles);
    Random random(5);
    const Pose floor = GENERATE(false, true) ? Pose{{1e7, 20, -3e6}, random.rotation()} : Pose{};
    World world;
    pave(world, paving, floor);
    const Vec3 up = rotate(floor.rotation, {0, 1, 0});
    const auto place = [&](Vec3 local) { return floor.position + rotate(floor.rotation, local); };
    for (const QueryShape& shape : sliders()) {
        CAPTURE(paving, floor.position.x, shape.index());
        const auto cast = [&](Vec3 from, Vec3 delta) {
            return ShapeCast{shape, place(from), floor.rotation, rotate(floor.rotation, delta)};
        };
        for (const float gap : {-0.0015f, -1e-4f, 0.0f, 1e-5f})
            REQUIRE(world.castShapeAll(cast({1, 0.25f + gap, -1}, {13, 0, 2}), {}) == 0);
        for (int i = 0; i < 24; ++i) {
            // It comes down, steeply or barely, with its middle or its side at a seam.
            const float x = 8 - 0.25f * static_cast<float>(i % 2) + (i < 8 ? 0 : random.between(-1e-3f, 1e-3f));
            const Vec3 approach{i % 4 < 2 ? 0.05f : 5, i % 8 < 4 ? -1 : -0.02f, 0};
            const Vec3 landing{x, 0.25f, 0};
            const CastHit hit = world.castShape(cast(landing - approach, approach * 1.3f)).value();
            REQUIRE((hit.fraction * 1.3f - 1) * approach.y == Approx(0).margin(5e-5));
            REQUIRE(length(hit.normal - up) < 0.5f * degree);

            const float gap = i % 3 == 0 ? 0.03f : i % 3 == 1 ? 0 : -0.03f;
            const ShapeQuery near{shape, place({x - 0.02f * static_cast<float>(i), 0.25f + gap, 0.1f}), floor.rotation};
            REQUIRE(world.surfacesNear(near, 0.5f, [&](const Closest& surface) {
                CAPTURE(i);
                REQUIRE(surface.distance == Approx(gap).margin(1e-4));
                REQUIRE(length(surface.normal - up) < 0.5f * degree);
            }) > 0);
        }
    }
}

TEST_CASE("A shape that rests on a corner, an edge or a rim slides over seams too") {
    Random random(9);
    World world;
    pave(world, GENERATE(Paving::Bodies, Paving::Tiles), {});
    for (uint32_t i = 0; i < 200; ++i) {
        const Solid solid = randomSolid(convexTypes[i % 5], random);
        const Quat turn = i % 3 == 0 ? axisAngle({0, 0, 1}, 90 * degree) : random.rotation();
        const double height = solid.reach(unrotate(precise(turn), Double3{0, -1, 0})) - (i % 2 == 0 ? 0 : 5e-4);
        REQUIRE_FALSE(world.castShape({solid.geometry, {3, height, 0}, turn, {10, 0, random.between(-0.5f, 0.5f)}}));
    }
}

TEST_CASE("A ball in the corner of a room has three surfaces, and so has a box") {
    World world;
    const Mesh corner{.vertices = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}}, .indices = {0, 3, 1, 0, 1, 2, 0, 2, 3}};
    add(world, corner, {.type = BodyType::Static});
    for (const QueryShape& shape : {QueryShape{Sphere{}}, QueryShape{Box{}}}) {
        Vec3 sum{};
        CHECK(world.surfacesNear({shape, {0.6, 0.5, 0.7}}, 1,
                                 [&](const Closest& surface) { sum += surface.normal * (1 + surface.distance); }) == 3);
        CHECK(length(sum - Vec3{1.1f, 1, 1.2f}) < 1e-5f);
    }
}

TEST_CASE("A capsule that pierces small triangles is led out through their front, and a one-sided back is passed") {
    World world;
    addTerrain(world, makeTerrain(21, 0.1f, [](float, float) { return 0.0f; }), GENERATE(false, true));
    const Closest sunk = world.closestToShape({Capsule{0.3f, 0.6f}, {0.03, 0.2, 0.01}}, 0).value();
    CHECK(sunk.distance == Approx(-0.7));
    CHECK(sunk.normal.y == Approx(1));

    CHECK_FALSE(world.castShape({.shape = Box{}, .position = {0, -1, 0}, .delta = {0.4f, 3, 0}}));
    CHECK(world.overlapShape({.position = {0, -0.2, 0}}) == 1);
    CHECK(world.overlapShape({.position = {0, -0.2, 0}, .backFaces = false}) == 0);
}

TEST_CASE("The smallest ball does not slip through a shared edge or vertex, from however far") {
    Random random(8);
    World world;
    const Heightfield field = makeTerrain(9, 3, [&](float, float) { return random.between(-0.5f, 0.5f); });
    const Mesh mesh = toMesh(field);
    const BodyDef def{.type = BodyType::Static, .position = {1e6, 0, 0}, .rotation = random.rotation()};
    const Body ground = GENERATE(false, true) ? add(world, mesh, def) : add(world, field, def);
    for (int i = 0; i < 300; ++i) {
        const uint32_t vertex = 9 * (1 + random.below(6)) + 1 + random.below(6);
        const Vec3 edge = mesh.vertices[vertex + (i % 2 == 0 ? 1 : 10)] - mesh.vertices[vertex];
        const Pos3 target = ground.toWorld(mesh.vertices[vertex] + edge * (i % 3 == 0 ? 0 : random.between(0, 1)));
        const Vec3 back = rotate(def.rotation, Vec3{0, 1, 0} + random.inCube(0.4f)) * (i % 5 == 0 ? 2000.0f : 5.0f);
        const std::optional<CastHit> hit =
            world.castShape({.shape = Sphere{limits::minShapeSize}, .position = target + back, .delta = back * -2});
        REQUIRE(hit);
        REQUIRE(length(hit->point - target) < 1e-3f);
    }
}

TEST_CASE("Volume queries see the world as it is now, through their filter") {
    World world;
    const Body cube = add(world, Box{{1, 1, 1}}, {.filter = {.category = 2}});
    const Body sensor = add(world, Box{}, {.type = BodyType::Static, .position = {0, 8, 0}, .sensor = true});
    const auto drop = [&](const QueryFilter& filter) {
        return world.castShape({.position = {0, 10.5, 0}, .delta = {0, -20, 0}, .filter = filter});
    };
    Snapshot before;
    world.snapshot(before).value();
    CHECK(drop({}).value().fraction * 20 == Approx(9));
    cube.setPose({0, 3, 0}).value();
    CHECK(drop({}).value().fraction * 20 == Approx(6));
    CHECK(world.overlapPoint({{0, 3.5, 0}}) == 1);
    world.restore(before).value();
    CHECK(drop({}).value().fraction * 20 == Approx(9));
    CHECK(world.overlapPoint({{0, 3.5, 0}}) == 0);

    CHECK(drop({.sensors = true}).value().body == sensor.id());
    CHECK_FALSE(drop({.mask = 1}));
    CHECK_FALSE(drop({.ignore = cube.id()}));
    CHECK(world.closestToPoint({{0, 7, 0}}, 10).value().body == cube.id());
    CHECK(world.closestToPoint({{0, 7, 0}, {.sensors = true}}, 10).value().body == sensor.id());

    cube.setPose({}, axisAngle({0, 1, 0}, 45 * degree)).value();
    CHECK(world.overlapBox({{1.3, 0, 1.3}, {2, 1, 2}}) == 0);
    CHECK(world.overlapBox({{1.3, 0, 1.3}, {2, 1, 2}, {}, true}) == 1);
    CHECK(world.overlapBox({{1.43, 0, 1.3}, {2, 1, 2}, {}, true}) == 0);
}

TEST_CASE("Volume queries change nothing, allocate nothing, and keep their order after a restore") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    addHeapInBowl(world);
    Snapshot saved;
    world.snapshot(saved).value();
    const uint64_t hash = world.hash();
    const size_t allocations = memory.allocations;
    const std::vector<double> found = survey(world, {0, 1, 0});
    CHECK(found.size() > 60);
    CHECK(world.hash() == hash);
    CHECK(memory.allocations == allocations);

    World other;
    addFloor(other);
    other.restore(saved).value();
    CHECK(survey(other, {0, 1, 0}) == found);
    CHECK(other.step().hash == world.step().hash);
}

TEST_CASE("Volume queries agree from many threads at once", "[threads]") {
    World world;
    addHeapInBowl(world);
    std::vector<double> found[3];
    std::vector<std::thread> threads;
    for (std::vector<double>& own : found)
        threads.emplace_back([&world, &own] { own = survey(world, {0, 1, 0}); });
    for (std::thread& thread : threads)
        thread.join();
    for (const std::vector<double>& own : found)
        CHECK(own == survey(world, {0, 1, 0}));
}

TEST_CASE("A query's callback runs in the host's floating-point mode, and cannot change the world") {
    World world;
    addHeapInBowl(world);
    const std::vector<double> found = survey(world, {0, 1, 0});
    volatile float one = 1;
    volatile float tiny = 1e-20f;
    float sum = 0;
    Status removal;
    std::fesetround(FE_UPWARD);
    const ShapeQuery query{.shape = Sphere{2}};
    world.overlapShape(query, [&](const Overlap& overlap) {
        sum = one + tiny;
        removal = world.removeBody(overlap.body);
    });
    const std::vector<double> rounded = survey(world, {0, 1, 0});
    std::fesetround(FE_TONEAREST);
    CHECK(sum > 1);
    CHECK(removal.error().code == ErrorCode::InvalidOperation);
    CHECK(rounded == found);
}

TEST_CASE("An invalid volume query finds nothing, and its error names the field") {
    std::string last;
    World world = makeWorld(
        {.onError = {[](void* text, const Error& error) { *static_cast<std::string*>(text) = error.message; }, &last}});
    const Body ground = addTerrain(world, makeTerrain(3, 1, [](float, float) { return 0.0f; }), true);
    const auto refused = [&](bool found, const char* field) {
        CHECK_FALSE(found);
        CHECK_THAT(std::exchange(last, ""), Catch::Matchers::StartsWith(field));
    };
    const Vec3 down{0, -1, 0};
    refused(world.castShape({}).has_value(), "ShapeCast.delta is zero");
    refused(world.castShape({.delta = {0, NAN, 0}}).has_value(), "ShapeCast.delta");
    refused(world.castShape({.position = {NAN, 0, 0}, .delta = down}).has_value(), "ShapeCast.position");
    refused(world.castShape({.delta = down, .touchDepth = -1}).has_value(), "ShapeCast.touchDepth");
    refused(world.castShapeAll({.rotation = {0, 0, 0, 0}, .delta = down}, {}) != 0, "ShapeCast.rotation");
    refused(world.overlapPoint({{0, INFINITY, 0}}) != 0, "PointQuery.point");
    refused(world.overlapBox({{1, -1, -1}, {-1, 1, 1}}) != 0, "BoxQuery.max");
    refused(world.overlapBox({.boundsOnly = true}) != 0, "BoxQuery.max");
    refused(world.overlapShape({Sphere{0}}) != 0, "ShapeQuery.shape.radius");
    refused(world.overlapShape({Box{{1, NAN, 1}}}) != 0, "ShapeQuery.shape.halfExtents.y");
    refused(world.overlapShape({Cylinder{1, -1}}) != 0, "ShapeQuery.shape.halfHeight");
    refused(world.overlapShape({Geometry{}}) != 0, "ShapeQuery.shape is a null geometry");
    refused(world.overlapShape({ShapeId{}}) != 0, "ShapeQuery.shape is a null id");
    refused(world.overlapShape({ground.shape()}) != 0, "ShapeQuery.shape is or holds a mesh");
    refused(world.closestToPoint({}, NAN).has_value(), "maxDistance");
    refused(world.closestToShape({}, -1).has_value(), "maxDistance");
    refused(world.surfacesNear({}, NAN, {}) != 0, "maxDistance");
}
