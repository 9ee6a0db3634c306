// Running the chosen scenes, and summing up their runs.
#pragma once

#include "runner/options.hpp"
#include "runner/race.hpp"

#include <optional>
#include <vector>

namespace keel::bench {

/// Keel on a scene's twin.
struct TwinResult {
    std::string_view key{};
    std::string_view summary{};
    double meanSeconds = 0;  ///< A step.
    double costOver = 0;     ///< Keel's time for the scene over this, taken within each run; the median.
};

struct SpeedResult {
    SpeedScene scene{};
    std::uint32_t steps = 0;
    std::size_t bodies = 0;
    std::size_t softVertices = 0;
    std::size_t raysCast = 0;
    /// One for each engine: the median of the runs' times, and the worst of their memory and quality.
    std::vector<Outcome> outcomes{};
    /// The faster peer's time over Keel's, taken within each run; the median.
    std::optional<double> speedUp{};
    std::optional<TwinResult> twin{};

    /// Null if Keel did not run.
    const Outcome* ofKeel() const;
};

struct AccuracyResult {
    AccuracyScene scene{};
    std::vector<std::vector<Figure>> figures{};  ///< For each engine, the same rows.
};

struct SoloResult {
    SoloScene scene{};
    std::vector<Figure> figures{};
};

struct Results {
    std::vector<SpeedResult> speed{};
    std::vector<AccuracyResult> accuracy{};
    std::vector<SoloResult> solo{};

    /// The geometric mean of the speed-ups, if there are any.
    std::optional<double> meanSpeedUp() const;
    /// That of the headline scenes, if they all have one.
    std::optional<double> headlineSpeedUp() const;
};

/// Reports progress on stderr.
Results runScenes(const Options& options);

}  // namespace keel::bench
