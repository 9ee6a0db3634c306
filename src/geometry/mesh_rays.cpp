#include "geometry/mesh_rays.hpp"

namespace keel::detail {

bool prepareForRays(MeshShape& mesh) {
    // The triangles under each node. They are side by side, since they are stored in the order of the leaves.
    Buffer<TriangleRun> runs(mesh.allocator);
    if (!runs.resize(mesh.tree.size()) || !mesh.rayTriangles.reserve(mesh.triangles.size()))
        return false;
    const auto runOf = [&](uint32_t child) {
        return (child & leafBit) != 0 ? TriangleRun{child & ~leafBit, 1} : runs[child];
    };
    uint32_t nodeCount = 0;
    for (uint32_t index = mesh.tree.size(); index-- > 0;) {
        const BoxNode& node = mesh.tree[index];
        const TriangleRun first = runOf(node.child[0]);
        const TriangleRun last = runOf(node.child[node.count - 1]);
        runs[index] = {first.first, last.first + last.count - first.first};
        nodeCount += index == 0 || runs[index].count > TriangleRun::mostInItem ? 1U : 0U;
    }
    if (!mesh.rayTree.reserve(nodeCount))
        return false;

    // Level by level, which keeps the nodes that most rays visit together.
    for (uint32_t index = mesh.rayTree.push(mesh.tree[0]); index < mesh.rayTree.size(); ++index) {
        BoxNode& node = mesh.rayTree[index];
        for (uint32_t& child : std::span(node.child, node.count)) {
            if (const TriangleRun run = runOf(child); run.count <= TriangleRun::mostInItem) {
                child = run.toItem() | leafBit;
            } else {
                child = mesh.rayTree.push(mesh.tree[child]);
                mesh.rayTree[child].parent = index;
            }
        }
    }
    for (const MeshTriangle& triangle : mesh.triangles)
        mesh.rayTriangles.push({{triangle.vertex[0], triangle.vertex[1], triangle.vertex[2]}, triangle.source});
    return true;
}

}  // namespace keel::detail
