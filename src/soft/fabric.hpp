// A soft body's mesh, cooked. It holds only geometry, never changes, and is shared with snapshots.
// A *vertex* is one of the definition's; a *node* is what is simulated: the vertices at one place, welded.
#pragma once

#include "core/buffer.hpp"
#include "geometry/box_tree.hpp"

#include <keel/limits.hpp>
#include <keel/result.hpp>

#include <atomic>

namespace keel::detail {

/// Nodes and hinges come in blocks of the widest lanes, so that the layout is the same for every width.
inline constexpr uint32_t blockSize = 8;

/// In a definition's vertices, or its indices: room for a mesh at the limit whose every triangle has vertices of its
/// own, on both sides.
inline constexpr size_t mostSoftMeshItems = size_t{16} * limits::maxSoftVertices;

/// A hinge is an edge from node a to node b, with the far corners c and d of its two triangles. It resists stretching
/// by its length, and bending by the gap between the lines ab and cd (after Volino and Magnenat-Thalmann, 2006).
/// One that does not bend has a for c and d. A *give* is a compliance times the sheet's stiffness.
struct HingeBlock {
    uint16_t nodes[4][blockSize];
    float length[blockSize];  ///< m
    float give[blockSize];    ///< Negative for a rectangle's diagonal, which has the shear stiffness.
    float along[blockSize];   ///< Where the lines cross when it is laid flat, as a share of ab
    float across[blockSize];  ///< and of cd.
    float bendGive[blockSize];
};

/// Hinges that share no node. The spare lanes of its last block repeat its last hinge.
struct HingeColour {
    uint32_t firstBlock;
    uint32_t count;
};

struct FabricTriangle {
    uint16_t nodes[3];
    uint8_t inCluster[3];  ///< The same, as places in its cluster's list.
    uint8_t ownEdges;      ///< Bit i: it is the first triangle with the edge from corner i to the next.
};

/// Neighbouring triangles, which are culled and collided together.
struct Cluster {
    static constexpr uint32_t mostTriangles = 32;
    static constexpr uint32_t mostNodes = 3 * mostTriangles;

    uint32_t firstTriangle;
    uint32_t triangleCount;
    uint32_t firstNode;  ///< In `Fabric::clusterNodes`.
    uint32_t nodeCount;
    uint32_t firstOwnNode;  ///< Its nodes of this number and up are in no earlier cluster.
    float gapRadius;        ///< m: no point of it is further from a node, at rest.
};

struct Fabric {
    explicit Fabric(const Allocator& memory) : allocator(memory) {}

    uint32_t nodeCount() const { return vertexOf.size(); }
    Float3 restPosition(uint32_t node) const { return fromApi(vertices[vertexOf[node]]); }
    bool isClosed() const { return openEdge[0] == none; }

    /// Calls `visit(block, lane)` for each hinge.
    template <class Visit>
    void forEachHinge(Visit&& visit) const {
        for (const HingeColour& colour : colours) {
            for (uint32_t i = 0; i < colour.count; ++i)
                visit(hinges[colour.firstBlock + i / blockSize], i % blockSize);
        }
    }

    Allocator allocator;
    mutable std::atomic<uint32_t> references{1};

    Buffer<Vec3> vertices{allocator};  ///< As defined.
    Buffer<uint32_t> indices{allocator};
    Buffer<uint32_t> nodeOf{allocator};    ///< By vertex; `none` for one in no triangle that has an area.
    Buffer<uint32_t> vertexOf{allocator};  ///< By node: one of its vertices.
    Buffer<float> areas{allocator};        ///< By node: its share of the sheet, m². Zeros fill the last block.

    Buffer<FabricTriangle> triangles{allocator};
    Buffer<uint32_t> sources{allocator};  ///< By triangle: its number in the definition.
    Buffer<Cluster> clusters{allocator};
    Buffer<uint16_t> clusterNodes{allocator};
    Buffer<BoxNode> tree{allocator};  ///< Of the clusters, at rest.

    Buffer<HingeBlock> hinges{allocator};
    Buffer<HingeColour> colours{allocator};
    Buffer<float> gaps{allocator};  ///< By hinge, if it is `curved`: m between the lines at rest, along ab x cd.

    float area = 0;    ///< m²
    float size = 0;    ///< m: the longest side of its bounds.
    float volume = 0;  ///< m³ if it is closed; negative if its triangles face in.
    /// 1/m⁴: a typical hinge's frequency of bending, squared, over the bending stiffness per mass of a square metre.
    float bendRate = 0;
    bool curved = false;                  ///< Some hinge has a gap.
    bool woven = false;                   ///< It is flat, and made of rectangles.
    uint32_t openEdge[2] = {none, none};  ///< The vertices of an edge that has no partner running the other way.
};

class FabricRef {
public:
    FabricRef() = default;
    /// Takes over one reference.
    explicit FabricRef(const Fabric* fabric) : fabric_(fabric) {}
    FabricRef(const FabricRef& other) : fabric_(other.fabric_) {
        if (fabric_ != nullptr)
            fabric_->references.fetch_add(1, std::memory_order_relaxed);
    }
    FabricRef& operator=(FabricRef other) {
        std::swap(fabric_, other.fabric_);
        return *this;
    }
    ~FabricRef() {
        if (fabric_ != nullptr && fabric_->references.fetch_sub(1, std::memory_order_acq_rel) == 1)
            destroyObject(fabric_->allocator, const_cast<Fabric*>(fabric_));
    }

    const Fabric& operator*() const { return *fabric_; }
    const Fabric* operator->() const { return fabric_; }

private:
    const Fabric* fabric_ = nullptr;
};

/// The indices must be in range and the vertices finite. `welded` gives each vertex the one that stands for its node,
/// or `none` to leave it out with its triangles.
Result<FabricRef> weave(std::span<const Vec3> vertices, std::span<const uint32_t> indices,
                        std::span<const uint32_t> welded, const Allocator& allocator);

/// The last stage of `weave`: fills in the hinges, and all that follows from the edges. False if memory is refused.
[[nodiscard]] bool addHinges(Fabric& fabric);

}  // namespace keel::detail
