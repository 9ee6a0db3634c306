#include "runner/race.hpp"

#include "measure/joint_gaps.hpp"
#include "measure/overlap.hpp"
#include "scenes/timing.hpp"

#include <chrono>
#include <ctime>
#include <thread>

namespace keel::bench {
namespace {

/// Workers spin for a while after a step, and would take cores from the next engine. Waits, for 0.2 s at most, until
/// the process uses next to no processor time.
void waitForIdleWorkers() {
    constexpr int napMilliseconds = 5;  // Longer than a scheduler's tick, which is when other threads' time is counted.
    constexpr std::clock_t idleTicks = CLOCKS_PER_SEC * napMilliseconds / 1000 / 10;
    for (int nap = 0; nap < 40; ++nap) {
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(std::chrono::milliseconds(napMilliseconds));
        if (std::clock() - before <= idleTicks)
            return;
    }
}

/// One entrant's world, and what has been measured of it.
class Racer {
public:
    Racer(const Scene& scene, const Entrant& entrant, std::uint32_t steps)
        : scene_(scene), setup_(*entrant.setup), steps_(steps), simulation_(entrant.engine->build(setup_)),
          watch_(setup_, scene.ground), outcome_{.engine = entrant.engine->name,
                                                 .instructionSet = simulation_->instructionSet()} {
        for (std::uint32_t step = 0; step < scene.warmUpSteps; ++step) {
            simulation_->step();
            watch_.look(*simulation_);
        }
    }

    void takeTurn() {
        for (const std::uint32_t end = std::min(steps_, done_ + stepsPerTurn); done_ < end; ++done_) {
            if (done_ == steps_ * 3 / 4)
                earlyAllocations_ = simulation_->heapUse().allocations;
            timeStep();
            if (scene_.rays.empty())
                addStageTimes();
            if (watch_.needsEveryStep() || done_ + 1 == end)
                watch_.look(*simulation_);
            if (!setup_.joints.empty())
                outcome_.widestJointGap =
                    std::max(outcome_.widestJointGap.value_or(0), jointGaps(setup_, *simulation_).widest);
        }
        if (!setup_.softBodies.empty()) {
            const Stretch before = outcome_.stretch.value_or(Stretch{});
            const Stretch now = stretchOf(setup_, *simulation_);
            outcome_.stretch = {std::max(before.worst, now.worst), std::max(before.rootMeanSquare, now.rootMeanSquare)};
        }
    }

    Outcome finish() {
        outcome_.peakBytes = simulation_->heapUse().peakBytes;
        outcome_.lateAllocations = simulation_->heapUse().allocations - earlyAllocations_;
        outcome_.losses = watch_.losses();
        outcome_.awake = simulation_->awakeCount();

        std::vector<Pose> poses(setup_.bodies.size());
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const BodySpec& body = setup_.bodies[i];
            poses[i] = body.motion == Motion::Static ? Pose{body.position, body.rotation} : simulation_->pose(i);
        }
        outcome_.deepestOverlap = deepestOverlap(setup_, poses);
        return outcome_;
    }

private:
    void timeStep() {
        const double seconds = secondsTakenBy([&] {
            if (scene_.beforeStep)
                scene_.beforeStep(*simulation_, done_);
            if (scene_.rays.empty())
                simulation_->step();
            else
                castRays();
        });
        outcome_.meanSeconds += seconds / steps_;
        outcome_.stepSeconds.push_back(seconds);
    }

    void castRays() {
        for (const RaySpec& ray : std::span(scene_.rays).subspan(done_ * raysPerStep % scene_.rays.size(), raysPerStep))
            if (simulation_->castRay(ray))
                ++outcome_.rayHits;
    }

    void addStageTimes() {
        const std::vector<StageTime> stages = simulation_->stageTimes();
        outcome_.stages.resize(stages.size());
        for (std::size_t i = 0; i < stages.size(); ++i)
            outcome_.stages[i] = {stages[i].name, outcome_.stages[i].seconds + stages[i].seconds / steps_};
    }

    const Scene& scene_;
    const Setup& setup_;
    std::uint32_t steps_;
    std::unique_ptr<Simulation> simulation_;
    LossWatch watch_;
    Outcome outcome_;
    std::uint32_t done_ = 0;
    std::size_t earlyAllocations_ = 0;
};

}  // namespace

std::vector<Outcome> race(const Scene& scene, const std::vector<Entrant>& entrants, std::uint32_t steps,
                          bool threaded) {
    std::vector<Racer> racers;
    racers.reserve(entrants.size());
    for (const Entrant& entrant : entrants)
        racers.emplace_back(scene, entrant, steps);

    for (std::uint32_t round = 0; round * stepsPerTurn < steps; ++round) {
        for (Racer& racer : racers) {
            if (threaded)
                waitForIdleWorkers();
            racer.takeTurn();
        }
    }

    std::vector<Outcome> outcomes(racers.size());
    std::ranges::transform(racers, outcomes.begin(), &Racer::finish);
    return outcomes;
}

}  // namespace keel::bench
