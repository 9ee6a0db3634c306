// The events that follow from a step's solve and motion.
#pragma once

#include "core/workers.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Logs the solve's hits, and the pairs that began or ceased to touch in it. A pair touches while any of its patches
/// does.
class ContactLog {
public:
    explicit ContactLog(const Allocator& allocator) : flagged_(allocator), struck_(allocator) {}

    [[nodiscard]] bool reserve(size_t links) { return flagged_.reserveAmply(links) && struck_.reserveAmply(links); }
    /// The bodies still have the motion with which the step, of `seconds`, began.
    void run(RigidState& state, float seconds, const Workers& workers);

private:
    struct Blow {
        uint32_t pair;
        uint32_t patch;
    };

    void readFlags(RigidState& state, uint32_t flagged);
    void logHits(RigidState& state, float seconds, const Workers& workers);

    Buffer<uint32_t> flagged_;  ///< The patches whose links are `struck` or ask for a `recount`.
    Buffer<Blow> struck_;       ///< Each pair's together.
};

/// Lists those of the bodies that moved which are asleep as the step ends.
void logSleepers(RigidState& state);

}  // namespace keel::detail
