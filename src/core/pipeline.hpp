// Hiding the latency of memory in a loop whose items lie far apart.
#pragma once

#include "core/base.hpp"

#include <span>

namespace keel::detail {

/// Calls each stage with each item, in order, and every stage some items ahead of the next. All but the last are to
/// `prefetch` what the later ones will read.
template <class T, class... Stages>
KEEL_INLINE void pipeline(std::span<T> items, Stages&&... stages) {
    constexpr size_t lead = 6;
    for (size_t turn = 0; turn < items.size() + lead * (sizeof...(stages) - 1); ++turn) {
        size_t index = turn;  // Below zero it wraps round, and so is out of range too.
        ((index < items.size() ? stages(items[index]) : void(), index -= lead), ...);
    }
}

/// Asks for all of an item, but for a last few bytes if it is not aligned to a cache line.
template <class T>
KEEL_INLINE void prefetchWhole(const T& item) {
    for (size_t offset = 0; offset < sizeof(T); offset += cacheLine)
        prefetch(reinterpret_cast<const char*>(&item) + offset);
}

}  // namespace keel::detail
