#pragma once

#include "core/ledger.hpp"
#include "core/shared_array.hpp"
#include "dynamics/rigid_state.hpp"
#include "dynamics/solver/solver.hpp"
#include "soft/sheets.hpp"
#include "soft/soft_events.hpp"
#include "world/pose_feed.hpp"
#include "world/replay/recording_mark.hpp"
#include "world/shape_table.hpp"

namespace keel::detail {

/// All that decides a world's future, in flat arrays. A snapshot is another of these.
struct WorldState {
    explicit WorldState(const Allocator& allocator);

    /// Each copies only the rows that differ, if the snapshot was last filled by that world. False, with nothing
    /// changed, if memory was refused.
    /// @{
    [[nodiscard]] bool takeSnapshotOf(const WorldState& world);
    [[nodiscard]] bool restoreFrom(const WorldState& snapshot);
    /// @}
    /// Before a step: while the world has snapshots, notes what the step may change. False if memory was refused.
    [[nodiscard]] bool noteComingStep();
    uint64_t hash() const { return rigid.bodies.hash + rigid.joints.hash + sheets.hash(); }
    /// s since the world began.
    double time() const { return static_cast<double>(stepCount) * stepSeconds; }
    /// `allocator`, with what it gives counted under a use.
    Allocator memoryFor(MemoryUse use) const { return forUse(allocator, use); }

    Allocator allocator;
    StepSettings settings;
    double stepSeconds = 0;  ///< `settings.seconds` in double, so that `advance` does not drift.
    uint64_t stepCount = 0;
    ShapeTable shapes;
    RigidState rigid;
    Sheets sheets;
    SoftEvents softEvents;
    PoseFeed poseFeed;  ///< Not state, and never copied.

    /// Tells one world from another: its snapshots share it, so no later world can be given the same address.
    SharedArray<std::byte> identity;
    RecordingMark mark;  ///< A snapshot's. It is not state, and is not copied.

private:
    [[nodiscard]] bool copyFrom(const WorldState& source, bool intoWorld);
};

}  // namespace keel::detail
