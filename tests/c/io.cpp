// The functions that stand on keel::io.
#include "c/twins.hpp"
#include "support/temporary_folder.hpp"

#include <keel/gltf.hpp>
#include <keel/io.hpp>

#include <string_view>

using namespace keel;
using namespace keel::test;

namespace {

KeelBytes bytesOf(std::string_view text) { return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()}; }

constexpr std::string_view triangleObj = "v 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3\nl 1 2\n";
constexpr std::string_view triangleGltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "points.bin", "byteLength": 36}]})";
constexpr float trianglePoints[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};

constexpr std::string_view crateGltf = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
    "extensionsUsed": ["KHR_physics_rigid_bodies", "KHR_implicit_shapes"],
    "extensions": {
        "KHR_implicit_shapes": {"shapes": [{"type": "cylinder", "cylinder": {"radiusTop": 0.1, "radiusBottom": 0.5}}]},
        "KHR_physics_rigid_bodies": {"collisionFilters": [{"collisionSystems": ["cargo"]}]}},
    "nodes": [{"name": "empty"}, {"name": "crate", "translation": [1, 2, 3], "extensions": {"KHR_physics_rigid_bodies":
        {"motion": {"mass": 5}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 0}}}}]})";

KeelStatus givePoints(void*, const char* path, KeelBytes* bytes, KeelError*) {
    *bytes = {reinterpret_cast<const std::uint8_t*>(trianglePoints), sizeof trianglePoints};
    return std::string_view(path) == "points.bin" ? KEEL_OK : KEEL_ERROR_FILE_UNREADABLE;
}

/// Reads a triangle from memory and from a file, and returns what both gave.
template <class FromBytes, class FromFile>
KeelStatus readTriangle(FromBytes fromBytes, FromFile fromFile, std::string_view text, const KeelReadOptions& options) {
    const TemporaryFolder folder;
    KeelMeshData meshes[2]{};
    HeldStorage storages[2];
    const KeelStatus status =
        fromBytes(bytesOf(text), &options, &meshes[0], sizeof meshes[0], storages[0].out(), nullptr);
    CHECK(fromFile(folder.write("triangle", text).string().c_str(), &options, &meshes[1], sizeof meshes[1],
                   storages[1].out(), nullptr) == status);
    for (const KeelMeshData& mesh : std::span(meshes, status == KEEL_OK ? 2 : 0))
        CHECK(
            (mesh.indices.count == 3 && sameItems(mesh.vertices, std::vector<Vec3>{{0, 0, 0}, {3, 0, 0}, {0, 6, 0}})));
    return status;
}

}  // namespace

TEST_CASE("each reader takes its own format, from memory and from a file") {
    KeelReadOptions options = defaults(keelInitReadOptions);
    options.scale = 3;
    options.readBuffer.read = givePoints;
    CHECK(readTriangle(keelReadMesh, keelReadMeshFile, triangleGltf, options) == KEEL_OK);
    CHECK(readTriangle(keelReadGltf, keelReadGltfFile, triangleGltf, options) == KEEL_OK);
    CHECK(readTriangle(keelReadObj, keelReadObjFile, triangleObj, options) == KEEL_OK);
    CHECK(readTriangle(keelReadGltf, keelReadGltfFile, triangleObj, options) != KEEL_OK);
    CHECK(readTriangle(keelReadGlb, keelReadGlbFile, triangleGltf, options) != KEEL_OK);

    KeelMeshData mesh{};
    HeldStorage storage;
    options.name = "sail";
    keelReadObj(bytesOf(triangleObj), &options, &mesh, sizeof mesh, storage.out(), ok());
    const io::MeshData expected = io::readObj(std::as_bytes(std::span(triangleObj)), {.name = "sail"}).value();
    REQUIRE((mesh.warnings.count == 1 && expected.warnings.size() == 1));
    CHECK(mesh.warnings.data[0] == expected.warnings[0]);
}

TEST_CASE("a buffer reader's error comes back, and a null path is refused") {
    KeelReadOptions options = defaults(keelInitReadOptions);
    options.readBuffer.read = [](void*, const char*, KeelBytes*, KeelError* why) -> KeelStatus {
        std::strcpy(why->message, "not in the archive");
        return 1234;
    };
    KeelMeshData mesh;
    HeldStorage storage;
    KeelError error;
    CHECK(keelReadGltf(bytesOf(triangleGltf), &options, &mesh, sizeof mesh, storage.out(), &error) ==
          KEEL_ERROR_FILE_UNREADABLE);
    CHECK(mentions(error, "not in the archive"));
    CHECK(keelReadMeshFile(nullptr, nullptr, &mesh, sizeof mesh, storage.out(), nullptr) ==
          KEEL_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("a world goes through a file") {
    Twins twins;
    twins.addCube({});
    const TemporaryFolder folder;
    const std::string path = (folder.path() / "world").string();
    keelWorldSaveFile(twins.c, path.c_str(), ok());
    HeldWorld loaded;
    keelWorldLoadFile(path.c_str(), nullptr, loaded.out(), ok());
    CHECK(keelWorldHash(loaded) == twins.cpp.hash());

    KeelReadLimits limits = keelDefaultReadLimits();
    KeelBytes bytes{};
    HeldStorage storage;
    limits.maxBytes = 10;
    CHECK(keelReadFile(path.c_str(), &limits, &bytes, storage.out(), nullptr) == KEEL_ERROR_LIMIT_EXCEEDED);
    keelReadFile(path.c_str(), nullptr, &bytes, storage.out(), ok());
    CHECK(sameItems(bytes, twins.cpp.save().value()));
    keelWriteFile(path.c_str(), {bytes.data, 5}, ok());
    CHECK(io::readFile(path)->size() == 5);
}

TEST_CASE("a URI is read from beside its glTF file") {
    const TemporaryFolder folder;
    folder.write("an image", "pixels");
    const std::string path = (folder.path() / "scene.gltf").string();
    KeelBytes bytes{};
    HeldStorage storage;
    CHECK(keelReadGltfUri(nullptr, path.c_str(), nullptr, &bytes, storage.out(), nullptr) ==
          KEEL_ERROR_INVALID_ARGUMENT);
    keelReadGltfUri("an%20image", path.c_str(), nullptr, &bytes, storage.out(), ok());
    CHECK(sameItems(bytes, std::string_view("pixels")));
}

TEST_CASE("a glTF scene loads as it does in C++") {
    Twins twins;
    KeelGltfOptions options = defaults(keelInitGltfOptions);
    options.pose.position.x = 10;
    KeelReadOptions read = defaults(keelInitReadOptions);
    read.name = "crate";
    Held<KeelGltfScene, keelGltfSceneDestroy> scene;
    if (GENERATE(false, true))
        keelWorldLoadGltfFile(twins.c, TemporaryFolder().write("crate.gltf", crateGltf).string().c_str(), &read,
                              &options, scene.out(), ok());
    else
        keelWorldLoadGltf(twins.c, bytesOf(crateGltf), &read, &options, scene.out(), ok());
    const io::GltfScene expected =
        io::loadGltf(twins.cpp, std::as_bytes(std::span(crateGltf)), {.name = "crate"}, {.pose = {{10, 0, 0}}}).value();
    twins.step(3);
    CHECK(twins.alike());

    KeelGltfContents contents;
    REQUIRE(keelGltfSceneContents(scene, &contents, sizeof contents, ok()) == KEEL_OK);
    CHECK((contents.nodes == 2 && sameItems(contents.bodies, expected.bodies) &&
           sameItems(contents.shapes, expected.shapes)));
    REQUIRE((contents.warnings == 1 && contents.filters == 1));
    CHECK((keelGltfSceneWarning(scene, 0) == expected.warnings[0] && keelGltfSceneWarning(scene, 1) == nullptr));
    KeelFilter filter;
    keelGltfSceneFilter(scene, 0, &filter, ok());
    CHECK(filter.category == expected.filters[0].category);

    CHECK((keelGltfSceneFind(scene, "crate") == 1 && keelGltfSceneFind(scene, "barrel") == KEEL_NO_INDEX));
    KeelGltfNode node;
    CHECK(keelGltfSceneNode(scene, 2, &node, sizeof node, nullptr) == KEEL_ERROR_INVALID_ARGUMENT);
    keelGltfSceneNode(scene, 1, &node, sizeof node, ok());
    CHECK((std::string(node.name) == "crate" && node.hasMotion && keelGltfSceneNodeOf(scene, node.body) == 1));
    KeelGltfMatrix matrix;
    keelGltfSceneWorldMatrix(scene, twins.c, 1, 0.5f, &matrix, ok());
    CHECK(same(matrix, expected.worldMatrix(twins.cpp, 1, 0.5f)));
    KeelGltfTransform transform;
    keelGltfSceneLocalTransform(scene, twins.c, 1, &transform, ok());
    CHECK(same(transform.translation, expected.localTransform(twins.cpp, 1).translation));
}
