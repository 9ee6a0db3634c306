// The command line.
#pragma once

#include "play/viewer.hpp"

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace keel::testbed {

struct Options {
    std::vector<std::string> scenes{};  ///< At least one; several only for screenshots.
    StageOptions stage{};
    bool lists = false;
    std::string screenshot{};  ///< A PNG file, or a folder for several.
    std::optional<std::uint64_t> steps{};
    int width = 1280;
    int height = 720;
    bool showsPanels = true;
    bool startsPaused = false;
    Overlays overlays{};
    std::vector<float> view{};  ///< Yaw and pitch in degrees, and perhaps a factor on the distance.
};

/// The options, or the exit code after printing help or a mistake.
std::variant<Options, int> parseOptions(int count, char** arguments);

}  // namespace keel::testbed
