#include "engines/keel_engine.hpp"
#include "runner/report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace keel::bench {
namespace {

using Json = nlohmann::ordered_json;

Json orNull(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json toJson(const Outcome& outcome, const SpeedResult& result, const Options& options) {
    Json json{{"mean_ms", 1000 * outcome.meanSeconds},
              {"worst_ms", 1000 * outcome.worstSeconds()},
              {"peak_bytes", outcome.peakBytes},
              {"bytes_per_body", outcome.peakBytes / result.bodies},
              {"late_allocations", outcome.lateAllocations},
              {"lost", outcome.losses.lost},
              {"fell_off", outcome.losses.fellOff},
              {"deepest_overlap_mm", 1000 * outcome.deepestOverlap},
              {"awake", outcome.awake}};
    if (outcome.widestJointGap)
        json["joint_gap_mm"] = 1000 * *outcome.widestJointGap;
    if (outcome.stretch) {
        json["bytes_per_vertex"] = outcome.peakBytes / result.softVertices;
        json["stretch_rms_percent"] = 100 * outcome.stretch->rootMeanSquare;
        json["stretch_worst_percent"] = 100 * outcome.stretch->worst;
    }
    if (!outcome.instructionSet.empty())
        json["simd"] = outcome.instructionSet;
    if (result.raysCast > 0)
        json["ray_hits"] = outcome.rayHits;
    if (options.profile)
        for (const StageTime& stage : outcome.stages)
            json["stage_ms"][stage.name] = 1000 * stage.seconds;
    return json;
}

Json toJson(const SpeedResult& result, const Options& options) {
    Json json{{"steps", result.steps}, {"bodies", result.bodies}, {"speed_up", orNull(result.speedUp)}};
    if (result.twin)
        json[fmt::format("cost_over_{}", result.twin->key)] = result.twin->costOver;
    for (const Outcome& outcome : result.outcomes)
        json["engines"][outcome.engine] = toJson(outcome, result, options);
    return json;
}

Json toJson(const AccuracyResult& result, const Options& options) {
    Json rows = Json::array();
    for (std::size_t i = 0; i < result.figures.front().size(); ++i) {
        const Figure& first = result.figures.front()[i];
        Json row{{"figure", first.what}, {"unit", first.unit}, {"target", first.target}};
        if (options.engines.front().name == keelName)
            row["pass"] = first.meetsTarget();
        for (std::size_t engine = 0; engine < options.engines.size(); ++engine)
            row["engines"][options.engines[engine].name] = result.figures[engine][i].value;
        rows.push_back(row);
    }
    return rows;
}

Json toJson(const SoloResult& result) {
    Json rows = Json::array();
    for (const Figure& figure : result.figures)
        rows.push_back({{"figure", figure.what},
                        {"unit", figure.unit},
                        {"target", figure.target},
                        {"pass", figure.meetsTarget()},
                        {"value", figure.value}});
    return rows;
}

}  // namespace

void printJson(const Options& options, const Results& results) {
    Json json{{"threads", options.threads},
              {"runs", options.runs},
              {"peers", Json::object()},
              {"speed", Json::object()},
              {"mean_speed_up", orNull(results.meanSpeedUp())},
              {"headline_speed_up", orNull(results.headlineSpeedUp())},
              {"accuracy", Json::object()},
              {"solo", Json::object()}};
    for (const Engine& engine : options.engines)
        if (engine.name != keelName)
            json["peers"][engine.name] = engine.version;
    for (const SpeedResult& result : results.speed)
        json["speed"][std::string(result.scene.name)] = toJson(result, options);
    for (const AccuracyResult& result : results.accuracy)
        json["accuracy"][std::string(result.scene.name)] = toJson(result, options);
    for (const SoloResult& result : results.solo)
        json["solo"][std::string(result.scene.name)] = toJson(result);
    fmt::print("{}\n", json.dump(2));
}

}  // namespace keel::bench
