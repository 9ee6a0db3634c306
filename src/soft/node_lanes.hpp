// Moving nodes in and out of lanes, and summing over them in an order that the lanes' width does not change.
#pragma once

#include "dynamics/solver/body_lanes.hpp"
#include "soft/kernels.hpp"

namespace keel::detail {

template <class F, class Index>
KEEL_INLINE Quad<F> gatherNodes(const Node* nodes, const Index& index) {
    return Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &nodes[index[lane]]; });
}

template <class F, class Index>
KEEL_INLINE void scatterNodes(Node* nodes, const Index& index, const Quad<F>& values) {
    Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &nodes[index[lane]]; }, values);
}

/// A sum kept apart for each place in a block.
struct BlockSum {
    KEEL_INLINE BlockSum() {}

    float places[blockSize] = {};

    template <class F>
    KEEL_INLINE void add(uint32_t place, F value) {
        Lanes<F>::store(places + place, Lanes<F>::load(places + place) + value);
    }

    KEEL_INLINE float total() const {
        return ((places[0] + places[1]) + (places[2] + places[3])) +
               ((places[4] + places[5]) + (places[6] + places[7]));
    }
};

struct VectorSum {
    KEEL_INLINE VectorSum() {}

    BlockSum x, y, z;

    template <class F>
    KEEL_INLINE void add(uint32_t place, const Vector3<F>& value) {
        x.add(place, value.x);
        y.add(place, value.y);
        z.add(place, value.z);
    }

    KEEL_INLINE Float3 total() const { return {x.total(), y.total(), z.total()}; }
};

template <class F>
KEEL_INLINE float greatestLane(F values) {
    float lanes[Lanes<F>::width];
    Lanes<F>::store(lanes, values);
    float greatest = lanes[0];
    for (const float value : lanes)
        greatest = max(value, greatest);
    return greatest;
}

struct BitLanes {
    float of[1 << blockSize][blockSize];
};

inline constexpr BitLanes bitLanes = [] {
    BitLanes table{};
    for (uint32_t i = 0; i < blockSize << blockSize; ++i)
        table.of[i / blockSize][i % blockSize] = static_cast<float>(i / blockSize >> i % blockSize & 1);
    return table;
}();

/// A block's bits as ones and zeros, from bit `first` on.
template <class F>
KEEL_INLINE F lanesOfBits(uint8_t bits, uint32_t first) {
    return Lanes<F>::load(bitLanes.of[bits] + first);
}

/// 1 in the lanes below `count`, and 0 in the rest.
template <class F>
KEEL_INLINE F firstLanes(uint32_t count) {
    return lanesOfBits<F>(static_cast<uint8_t>((1U << min(count, blockSize)) - 1), 0);
}

}  // namespace keel::detail
