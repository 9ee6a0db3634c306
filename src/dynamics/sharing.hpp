// Which islands the workers solve together, and the order of the bodies in those. Neither can change a result.
#pragma once

#include "dynamics/district_grid.hpp"
#include "dynamics/islands.hpp"

namespace keel::detail {

/// Each worker solves a stretch of a shared island's bodies, and their patches. A body that two workers touch passes
/// between their caches at every colour, so the bodies are sorted by district.
class Sharing {
public:
    /// In units of `Island::work`. Below this, barriers cost more than sharing saves.
    static constexpr uint32_t leastWork = 1200;

    explicit Sharing(const Allocator& allocator) : stripes_(allocator), districts_(allocator) {}

    /// Marks the islands that are `shared`, and gives their bodies new places. False if memory was refused.
    [[nodiscard]] bool plan(const Bodies& bodies, Islands& islands, const Workers& workers);

private:
    /// One worker's part in a counting sort. Each entry is first a count, and then where the next goes.
    struct alignas(cacheLine) Stripe {
        uint32_t places[DistrictGrid::districtCount];
    };

    void sortByDistrict(const Bodies& bodies, Islands& islands, const Island& island, const Workers& workers);

    Buffer<Stripe> stripes_;
    Buffer<uint8_t> districts_;  ///< By member of the island in hand.
};

}  // namespace keel::detail
