// Before the solve: which pairs will meet in the coming step though they are not yet near, and when.
#pragma once

#include "collision/points.hpp"
#include "core/outbox.hpp"
#include "core/workers.hpp"
#include "dynamics/flights.hpp"

#include <optional>

namespace keel::detail {

/// Whether a manifold's points are all far enough apart for a sweep to tell if they will meet.
inline bool isApart(const Manifold& manifold) {
    return leastSeparation({manifold.points, manifold.pointCount}) >= tuning::touchGap / 2;
}

class Impacts {
public:
    explicit Impacts(const Allocator& allocator)
        : flights_(allocator), found_(allocator), horizons_(allocator), impacts_(allocator) {}

    /// Sweeps the fast bodies. Each impact gets a pair, whose slack is no more than zero. False if memory was refused.
    [[nodiscard]] bool find(RigidState& state, float seconds, const Workers& workers);

    /// The share of the step that passes before a pair meets.
    std::optional<float> fractionOf(uint32_t pair) const;
    bool anyFast() const { return !flights_.bodies().empty(); }
    bool anyKinematicMoves() const { return anyKinematicMoves_; }
    /// Whether a fast pair's manifolds, which are all apart, would stop two bodies that in truth miss each other.
    bool passesBy(const Bodies& bodies, const Pair& pair, std::span<const Manifold> manifolds) const;

private:
    struct Impact {
        float fraction;
        uint32_t obstacle;
        uint32_t mover;
        uint32_t pair;
    };

    [[nodiscard]] bool gatherFlights(const RigidState& state, const Workers& workers);
    void sweepAround(const RigidState& state, uint32_t body);
    [[nodiscard]] bool keepUnshielded(const RigidState& state);
    [[nodiscard]] bool providePairs(RigidState& state);

    Flights flights_;
    Outbox<Impact> found_;
    Buffer<float> horizons_;  ///< By awake index: the fraction after which a body has been knocked off its way.
    Buffer<Impact> impacts_;  ///< By pair.
    float seconds_ = 0;
    bool anyKinematicMoves_ = false;
};

}  // namespace keel::detail
