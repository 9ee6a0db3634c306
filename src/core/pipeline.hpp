// Hiding the latency of memory in a loop whose items lie far apart.
#pragma once

#include "core/base.hpp"

namespace keel::detail {

/// Calls each stage with each item, in order, and every stage some items ahead of the next. All but the last are to
/// `prefetch` what the later ones will read.
template <class Items, class... Stages>
KEEL_INLINE void pipeline(const Items& items, Stages&&... stages) {
    constexpr size_t lead = 6;
    for (size_t turn = 0; turn < items.size() + lead * (sizeof...(stages) - 1); ++turn) {
        size_t index = turn;  // Below zero it wraps round, and so is out of range too.
        ((index < items.size() ? stages(items[index]) : void(), index -= lead), ...);
    }
}

/// The same for items that are found one by one: each is finished when `Length` more have come.
template <class T, size_t Length>
class DelayLine {
public:
    KEEL_INLINE void push(const T& item, auto&& finish) {
        T& oldest = items_[count_ % Length];
        if (count_++ >= Length)
            finish(oldest);
        oldest = item;
    }

    KEEL_INLINE void drain(auto&& finish) {
        for (size_t i = count_ < Length ? 0 : count_ - Length; i < count_; ++i)
            finish(items_[i % Length]);
    }

private:
    T items_[Length];
    size_t count_ = 0;
};

/// Asks for all of an item, but for a last few bytes if it is not aligned to a cache line.
template <class T>
KEEL_INLINE void prefetchWhole(const T& item) {
    for (size_t offset = 0; offset < sizeof(T); offset += cacheLine)
        prefetch(reinterpret_cast<const char*>(&item) + offset);
}

}  // namespace keel::detail
