// Running the chosen scenes, and summing up their runs.
#pragma once

#include "runner/options.hpp"
#include "runner/race.hpp"

#include <optional>
#include <vector>

namespace keel::bench {

struct SpeedResult {
    SpeedScene scene{};
    std::uint32_t steps = 0;
    std::size_t bodies = 0;
    std::size_t raysCast = 0;
    /// One for each engine: the median of the runs' times, and the worst of their memory and quality.
    std::vector<Outcome> outcomes{};
    /// The faster peer's time over Keel's, taken within each run; the median.
    std::optional<double> speedUp{};
    /// Keel's time over its time for the awake bodies alone; likewise.
    std::optional<double> costOverAlone{};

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
