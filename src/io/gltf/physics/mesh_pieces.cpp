#include "io/gltf/physics/mesh_pieces.hpp"

#include "core/union_find.hpp"

#include <algorithm>
#include <numeric>

namespace keel::detail::reading::gltf {
namespace {

/// The mesh's indices, each changed for the first vertex at its place.
std::vector<uint32_t> weldedIndices(const Triangles& mesh) {
    std::map<std::array<double, 3>, uint32_t> firstAt;
    std::vector<uint32_t> indices;
    for (const uint32_t index : mesh.indices) {
        const Double3& p = mesh.vertices[index];
        indices.push_back(firstAt.try_emplace({p.x, p.y, p.z}, index).first->second);
    }
    return indices;
}

/// By vertex, a number that it shares with all that are connected to it.
std::vector<uint32_t> labelsOf(std::span<const uint32_t> indices, size_t vertexCount) {
    std::vector<uint32_t> parents(vertexCount);
    std::iota(parents.begin(), parents.end(), 0U);
    for (size_t i = 0; i < indices.size(); ++i)
        unite(parents.data(), indices[i], indices[i - i % 3]);
    // A parent always comes before its child.
    for (uint32_t& parent : parents)
        parent = parents[parent];
    return parents;
}

}  // namespace

bool MeshPiece::surrounds(const Double3& point) const {
    for (uint32_t axis = 0; axis < 3; ++axis) {
        bool oddBefore = false;
        bool oddAfter = false;
        for (const Corners& triangle : triangles) {
            const Double3 a = triangle[0] - point;
            const Double3 b = triangle[1] - point;
            const Double3 c = triangle[2] - point;
            const Double3 weights{cross(b, c)[axis], cross(c, a)[axis], cross(a, b)[axis]};
            if (minComponent(weights) <= 0 && maxComponent(weights) >= 0)
                continue;
            bool& odd = dot(weights, {a[axis], b[axis], c[axis]}) * weights.x < 0 ? oddBefore : oddAfter;
            odd = !odd;
        }
        if (!oddBefore || !oddAfter)
            return false;
    }
    return true;
}

std::vector<MeshPiece> connectedPieces(const Triangles& mesh, uint32_t most) {
    const std::vector<uint32_t> indices = weldedIndices(mesh);
    const std::vector<uint32_t> labels = labelsOf(indices, mesh.vertices.size());
    std::map<uint32_t, uint32_t> pieceOf;
    std::vector<std::pair<uint32_t, uint32_t>> edges;
    for (size_t i = 0; i < indices.size(); ++i) {
        pieceOf.try_emplace(labels[indices[i]], static_cast<uint32_t>(pieceOf.size()));
        edges.emplace_back(indices[i], indices[i - i % 3 + (i + 1) % 3]);
    }
    std::sort(edges.begin(), edges.end());

    const bool asOne = pieceOf.size() > most;
    std::vector<MeshPiece> pieces(asOne ? 1 : pieceOf.size());
    const auto homeOf = [&](uint32_t vertex) -> MeshPiece& { return pieces[asOne ? 0 : pieceOf[labels[vertex]]]; };
    for (size_t i = 0; i < indices.size(); i += 3)
        homeOf(indices[i])
            .triangles.push_back(
                {mesh.vertices[indices[i]], mesh.vertices[indices[i + 1]], mesh.vertices[indices[i + 2]]});
    for (const auto& [from, to] : edges) {
        if (!std::binary_search(edges.begin(), edges.end(), std::pair(to, from)))
            homeOf(from).closed = false;
    }
    return pieces;
}

}  // namespace keel::detail::reading::gltf
