#include "io/gltf_file.hpp"

#include <fmt/core.h>

using namespace keel;
using namespace keel::test;
using std::uint16_t;
using std::uint8_t;

namespace {

void checkNear(const Vertices& actual, const Vertices& expected) {
    REQUIRE(actual.size() == expected.size());
    for (size_t i = 0; i < actual.size(); ++i)
        CHECK(length(detail::fromApi(actual[i]) - detail::fromApi(expected[i])) < 1e-6f);
}

/// The corners of a unit square, in a strip's order, and indices of the given type.
GltfFile square(int mode, const std::string& indices, int type, size_t count) {
    return {.binary = packed({0.f, 0.f, 0.f, 1.f, 0.f, 0.f, 0.f, 1.f, 0.f, 1.f, 1.f, 0.f}) + indices,
            .views = fmt::format(R"({{"buffer":0,"byteLength":48}},{{"buffer":0,"byteOffset":48,"byteLength":{}}})",
                                 indices.size()),
            .accessors = fmt::format(R"({{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"}},)"
                                     R"({{"bufferView":1,"componentType":{},"count":{},"type":"SCALAR"}})",
                                     type, count),
            .primitives = fmt::format(R"({{"attributes":{{"POSITION":0}},"indices":1,"mode":{}}})", mode)};
}

}  // namespace

TEST_CASE("a GLB file gives its triangle, however its chunks are padded") {
    const GltfFile file;
    const io::MeshData mesh = accepted(file.read());
    CHECK(mesh.vertices == unitTriangle);
    CHECK(mesh.indices == Indices{0, 1, 2});
    CHECK(mesh.warnings.empty());

    const std::string chunks = glbChunk("JSON", file.json() + '\0', '\0') + glbChunk({"BIN\0", 4}, file.binary, 0);
    checkSame(accepted(io::readGlb(bytesOf(glbOf(chunks + glbChunk("XTRA", "other", 0))))), mesh);
    checkSame(accepted(io::readGltf(bytesOf(file.glb() + "after the end"))), mesh);
    checkSame(accepted(file.readWith("\"count\":3", "\"count\":3.0")), mesh);
}

TEST_CASE("glTF transforms compose down the tree") {
    // The rotation is a quarter turn about Z, at twice unit length.
    const std::string parts = R"({"mesh":0,"translation":[10,0,0],"rotation":[0,0,1.5,1.5],"scale":[2,3,1]})";
    const std::string matrix = R"({"mesh":0,"matrix":[0,2,0,0, -3,0,0,0, 0,0,1,0, 10,0,0,1]})";
    for (const std::string& node : {parts, matrix}) {
        checkNear(accepted(GltfFile{.nodes = node}.read()).vertices, {{10, 0, 0}, {10, 2, 0}, {7, 0, 0}});
        const GltfFile nested{.nodes = node + R"(,{"children":[0],"translation":[0,0,5],"scale":[0.5,1,1]})"};
        checkNear(accepted(nested.read()).vertices, {{5, 0, 5}, {5, 2, 5}, {3.5f, 0, 5}});
        checkNear(accepted(nested.read({.scale = 2, .up = io::UpAxis::Z})).vertices,
                  {{10, 10, 0}, {10, 10, -4}, {7, 10, 0}});
    }
}

TEST_CASE("uneven scale above a turned glTF node is baked as shear") {
    const GltfFile file{.nodes = R"({"children":[1],"scale":[2,1,1]},{"mesh":0,"rotation":[0,0,1,2]})"};
    checkNear(accepted(file.read()).vertices, {{0, 0, 0}, {1.2f, 0.8f, 0}, {-1.6f, 0.6f, 0}});
}

TEST_CASE("a mirrored glTF instance keeps its front") {
    const GltfFile file{.nodes =
                            R"({"mesh":0},{"mesh":0,"scale":[-1,1,1],"children":[2]},{"mesh":0,"scale":[1,-1,1]})"};
    const io::MeshData mesh = accepted(file.read());
    CHECK(mesh.indices == Indices{0, 1, 2, 3, 5, 4, 6, 7, 8});
    CHECK(areaVectors(mesh) == std::vector<Double3>(3, {0, 0, 0.5}));
}

TEST_CASE("glTF lists, strips and fans wind alike") {
    const GltfFile files[] = {
        square(4, packed<uint8_t>({0, 1, 2, 2, 1, 3}), 5121, 6),
        square(4, packed<uint16_t>({0, 1, 2, 2, 1, 3}), 5123, 6),
        square(4, packed({0U, 1U, 2U, 2U, 1U, 3U}), 5125, 6),
        square(5, packed<uint8_t>({0, 1, 2, 3}), 5121, 4),
        square(5, packed<uint8_t>({0, 1, 2, 2, 2, 2, 2, 1, 3}), 5121, 9),
        square(6, packed<uint8_t>({0, 1, 3, 2}), 5121, 4),
    };
    const std::vector<Double3> halves(2, {0, 0, 0.5});
    for (const GltfFile& file : files)
        CHECK(areaVectors(accepted(file.read())) == halves);
    CHECK(areaVectors(accepted(files[3].readWith("\"indices\":1,", ""))) == halves);
}

TEST_CASE("a glTF primitive brings only the vertices that it uses") {
    const io::MeshData mesh = accepted(square(4, packed<uint8_t>({3, 2, 1}), 5121, 3).read());
    CHECK(mesh.vertices == Vertices{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
    CHECK(mesh.indices == Indices{2, 1, 0});
    const GltfFile twice{.primitives = GltfFile{}.primitives + "," + GltfFile{}.primitives};
    CHECK(accepted(twice.read()).indices == Indices{0, 1, 2, 3, 4, 5});
}

TEST_CASE("glTF positions are read through offsets and strides, unaligned too") {
    const GltfFile file{.binary = "?" + packed({9.f, 0.f, 0.f, 0.f, 9.f, 1.f, 0.f, 0.f, 9.f, 0.f, 1.f, 0.f}),
                        .views = R"({"buffer":0,"byteOffset":1,"byteLength":48,"byteStride":16})",
                        .accessors = R"({"bufferView":0,"byteOffset":4,"componentType":5126,"count":3,"type":"VEC3"})",
                        .primitives = R"({"attributes":{"POSITION":0}})"};
    CHECK(accepted(file.read()).vertices == unitTriangle);
}

TEST_CASE("quantised glTF positions are scaled by their type") {
    const auto firstVertex = [](const std::string& bytes, int type, bool normalized) {
        const GltfFile file{
            .binary = bytes + bytes + bytes,
            .views = fmt::format(R"({{"buffer":0,"byteLength":{}}})", 3 * bytes.size()),
            .accessors = fmt::format(R"({{"bufferView":0,"componentType":{},"normalized":{},"count":3,"type":"VEC3"}})",
                                     type, normalized),
            .primitives = R"({"attributes":{"POSITION":0}})",
            .more = R"(,"extensionsRequired":["KHR_mesh_quantization"])"};
        return accepted(file.read()).vertices[0];
    };
    CHECK(firstVertex(packed<std::int8_t>({-128, -127, 127}), 5120, true) == Vec3{-1, -1, 1});
    CHECK(firstVertex(packed<std::int8_t>({-128, 5, 127}), 5120, false) == Vec3{-128, 5, 127});
    CHECK(firstVertex(packed<uint8_t>({0, 51, 255}), 5121, true) == Vec3{0, 0.2f, 1});
    CHECK(firstVertex(packed<std::int16_t>({-32768, 0, 32767}), 5122, true) == Vec3{-1, 0, 1});
    CHECK(firstVertex(packed<uint16_t>({0, 13107, 65535}), 5123, true) == Vec3{0, 0.2f, 1});
    CHECK(firstVertex(packed<uint16_t>({0, 300, 65535}), 5123, false) == Vec3{0, 300, 65535});
}

TEST_CASE("a sparse glTF accessor overrides its view, or zeros") {
    GltfFile file;
    file.binary += packed<uint8_t>({0, 2, 2, 3}) + packed({5.f, 6.f, 7.f, 0.f, 8.f, 0.f});
    file.views += R"(,{"buffer":0,"byteOffset":42,"byteLength":28})";
    file.accessors = replaced(file.accessors, R"("VEC3")",
                              R"("VEC3","sparse":{"count":2,"values":{"bufferView":2,"byteOffset":4},)"
                              R"("indices":{"bufferView":2,"byteOffset":0,"componentType":5121}})");
    CHECK(accepted(file.read()).vertices == Vertices{{5, 6, 7}, {1, 0, 0}, {0, 8, 0}});
    CHECK(accepted(file.readWith(R"("bufferView":0,)", "")).vertices == Vertices{{5, 6, 7}, {0, 0, 0}, {0, 8, 0}});

    checkRefused(file.readWith(R"("byteOffset":0)", R"("byteOffset":1)"), ErrorCode::FileMalformed,
                 "accessors[0].sparse.indices: item 1 is 2; they must rise");
    checkRefused(file.readWith(R"("byteOffset":0)", R"("byteOffset":2)"), ErrorCode::FileMalformed, "item 1 is 3");
    checkRefused(file.readWith(R"("count":2)", R"("count":3)"), ErrorCode::FileMalformed,
                 "accessors[0].sparse.values: it ends at byte 40, but bufferViews[2] has 28");
    checkRefused(file.readWith("5121", "5126"), ErrorCode::FileMalformed, "componentType is 5126");
}

TEST_CASE("the default glTF scene is read, or the first, or every tree") {
    const std::string nodes = R"({"mesh":0,"translation":[1,0,0]},{"mesh":0,"translation":[2,0,0]})";
    const std::string scenes = R"(,"scenes":[{"nodes":[0]},{"nodes":[1]}])";
    const io::MeshData chosen = accepted(GltfFile{.nodes = nodes, .more = scenes + R"(,"scene":1)"}.read());
    CHECK(chosen.vertices == Vertices{{2, 0, 0}, {3, 0, 0}, {2, 1, 0}});
    CHECK(chosen.warnings == std::vector<std::string>{"(memory): scenes[1]: the other scenes are left out"});
    CHECK(accepted(GltfFile{.nodes = nodes, .more = scenes}.read()).vertices ==
          Vertices{{1, 0, 0}, {2, 0, 0}, {1, 1, 0}});
    CHECK(accepted(GltfFile{.nodes = nodes}.read()).indices.size() == 6);
    CHECK(accepted(GltfFile{.nodes = ""}.read()).vertices == unitTriangle);
}

TEST_CASE("a long chain of glTF nodes needs no deep stack") {
    constexpr int depth = 20000;
    std::string nodes;
    for (int i = 1; i <= depth; ++i)
        nodes += fmt::format(R"({{"children":[{}],"translation":[1,0,0]}},)", i);
    CHECK(accepted(GltfFile{.nodes = nodes + R"({"mesh":0})"}.read()).vertices[0] == Vec3{depth, 0, 0});
}

TEST_CASE("what is ignored in a glTF file comes back as warnings") {
    const GltfFile file{
        .primitives = GltfFile{}.primitives + R"(,{"attributes":{"POSITION":0},"mode":1},{"attributes":{}})",
        .nodes = R"({"mesh":0,"weights":[0]},{"mesh":0,"skin":0,"weights":[0,0.5],)"
                 R"("extensions":{"EXT_mesh_gpu_instancing":{}}})",
        .more = R"(,"extensionsRequired":["KHR_lights_punctual","KHR_materials_unlit"],"images":[{"uri":"no.png"}])"};
    const io::MeshData mesh = accepted(file.read({.name = "a"}));
    CHECK(mesh.indices.size() == 6);
    CHECK(mesh.warnings ==
          std::vector<std::string>{"a: nodes[1]: a skin is ignored, so its mesh is not posed",
                                   "a: nodes[1]: EXT_mesh_gpu_instancing is ignored, so its mesh is placed once",
                                   "a: nodes[1]: morph weights are ignored",
                                   "a: meshes[0].primitives[1]: points and lines are left out",
                                   "a: meshes[0].primitives[2]: a primitive with no POSITION is left out"});
}

TEST_CASE("compressed glTF geometry is read from its fallback, or refused by name") {
    const GltfFile draco{
        .primitives = R"({"attributes":{"POSITION":0},"indices":1,"extensions":{"KHR_draco_mesh_compression":{}}})"};
    CHECK(accepted(draco.read()).vertices == unitTriangle);
    checkRefused(draco.readWith(R"("bufferView":0,)", ""), ErrorCode::Unsupported,
                 "meshes[0].primitives[0]: compressed by KHR_draco_mesh_compression");
    checkRefused(GltfFile{}.readWith(R"("byteLength":6)", R"("extensions":{"EXT_meshopt_compression":{}})"),
                 ErrorCode::Unsupported, "bufferViews[1]: compressed by EXT_meshopt_compression");
    checkRefused(GltfFile{.more = R"(,"extensionsRequired":["ACME_warp"])"}.read(), ErrorCode::Unsupported,
                 "ACME_warp");
    checkRefused(GltfFile{}.readWith("2.0", "1.0"), ErrorCode::Unsupported, "asset.version: \"1.0\"");
}

TEST_CASE("malformed glTF is an error that names the place") {
    struct Damage {
        const char *from, *to, *words;
    };
    const char* const node = R"({"mesh":0})";
    const Damage cases[] = {
        {node, R"({"mesh":1})", "nodes[0].mesh is 1; expected an index into meshes, which has 1"},
        {node, R"({"mesh":-1})", "nodes[0].mesh is -1"},
        {node, R"({"mesh":0.5})", "nodes[0].mesh is 0.5"},
        {node, R"({"mesh":"0"})", "nodes[0].mesh is \"0\""},
        {node, "7", "nodes[0] is 7; expected an object"},
        {node, R"({"mesh":0,"mesh":0})", "the key \"mesh\" twice"},
        {node, R"({"mesh":0,})", "JSON line 1, column"},
        {node, R"({"mesh":0,"scale":[1,1]})", "nodes[0].scale is an array of 2; expected an array of 3 numbers"},
        {node, R"({"mesh":0,"scale":[1,null,1]})", "nodes[0].scale[1] is missing"},
        {node, R"({"mesh":0,"scale":[1,1e999,1]})", "1e999"},
        {node, R"({"mesh":0,"rotation":[0,0,0,0]})", "nodes[0].rotation: its length is 0"},
        {node, R"({"mesh":0,"matrix":[1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1]})", "nodes[0].matrix: its last row"},
        {node, R"({"mesh":0,"children":[0]})", "nodes[0]: its ancestors form a cycle"},
        {node, R"({"mesh":0},{"children":[2]},{"children":[1]})", "nodes[1]: its ancestors form a cycle"},
        {node, R"({"mesh":0},{"children":[0,0]})", "nodes[1].children: nodes[0] is already a child"},
        {node, R"({"mesh":0}],"scenes":[{"nodes":[0,0]})", "scenes[0].nodes: nodes[0] is a child, or is listed twice"},
        {R"("asset")", R"("scene":0,"asset")", "scene is 0; expected an index into scenes"},
        {R"("asset")", R"("other")", "asset.version is missing"},
        {R"("byteLength":42)", R"("byteLength":45)", "buffers[0]: byteLength is 45, but the data is cut short"},
        {R"("byteOffset":36)", R"("byteOffset":37)", "bufferViews[1]: it ends at byte 43, but buffers[0] has 42"},
        {R"("byteOffset":36)", R"("byteOffset":18446744073709551615)", "bufferViews[1].byteOffset is"},
        {R"("byteLength":36)", R"("byteLength":35)", "accessors[0]: it ends at byte 36, but bufferViews[0] has 35"},
        {R"("byteLength":36)", R"("byteLength":36,"byteStride":8)", "byteStride is 8; expected 12 to 252"},
        {R"("count":3)", R"("count":4294967299)", "accessors[0].count is 4294967299"},
        {R"(3,"type":"VEC3")", R"(2,"type":"VEC3")", "accessors[1]: item 2 is 2, but accessors[0] has 2 vertices"},
        {R"(3,"type":"SCALAR")", R"(2,"type":"SCALAR")", "meshes[0].primitives[0]: it lists 2 corners"},
        {"VEC3", "VEC2", "accessors[0].type is \"VEC2\"; expected VEC3"},
        {"5126", "5124", "accessors[0].componentType is 5124"},
        {"5123", "5122", "accessors[1] must hold plain unsigned integers"},
        {R"("indices":1)", R"("mode":7)", "mode is 7; expected 0 to 6"},
    };
    for (const Damage& damage : cases)
        checkRefused(GltfFile{}.readWith(damage.from, damage.to), ErrorCode::FileMalformed, damage.words);

    GltfFile file;
    checkRefused(io::readGltf(bytesOf(file.json())), ErrorCode::FileMalformed, "buffers[0]: it has no uri");
    file.binary.replace(12, 4, packed({std::nanf("")}));
    checkRefused(file.read(), ErrorCode::FileMalformed, "accessors[0]: vertex 1 is (nan, 0, 0)");
}

TEST_CASE("a glTF file that asks for too much is refused before it is expanded") {
    const auto checkLimit = [](const Result<io::MeshData>& result, const char* words) {
        checkRefused(result, ErrorCode::LimitExceeded, words);
    };
    const GltfFile twice{.nodes = R"({"mesh":0},{"mesh":0})"};
    accepted(twice.read({.limits = {.maxVertices = 6, .maxTriangles = 2, .maxNodes = 2, .maxJsonDepth = 6}}));
    checkLimit(twice.read({.limits = {.maxVertices = 5}}), "maxVertices");
    checkLimit(twice.read({.limits = {.maxTriangles = 1}}), "maxTriangles");
    checkLimit(twice.read({.limits = {.maxNodes = 1}}), "maxNodes");
    checkLimit(twice.read({.limits = {.maxJsonValues = 20}}), "maxJsonValues");
    checkLimit(twice.read({.limits = {.maxJsonDepth = 5}}), "maxJsonDepth");
    checkLimit(GltfFile{.more = ",\"extras\":" + std::string(1000000, '[')}.read(), "maxJsonDepth");
    checkLimit(GltfFile{.nodes = R"({"mesh":0,"scale":[1e300,1,1]})"}.read(), "nodes[0]: a vertex at (1e+300");

    // An accessor with no view costs the file nothing. This would be 20 billion triangles.
    GltfFile huge{.accessors = R"({"componentType":5126,"count":60000000,"type":"VEC3"})",
                  .primitives = R"({"attributes":{"POSITION":0}})"};
    for (int i = 1; i < 1000; ++i)
        huge.nodes += R"(,{"mesh":0})";
    checkLimit(huge.read(), "meshes[0]: more than 67108864 triangles, counting instances");
}
