// What must hold after every step.
#pragma once

#include "soak/rig/energy.hpp"

namespace keel::soak {

enum class FaultKind : std::uint8_t { Error, NotFinite, Invalid, Desync, Memory, Escape, Energy };

const char* nameOf(FaultKind kind);

struct Fault {
    FaultKind kind;
    std::string what;
    std::uint64_t step = 0;  ///< Steps completed.
};

using Finding = std::optional<Fault>;

/// Also finds a body that Keel has stopped for leaving its limits, as it does with one that turns NaN.
Finding checkFinite(const Scene& scene);
Finding checkValid(const Scene& scene);
/// That no centre of mass, and no vertex of a soft body, is beyond the outside of the walls.
Finding checkEnclosed(const Scene& scene);

/// Sees that the energy of motion and height never exceeds the least that the scene has held, with all that it had in
/// store, since the game last did anything.
class EnergyWatch {
public:
    /// After the calls that come before a step.
    void beforeStep(const Scene& scene);
    Finding afterStep(const Scene& scene);

    std::uint64_t watchedSteps() const { return watchedSteps_; }

private:
    double ceiling_ = 0;  ///< J
    bool watching_ = false;
    bool restarted_ = false;
    std::uint64_t seenCalls_ = 0;
    std::uint64_t watchedSteps_ = 0;
};

}  // namespace keel::soak
