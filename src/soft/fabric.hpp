// A soft body's mesh, cooked. It holds only geometry, never changes, and is shared with snapshots.
// A *vertex* is one of the definition's; a *node* is what is simulated: the vertices at one place, welded.
#pragma once

#include "geometry/box_tree.hpp"
#include "soft/hinges.hpp"

#include <keel/limits.hpp>
#include <keel/result.hpp>

#include <atomic>

namespace keel::detail {

/// In a definition's vertices, or its indices: room for a mesh at the limit whose every triangle has vertices of its
/// own, on both sides.
inline constexpr size_t mostSoftMeshItems = size_t{16} * limits::maxSoftVertices;

/// The part of a `Hinge` that resists stretching.
struct FabricEdge {
    uint16_t a;
    uint16_t b;
    float length;
    float give;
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
    uint32_t firstOwnNode;  ///< Its nodes of this number and up are in no earlier cluster,
    uint32_t endOwnNode;    ///< and are all the nodes up to this.
    float gapRadius;        ///< m: no point of it is further from a node, at rest.
};

struct Fabric {
    explicit Fabric(const Allocator& memory) : allocator(memory) {}

    uint32_t nodeCount() const { return vertexOf.size(); }
    Float3 restPosition(uint32_t node) const { return fromApi(vertices[vertexOf[node]]); }
    /// How long an array must be to hold a vector of each node, in blocks or in stacks.
    uint32_t workingNodes() const { return max(areas.size(), blockSize * bands.stacks.size()); }
    bool isClosed() const { return openEdge[0] == none; }
    KEEL_INLINE bool isBanded() const { return bands.stacks.size() != 0; }

    /// Calls `visit(edge)` for each `FabricEdge`.
    template <class Visit>
    void forEachEdge(Visit&& visit) const {
        for (const HingeColour& colour : colours) {
            for (uint32_t i = 0; i < colour.count; ++i) {
                const HingeBlock& block = hinges[colour.firstBlock + i / blockSize];
                const uint32_t lane = i % blockSize;
                visit(FabricEdge{block.nodes[0][lane], block.nodes[1][lane], block.length[lane], block.give[lane]});
            }
        }
        for (const Bands::EdgeRun& run : bands.edges) {
            for (uint32_t lane = 0; lane < blockSize; ++lane) {
                if (run.give[lane] != -Bands::idle)
                    visit(FabricEdge{bands.nodeAt(run.firsts[0] + lane), bands.nodeAt(run.firsts[1] + lane),
                                     run.length[lane], run.give[lane]});
            }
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

    // Its hinges are all in the bands, or all in the blocks.
    Bands bands{allocator};
    Buffer<HingeBlock> hinges{allocator};
    Buffer<HingeColour> colours{allocator};
    Buffer<float> gaps{allocator};  ///< By hinge, if it is `curved`.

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

}  // namespace keel::detail
