// Running a seed with its memory refused.
#pragma once

#include "soak/rig/trial.hpp"

namespace keel::soak {

struct Refusals {
    std::size_t allocations = 0;  ///< In a run with none refused.
    std::size_t runs = 0;
    std::vector<Fault> faults;
};

/// Runs the scene once for each `stride`th of its allocations, and refuses just that one. The call that asked for it
/// must leave a valid world in which nothing has moved, and succeed when it is made again. The run must then have the
/// hashes of one with no refusal, and give all its memory back.
Refusals refuseEachAllocation(const Plan& plan, std::uint64_t steps, std::size_t stride = 1,
                              const Meddler& meddle = {});

}  // namespace keel::soak
