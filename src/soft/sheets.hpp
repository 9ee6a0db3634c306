#pragma once

#include "core/pool.hpp"
#include "core/state_copier.hpp"
#include "soft/sheet.hpp"

#include <memory>

namespace keel::detail {

struct SheetDeleter {
    void operator()(Sheet* sheet) const { destroyObject(sheet->allocator, sheet); }
};

/// A sheet that no world holds yet. Null if memory was refused.
using LooseSheet = std::unique_ptr<Sheet, SheetDeleter>;

inline LooseSheet makeSheet(const Allocator& allocator) {
    return LooseSheet(createObject<Sheet>(allocator, allocator));
}

/// The soft bodies that a world or a snapshot holds. Each has arrays of its own, since a tear changes their size.
class Sheets {
public:
    explicit Sheets(const Allocator& allocator)
        : slots_{Buffer<Slot>(allocator), Buffer<uint32_t>(allocator)}, storage_(allocator) {}
    Sheets(const Sheets&) = delete;
    Sheets& operator=(const Sheets&) = delete;
    ~Sheets();

    [[nodiscard]] bool reserveOneMore();
    SoftBodyId add(LooseSheet sheet);
    /// The id stays. Returns the sheet that was there.
    LooseSheet replace(uint32_t slot, LooseSheet sheet);
    void remove(uint32_t slot);

    /// Null if the id is null or stale.
    Sheet* find(SoftBodyId id) const { return id.index < slotCount() && idOf(id.index) == id ? at(id.index) : nullptr; }
    /// Null for a free slot.
    Sheet* at(uint32_t slot) const { return slots_[slot].live ? storage_[slot] : nullptr; }
    SoftBodyId idOf(uint32_t slot) const { return {slot, slots_[slot].generation}; }
    uint32_t slotCount() const { return slots_.slots.size(); }
    std::span<const uint32_t> freeSlots() const { return slots_.freeSlots; }
    /// For a world that is being loaded.
    void setGeneration(uint32_t slot, uint32_t generation) { slots_[slot].generation = generation; }
    uint32_t count() const { return slots_.liveCount(); }

    /// Calls `visit(slot, sheet)` for each, in the order of their slots.
    template <class Visit>
    void forEach(Visit&& visit) const {
        for (uint32_t slot = 0; slot < slotCount(); ++slot) {
            if (Sheet* sheet = at(slot))
                visit(slot, *sheet);
        }
    }

    /// To be added to the rigid bodies'.
    uint64_t hash() const;

    [[nodiscard]] bool reserveToCopy(const Sheets& source);
    /// The same, with the room to work in that a world needs and a snapshot does not.
    [[nodiscard]] bool reserveToStep(const Sheets& source);
    void copyFrom(const Sheets& source, const StateCopier& copier);

    /// For snapshots: a change to a sheet's arrays must be noted. The rest of it is always copied.
    /// @{
    [[nodiscard]] bool coverChanges() { return changes_.cover(storage_); }
    void noteChange(uint32_t slot) { changes_.note(slot); }
    /// As a step ends or is refused: notes those that it may have changed.
    void noteStepped();
    /// @}

private:
    struct Slot {
        uint32_t generation;
        bool live;
    };

    [[nodiscard]] bool reserve(size_t count);

    Pool<Slot> slots_;
    /// By slot, and maybe beyond. A free slot may keep a sheet, whose room a later copy reuses.
    Buffer<Sheet*> storage_;
    RowChanges changes_;
};

}  // namespace keel::detail
