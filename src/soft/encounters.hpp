#pragma once

#include "core/workers.hpp"
#include "soft/encounter.hpp"
#include "soft/sheet_pairs.hpp"

namespace keel::detail {

/// A step's encounters among the awake sheets. Nothing but their room is kept from one step to the next.
class Encounters {
public:
    explicit Encounters(const Allocator& allocator)
        : pool_(allocator), pending_(allocator), slots_(allocator),
          clusters_(allocator), tangleRoom_{Buffer<TangleMark>(allocator), Buffer<uint32_t>(allocator)} {}
    Encounters(const Encounters&) = delete;
    Encounters& operator=(const Encounters&) = delete;
    ~Encounters();

    /// Their travel must have been foreseen. False if memory was refused.
    [[nodiscard]] bool find(const Sheets& sheets, std::span<const SheetPair> pairs, const Workers& workers);
    std::span<SheetEncounter* const> all() const { return {pool_.data(), count_}; }

private:
    struct Slot {
        SweptSheet swept;  ///< With no sheet for one that has no encounter.
        bool keepsRoom;    ///< For its clusters, as one that meets another sheet must. The rest are *lone*.
    };

    [[nodiscard]] bool add(const Sheets& sheets, const SheetPair& pair);
    [[nodiscard]] bool sweepKeepers(const Workers& workers);
    void search(SheetEncounter& encounter, uint32_t worker);

    Buffer<SheetEncounter*> pool_;  ///< Owned. The first `count_` are in use.
    uint32_t count_ = 0;
    Buffer<SheetEncounter*> pending_;
    Buffer<Slot> slots_;
    /// A stretch for each worker, in which it sweeps one lone sheet after another; then one for each other sheet.
    Buffer<SweptCluster> clusters_;
    uint32_t clustersOfWorker_ = 0;
    TangleRoom tangleRoom_;
};

}  // namespace keel::detail
