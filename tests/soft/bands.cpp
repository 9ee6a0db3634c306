// The fast paths of cloth, against the general ones: a grid's bands, and plain contacts.
#include "support/catch.hpp"
#include "support/sheets.hpp"

#include "world/saves/sections.hpp"
#include "world/world_core.hpp"

#include <set>

using namespace keel;
using namespace keel::test;

namespace {

const detail::Fabric& fabricOf(World& world, const SoftBodyView& body) {
    const detail::Fabric* found = nullptr;
    detail::SaveAccess::coreOf(world).state.sheets.forEach([&](std::uint32_t slot, const detail::Sheet& sheet) {
        if (slot == body.id().index)
            found = &*sheet.fabric;
    });
    REQUIRE(found != nullptr);
    return *found;
}

/// A level grid at a spacing of 5 cm, with about that share of its rectangles cut out.
SoftBodyDef holedGrid(std::uint32_t columns, std::uint32_t rows, float holes, SoftBodyDef def = {}) {
    const Vec3 across{0.05f * static_cast<float>(columns - 1), 0, 0};
    SoftMesh mesh = makeMesh(SoftGrid{columns, rows, across, {0, 0, 0.05f * static_cast<float>(rows - 1)}}).value();
    Random random(columns * rows);
    for (auto end = static_cast<std::ptrdiff_t>(mesh.indices.size()); end > 6; end -= 6) {
        if (random.between(0, 1) < holes)
            mesh.indices.erase(mesh.indices.begin() + end - 6, mesh.indices.begin() + end);
    }
    return withMesh(std::move(mesh), std::move(def));
}

/// Adds a pinned triangle under the first one. Two nodes then lie at one crossing of the grid, which bands cannot hold.
SoftBodyDef withoutBands(SoftBodyDef def) {
    std::vector<Vec3> vertices(def.vertices.begin(), def.vertices.end());
    std::vector<std::uint32_t> indices(def.indices.begin(), def.indices.end());
    std::vector<std::uint32_t> pinned(def.pinned.begin(), def.pinned.end());
    for (std::size_t corner = 0; corner < 3; ++corner) {
        pinned.push_back(static_cast<std::uint32_t>(vertices.size()));
        indices.push_back(pinned.back());
        vertices.push_back(def.vertices[def.indices[corner]] - Vec3{0, 0.1f, 0});
    }
    def.pinned = std::move(pinned);
    return withMesh({std::move(vertices), std::move(indices)}, std::move(def));
}

using Edge = std::pair<std::uint32_t, std::uint32_t>;

}  // namespace

TEST_CASE("a grid's bands hold each of its edges once, whatever its size and holes") {
    const auto [columns, rows] = GENERATE(Edge{32, 32}, Edge{33, 31}, Edge{5, 47}, Edge{61, 4}, Edge{21, 21});
    const float holes = GENERATE(0.0f, 0.05f);
    CAPTURE(columns, rows, holes);
    World world;
    const SoftBodyDef def = holedGrid(columns, rows, holes);
    const detail::Fabric& fabric = fabricOf(world, add(world, def));
    REQUIRE(fabric.isBanded());

    std::set<Edge> expected;
    for (std::size_t i = 0; i < def.indices.size(); ++i)
        expected.insert(std::minmax(def.indices[i], def.indices[i / 3 * 3 + (i + 1) % 3]));
    std::vector<Edge> found;
    fabric.forEachEdge([&](const detail::FabricEdge& edge) {
        const auto [a, b] = found.emplace_back(std::minmax(fabric.vertexOf[edge.a], fabric.vertexOf[edge.b]));
        REQUIRE(edge.length == Approx(length(def.vertices[a] - def.vertices[b])));
    });
    std::sort(found.begin(), found.end());
    CHECK(found == std::vector(expected.begin(), expected.end()));
}

TEST_CASE("a sheet sags in the wind alike in bands and in blocks") {
    const float holes = GENERATE(0.0f, 0.05f);
    CAPTURE(holes);
    SoftBodyDef def = holedGrid(
        23, 23, holes,
        {.wind = {0, 1, 0}, .stretchStiffness = 200.0f, .shearStiffness = 50.0f, .bendStiffness = 1e-3f, .damping = 5});
    std::vector<std::uint32_t> pins = rim(23);
    std::erase_if(pins,
                  [&](std::uint32_t pin) { return std::count(def.indices.begin(), def.indices.end(), pin) == 0; });
    def.pinned = std::move(pins);
    World world;
    const SoftBody banded = add(world, def);
    const SoftBody blocked = add(world, withoutBands(def));
    REQUIRE(fabricOf(world, banded).isBanded());
    REQUIRE(!fabricOf(world, blocked).isBanded());
    run(world, 150);
    const double sag = -lowestOf(banded);
    CHECK(sag > 0.05);
    for (const std::uint32_t vertex : def.indices)
        REQUIRE(length(placeOf(banded, vertex) - placeOf(blocked, vertex)) < 0.05 * sag);
}

TEST_CASE("bands with spare lanes give the same bits on every lane width and thread count", "[threads]") {
    const auto hashAfter = [](Simd simd, std::uint32_t threads) {
        World world = makeWorld({.threads = threads, .simd = simd});
        addFloor(world);
        add(world, Capsule{0.3f, 0.3f}, {.type = BodyType::Static, .rotation = axisAngle({1, 0, 0}, 1.2f)});
        for (const auto& [columns, rows] : {Edge{21, 21}, Edge{5, 47}, Edge{67, 65}}) {
            const SoftBodyDef def{.position = {0, 0.45, 0}, .linearVelocity = {0, -1, 0}, .wind = {3, 0, 1}};
            REQUIRE(fabricOf(world, add(world, holedGrid(columns, rows, 0.05f, def))).isBanded());
        }
        run(world, 6);
        return world.hash();
    };
    const std::uint64_t expected = hashAfter(Simd::Scalar, 1);
    for (const Simd simd : {Simd::Sse2, Simd::Avx2, Simd::Neon})
        CHECK((!isSupported(simd) || hashAfter(simd, 1) == expected));
    CHECK(hashAfter(Simd::Best, 3) == expected);
}

TEST_CASE("cloth lands and slides on a box's face, a plain contact, as it does on the same hull") {
    const auto endOn = [](const auto& shape) {
        World world;
        add(world, shape, {.type = BodyType::Static, .position = {0, -1, 0}, .rotation = axisAngle({0, 0, 1}, 0.1f)});
        const SoftBody cloth = add(world, level(9, 1, {.position = {0, 0.1, 0}, .linearVelocity = {3, 0, 1}}));
        run(world, 60);
        return cloth.centerOfMass();
    };
    std::vector<Vec3> corners;
    for (int i = 0; i < 8; ++i)
        corners.push_back({(i & 1) != 0 ? 5.0f : -5.0f, (i & 2) != 0 ? 1.0f : -1.0f, (i & 4) != 0 ? 5.0f : -5.0f});
    const Pos3 plain = endOn(Box{{5, 1, 5}});
    const Pos3 general = endOn(Hull{std::move(corners)});
    CHECK(plain.x > 0.5);
    CHECK(length(plain - general) < 0.005f);
}
