#include "geometry/mesh_cleaning.hpp"

namespace keel::detail {
namespace {

/// Each vertex's tolerance comes from the smallest triangle that uses it. That of an unused one is `huge`.
void findTolerances(const Mesh& mesh, std::span<float> tolerances) {
    const std::span<const Vec3> vertices = mesh.vertices;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span<const uint32_t, 3> corners(&mesh.indices[first], 3);
        const float size =
            longestEdge(fromApi(vertices[corners[0]]), fromApi(vertices[corners[1]]), fromApi(vertices[corners[2]]));
        for (const uint32_t vertex : corners) {
            const float reach = maxComponent(abs(fromApi(vertices[vertex])));
            tolerances[vertex] = min(tolerances[vertex], meshTolerance(size, reach));
        }
    }
}

bool buildVertexTree(std::span<const Vec3> vertices, std::span<const float> tolerances, Buffer<BoxNode>& tree) {
    Buffer<BoxItem> items(tree.allocator());
    if (!items.reserve(vertices.size()))
        return false;
    for (uint32_t i = 0; i < vertices.size(); ++i) {
        if (tolerances[i] < huge)
            items.push({Aabb::around(fromApi(vertices[i]), {}), i});
    }
    if (!tree.resize(maxNodesFor(items.size())))
        return false;
    buildBoxTree(items, tree.data(), TreeQuality::Quick);
    return true;
}

}  // namespace

bool weldVertices(const Mesh& mesh, Buffer<uint32_t>& welded) {
    const std::span<const Vec3> vertices = mesh.vertices;
    Buffer<float> tolerances(welded.allocator());
    Buffer<BoxNode> tree(welded.allocator());
    if (!welded.assign(vertices.size(), none) || !tolerances.assign(vertices.size(), huge))
        return false;
    findTolerances(mesh, tolerances);
    if (!buildVertexTree(vertices, tolerances, tree))
        return false;
    // Only a vertex that stays looks for others, so welds do not chain, and a crowd at one place costs one search.
    for (uint32_t kept = 0; kept < vertices.size(); ++kept) {
        if (welded[kept] != none || tolerances[kept] == huge)
            continue;
        const Float3 place = fromApi(vertices[kept]);
        forEachOverlap(tree.data(), Aabb::around(place, splat(tolerances[kept])), [&](uint32_t other) {
            if (welded[other] == none && isWithin(fromApi(vertices[other]) - place, tolerances[other]))
                welded[other] = kept;
        });
    }
    return true;
}

}  // namespace keel::detail
