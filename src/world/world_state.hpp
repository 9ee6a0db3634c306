#pragma once

#include "dynamics/rigid_state.hpp"
#include "dynamics/solver/solver.hpp"
#include "soft/sheets.hpp"
#include "soft/soft_events.hpp"
#include "world/shape_table.hpp"

namespace keel::detail {

/// All that decides a world's future, in flat arrays. A snapshot is another of these.
struct WorldState {
    explicit WorldState(const Allocator& allocator);

    /// False, with nothing changed, if memory was refused.
    [[nodiscard]] bool copyFrom(const WorldState& source);
    /// s since the world began.
    double time() const { return static_cast<double>(stepCount) * stepSeconds; }

    Allocator allocator;
    StepSettings settings;
    double stepSeconds = 0;  ///< `settings.seconds` in double, so that `advance` does not drift.
    uint64_t stepCount = 0;
    ShapeTable shapes;
    RigidState rigid;
    Sheets sheets;
    SoftEvents softEvents;
};

}  // namespace keel::detail
