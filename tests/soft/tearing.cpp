// Cloth that tears.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/sheets.hpp"

#include <keel/limits.hpp>

#include <algorithm>

using namespace keel;
using namespace keel::test;

namespace {

constexpr std::uint32_t stripSide = 7;

/// A metre square, pinned along its top and bottom.
SoftBodyDef clamped(SoftBodyDef def) {
    std::vector<std::uint32_t> pins = firstRow(stripSide);
    for (std::uint32_t column = 0; column < stripSide; ++column)
        pins.push_back(stripSide * (stripSide - 1) + column);
    def.pinned = std::move(pins);
    return upright(stripSide, 1, std::move(def));
}

void pullDown(const SoftBody& sheet, float distance) {
    for (std::uint32_t vertex = stripSide * (stripSide - 1); vertex < stripSide * stripSide; ++vertex)
        sheet.movePin(vertex, placeOf(sheet, vertex) + Vec3{0, -distance, 0}).value();
}

/// Of any edge that is drawn, as a multiple of its length at rest.
float longestStretch(const SoftBodyView& sheet, const SoftBodyDef& def) {
    const auto indices = sheet.indices();
    float longest = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t a = indices[i];
        const std::uint32_t b = indices[i % 3 == 2 ? i - 2 : i + 1];
        if (def.vertices[a] != def.vertices[b])
            longest = std::max(longest, length(sheet.positions()[a] - sheet.positions()[b]) /
                                            length(def.vertices[a] - def.vertices[b]));
    }
    return longest;
}

/// A metre square that hangs from its top edge, and the bar along its hem.
std::pair<SoftBody, Body> addLoadedSheet(World& world, float load, float stiffness, float tearStrain) {
    const Body bar = add(world, Box{{0.5f, 0.02f, 0.02f}}, {.position = {0, -0.55, 0}, .mass = load});
    std::vector<Attachment> hem;
    for (std::uint32_t vertex = 42; vertex < 49; ++vertex)
        hem.push_back({vertex, bar.id()});
    const SoftBodyDef def{
        .pinned = firstRow(7), .attachments = hem, .stretchStiffness = stiffness, .tearStrain = tearStrain};
    return {add(world, upright(7, 1, def)), bar};
}

/// A cannonball on its way through a sheet.
SoftBody addPuncture(World& world) {
    add(world, Sphere{0.2f}, {.position = {0.03, 0.25, 0.02}, .linearVelocity = {0, -8, 0}, .mass = 200});
    add(world, Sphere{0.1f}, {.type = BodyType::Static, .position = {0, -0.3, 0}, .sensor = true});
    return add(world, level(9, 1.2f, {.pinned = rim(9), .tearStrain = 0.1f}));
}

/// Each step's hash and events.
std::vector<std::uint64_t> recordOf(World& world, int steps, const auto& takeStep) {
    std::vector<std::uint64_t> record;
    for (int i = 0; i < steps; ++i) {
        takeStep(world);
        const Events events = world.events();
        record.insert(record.end(), {world.hash(), events.tears.size(), events.softSensorEnters.size()});
        for (const VertexSplit& split : events.vertexSplits)
            record.insert(record.end(), {split.vertex, split.from});
    }
    return record;
}

std::vector<std::uint64_t> recordOf(World& world, int steps) {
    return recordOf(world, steps, [](World& which) { which.step().status.value(); });
}

}  // namespace

TEST_CASE("cloth that is pulled evenly tears at its strain") {
    const float tearStrain = GENERATE(0.1f, 0.3f);
    const float stiffness = GENERATE(200.0f, 6000.0f);
    World world = makeWorld({.gravity = {}});
    const SoftBody sheet = add(world, clamped({.stretchStiffness = stiffness, .tearStrain = tearStrain}));
    const int steps = stepsUntil(world, 100, [&] {
        pullDown(sheet, tearStrain / 40);
        return !world.events().tears.empty();
    });
    CHECK(steps == Approx(41).margin(3));  // The step after the 40th pull.
}

TEST_CASE("a tear tells how the mesh changed, and keeps mass and pins") {
    World world;
    SoftBodyDef def = clamped({.tearStrain = 0.2f});
    // Each triangle gets a back with vertices of its own, and one more has no area.
    SoftMesh mesh{{def.vertices.begin(), def.vertices.end()}, {def.indices.begin(), def.indices.end()}};
    const auto frontCount = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), def.vertices.begin(), def.vertices.end());
    for (std::size_t i = def.indices.size(); i-- > 0;)
        mesh.indices.push_back(def.indices[i] + frontCount);
    mesh.indices.insert(mesh.indices.end(), {8, 8, 8});
    const SoftBody sheet = add(world, withMesh(mesh, def));
    const float mass = sheet.mass();

    std::vector<Vec3> copied = mesh.vertices;  // As a game would keep its UVs.
    for (int step = 0; step < 70; ++step) {
        pullDown(sheet, 0.015f);
        world.step();
        for (const TearEvent& tear : world.events().tears) {
            REQUIRE(tear.softBody == sheet.id());
            for (const VertexSplit& split : world.events().vertexSplits.subspan(tear.firstSplit, tear.splitCount)) {
                REQUIRE(split.vertex == copied.size());
                copied.push_back(copied.at(split.from));
            }
        }
        REQUIRE(sheet.positions().size() == copied.size());
        REQUIRE(world.validate());
    }
    CHECK(copied.size() >= mesh.vertices.size() + 2 * stripSide);
    CHECK(sheet.normals().size() == copied.size());
    CHECK(std::ranges::equal(sheet.indices(), mesh.indices,
                             [&](std::uint32_t now, std::uint32_t was) { return copied[now] == mesh.vertices[was]; }));
    CHECK(sheet.mass() == Approx(mass).epsilon(1e-6));
    CHECK(placeOf(sheet, 0) == Pos3{-0.5, 0.5, 0});
    CHECK(placeOf(sheet, frontCount - 1).y == Approx(-0.5 - 70 * 0.015).margin(1e-4));
    def = world.softBodyOf(sheet.id()).value();
    CHECK(std::ranges::equal(def.vertices, copied));
    CHECK(longestStretch(sheet, def) < 1.42f);  // A square's diagonal can get no longer.

    Snapshot snapshot;
    world.snapshot(snapshot).value();
    const std::vector<std::uint64_t> untouched = recordOf(world, 5);
    world.restore(snapshot).value();
    world.setSoftBody(sheet.id(), def).value();
    CHECK(recordOf(world, 5) == untouched);
}

TEST_CASE("a sheet that flies apart keeps its momentum") {
    World world = makeWorld({.gravity = {}});
    const SoftBody sheet = add(world, level(7, 1, {.stretchStiffness = 100, .tearStrain = 0.05f, .airDensity = 0}));
    for (std::uint32_t vertex = 0; vertex < 49; ++vertex)
        sheet.setVertex(vertex, placeOf(sheet, vertex), {vertex % 7 < 3 ? -4.0f : 6.0f, 1, 0}).value();
    const Vec3 before = sheet.linearVelocity();
    run(world, 20);
    CHECK(sheet.positions().size() >= 49 + 7);
    CHECK(length(sheet.linearVelocity() - before) < 1e-3f);
}

TEST_CASE("a sheet holds the load that its stiffness and tear strain say, and drops more") {
    // A metre's width of 2,000 N/m tears at 200 N. A load that is let go at once pulls with twice its weight.
    const float share = GENERATE(0.35f, 1.2f);
    World world;
    const auto [sheet, bar] = addLoadedSheet(world, share * 200 / g, 2000, 0.1f);
    run(world, 90);
    CHECK((sheet.positions().size() > 49) == (share > 1));
    CHECK((bar.position().y < -3) == (share > 1));
    CHECK(length(bar.toLocal(placeOf(sheet, 45)) - Vec3{0, 0.05f, 0}) < 0.005f);
}

TEST_CASE("the solver's slack does not tear a sheet") {
    World world;
    const SoftBody sheet = addLoadedSheet(world, 10, 1e5f, 0.02f).first;  // 200 N at most, and so 0.2%.
    const SoftBodyDef def = world.softBodyOf(sheet.id()).value();
    float longest = 0;
    for (int step = 0; step < 60; ++step) {
        world.step();
        REQUIRE(world.events().tears.empty());
        longest = std::max(longestStretch(sheet, def), longest);
    }
    CHECK(longest > 1.04f);
}

TEST_CASE("tethers neither save a weak sheet, nor hold what has come off") {
    World world;
    // Its weight of 1.5 N would strain the two edges at its pin by far more than this.
    const SoftBody sheet =
        add(world, upright(7, 0.5f, {.pinned = {0}, .stretchStiffness = 100, .tearStrain = 0.05f, .airDensity = 0}));
    run(world, 120);
    CHECK(sheet.centerOfMass().y < -3);
    CHECK(placeOf(sheet, 0) == Pos3{-0.25, 0.25, 0});
}

TEST_CASE("a balloon that bursts loses its pressure") {
    World world;
    addFloor(world);
    const SoftBody balloon = add(world, ball(0.3f, {.position = {0, 0.3, 0}, .pressure = 500, .tearStrain = 0.05f}, 2));
    const Body crate = add(world, Box{{0.4f, 0.1f, 0.4f}}, {.position = {0, 0.72, 0}, .mass = 2000});
    run(world, 60);
    CHECK(balloon.volume() == 0);
    CHECK(crate.position().y < 0.11);
    const SoftBodyDef def = world.softBodyOf(balloon.id()).value();
    CHECK(def.pressure == 0);
    CHECK(world.setSoftBody(balloon.id(), def));
    CHECK(world.validate());
}

TEST_CASE("a tear is undone by a restore, and is the same on every lane width and thread count", "[threads]") {
    World world;
    const SoftBody sheet = addPuncture(world);
    Snapshot whole;
    world.snapshot(whole).value();
    const std::vector<std::uint64_t> expected = recordOf(world, 10);
    REQUIRE(sheet.positions().size() > 81);
    world.restore(whole).value();
    CHECK(sheet.positions().size() == 81);
    CHECK(recordOf(world, 10) == expected);
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Neon}) {
        if (!isSupported(simd))
            continue;
        World other = makeWorld({.threads = 2, .simd = simd});
        other.restore(whole).value();
        CHECK(recordOf(other, 10) == expected);
    }
}

TEST_CASE("a step that is refused memory tears nothing, and tears the same when it is retried") {
    World reference;
    addPuncture(reference);
    CountingAllocator memory;
    {
        World world = makeWorld({.allocator = memory.hook()});
        const SoftBody sheet = addPuncture(world);
        const auto retry = [&](World& which) {
            const std::size_t vertices = sheet.positions().size();
            for (std::size_t granted = 0;; ++granted) {
                memory.allowed = memory.allocations + granted;
                if (which.step().status)
                    return;
                REQUIRE((sheet.positions().size() == vertices && which.events().tears.empty() && which.validate()));
            }
        };
        CHECK(recordOf(world, 6, retry) == recordOf(reference, 6));
        CHECK(sheet.positions().size() > 81);
    }
    CHECK(memory.liveBytes == 0);
}

TEST_CASE("a sheet at the vertex limit stretches instead of tearing") {
    static_assert(limits::maxSoftVertices == 256 * 256);
    const std::uint32_t rows = GENERATE(8U, 256U);
    World world = makeWorld({.gravity = {}, .substeps = 1});
    const SoftBody sheet =
        add(world, withMesh(makeMesh(SoftGrid{256, rows, {255, 0, 0}, {0, 0, static_cast<float>(rows - 1)}}).value(),
                            {.stretchStiffness = 1, .bendStiffness = 0, .tearStrain = 0.1f, .airDensity = 0}));
    sheet.setVertex(1000, placeOf(sheet, 1000) + Vec3{0, 1, 0}).value();
    run(world, 2);
    CHECK(world.events().tears.size() == (rows < 256 ? 1 : 0));
    CHECK(sheet.positions().size() <= limits::maxSoftVertices);
}
