// The bounded set of snapshots that spares a player from starting again at the top of its script.
#pragma once

#include "world/replay/script.hpp"

namespace keel::detail {

/// Half are keyframes for seeking, spread evenly over the positions. The others are of states that the game will
/// restore. It is only ever a saving: a snapshot that is refused memory is done without.
class SnapshotCache {
public:
    explicit SnapshotCache(const Allocator& allocator) : slots_(allocator), slotOf_(allocator) {}
    SnapshotCache(const SnapshotCache&) = delete;
    SnapshotCache& operator=(const SnapshotCache&) = delete;
    ~SnapshotCache();

    /// False if memory was refused.
    [[nodiscard]] bool plan(const Script& script, uint32_t count);

    /// Of the state that the record leaves, or null.
    const Snapshot* find(uint32_t record) const;
    /// Takes a snapshot of the world, which has just played `record` on its way to `goal`, if that will be of use.
    void offer(const Script& script, const World& world, uint32_t record, uint32_t goal);

private:
    struct Slot {
        Snapshot* snapshot = nullptr;
        uint32_t record = none;  ///< A keyframe's is set before it has been taken.
    };

    uint32_t slotToReuse(const Script& script, uint32_t record, uint32_t goal) const;

    Buffer<Slot> slots_;       ///< The keyframes come first.
    Buffer<uint32_t> slotOf_;  ///< By record, or `none`.
    uint32_t keyframes_ = 0;
};

}  // namespace keel::detail
