#include "geometry/refusal.hpp"
#include "support/solids.hpp"

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

const MeshShape& meshOf(const Geometry& geometry) { return cooked(geometry).as<MeshShape>(); }

/// Triangles that share no vertices.
Mesh soup(std::vector<Vec3> corners, bool twoSided = false) {
    std::vector<uint32_t> indices(corners.size());
    for (uint32_t i = 0; i < indices.size(); ++i)
        indices[i] = i;
    return {.vertices = std::move(corners), .indices = std::move(indices), .twoSided = twoSided};
}

/// Stands for an open edge.
constexpr Vec3 noWing{-99, -99, -99};

Vec3 wingOf(const Geometry& geometry, uint32_t source, uint32_t edge) {
    const MeshShape& mesh = meshOf(geometry);
    const auto* triangle = std::find_if(mesh.triangles.begin(), mesh.triangles.end(),
                                        [&](const MeshTriangle& t) { return t.source == source; });
    REQUIRE(triangle != mesh.triangles.end());
    return triangle->wing[edge] == none ? noWing : toApi(mesh.vertices[triangle->wing[edge]]);
}

size_t countOpenEdges(const Geometry& geometry) {
    size_t open = 0;
    for (const MeshTriangle& triangle : meshOf(geometry).triangles)
        open += static_cast<size_t>(std::count(triangle.wing, triangle.wing + 3, none));
    return open;
}

// An edge along Z, and points round it.
constexpr Vec3 south{0, 0, -1};
constexpr Vec3 north{0, 0, 1};
constexpr Vec3 east{1, 0, 0};
constexpr Vec3 west{-1, 0, 0};
constexpr Vec3 above{0, 1, 0};

}  // namespace

TEST_CASE("A cooked mesh keeps each triangle's corners, material and neighbours") {
    Random random(1);
    const Ground ground(9, 1, 0.5f, random);
    const std::vector<Corners> triangles = ground.triangles();
    std::vector<uint16_t> materials;
    while (materials.size() < triangles.size())
        materials.push_back(static_cast<uint16_t>(random.below(3)));
    const Geometry geometry =
        cook(Mesh{ground.vertices, ground.indices, false, std::vector<Material>(3), materials}).value();
    const MeshShape& mesh = meshOf(geometry);
    REQUIRE(mesh.triangles.size() == triangles.size());
    for (const MeshTriangle& triangle : mesh.triangles) {
        const Corners& given = triangles[triangle.source];
        CHECK(triangle.material == materials[triangle.source]);
        for (uint32_t i = 0; i < 3; ++i) {
            CHECK(precise(mesh.vertices[triangle.vertex[i]]) == given[i]);
            if (triangle.wing[i] == none)
                continue;
            const Corners across{given[(i + 1) % 3], given[i], precise(mesh.vertices[triangle.wing[i]])};
            CHECK(std::any_of(triangles.begin(), triangles.end(), [&](const Corners& other) {
                return other != given && std::is_permutation(other.begin(), other.end(), across.begin());
            }));
        }
    }
    CHECK(countOpenEdges(geometry) == 32);
}

TEST_CASE("Doubled and nearly doubled vertices are welded, at any scale") {
    const float cell = GENERATE(1e-3f, 1.0f, 1e4f);
    Random random(2);
    const Ground ground(9, cell, 0.3f * cell, random);
    std::vector<Vec3> corners;
    for (const uint32_t index : ground.indices) {
        const Float3 jitter = fromApi(random.inCube(std::min(4e-6f * cell, 4e-5f)));
        corners.push_back(toApi(fromApi(ground.vertices[index]) + jitter));
    }
    const Geometry mesh = cook(soup(corners)).value();
    CHECK(mesh.report().vertices == 81);
    CHECK(mesh.report().weldedVertices == 3 * 128 - 81);
    CHECK(mesh.report().faces == 128);
    CHECK(countOpenEdges(mesh) == 32);
}

TEST_CASE("Millimetre detail survives in a level 20 km wide") {
    Random random(3);
    Ground level(9, 1e-3f, 1e-4f, random);
    level.vertices.insert(level.vertices.end(), {{-1e4f, 0, -1e4f}, {0, 0, 1e4f}, {1e4f, 0, -1e4f}});
    level.indices.insert(level.indices.end(), {81, 82, 83, 0, 81, 82});
    const CookReport report = cook(level.mesh())->report();
    CHECK(report.vertices == 84);
    CHECK(report.faces == 130);
}

TEST_CASE("Zero-area, sliver and repeated triangles are dropped and counted, at any scale") {
    const float scale = GENERATE(1e-3f, 1.0f, 1e5f);
    const bool twoSided = GENERATE(false, true);
    std::vector<Vec3> corners{south,     north,     east,            // Sound.
                              north,     east,      south,           // The same.
                              north,     south,     east,            // Its reversed twin.
                              south,     south,     west,            // A line.
                              {2, 0, 0}, {3, 1, 0}, {4, 2, 0},       // In line.
                              {2, 0, 1}, {4, 0, 1}, {3, 1e-7f, 1},   // A sliver.
                              {0, 0, 2}, {2, 0, 2}, {2, 1e-7f, 2},   // A needle.
                              {0, 0, 3}, {2, 0, 3}, {1, 1e-3f, 3}};  // Narrow, but sound.
    for (Vec3& corner : corners)
        corner = toApi(fromApi(corner) * scale);
    const CookReport report = cook(soup(corners, twoSided))->report();
    CHECK(report.degenerateTriangles == 4);
    CHECK(report.repeatedTriangles == (twoSided ? 2 : 1));
    CHECK(report.faces == (twoSided ? 2 : 3));
    CHECK(report.vertices == 6);
}

TEST_CASE("The triangles on either side of a dropped sliver become neighbours") {
    const Vec3 middle{GENERATE(0.0f, 5e-6f), 0, 0.2f};
    const Geometry mesh =
        cook(soup({north, south, west, south, north, middle, south, middle, east, middle, north, east})).value();
    CHECK(mesh.report().degenerateTriangles == 1);
    CHECK(wingOf(mesh, 0, 0) == east);
    CHECK(wingOf(mesh, 2, 0) == west);
    CHECK(wingOf(mesh, 3, 0) == west);
}

TEST_CASE("Slivers that together cover a real area are kept") {
    std::vector<Vec3> corners;
    const auto at = [](int strip, float end) {
        return Vec3{end + 0.001f * static_cast<float>(strip), 0, 5e-6f * static_cast<float>(strip)};
    };
    for (int strip = 0; strip < 1000; ++strip)
        corners.insert(corners.end(), {at(strip, 0), at(strip + 1, 0), at(strip, 1), at(strip, 1), at(strip + 1, 0),
                                       at(strip + 1, 1)});
    CHECK(cook(soup(corners))->report().faces == 2000);
}

TEST_CASE("A wing is the smoothest neighbour that bodies cannot pass through") {
    SECTION("a wall that stands on a floor's edge") {
        const Geometry mesh = cook(soup({south, north, east, north, south, above, north, south, west})).value();
        CHECK(wingOf(mesh, 0, 0) == west);
        CHECK(wingOf(mesh, 1, 0) == east);
    }
    SECTION("a neighbour that is wound the other way") {
        CHECK(wingOf(*cook(soup({south, north, east, south, north, west})), 0, 0) == noWing);
        CHECK(wingOf(*cook(soup({south, north, east, south, north, west}, true)), 0, 0) == west);
    }
    SECTION("a sheet with a reversed copy") {
        const Geometry mesh =
            cook(soup({south, north, east, north, south, east, north, south, west, south, north, west})).value();
        CHECK(wingOf(mesh, 0, 0) == west);
        CHECK(wingOf(mesh, 1, 0) == west);
        CHECK(wingOf(mesh, 0, 1) == noWing);
    }
    SECTION("20,000 triangles on one edge") {
        std::vector<Vec3> corners;
        for (int i = 0; i < 20000; ++i)
            corners.insert(corners.end(), {south, north, toApi(rounded({std::cos(i * 3e-4), std::sin(i * 3e-4), 0}))});
        CHECK(countOpenEdges(cook(soup(corners, true)).value()) == 40000);
    }
}

TEST_CASE("A scaled mesh shares its source, and keeps it alive") {
    Geometry source = cook(soup({south, north, east})).value();
    const MeshShape* original = &meshOf(source);
    const Geometry twice = cook(Scaled{cook(Scaled{std::move(source), {2, 1, 3}}).value(), {-2, 1, 1}}).value();
    CHECK(meshOf(twice).source == original);
    CHECK(meshOf(twice).source->triangles.size() == 1);
    CHECK(meshOf(twice).scale == Float3{-4, 1, 3});
    CHECK(twice.bounds().min == Vec3{-4, 0, -3});
    CHECK(twice.bounds().max == Vec3{0, 0, 3});
    checkRefused(Scaled{twice, {1e6f, 1, 1}}, ErrorCode::LimitExceeded, "Scaled.scale is (1e+06, 1, 1)");
}

TEST_CASE("A bad mesh is refused") {
    constexpr ErrorCode invalid = ErrorCode::InvalidArgument;
    const std::vector<Vec3> vertices{south, north, east};
    checkRefused(Mesh{}, ErrorCode::DegenerateGeometry, "Mesh.indices is empty");
    checkRefused(Mesh{vertices, {0, 1, 1}}, ErrorCode::DegenerateGeometry, "none with an area");
    checkRefused(Mesh{vertices, {0, 1, 2, 0}}, invalid, "Mesh.indices has 4 items");
    checkRefused(Mesh{vertices, {0, 1, 3}}, invalid, "Mesh.indices[2] is 3");
    checkRefused(soup({south, north, {INFINITY, 0, 0}}), invalid, "Mesh.vertices[2] is (inf, 0, 0)");
    checkRefused(Mesh{vertices, {0, 1, 2}, false, {Material{}}, {0, 0}}, invalid, "Mesh.triangleMaterials has 2 items");
    checkRefused(Mesh{vertices, {0, 1, 2}, false, {Material{}}, {1}}, invalid, "Mesh.triangleMaterials[0] is 1");
    checkRefused(Mesh{vertices, {0, 1, 2}, false, {{.friction = -1}}}, invalid, "Mesh.materials[0].friction is -1");
}
