// What it costs to keep a ring of snapshots, and to go back to them.
#pragma once

#include "engines/engine.hpp"

#include <optional>
#include <span>

namespace keel::bench {

/// Seconds are means.
struct RingTimes {
    double step = 0;
    double snapshotAndRestore = 0;    ///< 0 for an engine that has none.
    std::size_t lateAllocations = 0;  ///< By those, in the last quarter of the run.
};

/// Each is there if its engine is.
struct RollbackTimes {
    std::optional<RingTimes> keel{};  ///< In `box_pile`, as are the peers'.
    std::optional<RingTimes> box3d{};
    std::optional<RingTimes> jolt{};
    std::optional<RingTimes> keelAsleep{};
    std::optional<RingTimes> keelAlone{};  ///< With only the awake bodies of `asleep`.
};

RollbackTimes rollback(std::span<const Engine> engines);

}  // namespace keel::bench
