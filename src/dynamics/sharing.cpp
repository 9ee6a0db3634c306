#include "dynamics/sharing.hpp"

namespace keel::detail {

bool Sharing::plan(const Bodies& bodies, Islands& islands, const Workers& workers) {
    if (workers.count == 1)
        return true;
    const uint32_t shareFrom = max(leastWork, islands.work() / (2 * workers.count));
    for (Island& island : islands.all) {
        island.shared = island.work() >= shareFrom;
        if (!island.shared)
            continue;
        if (!stripes_.resize(workers.count) || !districts_.resize(islands.bodies.size()))
            return false;
        sortByDistrict(bodies, islands, island, workers);
    }
    return true;
}

void Sharing::sortByDistrict(const Bodies& bodies, Islands& islands, const Island& island, const Workers& workers) {
    const std::span<const uint32_t> members = islands.bodiesOf(island);
    const DistrictGrid grid(bodies, members);
    const auto count = [&](uint32_t stripe, uint32_t begin, uint32_t end) {
        Stripe& own = stripes_[stripe] = {};
        for (uint32_t i = begin; i < end; ++i) {
            prefetch(&bodies.motions[members[min(i + 16, end - 1)]]);
            ++own.places[districts_[i] = grid.districtOf(bodies.motions[members[i]])];
        }
    };
    const auto accumulate = [&] {
        uint32_t place = island.firstBody;
        for (uint32_t district = 0; district < DistrictGrid::districtCount; ++district) {
            for (Stripe& stripe : stripes_)
                place += std::exchange(stripe.places[district], place);
        }
    };
    const auto deal = [&](uint32_t stripe, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            const uint32_t place = islands.placeOf[members[i]] = stripes_[stripe].places[districts_[i]]++;
            islands.bodyAt[place] = members[i];
        }
    };
    workers.runTeam([&](Worker& worker) {
        worker.shareStripes(members.size(), count);
        worker.once(accumulate);
        worker.shareStripes(members.size(), deal);
    });
}

}  // namespace keel::detail
