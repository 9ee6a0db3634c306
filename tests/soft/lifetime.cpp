// Defining, changing and rolling back soft bodies.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/sheets.hpp"

#include <limits>
#include <string>

using namespace keel;
using namespace keel::test;

namespace {

/// Each triangle gets vertices of its own, as a flat-shaded export has.
SoftMesh unwelded(const SoftMesh& mesh) {
    SoftMesh soup;
    for (const std::uint32_t index : mesh.indices) {
        soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size()));
        soup.vertices.push_back(mesh.vertices[index]);
    }
    return soup;
}

/// The largest sheet is enough for its colours to be shared among workers.
void addSoftScene(World& world, std::uint32_t largestSide) {
    addFloor(world);
    const Body crate = add(world, Box{{0.3f, 0.3f, 0.3f}}, {.position = {0, 0.4, 0}, .mass = 4});
    add(world, level(9, 1.5f, {.position = {0.1, 0.8, 0}, .material = {.restitution = 0.3f}}));
    add(world, upright(6, 0.5f, {.position = {0, 0.4, 0.4}, .attachments = {{0, crate.id()}}}));
    add(world, ball(0.3f, {.position = {3, 0.4, 0}, .linearVelocity = {1, -2, 0}, .pressure = 500}, 2));
    add(world, level(largestSide, 5, {.position = {-5, 0.1, 0}, .pinned = {0, 3}, .wind = {3, 1, 1}}));
}

std::vector<std::uint64_t> hashesOf(World& world, int steps) {
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < steps; ++i)
        hashes.push_back(world.step().hash);
    return hashes;
}

}  // namespace

TEST_CASE("a mesh as exporters write it is welded and cleaned") {
    SoftMesh mesh = unwelded(makeMesh(SoftSphere{0.5f, 3}).value());
    mesh.vertices[1].x += 5e-8f;
    mesh.vertices.push_back({9, 9, 9});
    mesh.indices.insert(mesh.indices.end(), {0, 0, 1, 4, 4, 4, 0, 1, 2});
    const bool insideOut = GENERATE(false, true);
    for (Vec3& vertex : mesh.vertices)
        vertex.x *= insideOut ? -1.0f : 1.0f;
    World world;
    addFloor(world);
    const SoftBody body = add(world, withMesh(mesh, {.position = {0, 1, 0}, .pressure = 100}));
    const float volume = body.volume();
    CHECK(volume == Approx(0.5236).epsilon(0.07));
    run(world, 90);
    CHECK(body.volume() == Approx(volume).epsilon(0.01));
    REQUIRE(body.positions().size() == mesh.vertices.size());
    CHECK(std::vector(body.indices().begin(), body.indices().end()) == mesh.indices);
    for (std::size_t i = 0; i + 1 < mesh.vertices.size(); ++i) {
        const Vec3 outward = normalized(placeOf(body, i) - body.centerOfMass());
        CHECK(dot(body.normals()[i], outward) * (insideOut ? -1 : 1) > 0.8f);
    }
}

TEST_CASE("a bad soft body is refused by name, and changes nothing") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    World world;
    const Body post = addFloor(world);
    const SoftBody kept = add(world, level(3, 1));
    const std::uint64_t hash = world.hash();
    const std::vector<Vec3> three{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};
    const std::pair<SoftBodyDef, const char*> cases[] = {
        {{}, "indices has 0"},
        {{.vertices = three, .indices = {0, 1, 3}}, "indices[2] is 3"},
        {{.vertices = three, .indices = {0, 1, 1}}, "no triangle with an area"},
        {{.vertices = {{0, 0, 0}, {1, nan, 0}, {0, 0, 1}}, .indices = {0, 1, 2}}, "vertices[1]"},
        {level(3, 1, {.pressure = 1}), "pressure needs a closed mesh"},
        {level(3, 1, {.pinned = {0, 9}}), "pinned[1] is 9"},
        {level(3, 1, {.attachments = {{0, {}}}}), "attachments[0].body"},
        {level(3, 1, {.pinned = {0}, .attachments = {{0, post.id()}}}), "hold it once"},
        {level(3, 1, {.position = {nan, 0, 0}}), "position"},
        {level(3, 1, {.density = 0}), "density"},
        {level(3, 1, {.thickness = -1}), "thickness"},
        {level(3, 1, {.wind = {0, nan, 0}}), "wind"},
        {level(3, 1, {.stretchStiffness = 0}), "stretchStiffness"},
    };
    for (const auto& [def, words] : cases) {
        CHECK_THAT(world.addSoftBody(def).error().message, containsText(words));
        CHECK_THAT(world.setSoftBody(kept.id(), def).error().message, containsText(words));
    }
    CHECK(kept.movePin(0, {}).error().code == ErrorCode::InvalidOperation);
    CHECK_FALSE(kept.setVertex(9, {}));
    CHECK_FALSE(kept.setVertex(0, {1e7, 0, 0}));
    CHECK_FALSE(kept.applyImpulse({nan, 0, 0}));
    CHECK_FALSE(makeMesh(SoftGrid{.columns = 1}));
    CHECK_FALSE(makeMesh(SoftSphere{.divisions = 0}));
    CHECK(world.hash() == hash);
    CHECK(world.softBodyCount() == 1);

    world.removeSoftBody(kept.id()).value();
    add(world, level(3, 1));
    CHECK_FALSE(kept.valid());
    CHECK(kept.positions().empty());
    CHECK(kept.wake().error().code == ErrorCode::InvalidId);
    CHECK(SoftBody().wake().error().code == ErrorCode::InvalidId);
}

TEST_CASE("a change keeps a soft body where it is, and its rest shape") {
    World world;
    World twin;
    const SoftBody sheet = add(world, level(6, 1, {.pinned = {0, 5}, .userData = 7}));
    add(twin, level(6, 1, {.pinned = {0, 5}}));
    for (int i = 0; i < 30; ++i) {
        world.setSoftBody(sheet.id(), world.softBodyOf(sheet.id()).value()).value();
        REQUIRE(world.step().hash == twin.step().hash);
    }
    CHECK(sheet.userData() == 7);

    SoftBodyDef def = world.softBodyOf(sheet.id()).value();
    const Pos3 held = placeOf(sheet, 35);
    std::vector<Vec3> doubled;
    for (const Vec3 vertex : def.vertices)
        doubled.push_back(vertex * 2);
    def.vertices = doubled;
    def.pinned = {35};
    world.setSoftBody(sheet.id(), def).value();
    run(world, 400);
    CHECK(placeOf(sheet, 35) == held);
    CHECK(held.y - lowestOf(sheet) > 2.5);

    def.position = {0, 9, 0};
    world.setSoftBody(sheet.id(), def).value();
    CHECK(placeOf(sheet, 0) == Pos3{-1, 9, -1});
    sheet.translate({1e6, 0, 0}).value();
    run(world, 1);
    CHECK(placeOf(sheet, 35) == Pos3{1e6 + 1, 9, 1});
}

TEST_CASE("a soft body's position and velocity count as changed against its last definition") {
    World world = makeWorld({.gravity = {0, -10, 0}});
    const SoftBody sheet =
        add(world, level(3, 1, {.position = {0, 5, 0}, .linearVelocity = {1, 0, 0}, .airDensity = 0}));
    const Pos3 start = placeOf(sheet, 4);
    run(world, 30);
    const Pos3 fallen = placeOf(sheet, 4);
    SoftBodyDef def = world.softBodyOf(sheet.id()).value();
    CHECK((def.position == Pos3{0, 5, 0} && def.linearVelocity == Vec3{1, 0, 0}));
    const auto checkAfterSetting = [&](Pos3 place, Vec3 velocity) {
        world.setSoftBody(sheet.id(), def).value();
        CHECK(length(placeOf(sheet, 4) - place) < 1e-5f);
        for (const Vec3 each : sheet.velocities())
            CHECK(length(each - velocity) < 0.01f);
    };
    checkAfterSetting(fallen, {1, -5, 0});
    def.linearVelocity = {0, 0, 2};
    checkAfterSetting(fallen, {0, 0, 2});
    run(world, 30);
    def.position.y += 1;
    checkAfterSetting(start + Vec3{0, 1, 0}, {0, 0, 2});
}

TEST_CASE("soft bodies give the same bits on every lane width and thread count", "[threads]") {
    const auto hashes = [](Simd simd, std::uint32_t threads) {
        World world = makeWorld({.threads = threads, .simd = simd});
        addSoftScene(world, 67);
        return hashesOf(world, 15);
    };
    const std::vector<std::uint64_t> expected = hashes(Simd::Scalar, 1);
    for (const Simd simd : {Simd::Sse2, Simd::Avx2, Simd::Neon})
        CHECK((!isSupported(simd) || hashes(simd, 1) == expected));
    CHECK(hashes(Simd::Best, 3) == expected);
}

TEST_CASE("a restore undoes what happened to soft bodies, in any world") {
    World world;
    World other;
    addSoftScene(world, 7);
    run(world, 20);
    Snapshot snapshot;
    world.snapshot(snapshot).value();
    const auto carryOn = [](World& which) {
        std::vector<std::uint64_t> hashes = hashesOf(which, 20);
        which.removeSoftBody({2, 1}).value();
        hashes.push_back(add(which, level(5, 1, {.position = {0, 1, 0}})).id().generation);
        hashes.push_back(hashesOf(which, 20).back());
        return hashes;
    };
    const std::vector<std::uint64_t> expected = carryOn(world);
    for (World* which : {&world, &other}) {
        which->restore(snapshot).value();
        CHECK(carryOn(*which) == expected);
    }
}

TEST_CASE("refused memory leaves soft bodies as they were") {
    World reference;
    addSoftScene(reference, 5);
    CountingAllocator memory;
    {
        World world = makeWorld({.allocator = memory.hook()});
        addSoftScene(world, 5);
        const SoftBodyDef def = level(4, 1, {.position = {0, 1, 0}, .pinned = {0}});
        const auto retry = [&](auto call) {
            for (std::size_t granted = 0;; ++granted) {
                memory.allowed = memory.allocations + granted;
                if (call())
                    return;
            }
        };
        add(reference, def);
        retry([&] { return world.addSoftBody(def).has_value(); });
        for (int i = 0; i < 40; ++i) {
            retry([&] { return world.step().status.has_value(); });
            REQUIRE(world.hash() == reference.step().hash);
        }
        Snapshot snapshot;
        retry([&] { return world.snapshot(snapshot).has_value(); });
    }
    CHECK(memory.liveBytes == 0);
}
