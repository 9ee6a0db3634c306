// Where an overstrained sheet parts, and the mesh that it then has. A *corner* is three times a fabric's triangle, plus
// 0, 1 or 2.
#pragma once

#include "soft/sheet.hpp"

namespace keel::detail {

/// An edge that is ready to tear.
struct Overstrain {
    float strain;
    uint16_t ends[2];
};

/// What `weave` needs for a torn sheet.
struct TornMesh {
    explicit TornMesh(const Allocator& allocator) : sources(allocator), indices(allocator), welded(allocator) {}

    Buffer<uint32_t> sources;  ///< By vertex: the old vertex that it is, or is a copy of.
    Buffer<uint32_t> indices;
    Buffer<uint32_t> welded;
    uint32_t nodeCount = 0;
};

/// A crack splits a node by the plane square to its overstrained edge, and gives each of its triangles to the side that
/// it lies on (Müller et al., "Position Based Dynamics", 2007). No triangle is cut, and no held node is split.
class Cracks {
public:
    explicit Cracks(const Allocator& allocator)
        : firsts_(allocator), fans_(allocator), nodes_(allocator), sides_(allocator), tips_(allocator),
          parts_(allocator), copies_(allocator), leaders_(allocator) {}

    /// `edges` are in falling order of strain. False if memory was refused.
    [[nodiscard]] bool open(const Sheet& sheet, std::span<const Overstrain> edges);
    /// The first node that was split, or `none`.
    uint32_t firstSplit() const { return tips_.empty() ? none : tips_[0]; }
    /// False if memory was refused.
    [[nodiscard]] bool cut(TornMesh& mesh);

private:
    enum class Fate : uint8_t { Whole, Held, Relieved, Reached, Split };

    struct CrackNode {
        uint32_t puller = none;  ///< The other end of its most overstrained edge.
        Fate fate = Fate::Whole;
    };

    /// By vertex of the torn mesh.
    struct Copy {
        uint32_t part = none;  ///< The node of the torn mesh that it belongs to.
        uint32_t next = none;  ///< Another copy of the same old vertex.
    };

    uint32_t nodeAt(uint32_t corner) const { return fabric_->triangles[corner / 3].nodes[corner % 3]; }
    std::span<const uint32_t> fanOf(uint32_t node) const {
        return {&fans_[firsts_[node]], firsts_[node + 1] - firsts_[node]};
    }
    uint32_t cornerIn(uint32_t triangle, uint32_t node) const;
    Float3 pullOn(uint32_t node) const;
    template <class Visit>
    void forEachSpoke(uint32_t node, Visit&& visit) const;

    [[nodiscard]] bool listFans();
    bool isOnRim(uint32_t node) const;
    bool split(uint32_t node, uint32_t puller);
    void runOn(uint32_t node);
    uint32_t numberParts();
    uint32_t cornerStandingFor(uint32_t index) const;
    [[nodiscard]] bool assign(TornMesh& mesh, uint32_t index, uint32_t part);

    const Fabric* fabric_ = nullptr;
    Buffer<uint32_t> firsts_;  ///< By node: where its corners begin in `fans_`.
    Buffer<uint32_t> fans_;
    Buffer<CrackNode> nodes_;
    Buffer<bool> sides_;      ///< By corner: it goes with the edge that pulled its node apart.
    Buffer<uint32_t> tips_;   ///< The nodes that were split, in order.
    Buffer<uint32_t> parts_;  ///< By corner: its node in the torn mesh.
    Buffer<Copy> copies_;
    Buffer<uint32_t> leaders_;  ///< By node of the torn mesh: the vertex that stands for it.
};

}  // namespace keel::detail
