// A fabric's edges, made into hinges and coloured.
#include "soft/fabric.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

struct HalfEdge {
    uint32_t ends;  ///< The lower node, then the higher, in 16 bits each.
    uint32_t side;  ///< Three times the triangle, plus the corner that it starts from.
};

bool listHalfEdges(const Fabric& fabric, Buffer<HalfEdge>& halves) {
    if (!halves.reserve(size_t{fabric.triangles.size()} * 3))
        return false;
    for (const FabricTriangle& triangle : fabric.triangles) {
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t from = triangle.nodes[i];
            const uint32_t to = triangle.nodes[(i + 1) % 3];
            halves.push({min(from, to) << 16 | max(from, to), halves.size()});
        }
    }
    std::sort(halves.begin(), halves.end(), [](const HalfEdge& one, const HalfEdge& other) {
        return one.ends != other.ends ? one.ends < other.ends : one.side < other.side;
    });
    return true;
}

size_t countEdges(std::span<const HalfEdge> sorted) {
    size_t count = 0;
    for (size_t i = 0; i < sorted.size(); ++i)
        count += i == 0 || sorted[i].ends != sorted[i - 1].ends ? 1U : 0U;
    return count;
}

/// The corner `turn` places on from where the half edge starts.
uint16_t cornerOf(const Fabric& fabric, const HalfEdge& half, uint32_t turn) {
    return fabric.triangles[half.side / 3].nodes[(half.side + turn) % 3];
}

/// A triangle's far corner, measured from its edge.
struct FarCorner {
    float along;   ///< As a share of the edge.
    float height;  ///< m
    bool square;   ///< Its angle is over 80°.
};

FarCorner measureFarCorner(const Float3& a, const Float3& b, const Float3& corner) {
    return {dot(corner - a, b - a) / lengthSquared(b - a), length(cross(b - a, corner - a)) / length(b - a),
            dot(corner - a, corner - b) < 0.17f * length(corner - a) * length(corner - b)};
}

/// A spring of stiffness K A / L², for the area A of the edge's triangles, makes a sheet of stiffness K out of squares
/// or equilateral triangles of any size. A diagonal takes half the shear over √2, and so is four times as stiff.
/// A fold by θ stores B L θ² / (hc + hd), and opens a gap of θ hc hd / (hc + hd).
Hinge makeHinge(const Fabric& fabric, std::span<const HalfEdge> halves) {
    const uint16_t first = cornerOf(fabric, halves[0], 0);
    const uint16_t second = cornerOf(fabric, halves[0], 1);
    const Float3 a = fabric.restPosition(first);
    const Float3 b = fabric.restPosition(second);
    Hinge hinge{.nodes = {first, second, first, first}, .length = length(b - a), .give = 1};
    if (lengthSquared(b - a) < 1e-20f) {  // The user has moved two nodes onto each other.
        hinge.length = 1e-10f;
        return hinge;
    }
    const uint16_t tips[2] = {cornerOf(fabric, halves[0], 2), cornerOf(fabric, halves.back(), 2)};
    const Float3 c = fabric.restPosition(tips[0]);
    const Float3 d = fabric.restPosition(tips[1]);
    const FarCorner near = measureFarCorner(a, b, c);
    const FarCorner far = halves.size() > 1 ? measureFarCorner(a, b, d) : FarCorner{};
    const float span = near.height + far.height;
    hinge.give = 2 * hinge.length / max(span, 0.05f * hinge.length);
    if (min(near.height, far.height) < 1e-3f * hinge.length)
        return hinge;
    hinge.give *= near.square && far.square ? -0.25f : 1.0f;
    hinge.nodes[2] = tips[0];
    hinge.nodes[3] = tips[1];
    hinge.across = near.height / span;
    hinge.along = near.along + (far.along - near.along) * hinge.across;
    hinge.gap = dot((c - a) + (d - c) * hinge.across - (b - a) * hinge.along, normalizedOr(cross(b - a, d - c), {}));
    hinge.bendGive = squared(near.height * far.height) / (2 * hinge.length * span);
    return hinge;
}

void noteEdge(Fabric& fabric, std::span<const HalfEdge> halves, const Hinge& hinge) {
    fabric.triangles[halves[0].side / 3].ownEdges |= static_cast<uint8_t>(1U << halves[0].side % 3);
    fabric.curved = fabric.curved || abs(hinge.gap) > 1e-3f * hinge.length;
    const auto forward = std::count_if(halves.begin(), halves.end(), [&](const HalfEdge& half) {
        return cornerOf(fabric, half, 0) == hinge.nodes[0];
    });
    if (fabric.isClosed() && 2 * static_cast<size_t>(forward) != halves.size()) {
        fabric.openEdge[0] = fabric.vertexOf[hinge.nodes[0]];
        fabric.openEdge[1] = fabric.vertexOf[hinge.nodes[1]];
    }
}

/// Greedily, 64 colours a round. A fan of many triangles takes several rounds.
bool colourHinges(Fabric& fabric, std::span<Hinge> hinges) {
    Buffer<uint64_t> taken(fabric.allocator);
    for (size_t left = hinges.size(); left != 0;) {
        const uint32_t base = fabric.colours.size();
        if (!taken.assign(fabric.nodeCount(), 0) || !fabric.colours.reserveMore(64))
            return false;
        for (Hinge& hinge : hinges) {
            const uint16_t* nodes = hinge.nodes;
            const int free = std::countr_one(taken[nodes[0]] | taken[nodes[1]] | taken[nodes[2]] | taken[nodes[3]]);
            if (hinge.colour != none || free == 64)
                continue;
            for (const uint16_t node : hinge.nodes)
                taken[node] |= uint64_t{1} << free;
            hinge.colour = base + static_cast<uint32_t>(free);
            if (hinge.colour == fabric.colours.size())
                fabric.colours.push({});
            ++fabric.colours[hinge.colour].count;
            --left;
        }
    }
    return true;
}

bool packHinges(Fabric& fabric, std::span<const Hinge> hinges) {
    uint32_t blocks = 0;
    for (HingeColour& colour : fabric.colours) {
        colour.firstBlock = blocks;
        blocks += divideRoundingUp(std::exchange(colour.count, 0), blockSize);
    }
    if (!fabric.hinges.resize(blocks) || !fabric.gaps.resize(fabric.curved ? size_t{blocks} * blockSize : 0))
        return false;
    for (const Hinge& hinge : hinges) {
        HingeColour& colour = fabric.colours[hinge.colour];
        const uint32_t index = colour.firstBlock + colour.count / blockSize;
        HingeBlock& block = fabric.hinges[index];
        for (uint32_t lane = colour.count++ % blockSize; lane < blockSize; ++lane) {
            for (uint32_t i = 0; i < 4; ++i)
                block.nodes[i][lane] = hinge.nodes[i];
            block.length[lane] = hinge.length;
            block.give[lane] = hinge.give;
            block.along[lane] = hinge.along;
            block.across[lane] = hinge.across;
            if (fabric.curved)
                fabric.gaps[size_t{index} * blockSize + lane] = hinge.gap;
            block.bendGive[lane] = hinge.bendGive;
        }
    }
    return true;
}

/// The harmonic mean, which a few slivers do not sway.
float typicalBendRate(const Fabric& fabric, std::span<const Hinge> hinges) {
    double slowness = 0;
    uint32_t count = 0;
    for (const Hinge& hinge : hinges) {
        if (!hinge.bends())
            continue;
        const float weights[4] = {1 - hinge.along, hinge.along, 1 - hinge.across, hinge.across};
        float mobility = 0;
        for (uint32_t i = 0; i < 4; ++i)
            mobility += squared(weights[i]) / fabric.areas[hinge.nodes[i]];
        slowness += hinge.bendGive / mobility;
        ++count;
    }
    return count == 0 ? 0 : static_cast<float>(count / slowness);
}

}  // namespace

bool addHinges(Fabric& fabric) {
    Buffer<HalfEdge> halves(fabric.allocator);
    Buffer<Hinge> hinges(fabric.allocator);
    if (!listHalfEdges(fabric, halves) || !hinges.reserve(countEdges(halves)))
        return false;
    for (uint32_t first = 0, end = 0; first < halves.size(); first = end) {
        while (end < halves.size() && halves[end].ends == halves[first].ends)
            ++end;
        const std::span<const HalfEdge> edge(&halves[first], end - first);
        hinges.push(makeHinge(fabric, edge));
        noteEdge(fabric, edge, hinges.back());
    }
    const auto diagonals =
        std::count_if(hinges.begin(), hinges.end(), [](const Hinge& hinge) { return hinge.give < 0; });
    fabric.woven = !fabric.curved && 2.1 * static_cast<double>(diagonals) > fabric.triangles.size();
    fabric.bendRate = typicalBendRate(fabric, hinges);
    if (fabric.woven && !fabric.isClosed() && !addBands(fabric, hinges))
        return false;
    return fabric.isBanded() || (colourHinges(fabric, hinges) && packHinges(fabric, hinges));
}

}  // namespace keel::detail
