#include "engines/keel_engine.hpp"
#include "runner/report.hpp"

#include <fmt/core.h>

namespace keel::bench {
namespace {

using Row = std::vector<std::string>;

/// The first `textColumns` are set to the left, and the rest to the right. The first row is the widest.
void printTable(const std::vector<Row>& rows, std::size_t textColumns) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], row[i].size());
    fmt::print("\n");
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line += i < textColumns ? fmt::format("{:<{}}  ", row[i], widths[i])
                                    : fmt::format("{:>{}}  ", row[i], widths[i]);
        fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

std::string fixed(double value, int decimals) { return fmt::format("{:.{}f}", value, decimals); }

std::string labelOf(const Engine& engine) {
    return engine.version.empty() ? engine.name : engine.name + ' ' + engine.version;
}

std::string engineList(const Options& options) {
    std::string list;
    for (const Engine& engine : options.engines)
        list += (list.empty() ? "" : ", ") + labelOf(engine);
    return list;
}

Row speedRow(const SpeedResult& result, const Outcome& outcome) {
    const bool first = &outcome == &result.outcomes.front();
    const bool keel = &outcome == result.ofKeel();
    const double kilobytes = static_cast<double>(outcome.peakBytes) / 1024;
    return {std::string(first ? result.scene.name : ""),
            outcome.engine,
            first ? std::to_string(result.steps) : "",
            fixed(1000 * outcome.meanSeconds, 3),
            fixed(1000 * outcome.worstSeconds(), 2),
            fixed(kilobytes / 1024, 1),
            fixed(kilobytes / static_cast<double>(result.bodies), 2),
            std::to_string(outcome.losses.lost),
            fixed(1000 * outcome.deepestOverlap, 1),
            outcome.widestJointGap ? fixed(1000 * *outcome.widestJointGap, 2) : "",
            keel ? std::to_string(outcome.lateAllocations) : "",
            keel && result.speedUp ? fixed(*result.speedUp, 2) + 'x' : ""};
}

void printSceneNotes(const SpeedResult& result) {
    const std::string_view name = result.scene.name;
    for (const Outcome& outcome : result.outcomes) {
        if (result.raysCast > 0)
            fmt::print("{}: {} takes {:.2f} us a ray; {} of {} hit\n", name, outcome.engine,
                       1e6 * outcome.meanSeconds / raysPerStep, outcome.rayHits, result.raysCast);
        if (outcome.stretch)
            fmt::print(
                "{}: {} takes {} bytes a vertex; edges stretch by {:.2f}% in root mean square, {:.1f}% at worst\n",
                name, outcome.engine, outcome.peakBytes / result.softVertices, 100 * outcome.stretch->rootMeanSquare,
                100 * outcome.stretch->worst);
        if (result.scene.makeOnMesh != nullptr || outcome.losses.fellOff > 0)
            fmt::print("{}: with {}, {} bodies passed through the ground and {} fell off its edge\n", name,
                       outcome.engine, outcome.losses.lost, outcome.losses.fellOff);
    }
    if (const std::optional<TwinResult>& twin = result.twin)
        fmt::print("{}: keel takes {:.2f}x as long ({:+.0f}%) as for {} ({:.3f} ms)\n", name, twin->costOver,
                   100 * (twin->costOver - 1), twin->summary, 1000 * twin->meanSeconds);
}

void printSpeed(const Options& options, const Results& results) {
    fmt::print("\nEngines: {}. Threads: {}. Runs: {}.\n", engineList(options), options.threads, options.runs);
    if (const Outcome* keel = results.speed.front().ofKeel())
        fmt::print("Keel's instruction set: {}.\n", keel->instructionSet);
    if (options.quick && !options.steps)
        fmt::print(
            "This quick run takes a third of each scene's steps. Name scenes, or 'all', for all their steps and 3 "
            "runs.\n");

    std::vector<Row> rows{{"scene", "engine", "steps", "mean ms", "worst ms", "peak MB", "KB/body", "lost",
                           "overlap mm", "joint gap mm", "late allocs", "speed-up"}};
    for (const SpeedResult& result : results.speed)
        for (const Outcome& outcome : result.outcomes)
            rows.push_back(speedRow(result, outcome));
    printTable(rows, 2);

    fmt::print("\n");
    for (const SpeedResult& result : results.speed)
        printSceneNotes(result);
    if (const std::optional<double> mean = results.meanSpeedUp())
        fmt::print("Speed-up over {}, geometric mean: {:.2f}x\n",
                   options.engines.size() > 2 ? "the faster peer" : options.engines.back().name + " alone", *mean);
    if (const std::optional<double> mean = results.headlineSpeedUp())
        fmt::print("The same for the headline scenes: {:.2f}x\n", *mean);
}

void printProfile(const SpeedResult& result) {
    const Outcome* keel = result.ofKeel();
    if (keel == nullptr || keel->stages.empty())
        return;
    std::vector<Row> rows{{fmt::format("{}: Keel's stages", result.scene.name), "ms a step", "share"}};
    const auto add = [&](const char* name, double seconds) {
        rows.push_back({name, fixed(1000 * seconds, 3), fixed(100 * seconds / keel->meanSeconds, 1) + '%'});
    };
    double rest = keel->meanSeconds;
    for (const StageTime& stage : keel->stages) {
        add(stage.name, stage.seconds);
        rest -= stage.seconds;
    }
    add("other", std::max(rest, 0.0));
    printTable(rows, 1);
}

std::string withUnit(double value, std::string_view unit) {
    if (value == infinity && unit == "s")
        return "never";
    return unit.empty() || value >= 100 ? fmt::format("{:.0f}{}{}", value, unit.empty() ? "" : " ", unit)
                                        : fmt::format("{:.3f} {}", value, unit);
}

void printAccuracy(const Options& options, const Results& results) {
    const bool withKeel = options.engines.front().name == keelName;
    std::vector<Row> rows{{"scene", "figure"}};
    for (const Engine& engine : options.engines)
        rows.front().push_back(labelOf(engine));
    rows.front().insert(rows.front().end(), {"Keel's target", ""});

    for (const AccuracyResult& result : results.accuracy) {
        for (std::size_t i = 0; i < result.figures.front().size(); ++i) {
            const Figure& first = result.figures.front()[i];
            Row& row = rows.emplace_back(Row{std::string(i == 0 ? result.scene.name : ""), std::string(first.what)});
            for (const std::vector<Figure>& figures : result.figures)
                row.push_back(withUnit(figures[i].value, first.unit));
            row.push_back(first.target == 0 ? "0" : fmt::format("<= {:g} {}", first.target, first.unit));
            if (withKeel)
                row.emplace_back(first.meetsTarget() ? "pass" : "MISS");
        }
    }
    printTable(rows, 2);
}

void printSolo(const SoloResult& result) {
    std::vector<Row> rows{{std::string(result.scene.name), std::string(keelName), "target", ""}};
    for (const Figure& figure : result.figures) {
        Row& row = rows.emplace_back(Row{std::string(figure.what), withUnit(figure.value, figure.unit)});
        if (figure.target != infinity)
            row.insert(row.end(), {fmt::format("<= {:.3g} {}", figure.target, figure.unit),
                                   figure.meetsTarget() ? "pass" : "MISS"});
    }
    printTable(rows, 1);
}

}  // namespace

void printList(const Options& options) {
    fmt::print("Speed scenes (* in the headline mean):\n");
    for (const SpeedScene& scene : speedScenes())
        fmt::print("{} {:<20}{}; {} steps\n", scene.headline ? '*' : ' ', scene.name, scene.summary, scene.steps);
    fmt::print("Accuracy scenes:\n");
    for (const AccuracyScene& scene : accuracyScenes())
        fmt::print("  {:<20}{}\n", scene.name, scene.summary);
    fmt::print("Other timed jobs:\n");
    for (const SoloScene& scene : soloScenes())
        fmt::print("  {:<20}{}\n", scene.name, scene.summary);
    fmt::print("Engines: {}\n", engineList(options));
}

void printTables(const Options& options, const Results& results) {
    if (!results.speed.empty())
        printSpeed(options, results);
    if (options.profile)
        std::ranges::for_each(results.speed, printProfile);
    if (!results.accuracy.empty())
        printAccuracy(options, results);
    std::ranges::for_each(results.solo, printSolo);
}

}  // namespace keel::bench
