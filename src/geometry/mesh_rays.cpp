// The ray tree is the mesh's own tree, regrouped: wider nodes above, and clusters of triangles for leaves.
#include "geometry/mesh_rays.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// Some neighbouring slots of a node in the mesh's tree. Their triangles are stored side by side.
struct Branch {
    uint32_t node;
    uint32_t firstSlot;
    uint32_t endSlot;
};

/// A cluster's distinct vertices.
struct ClusterVertices {
    uint32_t indices[RayCluster::maxVertices + 3];
    uint32_t count = 0;

    uint32_t placeOf(uint32_t vertex) {
        const auto place = static_cast<uint32_t>(std::find(indices, indices + count, vertex) - indices);
        indices[place] = vertex;
        count = max(count, place + 1);
        return place;
    }
};

constexpr uint32_t rayNodeWidth = 4 * rayTreeSpan;

/// A node of the binary tree over the clusters, from which the wide nodes are gathered.
struct Fork {
    Aabb box;
    uint32_t cluster = none;  ///< Where it starts, if this is one.
    uint32_t halves[2] = {};
    /// By the number of slots that it may take in a wide node, less one: the least area of wide nodes that it then
    /// needs, and how many of the slots go to its first half; 0 if it stays whole.
    /// @{
    float costs[rayNodeWidth] = {};
    uint8_t shares[rayNodeWidth] = {};
    /// @}
};

/// Finds the gathering of least area, as Ylitie, Karras and Laine (2017) do. Filling nodes from the top would leave
/// the lowest, which are the most, nearly empty.
void weighFork(Fork& fork, const Fork& first, const Fork& second) {
    fork.box = merged(first.box, second.box);
    for (uint32_t slots = 2; slots <= rayNodeWidth; ++slots) {
        for (uint32_t share = 1; share < slots; ++share) {
            const float cost = first.costs[share - 1] + second.costs[slots - share - 1];
            if (share == 1 || cost < fork.costs[slots - 1]) {
                fork.costs[slots - 1] = cost;
                fork.shares[slots - 1] = static_cast<uint8_t>(share);
            }
        }
    }
    fork.costs[0] = fork.box.halfArea() + fork.costs[rayNodeWidth - 1];
    for (uint32_t slots = 2; slots < rayNodeWidth; ++slots) {
        if (fork.costs[0] < fork.costs[slots - 1]) {
            fork.costs[slots - 1] = fork.costs[0];
            fork.shares[slots - 1] = 0;
        }
    }
}

class RayTreeBuilder {
public:
    explicit RayTreeBuilder(const MeshShape& mesh)
        : nodes(mesh.allocator), clusters(mesh.allocator), mesh_(mesh), forks_(mesh.allocator), queue_(mesh.allocator) {
    }

    bool build() {
        if (!addForks(whole(0)) || !queue_.tryPush(forks_.size() - 1))
            return false;
        // Level by level, which keeps the nodes that most rays visit together.
        for (uint32_t index = 0; index < queue_.size(); ++index) {
            if (!nodes.reserveMore(rayTreeSpan) || !queue_.reserveMore(rayNodeWidth))
                return false;
            for (uint32_t i = 0; i < rayTreeSpan; ++i)
                nodes.push(BoxNode::empty(none));
            fillSlots(&nodes[size_t{index} * rayTreeSpan], queue_[index], rayNodeWidth);
        }
        // The last cluster is read as if it had all its vertices.
        for (uint32_t spare = 0; spare <= RayCluster::maxVertices / 2; ++spare) {
            if (!clusters.tryPush(0))
                return false;
        }
        return true;
    }

    Buffer<BoxNode> nodes;
    Buffer<uint64_t> clusters;

private:
    Branch whole(uint32_t node) const { return {node, 0, mesh_.tree[node].count}; }

    Aabb boundsOf(const Branch& branch) const {
        Aabb bounds = Aabb::empty();
        for (uint32_t slot = branch.firstSlot; slot < branch.endSlot; ++slot)
            bounds = merged(bounds, mesh_.tree[branch.node].box(slot));
        return bounds;
    }

    std::span<const MeshTriangle> trianglesOf(const Branch& branch) const {
        uint32_t first = mesh_.tree[branch.node].child[branch.firstSlot];
        uint32_t last = mesh_.tree[branch.node].child[branch.endSlot - 1];
        while ((first & leafBit) == 0)
            first = mesh_.tree[first].child[0];
        while ((last & leafBit) == 0)
            last = mesh_.tree[last].child[mesh_.tree[last].count - 1];
        return {&mesh_.triangles[first & ~leafBit], last - first + 1};
    }

    static bool fitInCluster(std::span<const MeshTriangle> triangles) {
        bool fits = triangles.size() <= RayCluster::maxTriangles;
        ClusterVertices vertices;
        for (size_t i = 0; fits && i < triangles.size(); ++i) {
            for (const uint32_t vertex : triangles[i].vertex)
                vertices.placeOf(vertex);
            fits = vertices.count <= RayCluster::maxVertices;
        }
        return fits;
    }

    /// Cuts a branch of several triangles in two, by the surface area heuristic. Returns the second half.
    Branch split(Branch& branch) const {
        if (branch.endSlot == branch.firstSlot + 1)
            branch = whole(mesh_.tree[branch.node].child[branch.firstSlot]);
        const auto costOf = [&](const Branch& part) {
            return boundsOf(part).halfArea() * static_cast<float>(trianglesOf(part).size());
        };
        uint32_t best = branch.firstSlot + 1;
        float leastCost = huge;
        for (uint32_t cut = best; cut < branch.endSlot; ++cut) {
            const float cost =
                costOf({branch.node, branch.firstSlot, cut}) + costOf({branch.node, cut, branch.endSlot});
            best = cost < leastCost ? cut : best;
            leastCost = min(cost, leastCost);
        }
        return {branch.node, best, std::exchange(branch.endSlot, best)};
    }

    /// The branch's own fork comes last. False if memory is refused.
    bool addForks(Branch branch) {
        if (const std::span<const MeshTriangle> triangles = trianglesOf(branch); fitInCluster(triangles))
            return forks_.tryPush({boundsOf(branch), clusters.size()}) && addCluster(triangles);
        const Branch second = split(branch);
        Fork fork{};
        for (const uint32_t half : {0U, 1U}) {
            if (!addForks(half == 0 ? branch : second))
                return false;
            fork.halves[half] = forks_.size() - 1;
        }
        weighFork(fork, forks_[fork.halves[0]], forks_[fork.halves[1]]);
        return forks_.tryPush(fork);
    }

    /// Spreads a fork over no more than `slots` further slots of a wide node.
    void fillSlots(BoxNode* node, uint32_t index, uint32_t slots) {
        const Fork& fork = forks_[index];
        if (const uint32_t share = fork.shares[slots - 1]; share != 0) {
            fillSlots(node, fork.halves[0], share);
            return fillSlots(node, fork.halves[1], slots - share);
        }
        const uint32_t slot = node->count++;
        node[slot / 4].setBox(slot % 4, fork.box);
        node[slot / 4].child[slot % 4] =
            fork.cluster != none ? fork.cluster | leafBit : queue_.push(index) * rayTreeSpan;
    }

    bool addCluster(std::span<const MeshTriangle> triangles) {
        RayCluster cluster{.firstTriangle = static_cast<uint32_t>(triangles.data() - mesh_.triangles.data())};
        ClusterVertices vertices;
        for (size_t i = 0; i < triangles.size(); ++i) {
            const uint32_t a = vertices.placeOf(triangles[i].vertex[0]);
            const uint32_t b = vertices.placeOf(triangles[i].vertex[1]);
            const uint32_t c = vertices.placeOf(triangles[i].vertex[2]);
            const bool reversed = ((a > b) != (b > c)) != (a > c);
            const uint64_t corners = 1U << a | 1U << b | 1U << c | (reversed ? RayCluster::reversedBit : 0);
            cluster.triangles[i / 4] |= corners << i % 4 * 16;
        }
        cluster.vertexCount = vertices.count;
        uint32_t tail[3 * RayCluster::maxVertices + RayCluster::maxTriangles + 1] = {};
        size_t count = 0;
        for (uint32_t axis = 0; axis < 3; ++axis) {
            for (const uint32_t vertex : std::span(vertices.indices, vertices.count))
                tail[count++] = std::bit_cast<uint32_t>(mesh_.vertices[vertex][axis]);
        }
        for (const MeshTriangle& triangle : triangles)
            tail[count++] = triangle.source;
        return append(&cluster, sizeof cluster / sizeof(uint64_t)) && append(tail, (count + 1) / 2);
    }

    bool append(const void* from, size_t words) {
        if (!clusters.resize(clusters.size() + words))
            return false;
        std::memcpy(clusters.end() - words, from, words * sizeof(uint64_t));
        return true;
    }

    const MeshShape& mesh_;
    Buffer<Fork> forks_;
    Buffer<uint32_t> queue_;  ///< The fork of each wide node.
};

}  // namespace

bool prepareForRays(MeshShape& mesh) {
    RayTreeBuilder builder(mesh);
    return builder.build() && mesh.rayTree.assign(builder.nodes) && mesh.rayClusters.assign(builder.clusters);
}

}  // namespace keel::detail
