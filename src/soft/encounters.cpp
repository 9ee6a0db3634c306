#include "soft/encounters.hpp"

namespace keel::detail {

Encounters::~Encounters() {
    for (SheetEncounter* encounter : pool_)
        destroyObject(pool_.allocator(), encounter);
}

bool Encounters::add(const Sheets& sheets, const SheetPair& pair) {
    if (count_ == 0 && !swept_.assign(sheets.slotCount(), {}))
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
        swept_[slot].sheet = encounter.sheets[side] = sheets.at(slot);
        encounter.swept[side] = &swept_[slot];
    }
    return true;
}

bool Encounters::sweepSheets(const Workers& workers) {
    const auto clustersOf = [](const SweptSheet& swept) {
        return swept.sheet != nullptr ? swept.sheet->fabric->clusters.size() : 0;
    };
    size_t total = 0;
    for (const SweptSheet& swept : swept_)
        total += clustersOf(swept);
    clusters_.clear();
    if (!clusters_.resize(total))
        return false;
    SweptCluster* next = clusters_.data();
    for (SweptSheet& swept : swept_)
        swept.clusters = std::exchange(next, next + clustersOf(swept));
    workers.forEachBlock(swept_.size(), 1, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (SweptSheet& swept : std::span(swept_.data() + begin, end - begin)) {
            if (swept.sheet != nullptr)
                sweepSheet(swept);
        }
    });
    return true;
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
    granted = sweepSheets(workers) && pending_.assign(all());
    while (granted && !pending_.empty()) {
        workers.forEachBlock(pending_.size(), 1, [&](uint32_t begin, uint32_t end, uint32_t) {
            for (SheetEncounter* encounter : std::span(pending_.data() + begin, end - begin))
                findMeetings(*encounter);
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
