// Which soft bodies are in which sensors.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "soft/soft_events.hpp"

namespace keel::detail {

/// Each step lists the visits afresh, and reports how they differ from the last step's. So whatever ends a visit, the
/// removal of either side included, gives its exit.
class SoftSensing {
public:
    explicit SoftSensing(const Allocator& allocator) : visits_(allocator) {}

    /// Adds the enters and exits to `events`. False if memory was refused.
    [[nodiscard]] bool run(const Sheets& sheets, const RigidState& rigid, SoftEvents& events);
    /// Once the step is sure to be taken.
    void commit(SoftEvents& events) const { events.visits.copyFrom(visits_); }

private:
    Buffer<SensorVisit> visits_;
};

}  // namespace keel::detail
