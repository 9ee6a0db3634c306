#pragma once

#include "scenes/catalogue.hpp"

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace keel::bench {

/// A fault in the command line, or in a file that it names.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct MeshFile {
    std::string path{};
    std::optional<double> scale{};  ///< Metres in a unit; guessed if not given.
    std::optional<char> up{};       ///< 'x', 'y' or 'z'; likewise.
};

struct Options {
    std::vector<SpeedScene> speed{};
    std::vector<AccuracyScene> accuracy{};
    std::vector<SoloScene> solo{};
    std::vector<Engine> engines{};
    MeshFile mesh{};
    std::uint32_t threads = 1;
    std::uint32_t runs = 1;
    std::optional<std::uint32_t> steps{};
    bool quick = false;  ///< No scene was named, so each takes a third of its steps unless `steps` says.
    bool json = false;
    bool list = false;
    bool profile = false;

    std::uint32_t stepsFor(const SpeedScene& scene) const {
        return steps.value_or(quick ? scene.steps / 3 : scene.steps);
    }
};

/// None if it printed the help. Throws UsageError.
std::optional<Options> parseOptions(int argc, const char* const* argv);

}  // namespace keel::bench
