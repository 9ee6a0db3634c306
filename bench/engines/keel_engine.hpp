#pragma once

#include "engines/engine.hpp"

#include <keel/world.hpp>

#include <cstdint>
#include <string_view>

namespace keel::bench {

inline constexpr std::string_view keelName = "keel";

/// Keel with the defaults that users get. `threads` counts the caller.
Engine keelEngine(std::uint32_t threads = 1, Simd simd = Simd::Best);
/// The same, with the tasks run by `scheduler`, and watched by `profiler`.
Engine keelEngine(std::uint32_t threads, const Scheduler& scheduler, const Profiler& profiler);
/// Its times with their names, in the order of a step.
std::vector<StageTime> stageTimesOf(const StepProfile& profile);
/// The world of a simulation that `keelEngine` built. Its snapshots and geometry must go before the simulation does.
World& worldOf(Simulation& simulation);

}  // namespace keel::bench
