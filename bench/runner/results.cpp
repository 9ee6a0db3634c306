#include "runner/results.hpp"

#include "engines/keel_engine.hpp"
#include "runner/mesh_file.hpp"

#include <fmt/core.h>

#include <iterator>

namespace keel::bench {
namespace {

/// The median of `valueOf` over the items.
template <class Item, class ValueOf>
double medianOf(const std::vector<Item>& items, ValueOf valueOf) {
    std::vector<double> values(items.size());
    std::ranges::transform(items, values.begin(), valueOf);
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

using Run = std::vector<Outcome>;

Outcome sumUp(const std::vector<Run>& runs, std::size_t entrant) {
    Outcome all = runs.front()[entrant];
    all.meanSeconds = medianOf(runs, [&](const Run& run) { return run[entrant].meanSeconds; });
    // The runs do the same work in each step, whereas the machine's stalls fall on different ones.
    for (std::size_t i = 0; i < all.stepSeconds.size(); ++i)
        all.stepSeconds[i] = medianOf(runs, [&](const Run& run) { return run[entrant].stepSeconds[i]; });
    for (std::size_t i = 0; i < all.stages.size(); ++i)
        all.stages[i].seconds = medianOf(runs, [&](const Run& run) { return run[entrant].stages[i].seconds; });
    for (const Run& run : runs) {
        const Outcome& one = run[entrant];
        all.peakBytes = std::max(all.peakBytes, one.peakBytes);
        all.lateAllocations = std::max(all.lateAllocations, one.lateAllocations);
        all.losses.lost = std::max(all.losses.lost, one.losses.lost);
        all.deepestOverlap = std::max(all.deepestOverlap, one.deepestOverlap);
        all.widestJointGap = std::max(all.widestJointGap, one.widestJointGap);
    }
    return all;
}

/// Keel is first in the run, and its peers follow.
double speedUpIn(const Run& run, std::size_t peers) {
    return std::ranges::min(std::span(run).subspan(1, peers), {}, &Outcome::meanSeconds).meanSeconds /
           run.front().meanSeconds;
}

SpeedResult runSpeedScene(const SpeedScene& entry, const Scene& scene, const Options& options) {
    std::vector<Engine> engines = options.engines;
    std::erase_if(engines, [&](const Engine& engine) { return !engine.canRun(scene.setup); });
    const bool withKeel = !engines.empty() && engines.front().name == keelName;
    std::vector<Entrant> entrants(engines.size());
    std::ranges::transform(engines, entrants.begin(), [&](const Engine& engine) {
        return Entrant{&engine, &scene.setup};
    });
    if (withKeel && scene.twin)
        entrants.push_back({&engines.front(), &scene.twin->setup});

    SpeedResult result{.scene = entry,
                       .steps = options.stepsFor(entry),
                       .bodies = scene.setup.bodies.size() + scene.setup.softBodies.size(),
                       .softVertices = scene.setup.softVertexCount()};
    result.raysCast = scene.rays.empty() ? 0 : result.steps * raysPerStep;
    std::vector<Run> runs;
    while (runs.size() < options.runs) {
        fmt::print(stderr, "{}: run {} of {}, {} steps\n", entry.name, runs.size() + 1, options.runs, result.steps);
        runs.push_back(race(scene, entrants, result.steps, options.threads > 1));
    }

    for (std::size_t i = 0; i < engines.size(); ++i)
        result.outcomes.push_back(sumUp(runs, i));
    if (withKeel && engines.size() > 1)
        result.speedUp = medianOf(runs, [&](const Run& run) { return speedUpIn(run, engines.size() - 1); });
    if (withKeel && scene.twin)
        result.twin = {.key = scene.twin->key,
                       .summary = scene.twin->summary,
                       .meanSeconds = sumUp(runs, engines.size()).meanSeconds,
                       .costOver = medianOf(
                           runs, [](const Run& run) { return run.front().meanSeconds / run.back().meanSeconds; })};
    return result;
}

AccuracyResult runAccuracyScene(const AccuracyScene& scene, const Options& options) {
    fmt::print(stderr, "{}\n", scene.name);
    AccuracyResult result{.scene = scene};
    std::ranges::transform(options.engines, std::back_inserter(result.figures), scene.measure);
    return result;
}

Scene makeOnMeshFile(const SpeedScene& entry, const MeshFile& file) {
    try {
        return entry.makeOnMesh(loadMesh(file));
    } catch (const std::runtime_error& error) {
        throw UsageError(error.what());
    }
}

}  // namespace

const Outcome* SpeedResult::ofKeel() const {
    return !outcomes.empty() && outcomes.front().engine == keelName ? &outcomes.front() : nullptr;
}

std::optional<double> Results::meanSpeedUp() const {
    double logs = 0;
    double count = 0;
    for (const SpeedResult& result : speed) {
        logs += std::log(result.speedUp.value_or(1));
        count += result.speedUp ? 1 : 0;
    }
    return count > 0 ? std::optional(std::exp(logs / count)) : std::nullopt;
}

std::optional<double> Results::headlineSpeedUp() const {
    Results headline;
    std::ranges::copy_if(speed, std::back_inserter(headline.speed),
                         [](const SpeedResult& result) { return result.scene.headline; });
    const bool complete = std::ssize(headline.speed) == std::ranges::count_if(speedScenes(), &SpeedScene::headline);
    return complete ? headline.meanSpeedUp() : std::nullopt;
}

Results runScenes(const Options& options) {
    // All are made first, so that a bad mesh file is refused at once.
    std::vector<Scene> scenes;
    for (const SpeedScene& entry : options.speed)
        scenes.push_back(entry.make != nullptr ? entry.make() : makeOnMeshFile(entry, options.mesh));

    Results results;
    for (std::size_t i = 0; i < scenes.size(); ++i)
        results.speed.push_back(runSpeedScene(options.speed[i], scenes[i], options));
    for (const AccuracyScene& scene : options.accuracy)
        results.accuracy.push_back(runAccuracyScene(scene, options));
    for (const SoloScene& scene : options.solo)
        results.solo.push_back({scene, scene.measure(options.engines)});
    return results;
}

}  // namespace keel::bench
