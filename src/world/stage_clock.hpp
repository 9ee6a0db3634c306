// Timing the stages of a step, for `StepProfile` and for the game's profiler.
#pragma once

#include "core/workers.hpp"

#include <keel/world.hpp>

#include <chrono>
#include <optional>
#include <utility>

namespace keel::detail {

struct Stage {
    const char* zone;
    const char* taskZone;  ///< Of each worker's share in it.
    double StepProfile::*seconds;
};

namespace stages {
inline constexpr Stage broadphase{"keel: broadphase", "keel: broadphase task", &StepProfile::broadphase};
inline constexpr Stage narrowphase{"keel: narrowphase", "keel: narrowphase task", &StepProfile::narrowphase};
inline constexpr Stage softContacts{"keel: soft contacts", "keel: soft contacts task", &StepProfile::softContacts};
inline constexpr Stage islands{"keel: islands", "keel: islands task", &StepProfile::islands};
inline constexpr Stage solver{"keel: solver", "keel: solver task", &StepProfile::solver};
inline constexpr Stage softSolver{"keel: soft solver", "keel: soft solver task", &StepProfile::softSolver};
inline constexpr Stage events{"keel: events", "keel: events task", &StepProfile::sleep};
inline constexpr Stage continuous{"keel: continuous", "keel: continuous task", &StepProfile::continuous};
inline constexpr Stage sleep{"keel: sleep", "keel: sleep task", &StepProfile::sleep};
inline constexpr Stage hash{"keel: hash", "keel: hash task", &StepProfile::hash};
}  // namespace stages

/// Lives as long as a step. Each stage lasts until the next is entered, or the step returns.
class StageClock {
public:
    StageClock(StepProfile& profile, Workers& workers)
        : profile_(profile = {}), workers_(workers), step_(workers.profiler, "keel: step") {}
    ~StageClock() { leave(); }
    StageClock(const StageClock&) = delete;
    StageClock& operator=(const StageClock&) = delete;

    void enter(const Stage& stage) {
        leave();
        seconds_ = stage.seconds;
        workers_.taskZone = stage.taskZone;
        stage_.emplace(workers_.profiler, stage.zone);
    }

private:
    using Clock = std::chrono::steady_clock;

    void leave() {
        stage_.reset();
        const Clock::time_point now = Clock::now();
        const std::chrono::nanoseconds taken = now - std::exchange(entered_, now);
        if (seconds_ != nullptr)
            profile_.*seconds_ += 1e-9 * static_cast<double>(taken.count());
    }

    StepProfile& profile_;
    Workers& workers_;
    Zone step_;
    std::optional<Zone> stage_;
    double StepProfile::*seconds_ = nullptr;
    Clock::time_point entered_{};
};

}  // namespace keel::detail
