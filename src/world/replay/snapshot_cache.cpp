#include "world/replay/snapshot_cache.hpp"

namespace keel::detail {

SnapshotCache::~SnapshotCache() {
    for (const Slot& slot : slots_) {
        if (slot.snapshot != nullptr)
            destroyObject(slots_.allocator(), slot.snapshot);
    }
}

/// Most steps of a game that rolls back are soon undone, and lead nowhere. So each stretch's keyframe is at the first
/// step whose line goes on longest.
bool SnapshotCache::plan(const Script& script, uint32_t count) {
    if (!slots_.assign(count, {}) || !slotOf_.assign(script.records.size(), none))
        return false;
    const uint32_t stride = divideRoundingUp(script.positions.size(), count / 2);
    keyframes_ = divideRoundingUp(script.positions.size(), stride);
    for (uint32_t position = 0; position < script.positions.size(); ++position) {
        const uint32_t record = script.positions[position];
        uint32_t& best = slots_[position / stride].record;
        if (best == none || script.records[record].reach > script.records[best].reach)
            best = record;
    }
    for (uint32_t slot = 0; slot < keyframes_; ++slot)
        slotOf_[slots_[slot].record] = slot;
    return true;
}

const Snapshot* SnapshotCache::find(uint32_t record) const {
    const Snapshot* snapshot = slotOf_[record] != none ? slots_[slotOf_[record]].snapshot : nullptr;
    return snapshot != nullptr && !snapshot->empty() ? snapshot : nullptr;
}

void SnapshotCache::offer(const Script& script, const World& world, uint32_t record, uint32_t goal) {
    const uint32_t place = slotOf_[record] != none ? slotOf_[record] : slotToReuse(script, record, goal);
    if (place == none || find(record) != nullptr)
        return;
    Slot& slot = slots_[place];
    if (slot.snapshot == nullptr)
        slot.snapshot = createObject<Snapshot>(slots_.allocator());
    if (slot.snapshot == nullptr || !world.snapshot(*slot.snapshot))
        return;
    if (slot.record != none)
        slotOf_[slot.record] = none;
    slot.record = record;
    slotOf_[record] = place;
}

/// The first whose state is not needed after the goal, or else the one that would be held longest.
uint32_t SnapshotCache::slotToReuse(const Script& script, uint32_t record, uint32_t goal) const {
    uint32_t latest = script.records[record].lastUse;
    if (latest <= goal)
        return none;
    uint32_t chosen = none;
    for (uint32_t slot = keyframes_; slot < slots_.size(); ++slot) {
        const uint32_t held = slots_[slot].record;
        if (held == none || held > goal || script.records[held].lastUse <= goal)
            return slot;
        if (script.records[held].lastUse > latest) {
            latest = script.records[held].lastUse;
            chosen = slot;
        }
    }
    return chosen;
}

}  // namespace keel::detail
