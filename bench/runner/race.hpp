// One run of a speed scene, on all the engines at once.
#pragma once

#include "measure/stretch.hpp"
#include "scenes/scene.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace keel::bench {

/// What one engine did.
struct Outcome {
    std::string engine{};
    std::string instructionSet{};
    double meanSeconds = 0;  ///< A step.
    std::vector<double> stepSeconds{};
    std::size_t peakBytes = 0;
    std::size_t lateAllocations = 0;  ///< In the last quarter of the steps.
    Losses losses{};
    double deepestOverlap = 0;               ///< m, at the end.
    std::optional<double> widestJointGap{};  ///< m, after any step; none without joints.
    std::optional<Stretch> stretch{};        ///< The worst of each after any turn; none without soft bodies.
    std::size_t awake = 0;                   ///< At the end.
    std::size_t rayHits = 0;
    std::vector<StageTime> stages{};  ///< Means, a step.

    double worstSeconds() const { return std::ranges::max(stepSeconds); }
};

struct Entrant {
    const Engine* engine = nullptr;
    const Setup* setup = nullptr;  ///< The scene's, or its twin's.
};

/// Steps the entrants in turn, a few steps at a time, so that all meet the same changes in the machine's speed.
/// Gives an outcome for each. With `threaded`, each turn waits for the last one's workers to go idle.
std::vector<Outcome> race(const Scene& scene, const std::vector<Entrant>& entrants, std::uint32_t steps, bool threaded);

}  // namespace keel::bench
