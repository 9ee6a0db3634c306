// Events for the sensors that fast bodies went right through in the last step.
#pragma once

#include "core/outbox.hpp"
#include "core/workers.hpp"
#include "dynamics/flights.hpp"

namespace keel::detail {

/// Runs before the sensors' pairs are collided, which then report what the bodies have ended up in. So one body's
/// enters come in the order of its way, and its exits too.
class SensorCrossings {
public:
    explicit SensorCrossings(const Allocator& allocator) : flights_(allocator), found_(allocator) {}

    /// False, with nothing reported, if memory was refused.
    [[nodiscard]] bool report(RigidState& state, const Workers& workers);

private:
    struct Crossing {
        float fraction;  ///< Of the step, when it entered; `wasInside` if that was earlier.
        uint32_t sensor;
        uint32_t visitor;
    };
    static constexpr float wasInside = -1;

    [[nodiscard]] bool findAndLog(RigidState& state, const Workers& workers);
    [[nodiscard]] bool gatherFlights(const Bodies& bodies, const Workers& workers);
    void searchAround(const RigidState& state, uint32_t body);

    Flights flights_;
    Outbox<Crossing> found_;
};

}  // namespace keel::detail
