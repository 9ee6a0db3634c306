#include "scenes/rollback.hpp"

#include "engines/keel_engine.hpp"
#include "scenes/scene.hpp"
#include "scenes/timing.hpp"

namespace keel::bench {
namespace {

/// A world that goes round its ring, and what has been measured of it.
class RingRunner {
public:
    RingRunner(const Engine& engine, const Setup& setup, std::optional<RingTimes>& times)
        : simulation_(engine.build(setup)), rollsBack_(engine.rollsBack), times_(&times.emplace()) {}

    /// Takes a snapshot after each of a ring's steps, goes back to the oldest, and then on to the newest. So each is
    /// as far as it can be from the state that it replaces. `weight` is the lap's share in the means.
    void lap(double weight, bool late) {
        for (std::size_t slot = 0; slot < snapshotRing; ++slot) {
            times_->step += secondsTakenBy([&] { simulation_->step(); }) * weight / snapshotRing;
            measure(weight / snapshotRing, late, [&] { simulation_->snapshot(slot); });
        }
        for (const std::size_t slot : {std::size_t{0}, snapshotRing - 1})
            measure(weight / 2, late, [&] { simulation_->restore(slot); });
    }

private:
    template <class Work>
    void measure(double weight, bool late, Work work) {
        if (!rollsBack_)
            return;
        const std::size_t before = simulation_->heapUse().allocations;
        times_->snapshotAndRestore += secondsTakenBy(work) * weight;
        times_->lateAllocations += late ? simulation_->heapUse().allocations - before : 0;
    }

    std::unique_ptr<Simulation> simulation_;
    bool rollsBack_;
    RingTimes* times_;
};

/// In turn, so that all meet the same changes in the machine's speed.
void runLaps(std::vector<RingRunner>& runners) {
    constexpr int laps = 38;     // As long as box_pile is.
    constexpr int warmLaps = 2;  // The first fills the ring, and the second replaces what was filled before a step.
    for (int lap = 0; lap < laps; ++lap) {
        for (RingRunner& runner : runners)
            runner.lap(lap < warmLaps ? 0 : 1.0 / (laps - warmLaps), lap >= laps * 3 / 4);
    }
}

}  // namespace

RollbackTimes rollback(std::span<const Engine> engines) {
    RollbackTimes times;
    const Scene pile = boxPile();
    const Scene town = asleep();
    std::vector<RingRunner> inPile;
    std::vector<RingRunner> inTown;
    for (const Engine& engine : engines) {
        const bool isKeel = engine.name == keelName;
        inPile.emplace_back(engine, pile.setup, isKeel ? times.keel : engine.name == "jolt" ? times.jolt : times.box3d);
        if (!isKeel)
            continue;
        inTown.emplace_back(engine, town.setup, times.keelAsleep);
        inTown.emplace_back(engine, town.twin->setup, times.keelAlone);
    }
    runLaps(inPile);
    runLaps(inTown);
    return times;
}

}  // namespace keel::bench
