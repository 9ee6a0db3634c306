#pragma once

#include "core/buffer.hpp"

#include <atomic>

namespace keel::detail {

/// A list that many workers add to at once, in no fixed order. It cannot grow meanwhile, so it counts what did not
/// fit; the caller then makes room and runs the work again.
template <class T>
class Outbox {
public:
    explicit Outbox(const Allocator& allocator) : items_(allocator) {}

    /// Empties it, with room for at least `count` items.
    [[nodiscard]] bool reset(size_t count) {
        wanted_.store(0, std::memory_order_relaxed);
        items_.clear();
        return items_.reserve(count) && items_.resize(items_.capacity());
    }

    /// Empties it and calls `work()`, again with more room if `room` items were too few. False if memory was refused.
    template <class Work>
    [[nodiscard]] bool fill(size_t room, Work&& work) {
        for (; reset(room); room = wanted()) {
            work();
            if (!overflowed())
                return true;
        }
        return false;
    }

    /// Returns where the items were put, or `none` if they did not fit.
    uint32_t add(std::span<const T> items) {
        const size_t first = wanted_.fetch_add(items.size(), std::memory_order_relaxed);
        if (first + items.size() > items_.size())
            return none;
        for (size_t i = 0; i < items.size(); ++i)
            items_[first + i] = items[i];
        return static_cast<uint32_t>(first);
    }

    uint32_t add(const T& item) { return add({&item, 1}); }

    size_t wanted() const { return wanted_.load(std::memory_order_relaxed); }
    size_t room() const { return items_.size(); }
    bool overflowed() const { return wanted() > room(); }

    std::span<T> items() {
        assert(!overflowed());
        return {items_.data(), wanted()};
    }

private:
    Buffer<T> items_;
    alignas(cacheLine) std::atomic<size_t> wanted_{0};
};

}  // namespace keel::detail
