// What holds a fabric together, and the two ways in which that is laid out for lanes.
#pragma once

#include "core/buffer.hpp"

#include <limits>

namespace keel::detail {

/// Nodes and hinges come in blocks of the widest lanes, so that the layout is the same for every width.
inline constexpr uint32_t blockSize = 8;

/// A hinge is an edge from node a to node b, with the far corners c and d of its two triangles. It resists stretching
/// by its length, and bending by the gap between the lines ab and cd (after Volino and Magnenat-Thalmann, 2006).
/// One that does not bend has a for c and d. A *give* is a compliance times the sheet's stiffness.
struct Hinge {
    uint16_t nodes[4];
    float length;      ///< m
    float give;        ///< Negative for a rectangle's diagonal, which has the shear stiffness.
    float along = 0;   ///< Where the lines cross when it is laid flat, as a share of ab
    float across = 0;  ///< and of cd.
    float gap = 0;     ///< m between the lines at rest, along ab x cd.
    float bendGive = 1;
    uint32_t colour = none;

    bool bends() const { return nodes[2] != nodes[0]; }
};

/// Hinges of any mesh, whose nodes are fetched one by one.
struct HingeBlock {
    uint16_t nodes[4][blockSize];
    float length[blockSize];
    float give[blockSize];
    float along[blockSize];
    float across[blockSize];
    float bendGive[blockSize];
};

/// Blocks that share no node. The spare lanes of a last `HingeBlock` repeat its last hinge.
struct HingeColour {
    uint32_t firstBlock;
    uint32_t count;  ///< Of lanes.
};

/// A grid is cut into a band of rows for each lane. The bands are alike, so a hinge and its likes in the other bands
/// have their nodes side by side in a *stack*, and a *run* of them is loaded whole, with no shuffling.
struct Bands {
    /// The nodes at one place in each band.
    struct Stack {
        uint16_t nodes[blockSize];
        uint8_t filled;  ///< A bit for each lane that has a node. The others name node 0.
    };

    /// While hinges are solved, a stack's positions lie as a row each of x, y, z and inverse mass.
    static constexpr uint32_t stackFloats = 4 * blockSize;
    /// A lane of a run that has no hinge gives without limit, and so moves nothing.
    static constexpr float idle = std::numeric_limits<float>::infinity();

    /// `firsts` are the places of the first lane's nodes among those floats. A node in the next band is one further on.
    struct EdgeRun {
        uint32_t firsts[2];
        float length[blockSize];
        float give[blockSize];  ///< Minus `idle` in a spare lane.
    };

    struct FoldRun {
        uint32_t firsts[4];
        float along[blockSize];
        float across[blockSize];
        float bendGive[blockSize];
    };

    /// Its corners run as its triangles' do.
    struct TriangleRun {
        uint32_t firsts[3];
        uint8_t filled;  ///< A bit for each lane that has a triangle.
    };

    explicit Bands(const Allocator& memory)
        : stacks(memory), edges(memory), folds(memory), triangles(memory), edgeColours(memory), foldColours(memory) {}

    uint16_t nodeAt(uint32_t place) const { return stacks[place / stackFloats].nodes[place % stackFloats]; }

    Buffer<Stack> stacks;
    Buffer<EdgeRun> edges;
    Buffer<FoldRun> folds;
    Buffer<TriangleRun> triangles;
    Buffer<HingeColour> edgeColours;
    Buffer<HingeColour> foldColours;
};

struct Fabric;

/// The last stage of `weave`: fills in the hinges, and all that follows from the edges. False if memory is refused.
[[nodiscard]] bool addHinges(Fabric& fabric);

/// Gives an open, woven fabric bands, unless it is too small or uneven to gain by them. False if memory is refused.
[[nodiscard]] bool addBands(Fabric& fabric, std::span<const Hinge> hinges);

}  // namespace keel::detail
