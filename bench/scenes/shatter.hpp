// How long fracture takes. The peers have none, so this times Keel alone.
#pragma once

namespace keel::bench {

/// Each is the median over seeds.
struct ShatterTimes {
    double rock = 0;         ///< s to cut a 32-vertex rock into 20 pieces, from its points.
    double rockInWorld = 0;  ///< s for `World::shatter` to do so, with cooking and adding them.
    /// The time for 1,000 pieces over that for 100.
    /// @{
    double rockGrowth = 0;
    double gatheredGrowth = 0;
    double plateGrowth = 0;
    /// @}
};

ShatterTimes shatter();

}  // namespace keel::bench
