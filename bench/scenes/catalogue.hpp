// Every scene by name.
#pragma once

#include "scenes/scene.hpp"

#include <span>
#include <string_view>

namespace keel::bench {

struct SpeedScene {
    std::string_view name{};
    std::string_view summary{};
    std::uint32_t steps = 0;
    Scene (*make)() = nullptr;
    Scene (*makeOnMesh)(const MeshSpec&) = nullptr;  ///< In place of `make`, for a scene that needs a mesh file.
    bool headline = false;                           ///< Counts in the headline geometric mean.
};

/// A row of a table of figures. Less is better.
struct Figure {
    std::string_view what{};
    std::string_view unit{};
    double value = 0;
    double target = 0;  ///< The most that Keel may have; infinite where there is no target.

    bool meetsTarget() const { return value <= target; }
};

struct AccuracyScene {
    std::string_view name{};
    std::string_view summary{};
    std::vector<Figure> (*measure)(const Engine&) = nullptr;
};

/// Times a job other than stepping, and has a table of its own.
struct SoloScene {
    std::string_view name{};
    std::string_view summary{};
    std::vector<Figure> (*measure)(std::span<const Engine>) = nullptr;
};

std::span<const SpeedScene> speedScenes();
std::span<const AccuracyScene> accuracyScenes();
std::span<const SoloScene> soloScenes();

}  // namespace keel::bench
