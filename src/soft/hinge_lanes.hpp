// How a block of hinges or triangles reaches its nodes, in each of the two layouts.
#pragma once

#include "soft/node_lanes.hpp"

namespace keel::detail {

template <class F>
struct LooseNodes {
    Node* positions;

    KEEL_INLINE Quad<F> read(const HingeBlock& block, uint32_t corner, uint32_t lane) const {
        return gatherNodes<F>(positions, block.nodes[corner] + lane);
    }
    KEEL_INLINE void write(const HingeBlock& block, uint32_t corner, uint32_t lane, const Quad<F>& values) const {
        scatterNodes(positions, block.nodes[corner] + lane, values);
    }
};

template <class F>
struct StackedNodes {
    static constexpr uint32_t width = Lanes<F>::width;

    float* stacks;

    template <class Run>
    KEEL_INLINE Quad<F> read(const Run& run, uint32_t corner, uint32_t lane) const {
        return load(stacks + run.firsts[corner] + lane);
    }
    template <class Run>
    KEEL_INLINE void write(const Run& run, uint32_t corner, uint32_t lane, const Quad<F>& values) const {
        storeVector(stacks + run.firsts[corner] + lane, values.xyz);
    }

    /// Adds to all four rows.
    KEEL_INLINE void add(const Bands::TriangleRun& run, uint32_t corner, uint32_t lane, const Quad<F>& values) const {
        float* rows = stacks + run.firsts[corner] + lane;
        const Quad<F> old = load(rows);
        store(rows, {old.xyz + values.xyz, old.w + values.w});
    }

    /// Adding zero leaves no minus zero, which is the one value that a spare lane's zero push could change.
    KEEL_INLINE void copyFrom(const Node* nodes, const Bands& bands, uint32_t begin, uint32_t end) const {
        forEachBundle(bands, begin, end, [&](const Bands::Stack& stack, uint32_t lane, float* rows) KEEL_INLINE_LAMBDA {
            const auto [vector, fourth] = gatherNodes<F>(nodes, stack.nodes + lane);
            store(rows, {vector + splat(F(0)), fourth});
        });
    }

    KEEL_INLINE void copyTo(Node* nodes, const Bands& bands, uint32_t begin, uint32_t end) const {
        forEachBundle(bands, begin, end, [&](const Bands::Stack& stack, uint32_t lane, float* rows) KEEL_INLINE_LAMBDA {
            if (stack.filled == UINT8_MAX)
                return scatterNodes(nodes, stack.nodes + lane, load(rows));
            Node spare;
            const auto addressOf = [&](uint32_t i) KEEL_INLINE_LAMBDA {
                return (stack.filled >> (lane + i) & 1) != 0 ? &nodes[stack.nodes[lane + i]] : &spare;
            };
            Lanes<F>::scatter(addressOf, load(rows));
        });
    }

    static void stack(const SoftPass& pass, uint32_t begin, uint32_t end) {
        StackedNodes{pass.stacks}.copyFrom(pass.positions, pass.fabric->bands, begin, end);
    }
    static void unstack(const SoftPass& pass, uint32_t begin, uint32_t end) {
        StackedNodes{pass.stacks}.copyTo(pass.positions, pass.fabric->bands, begin, end);
    }

private:
    static KEEL_INLINE Quad<F> load(const float* rows) {
        return {{Lanes<F>::load(rows), Lanes<F>::load(rows + blockSize), Lanes<F>::load(rows + 2 * blockSize)},
                Lanes<F>::load(rows + 3 * blockSize)};
    }

    static KEEL_INLINE void store(float* rows, const Quad<F>& values) {
        storeVector(rows, values.xyz);
        Lanes<F>::store(rows + 3 * blockSize, values.w);
    }

    static KEEL_INLINE void storeVector(float* rows, const Vector3<F>& values) {
        Lanes<F>::store(rows, values.x);
        Lanes<F>::store(rows + blockSize, values.y);
        Lanes<F>::store(rows + 2 * blockSize, values.z);
    }

    template <class Visit>
    KEEL_INLINE void forEachBundle(const Bands& bands, uint32_t begin, uint32_t end, Visit visit) const {
        const Bands::Stack* all = bands.stacks.data();
        float* floats = stacks;
        for (size_t i = begin; i < end; ++i) {
            for (uint32_t lane = 0; lane < blockSize; lane += width)
                visit(all[i], lane, floats + i * Bands::stackFloats + lane);
        }
    }
};

}  // namespace keel::detail
