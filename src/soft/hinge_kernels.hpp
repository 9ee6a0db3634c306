// Stretching and bending, in lanes.
#pragma once

#include "soft/node_lanes.hpp"

namespace keel::detail {

template <class F>
class HingeKernels {
public:
    static void stretch(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end) {
        const F stretchScale(pass.stretchScale);
        const F diagonalScale(-pass.shearScale);
        Node* positions = pass.positions;
        forEachBundle(pass, colour, begin, end, [&](const HingeBlock& block, uint32_t lane) KEEL_INLINE_LAMBDA {
            const Quad<F> a = gatherNodes<F>(positions, block.nodes[0] + lane);
            const Quad<F> b = gatherNodes<F>(positions, block.nodes[1] + lane);
            const Vector3<F> edge = b.xyz - a.xyz;
            const F size = max(length(edge), F(1e-12f));
            const F give = Lanes<F>::load(block.give + lane);
            const F compliance = max(give * stretchScale, give * diagonalScale);
            const F pull = (size - Lanes<F>::load(block.length + lane)) / (size * resistance(a.w + b.w, compliance));
            scatterNodes(positions, block.nodes[0] + lane, Quad<F>{a.xyz + edge * (pull * a.w), a.w});
            scatterNodes(positions, block.nodes[1] + lane, Quad<F>{b.xyz - edge * (pull * b.w), b.w});
        });
    }

    static void bend(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end) {
        const F scale(pass.bendScale);
        const HingeBlock* first = pass.fabric->hinges.data();
        const float* gaps = pass.fabric->curved ? pass.fabric->gaps.data() : nullptr;
        Node* positions = pass.positions;
        forEachBundle(pass, colour, begin, end, [&](const HingeBlock& block, uint32_t lane) KEEL_INLINE_LAMBDA {
            const auto place = static_cast<size_t>(&block - first);
            bendBundle(positions, block, lane, scale, gaps != nullptr ? gaps + place * blockSize : nullptr);
        });
    }

    static Strains measure(const SoftPass& pass) {
        BlockSum count, numerical, elastic;
        F greatest(0);
        for (uint32_t c = 0; c < pass.fabric->colours.size(); ++c) {
            const HingeColour colour = pass.fabric->colours.data()[c];
            for (uint32_t i = 0; i < colour.count; i += width) {
                const HingeBlock& block = pass.fabric->hinges.data()[colour.firstBlock + i / blockSize];
                const uint32_t lane = i % blockSize;
                const Quad<F> a = gatherNodes<F>(pass.positions, block.nodes[0] + lane);
                const Quad<F> b = gatherNodes<F>(pass.positions, block.nodes[1] + lane);
                const F compliance = Lanes<F>::load(block.give + lane) * F(pass.stretchScale);
                const F slack = (a.w + b.w) * F(0.5f);
                const auto counts = min(compliance, slack) > F(0);
                const F weight = select(counts, firstLanes<F>(colour.count - i), F(0));
                const F strain = (length(b.xyz - a.xyz) / Lanes<F>::load(block.length + lane) - F(1)) * weight;
                const F tension = strain / select(counts, max(compliance, slack), F(1));
                count.add(lane, weight);
                numerical.add(lane, squared(tension * slack));
                elastic.add(lane, squared(tension * compliance));
                greatest = max(strain, greatest);
            }
        }
        Strains strains{count.total(), numerical.total(), elastic.total(), 0};
        float lanes[width];
        Lanes<F>::store(lanes, greatest);
        for (const float strain : lanes)
            strains.greatest = max(strain, strains.greatest);
        return strains;
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;

    template <class Solve>
    static KEEL_INLINE void forEachBundle(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end,
                                          Solve solve) {
        const HingeBlock* blocks = pass.fabric->hinges.data() + colour.firstBlock;
        const uint32_t last = min(blockSize * end, colour.count);
        for (uint32_t i = blockSize * begin; i < last; i += width)
            solve(blocks[i / blockSize], i % blockSize);
    }

    /// XPBD divides by mobility + compliance. But neighbours undo a constraint between its turns, which on average adds
    /// half the mobility to the compliance. Taking that off again makes a stiffness mean the same at any spacing.
    static KEEL_INLINE F resistance(F mobility, F compliance) { return max(mobility, compliance + mobility * F(0.5f)); }

    static KEEL_INLINE void bendBundle(Node* positions, const HingeBlock& block, uint32_t lane, F scale,
                                       const float* gaps) {
        const Quad<F> a = gatherNodes<F>(positions, block.nodes[0] + lane);
        const Quad<F> b = gatherNodes<F>(positions, block.nodes[1] + lane);
        const Quad<F> c = gatherNodes<F>(positions, block.nodes[2] + lane);
        const Quad<F> d = gatherNodes<F>(positions, block.nodes[3] + lane);

        const F along = Lanes<F>::load(block.along + lane);
        const F across = Lanes<F>::load(block.across + lane);
        Vector3<F> gap = (c.xyz - a.xyz) + (d.xyz - c.xyz) * across - (b.xyz - a.xyz) * along;
        if (gaps != nullptr) {
            const Vector3<F> square = cross(b.xyz - a.xyz, d.xyz - c.xyz);
            const Vector3<F> normal = square * (F(1) / max(length(square), F(1e-18f)));
            gap = normal * (dot(gap, normal) - Lanes<F>::load(gaps + lane));
        }
        const F shareA = a.w * (F(1) - along);
        const F shareB = b.w * along;
        const F shareC = c.w * (F(1) - across);
        const F shareD = d.w * across;
        const F mobility = (shareA * (F(1) - along) + shareB * along) + (shareC * (F(1) - across) + shareD * across);
        const Vector3<F> push = gap * (F(1) / resistance(mobility, Lanes<F>::load(block.bendGive + lane) * scale));
        scatterNodes(positions, block.nodes[2] + lane, Quad<F>{c.xyz - push * shareC, c.w});
        scatterNodes(positions, block.nodes[3] + lane, Quad<F>{d.xyz - push * shareD, d.w});
        scatterNodes(positions, block.nodes[0] + lane, Quad<F>{a.xyz + push * shareA, a.w});
        scatterNodes(positions, block.nodes[1] + lane, Quad<F>{b.xyz + push * shareB, b.w});
    }
};

}  // namespace keel::detail
