// After the solve: the last resort for a fast body that has gone deep into one that moves, or can.
#pragma once

#include "core/outbox.hpp"
#include "core/workers.hpp"
#include "dynamics/flights.hpp"

namespace keel::detail {

/// The body is put back to where the two met, and carried along by the other from there. No velocity changes, so
/// momentum is kept, and the next step's solver has the impact. Of two fast dynamic bodies, the lighter is moved.
class MovingStops {
public:
    explicit MovingStops(const Allocator& allocator)
        : flights_(allocator), doubted_(allocator), queue_(allocator), isQueued_(allocator), stopped_(allocator) {}

    /// Empties it, with room for this many awake bodies.
    [[nodiscard]] bool reset(uint32_t awakeCount);
    /// Takes the fast solid at an index of the awake list, which has its new motion and its old box. Workers may call
    /// it.
    void add(const RigidState& state, uint32_t index) {
        flights_.add(state, index, pathBehind(state.bodies, state.bodies.awake[index].body));
    }
    /// Returns the bodies that it moved.
    std::span<const uint32_t> run(RigidState& state, const Workers& workers);
    /// How many the last run was given.
    uint32_t fastCount() const { return static_cast<uint32_t>(flights_.bodies().size()); }

private:
    struct Meeting {
        uint32_t other = none;
        SweepHit hit{};  ///< Its normal points from the other.
    };

    /// The first on the body's way, of those with bodies that are heavier than `lighter`, if that is given.
    Meeting firstMeeting(const RigidState& state, uint32_t body, uint32_t lighter) const;
    bool yieldsTo(const Bodies& bodies, uint32_t body, uint32_t other) const;
    bool stop(RigidState& state, uint32_t body) const;
    void enqueue(const Bodies& bodies, uint32_t body);

    Flights flights_;
    Outbox<uint32_t> doubted_;
    Buffer<uint32_t> queue_;  ///< A heap with the heaviest on top, since the lighter go by where it ends.
    Buffer<bool> isQueued_;   ///< By awake index.
    Buffer<uint32_t> stopped_;
};

}  // namespace keel::detail
