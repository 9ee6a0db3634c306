// Running a seed.
#pragma once

#include "soak/rig/checks.hpp"

namespace keel::soak {

/// Something more that is done to the scene, after the calls that come before each step.
using Meddler = std::function<void(Scene&)>;

struct TrialOptions {
    std::uint64_t steps = 1000;
    Meddler meddle{};
    std::function<void(const std::string&)> log{};  ///< Hears of every call and step.
};

struct Trial {
    /// A run ends at its first fault, unless that is a gain of energy.
    std::vector<Fault> faults;
    std::vector<std::uint64_t> hashes;  ///< After each step.
    Tally tally;
};

/// Gives the scene an empty world with the plan's settings and the host's side of `def`.
void createWorld(Scene& scene, WorldDef def);

/// Runs a scene on the widest lanes and one thread, with every check after every step.
Trial runTrial(const Plan& plan, const TrialOptions& options);

/// Runs it again on narrower lanes and several workers, with rollbacks and reloads on the way, and compares the hashes.
Finding runTwin(const Plan& plan, std::span<const std::uint64_t> hashes, const Meddler& meddle = {});

}  // namespace keel::soak
