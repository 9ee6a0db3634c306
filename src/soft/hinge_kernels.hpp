// Stretching and bending, in lanes.
#pragma once

#include "soft/hinge_lanes.hpp"

namespace keel::detail {

template <class F>
class HingeKernels {
public:
    static void stretch(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end) {
        const F stretchScale(pass.stretchScale);
        const F diagonalScale(-pass.shearScale);
        forEachEdge(pass, colour, begin, end, [&](const auto& nodes, const auto& block, uint32_t i) KEEL_INLINE_LAMBDA {
            const uint32_t lane = i % blockSize;
            const Quad<F> a = nodes.read(block, 0, lane);
            const Quad<F> b = nodes.read(block, 1, lane);
            const Vector3<F> edge = b.xyz - a.xyz;
            const F size = max(length(edge), F(1e-12f));
            const F give = Lanes<F>::load(block.give + lane);
            const F compliance = max(give * stretchScale, give * diagonalScale);
            const F pull = (size - Lanes<F>::load(block.length + lane)) / (size * resistance(a.w + b.w, compliance));
            nodes.write(block, 0, lane, {a.xyz + edge * (pull * a.w), a.w});
            nodes.write(block, 1, lane, {b.xyz - edge * (pull * b.w), b.w});
        });
    }

    static void bend(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end) {
        const F scale(pass.bendScale);
        if (pass.stacks != nullptr)
            return forEachBundle(StackedNodes<F>{pass.stacks}, pass.fabric->bands.folds.data(), colour, begin, end,
                                 [&](const auto& nodes, const auto& run, uint32_t i)
                                     KEEL_INLINE_LAMBDA { bendBundle(nodes, run, i % blockSize, scale, nullptr); });
        const float* gaps = pass.fabric->curved ? pass.fabric->gaps.data() + colour.firstBlock * blockSize : nullptr;
        forEachBundle(LooseNodes<F>{pass.positions}, pass.fabric->hinges.data(), colour, begin, end,
                      [&](const auto& nodes, const auto& block, uint32_t i) KEEL_INLINE_LAMBDA {
                          bendBundle(nodes, block, i % blockSize, scale, gaps != nullptr ? gaps + i : nullptr);
                      });
    }

    static Strains measure(const SoftPass& pass) {
        BlockSum count, numerical, elastic;
        F greatest(0);
        const Buffer<HingeColour>& colours =
            pass.stacks != nullptr ? pass.fabric->bands.edgeColours : pass.fabric->colours;
        for (uint32_t c = 0; c < colours.size(); ++c) {
            const HingeColour colour = colours.data()[c];
            const auto add = [&](const auto& nodes, const auto& block, uint32_t i) KEEL_INLINE_LAMBDA {
                const uint32_t lane = i % blockSize;
                const Quad<F> a = nodes.read(block, 0, lane);
                const Quad<F> b = nodes.read(block, 1, lane);
                const F given = Lanes<F>::load(block.give + lane) * F(pass.stretchScale);
                const F slack = (a.w + b.w) * F(0.5f);
                const auto counts = min(given, slack) > F(0);
                const F compliance = max(given, F(0));
                const F weight = select(counts, firstLanes<F>(colour.count - i), F(0));
                const F strain = (length(b.xyz - a.xyz) / Lanes<F>::load(block.length + lane) - F(1)) * weight;
                const F tension = strain / select(counts, max(compliance, slack), F(1));
                count.add(lane, weight);
                numerical.add(lane, squared(tension * slack));
                elastic.add(lane, squared(tension * compliance));
                greatest = max(strain, greatest);
            };
            forEachEdge(pass, colour, 0, colour.count / blockSize + 1, add);
        }
        return {count.total(), numerical.total(), elastic.total(), greatestLane(greatest)};
    }

private:
    static constexpr uint32_t width = Lanes<F>::width;

    /// Calls `solve(nodes, block, i)`, where `i` counts the colour's lanes.
    template <class Nodes, class Block, class Solve>
    static KEEL_INLINE void forEachBundle(const Nodes nodes, const Block* blocks, const HingeColour& colour,
                                          uint32_t begin, uint32_t end, Solve solve) {
        const uint32_t last = min(blockSize * end, colour.count);
        const Block* block = blocks + colour.firstBlock + begin;
        for (uint32_t first = blockSize * begin; first < last; first += blockSize, ++block) {
            for (uint32_t lane = 0; lane < blockSize && first + lane < last; lane += width)
                solve(nodes, *block, first + lane);
        }
    }

    template <class Solve>
    static KEEL_INLINE void forEachEdge(const SoftPass& pass, const HingeColour& colour, uint32_t begin, uint32_t end,
                                        Solve solve) {
        if (pass.stacks != nullptr)
            forEachBundle(StackedNodes<F>{pass.stacks}, pass.fabric->bands.edges.data(), colour, begin, end, solve);
        else
            forEachBundle(LooseNodes<F>{pass.positions}, pass.fabric->hinges.data(), colour, begin, end, solve);
    }

    /// XPBD divides by mobility + compliance. But neighbours undo a constraint between its turns, which on average adds
    /// half the mobility to the compliance. Taking that off again makes a stiffness mean the same at any spacing.
    static KEEL_INLINE F resistance(F mobility, F compliance) { return max(mobility, compliance + mobility * F(0.5f)); }

    template <class Nodes, class Block>
    static KEEL_INLINE void bendBundle(const Nodes& nodes, const Block& block, uint32_t lane, F scale,
                                       const float* gaps) {
        const Quad<F> a = nodes.read(block, 0, lane);
        const Quad<F> b = nodes.read(block, 1, lane);
        const Quad<F> c = nodes.read(block, 2, lane);
        const Quad<F> d = nodes.read(block, 3, lane);

        const F along = Lanes<F>::load(block.along + lane);
        const F across = Lanes<F>::load(block.across + lane);
        Vector3<F> gap = (c.xyz - a.xyz) + (d.xyz - c.xyz) * across - (b.xyz - a.xyz) * along;
        if (gaps != nullptr) {
            const Vector3<F> square = cross(b.xyz - a.xyz, d.xyz - c.xyz);
            const Vector3<F> normal = square * (F(1) / max(length(square), F(1e-18f)));
            gap = normal * (dot(gap, normal) - Lanes<F>::load(gaps));
        }
        const F shareA = a.w * (F(1) - along);
        const F shareB = b.w * along;
        const F shareC = c.w * (F(1) - across);
        const F shareD = d.w * across;
        const F mobility = (shareA * (F(1) - along) + shareB * along) + (shareC * (F(1) - across) + shareD * across);
        const Vector3<F> push = gap * (F(1) / resistance(mobility, Lanes<F>::load(block.bendGive + lane) * scale));
        nodes.write(block, 2, lane, {c.xyz - push * shareC, c.w});
        nodes.write(block, 3, lane, {d.xyz - push * shareD, d.w});
        nodes.write(block, 0, lane, {a.xyz + push * shareA, a.w});
        nodes.write(block, 1, lane, {b.xyz + push * shareB, b.w});
    }
};

}  // namespace keel::detail
