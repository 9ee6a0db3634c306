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

/// 1 in the lanes below `count`, and 0 in the rest.
template <class F>
KEEL_INLINE F firstLanes(uint32_t count) {
    static constexpr float onesThenZeros[2 * blockSize] = {1, 1, 1, 1, 1, 1, 1, 1};
    return Lanes<F>::load(onesThenZeros + blockSize - min(count, blockSize));
}

}  // namespace keel::detail
