// Disjoint sets, as a forest in an array of parents. A root is its own parent, and the lowest member of its set.
#pragma once

#include "core/base.hpp"

namespace keel::detail {

inline uint32_t rootOf(uint32_t* parents, uint32_t node) {
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

inline void unite(uint32_t* parents, uint32_t first, uint32_t second) {
    const uint32_t one = rootOf(parents, first);
    const uint32_t other = rootOf(parents, second);
    parents[one > other ? one : other] = one > other ? other : one;
}

}  // namespace keel::detail
