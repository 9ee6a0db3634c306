#include "scenes/scaling.hpp"

#include "engines/keel_engine.hpp"
#include "scenes/timing.hpp"

#include <array>
#include <functional>
#include <thread>

namespace keel::bench {
namespace {

/// Takes that many steps.
using Turn = std::function<void(std::uint32_t steps)>;

Turn turnOf(Simulation& simulation) {
    return [&](std::uint32_t steps) {
        for (std::uint32_t step = 0; step < steps; ++step)
            simulation.step();
    };
}

Turn turnAtOnce(Simulation& one, Simulation& other) {
    return [&](std::uint32_t steps) {
        std::thread beside(turnOf(other), steps);
        turnOf(one)(steps);
        beside.join();
    };
}

/// Returns the seconds that each took.
template <std::size_t Count>
std::array<double, Count> stepInTurns(const std::array<Turn, Count>& turns, std::uint32_t steps) {
    std::array<double, Count> seconds{};
    for (std::uint32_t done = 0; done < steps; done += stepsPerTurn) {
        for (std::size_t i = 0; i < Count; ++i)
            seconds[i] += secondsTakenBy([&] { turns[i](std::min(stepsPerTurn, steps - done)); });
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
    const std::unique_ptr<Simulation> twins[] = {keelEngine(1).build(setup), keelEngine(1).build(setup)};
    const auto [one, twice, two, eight] = stepInTurns(
        std::array{turnOf(*alone), turnAtOnce(*twins[0], *twins[1]), turnOf(*paired), turnOf(*watched)}, steps);
    return {two / one, twice / 2 / one, (eight - shared.seconds()) / one};
}

Growth growth(const Engine& engine, const Setup& smaller, const Setup& larger, std::uint32_t steps) {
    const auto few = engine.build(smaller);
    const auto many = engine.build(larger);
    const auto [fewSeconds, manySeconds] = stepInTurns(std::array{turnOf(*few), turnOf(*many)}, steps);
    return {manySeconds / fewSeconds,
            static_cast<double>(many->heapUse().peakBytes) / static_cast<double>(few->heapUse().peakBytes)};
}

}  // namespace keel::bench
