#include "scenes/scaling.hpp"

#include "engines/keel_engine.hpp"
#include "scenes/timing.hpp"

#include <array>

namespace keel::bench {
namespace {

/// Returns the seconds that each took.
template <std::size_t Count>
std::array<double, Count> stepInTurns(const std::array<Simulation*, Count>& simulations, std::uint32_t steps) {
    std::array<double, Count> seconds{};
    for (std::uint32_t done = 0; done < steps; done += stepsPerTurn) {
        for (std::size_t i = 0; i < Count; ++i) {
            for (std::uint32_t step = done; step < std::min(done + stepsPerTurn, steps); ++step)
                seconds[i] += secondsTakenBy([&] { simulations[i]->step(); });
        }
    }
    return seconds;
}

/// Runs a team's tasks one after another on the caller's thread, and adds up the time that more threads could share:
/// that within tasks, less their stretches of one worker.
class SharedTime {
public:
    double seconds() const { return seconds_; }

    Scheduler scheduler() {
        const auto run = [](void* self, std::uint32_t count, Scheduler::Task task, void* data) {
            static_cast<SharedTime*>(self)->seconds_ += secondsTakenBy([&] {
                for (std::uint32_t index = 0; index < count; ++index)
                    task(data, index);
            });
        };
        return {run, this};
    }

    Profiler profiler() {
        const auto begin = [](void* self, const char* name) -> std::uint64_t {
            if (std::string_view(name) != "keel: one worker")
                return 0;
            static_cast<SharedTime*>(self)->aloneSince_ = Clock::now();
            return 1;
        };
        const auto end = [](void* context, std::uint64_t isAlone) {
            auto& self = *static_cast<SharedTime*>(context);
            if (isAlone != 0)
                self.seconds_ -= std::chrono::duration<double>(Clock::now() - self.aloneSince_).count();
        };
        return {begin, end, this};
    }

private:
    using Clock = std::chrono::steady_clock;

    double seconds_ = 0;
    Clock::time_point aloneSince_{};
};

}  // namespace

ThreadShares threadShares(const Setup& setup, std::uint32_t steps) {
    SharedTime shared;
    const auto alone = keelEngine(1).build(setup);
    const auto paired = keelEngine(2).build(setup);
    const auto watched = keelEngine(8, shared.scheduler(), shared.profiler()).build(setup);
    const auto [one, two, eight] = stepInTurns(std::array{alone.get(), paired.get(), watched.get()}, steps);
    return {two / one, (eight - shared.seconds()) / one};
}

Growth growth(const Engine& engine, const Setup& smaller, const Setup& larger, std::uint32_t steps) {
    const auto few = engine.build(smaller);
    const auto many = engine.build(larger);
    const auto [fewSeconds, manySeconds] = stepInTurns(std::array{few.get(), many.get()}, steps);
    return {manySeconds / fewSeconds,
            static_cast<double>(many->heapUse().peakBytes) / static_cast<double>(few->heapUse().peakBytes)};
}

}  // namespace keel::bench
