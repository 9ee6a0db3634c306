// The step's fifth stage: the bodies take their new motion, and their boxes and sleep timers follow.
#pragma once

#include "dynamics/moving_stops.hpp"
#include "dynamics/solver/solver.hpp"

namespace keel::detail {

class MotionUpdate {
public:
    explicit MotionUpdate(const Allocator& allocator)
        : stops_(allocator), outcomes_(allocator), boxes_(allocator), leavers_(allocator), runaways_(allocator) {}

    [[nodiscard]] bool reserve(RigidState& state);
    /// Lists the bodies among the events as moved. `anyFast` is false if no solid was fast as the step began.
    void run(RigidState& state, std::span<const SolvedBody> solved, const StepSettings& settings, bool anyFast,
             const Workers& workers);

    /// How many solids the last run found fast.
    uint32_t fastCount() const { return stops_.fastCount(); }

    /// Stops and disables the bodies that `run` found beyond the limits, with an event for each.
    void retireRunaways(RigidState& state);

private:
    enum class Outcome : uint8_t { InBox, LeftBox, OutOfRange };

    Outcome update(RigidState& state, uint32_t index, const SolvedBody& solved, const StepSettings& settings);
    void moveBoxes(RigidState& state);

    float sag_ = 0;  ///< m by which a body sinks into what it lies on.
    bool anyFast_ = false;
    MovingStops stops_;
    Buffer<Outcome> outcomes_;  ///< By awake index.
    Buffer<Aabb> boxes_;        ///< Likewise, for those that left theirs.
    Buffer<uint32_t> leavers_;  ///< Their awake indices.
    Buffer<uint32_t> runaways_;
};

/// A box for an awake body that has none, which holds what the searches along its last and next ways need.
Aabb boxInMotion(const RigidState& state, uint32_t body, float seconds);

}  // namespace keel::detail
