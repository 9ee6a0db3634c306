// Which soft bodies are near enough to meet. Those that are share an island, and so wake and sleep together.
#pragma once

#include "soft/sheets.hpp"

namespace keel::detail {

/// Slots, the lower first.
struct SheetPair {
    uint32_t first;
    uint32_t second;
};

class SheetPairs {
public:
    explicit SheetPairs(const Allocator& allocator) : extents_(allocator), pairs_(allocator) {}

    /// False if memory was refused.
    [[nodiscard]] bool find(const Sheets& sheets);
    std::span<const SheetPair> all() const { return pairs_; }

private:
    /// Along x, m.
    struct Extent {
        double low;
        double high;
        uint32_t slot;
    };

    Buffer<Extent> extents_;
    Buffer<SheetPair> pairs_;
};

/// What a sheet adds to the `surroundings` of one that it is paired with.
uint64_t presenceOf(const Sheets& sheets, uint32_t slot);
/// The sum of that over the sheets that one is paired with.
uint64_t companyOf(const Sheets& sheets, uint32_t slot);

}  // namespace keel::detail
