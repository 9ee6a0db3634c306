// The step's fifth stage: the bodies take their new motion, and their boxes and sleep timers follow.
#pragma once

#include "dynamics/moving_stops.hpp"
#include "dynamics/solver/solver.hpp"

namespace keel::detail {

class MotionUpdate {
public:
    explicit MotionUpdate(const Allocator& allocator)
        : stops_(allocator), outcomes_(allocator), boxes_(allocator), runaways_(allocator) {}

    [[nodiscard]] bool reserve(RigidState& state);
    /// `anyFast` is false if no solid was fast as the step began.
    void run(RigidState& state, std::span<const SolvedBody> solved, const StepSettings& settings, bool anyFast,
             const Workers& workers);

    /// How many solids the last run found fast.
    uint32_t fastCount() const { return fastCount_; }

    /// Stops and disables the bodies that `run` found beyond the limits, with an event for each.
    void retireRunaways(RigidState& state);

private:
    struct Outcome {
        bool outOfRange = false;
        bool leftBox = false;
        bool fast = false;  ///< It is a solid, and was fast when the step began or over the whole of it.
    };

    Outcome update(RigidState& state, uint32_t index, const SolvedBody& solved, const StepSettings& settings);

    bool anyFast_ = false;
    uint32_t fastCount_ = 0;
    MovingStops stops_;
    Buffer<Outcome> outcomes_;  ///< By awake index.
    Buffer<Aabb> boxes_;        ///< Likewise, for those that left theirs.
    Buffer<uint32_t> runaways_;
};

/// A box for an awake body that has none, which holds what the searches along its last and next ways need.
Aabb boxInMotion(const RigidState& state, uint32_t body, float seconds);

/// Stops the kinematic bodies that reached a target in the last step and were given no other.
void stopArrivals(Bodies& bodies);

}  // namespace keel::detail
