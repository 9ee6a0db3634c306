#include "soft/sheets.hpp"

#include "core/hash.hpp"
#include "dynamics/bodies.hpp"

namespace keel::detail {

Sheets::~Sheets() {
    for (uint32_t slot = 0; slot < storage_.size(); ++slot)
        replace(slot, {});
}

bool Sheets::reserve(size_t count) {
    if (!slots_.reserve(count) || !storage_.reserve(count))
        return false;
    while (storage_.size() < count)
        storage_.push(nullptr);
    return true;
}

bool Sheets::reserveOneMore() { return reserve(slots_.sizeAfterAdding(1)); }

SoftBodyId Sheets::add(LooseSheet sheet) {
    const uint32_t slot = slots_.nextSlot();
    slots_.add({nextGeneration(slot < slotCount() ? slots_[slot].generation : 0), true});
    replace(slot, std::move(sheet));
    return idOf(slot);
}

LooseSheet Sheets::replace(uint32_t slot, LooseSheet sheet) {
    changes_.note(slot);
    return LooseSheet(std::exchange(storage_[slot], sheet.release()));
}

void Sheets::remove(uint32_t slot) {
    replace(slot, {});
    slots_[slot].live = false;
    slots_.remove(slot);
}

uint64_t Sheets::hash() const {
    uint64_t sum = 0;
    forEach([&](uint32_t slot, const Sheet& sheet) {
        sum += stir(sheet.hash, uint64_t{slot} * 2 + (sheet.awake ? 1 : 0));
    });
    return sum;
}

bool Sheets::reserveToCopy(const Sheets& source) {
    bool granted = reserve(source.slotCount());
    source.forEach([&](uint32_t slot, const Sheet& from) {
        if (granted && storage_[slot] == nullptr)
            storage_[slot] = makeSheet(storage_.allocator()).release();
        granted = granted && storage_[slot] != nullptr && storage_[slot]->reserveToCopy(from);
    });
    return granted;
}

bool Sheets::reserveToStep(const Sheets& source) {
    bool granted = reserveToCopy(source);
    source.forEach([&](uint32_t slot, const Sheet& from) {
        granted = granted && storage_[slot]->scratch.reserveToRefresh(*from.fabric);
    });
    return granted;
}

void Sheets::copyFrom(const Sheets& source, const StateCopier& copier) {
    const uint32_t oldCount = slotCount();
    Pool<Slot>::forEachBuffer(copier, slots_, source.slots_);
    copier.byRow(changes_, source.changes_).forEachRun(oldCount, slotCount(), [&](uint32_t begin, uint32_t end) {
        for (uint32_t slot = begin; slot < end; ++slot) {
            if (slot < slotCount() && slots_[slot].live)
                storage_[slot]->copyFrom(*source.storage_[slot]);
            else if (storage_[slot] != nullptr)
                storage_[slot]->fabric = {};
        }
    });
    source.forEach([&](uint32_t slot, const Sheet& from) {
        static_cast<SheetState&>(*storage_[slot]) = from;
        Sheet::forEachBuffer(
            []([[maybe_unused]] const auto& one, [[maybe_unused]] const auto& other) {
                assert(RowCopier::isSame(one, other) && "a sheet was changed without a note");
            },
            *storage_[slot], from);
    });
}

void Sheets::noteStepped() {
    forEach([&](uint32_t slot, const Sheet& sheet) {
        if (sheet.awake || sheet.scratch.searched)
            changes_.note(slot);
    });
}

}  // namespace keel::detail
