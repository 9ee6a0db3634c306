#include "soft/encounters.hpp"

#include <algorithm>

namespace keel::detail {

Encounters::~Encounters() {
    for (SheetEncounter* encounter : pool_)
        destroyObject(pool_.allocator(), encounter);
}

bool Encounters::add(const Sheets& sheets, const SheetPair& pair) {
    if (count_ == 0 && !slots_.assign(sheets.slotCount(), {}))
        return false;
    if (count_ == pool_.size()) {
        auto* fresh =
            pool_.reserveMore(1) ? createObject<SheetEncounter>(pool_.allocator(), pool_.allocator()) : nullptr;
        if (fresh == nullptr)
            return false;
        pool_.push(fresh);
    }
    SheetEncounter& encounter = *pool_[count_++];
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t slot = encounter.slots[side] = side == 0 ? pair.first : pair.second;
        slots_[slot].swept.sheet = encounter.sheets[side] = sheets.at(slot);
        slots_[slot].keepsRoom |= pair.first != pair.second;
        encounter.swept[side] = &slots_[slot].swept;
    }
    return true;
}

bool Encounters::sweepKeepers(const Workers& workers) {
    const auto isLone = [](const Slot& slot) { return slot.swept.sheet != nullptr && !slot.keepsRoom; };
    const auto clustersOf = [](const Slot& slot) { return slot.swept.sheet->fabric->clusters.size(); };
    const bool shareRoom = static_cast<size_t>(std::count_if(slots_.begin(), slots_.end(), isLone)) > workers.count;
    size_t ofKeepers = 0;
    clustersOfWorker_ = 0;
    for (Slot& slot : slots_) {
        slot.keepsRoom = slot.keepsRoom || (isLone(slot) && !shareRoom);
        ofKeepers += slot.keepsRoom ? clustersOf(slot) : 0;
        clustersOfWorker_ = max(isLone(slot) ? clustersOf(slot) : 0, clustersOfWorker_);
    }
    clusters_.clear();
    if (!clusters_.resize(size_t{clustersOfWorker_} * workers.count + ofKeepers))
        return false;
    SweptCluster* next = clusters_.end() - ofKeepers;
    for (Slot& slot : slots_)
        slot.swept.clusters = std::exchange(next, next + (slot.keepsRoom ? clustersOf(slot) : 0));
    workers.forEachBlock(ofKeepers != 0 ? slots_.size() : 0, 1, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (Slot& slot : std::span(slots_.data() + begin, end - begin)) {
            if (slot.keepsRoom)
                sweepSheet(slot.swept);
        }
    });
    return true;
}

void Encounters::search(SheetEncounter& encounter, uint32_t worker) {
    if (Slot& slot = slots_[encounter.slots[0]]; !slot.keepsRoom) {
        slot.swept.clusters = clusters_.data() + size_t{clustersOfWorker_} * worker;
        sweepSheet(slot.swept);
    }
    findMeetings(encounter);
}

bool Encounters::find(const Sheets& sheets, std::span<const SheetPair> pairs, const Workers& workers) {
    count_ = 0;
    bool granted = true;
    sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        granted = granted && (!sheet.awake || !sheet.settings.selfCollision || add(sheets, {slot, slot}));
    });
    for (const SheetPair& pair : pairs)
        granted = granted && (!sheets.at(pair.first)->awake || add(sheets, pair));
    if (!granted || count_ == 0)
        return granted;
    granted = sweepKeepers(workers) && pending_.assign(all());
    while (granted && !pending_.empty()) {
        workers.forEachBlock(pending_.size(), 1, [&](uint32_t begin, uint32_t end, uint32_t worker) {
            for (SheetEncounter* encounter : std::span(pending_.data() + begin, end - begin))
                search(*encounter, worker);
        });
        uint32_t kept = 0;
        for (SheetEncounter* encounter : pending_) {
            bool overflowed = false;
            encounter->forEachFindings([&](auto& list) {
                overflowed = overflowed || list.overflowed();
                granted = granted && list.items.reserveAmply(list.wanted);
            });
            if (overflowed)
                pending_[kept++] = encounter;
            else
                granted = granted && untangle(*encounter, tangleRoom_);
        }
        pending_.truncate(kept);
    }
    return granted;
}

}  // namespace keel::detail
