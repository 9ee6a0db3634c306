#pragma once

#include "core/row_changes.hpp"

namespace keel::detail {

/// Items in slots that keep their numbers. The slot that was freed last is reused first.
template <class T>
struct Pool {
    Buffer<T> slots;
    Buffer<uint32_t> freeSlots;

    /// Makes room for this many slots, live or free.
    [[nodiscard]] bool reserve(size_t count) { return slots.reserveAmply(count) && freeSlots.reserveAmply(count); }
    /// How many slots there will be after `more` additions.
    size_t sizeAfterAdding(size_t more) const {
        return slots.size() + (more > freeSlots.size() ? more - freeSlots.size() : 0);
    }

    /// The slot that `add` will fill.
    uint32_t nextSlot() const { return freeSlots.empty() ? slots.size() : freeSlots[freeSlots.size() - 1]; }

    uint32_t add(const T& item) {
        if (freeSlots.empty())
            return slots.push(item);
        const uint32_t slot = freeSlots.pop();
        slots[slot] = item;
        return slot;
    }

    void remove(uint32_t slot) { freeSlots.push(slot); }

    uint32_t liveCount() const { return slots.size() - freeSlots.size(); }
    KEEL_INLINE T& operator[](size_t slot) { return slots[slot]; }
    KEEL_INLINE const T& operator[](size_t slot) const { return slots[slot]; }

    /// Calls `visit` with each buffer of the pools given, side by side. All state has such a function, so that it can
    /// be set up, measured and copied from one list.
    static void forEachBuffer(auto&& visit, auto&... pools) {
        visit(pools.slots...);
        visit(pools.freeSlots...);
    }
};

}  // namespace keel::detail
