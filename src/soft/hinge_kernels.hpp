// Stretching and bending, in lanes.
#pragma once

#include "soft/node_lanes.hpp"
#include "soft/tuning.hpp"

namespace keel::detail {

template <class F>
class HingeKernels {
public:
    static void solve(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end) {
        const HingeBlock* blocks = pass.fabric->hinges.data() + colour.firstBlock;
        const uint32_t last = min(blockSize * end, colour.count);
        const Scales scales{F(pass.stretchScale), F(-pass.shearScale), F(pass.bendScale)};
        Node* positions = pass.positions;
        if (pass.fabric->curved) {
            for (uint32_t i = blockSize * begin; i < last; i += width)
                solveBundle<true>(positions, scales, blocks[i / blockSize], i % blockSize);
        } else {
            for (uint32_t i = blockSize * begin; i < last; i += width)
                solveBundle<false>(positions, scales, blocks[i / blockSize], i % blockSize);
        }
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

    struct Scales {
        F stretch;
        F negativeShear;
        F bend;
    };

    /// XPBD divides by mobility + compliance. But neighbours undo a constraint between its turns, which on average adds
    /// half the mobility to the compliance. Taking that off again makes a stiffness mean the same at any spacing.
    static KEEL_INLINE F resistance(F mobility, F compliance) { return max(mobility, compliance + mobility * F(0.5f)); }

    template <bool Curved>
    static KEEL_INLINE void solveBundle(Node* positions, const Scales& scales, const HingeBlock& block, uint32_t lane) {
        Node* nodes[4][width];
        for (uint32_t corner = 0; corner < 4; ++corner) {
            for (uint32_t i = 0; i < width; ++i)
                nodes[corner][i] = positions + block.nodes[corner][lane + i];
        }
        const auto at = [&](uint32_t corner) KEEL_INLINE_LAMBDA {
            return [&nodes, corner](uint32_t i) KEEL_INLINE_LAMBDA { return nodes[corner][i]; };
        };
        Quad<F> a = Lanes<F>::gather(at(0));
        Quad<F> b = Lanes<F>::gather(at(1));
        const Quad<F> c = Lanes<F>::gather(at(2));
        const Quad<F> d = Lanes<F>::gather(at(3));

        const F along = Lanes<F>::load(block.along + lane);
        const F across = Lanes<F>::load(block.across + lane);
        Vector3<F> gap = (c.xyz - a.xyz) + (d.xyz - c.xyz) * across - (b.xyz - a.xyz) * along;
        if constexpr (Curved) {
            const Vector3<F> square = cross(b.xyz - a.xyz, d.xyz - c.xyz);
            const Vector3<F> normal = square * (F(1) / max(length(square), F(1e-18f)));
            gap = normal * (dot(gap, normal) - Lanes<F>::load(block.gap + lane));
        }
        const F shareA = a.w * (F(1) - along);
        const F shareB = b.w * along;
        const F shareC = c.w * (F(1) - across);
        const F shareD = d.w * across;
        const F mobility = (shareA * (F(1) - along) + shareB * along) + (shareC * (F(1) - across) + shareD * across);
        const Vector3<F> bend =
            gap * (F(1) / resistance(mobility, Lanes<F>::load(block.bendGive + lane) * scales.bend));
        Lanes<F>::scatter(at(2), Quad<F>{c.xyz - bend * shareC, c.w});
        Lanes<F>::scatter(at(3), Quad<F>{d.xyz - bend * shareD, d.w});
        a.xyz += bend * shareA;
        b.xyz += bend * shareB;

        const Vector3<F> edge = b.xyz - a.xyz;
        const F size = max(length(edge), F(1e-12f));
        const F give = Lanes<F>::load(block.give + lane);
        const F compliance = max(give * scales.stretch, give * scales.negativeShear);
        const F pull = (size - Lanes<F>::load(block.length + lane)) / (size * resistance(a.w + b.w, compliance));
        Lanes<F>::scatter(at(0), Quad<F>{a.xyz + edge * (pull * a.w), a.w});
        Lanes<F>::scatter(at(1), Quad<F>{b.xyz - edge * (pull * b.w), b.w});
    }
};

}  // namespace keel::detail
