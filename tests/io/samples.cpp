// Files that other programs wrote, from the folder that KEEL_SAMPLE_DATA names.
#include "io/reading.hpp"

#include <fmt/core.h>

#include <cstdlib>

using namespace keel;
using namespace keel::test;

namespace {

std::filesystem::path sampleFolder() {
    const char* folder = std::getenv("KEEL_SAMPLE_DATA");
    return folder != nullptr ? folder : "";
}

bool skipped() {
    if (sampleFolder().empty())
        WARN("skipped: KEEL_SAMPLE_DATA is not set");
    return sampleFolder().empty();
}

Result<io::MeshData> sample(const std::string& name, const io::ReadOptions& options = {}) {
    return io::readMesh(sampleFolder() / name, options);
}

/// Positive for closed surfaces that face outward.
double volume(const io::MeshData& mesh, size_t firstIndex = 0) {
    double sum = 0;
    for (size_t i = firstIndex; i < mesh.indices.size(); i += 3)
        sum += dot(corner(mesh, i), cross(corner(mesh, i + 1), corner(mesh, i + 2))) / 6;
    return sum;
}

Double3 totalArea(const io::MeshData& mesh) {
    Double3 sum{};
    for (const Double3& area : areaVectors(mesh))
        sum += area;
    return sum;
}

double distanceToVertices(const Vec3& point, const io::MeshData& mesh) {
    double nearest = HUGE_VAL;
    for (const Vec3& vertex : mesh.vertices)
        nearest = std::min<double>(nearest, length(detail::fromApi(vertex) - detail::fromApi(point)));
    return nearest;
}

}  // namespace

TEST_CASE("the sample levels", "[samples]") {
    if (skipped())
        return;
    for (const auto& [name, triangles] : {std::pair{"levels/test_map01.obj", 276U}, {"levels/stairs.obj", 44U}}) {
        const io::MeshData level = accepted(sample(name));
        CHECK(level.indices.size() == 3 * triangles);
        CHECK(level.warnings.empty());
        CHECK(volume(level) > 0);
    }
    for (const char* name : {"levels/collision_mesh_01.obj", "levels/voxel_mesh_01.obj"}) {
        const Double3 area = totalArea(accepted(sample(name, {.scale = 0.01, .up = io::UpAxis::Z})));
        CHECK(area.y > std::abs(area.x) + std::abs(area.z));
    }
}

TEST_CASE("the sample boxes are unit or 2 m cubes", "[samples]") {
    if (skipped())
        return;
    CHECK(volume(accepted(sample("gltf/BoxInterleaved.glb"))) == Approx(1));
    CHECK(volume(accepted(sample("gltf/BoxWithSpaces/Box With Spaces.gltf"))) == Approx(8));
    CHECK(volume(accepted(sample("gltf/BoxPercentEncoded.gltf"))) == Approx(8));
}

TEST_CASE("the samples of each primitive mode and layout", "[samples]") {
    if (skipped())
        return;
    for (int number = 0; number < 16; ++number) {
        const auto result = sample(fmt::format("gltf/Mesh_PrimitiveMode/Mesh_PrimitiveMode_{:02}.gltf", number));
        if (number < 4 || (number >= 7 && number <= 10))
            checkRefused(result, ErrorCode::DegenerateGeometry, "points and lines are left out");
        else
            CHECK(areaVectors(accepted(result)) == std::vector<Double3>(2, {0, 0, 0.5}));
    }
    CHECK(totalArea(accepted(sample("gltf/Buffer_Interleaved/Buffer_Interleaved_03.gltf"))) == Double3{0, 0, 1});
    for (const char* name : {"gltf/Triangle.gltf", "gltf/TriangleWithoutIndices.gltf"})
        CHECK(totalArea(accepted(sample(name))) == Double3{0, 0, 0.5});

    const Vertices sparse = accepted(sample("gltf/SimpleSparseAccessor.gltf")).vertices;
    CHECK(std::vector{sparse.at(8).y, sparse.at(9).y, sparse.at(10).y, sparse.at(12).y} ==
          std::vector{2.f, 1.f, 3.f, 4.f});
}

TEST_CASE("the mirrored sample faces outward", "[samples]") {
    if (skipped())
        return;
    constexpr size_t unmirroredIndices = 18;
    CHECK(volume(accepted(sample("gltf/Node_NegativeScale/Node_NegativeScale_01.gltf")), unmirroredIndices) > 0);
}

TEST_CASE("the quantised sample matches its original, and the compressed ones are refused", "[samples]") {
    if (skipped())
        return;
    // Another program made the copy, with its own transforms and a grid of under a millimetre.
    const io::MeshData original = accepted(sample("gltf/OrientationTest.glb"));
    const io::MeshData quantised = accepted(sample("gltf/OrientationTest_quantized.glb"));
    CHECK(volume(quantised) == Approx(volume(original)).epsilon(1e-3));
    for (const Vec3& vertex : original.vertices)
        REQUIRE(distanceToVertices(vertex, quantised) < 2e-3);

    checkRefused(sample("gltf/DracoBox.gltf"), ErrorCode::Unsupported, "KHR_draco_mesh_compression");
    checkRefused(sample("gltf/OrientationTest_meshopt.glb"), ErrorCode::Unsupported, "EXT_meshopt_compression");
}

TEST_CASE("the physics samples read as plain geometry", "[samples]") {
    if (skipped())
        return;
    CHECK(areaVectors(accepted(sample("gltf-physics/samples/JointTypes.glb"))).size() == 240);
    CHECK(areaVectors(accepted(sample("gltf-physics/samples/ShapeTypes.glb"))).size() == 8120);
}
