#include "io/gltf/geometry.hpp"

#include "io/gltf/meshes.hpp"
#include "io/gltf/nodes.hpp"
#include "io/placement.hpp"

namespace keel::detail::reading::gltf {
namespace {

struct Instance {
    uint32_t mesh;
    Affine toScene;
    std::string place;
};

/// A mesh that the scene uses, decoded once however often it is placed.
struct UsedMesh {
    uint64_t instanceCount = 0;
    MeshLayout layout;
    Triangles triangles;
};
using UsedMeshes = std::map<uint32_t, UsedMesh>;

Result<std::vector<Instance>> placeEachMeshOnce(const Document& document) {
    const JsonValue meshes = document.root()["meshes"];
    KEEL_LET(count, meshes.length());
    std::vector<Instance> instances;
    for (uint32_t mesh = 0; mesh < count; ++mesh) {
        instances.push_back({mesh, {}, meshes.at(mesh).place()});
        document.warnings().add(instances.back().place, "the file has no nodes, so the mesh is placed at the origin");
    }
    return instances;
}

Result<std::vector<Instance>> findInstances(const Document& document) {
    KEEL_LET(nodes, readNodes(document));
    KEEL_LET(roots, sceneRoots(document, nodes));
    if (nodes.empty())
        return placeEachMeshOnce(document);
    const JsonValue root = document.root();
    std::vector<Instance> instances;
    for (const uint32_t index : withDescendants(nodes, roots)) {
        const JsonValue node = root["nodes"].at(index);
        if (!node["mesh"].present())
            continue;
        KEEL_LET(mesh, node["mesh"].indexInto(root["meshes"]));
        KEEL_TRY(warnOfDeformation(node, document.warnings()));
        instances.push_back({mesh, nodes[index].toScene, node.place()});
    }
    return instances;
}

/// Takes `each` times `instances` from what is `left`, if there is that much.
bool spend(uint64_t& left, uint64_t each, uint64_t instances) {
    if (each > left / instances)
        return false;
    left -= each * instances;
    return true;
}

/// Counts every instance's triangles before any is decoded: a small file can ask for very many.
Status readLayouts(const Document& document, Accessors& accessors, UsedMeshes& meshes) {
    const uint32_t limit = document.options().limits.maxTriangles;
    uint64_t left = limit;
    for (auto& [index, mesh] : meshes) {
        const JsonValue json = document.root()["meshes"].at(index);
        KEEL_LET(layout, MeshLayout::read(json, accessors, document));
        KEEL_TRY(warnOfMorphs(json, document.warnings()));
        if (!spend(left, layout.triangleCount(), mesh.instanceCount))
            return located(json.place(), beyondLimit(limit, "triangles, counting instances", "maxTriangles"));
        mesh.layout = std::move(layout);
    }
    return {};
}

/// Also makes room in `scene` for every instance.
Status decodeMeshes(const io::ReadLimits& limits, UsedMeshes& meshes, io::MeshData& scene) {
    MeshDecoder decoder;
    uint64_t verticesLeft = limits.maxVertices;
    uint64_t indexCount = 0;
    for (auto& [index, mesh] : meshes) {
        KEEL_LET(triangles, decoder.decode(mesh.layout));
        if (!spend(verticesLeft, triangles.vertices.size(), mesh.instanceCount))
            return located(text("meshes[{}]", index),
                           beyondLimit(limits.maxVertices, "vertices, counting instances", "maxVertices"));
        indexCount += triangles.indices.size() * mesh.instanceCount;
        mesh.triangles = std::move(triangles);
    }
    scene.vertices.reserve(static_cast<size_t>(limits.maxVertices - verticesLeft));
    scene.indices.reserve(static_cast<size_t>(indexCount));
    return {};
}

Status bake(const Triangles& mesh, const Affine& toScene, const io::ReadOptions& options, io::MeshData& scene) {
    const auto first = static_cast<uint32_t>(scene.vertices.size());
    for (const Double3& local : mesh.vertices) {
        KEEL_LET(vertex, placeVertex(toScene * local, options));
        scene.vertices.push_back(vertex);
    }
    const size_t flip = toScene.mirrors() ? 1 : 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        for (const size_t corner : {i, i + 1 + flip, i + 2 - flip})
            scene.indices.push_back(first + mesh.indices[corner]);
    }
    return {};
}

}  // namespace

Result<io::MeshData> readGeometry(const Source& source) {
    KEEL_LET(document, Document::open(source));
    KEEL_LET(instances, findInstances(document));
    UsedMeshes meshes;
    for (const Instance& instance : instances)
        ++meshes[instance.mesh].instanceCount;

    Accessors accessors(document);
    io::MeshData scene;
    KEEL_TRY(readLayouts(document, accessors, meshes));
    KEEL_TRY(decodeMeshes(source.options.limits, meshes, scene));
    for (const Instance& instance : instances) {
        if (const Status baked = bake(meshes[instance.mesh].triangles, instance.toScene, source.options, scene); !baked)
            return located(instance.place, baked.error());
    }
    return scene;
}

}  // namespace keel::detail::reading::gltf
