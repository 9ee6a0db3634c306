// The commands of `keel`. Each prints its results, and throws a `Failure` if it cannot finish.
#pragma once

#include "cli/console.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace keel::cli {

/// Paths are as the command line gave them.
struct Arguments {
    std::string file;
    std::string otherFile;
    std::optional<std::uint64_t> steps;
    std::uint32_t threads = 1;
    std::optional<std::string> hashes;
    std::optional<std::string> save;
    std::optional<std::string> bake;
    std::optional<std::string> record;
    bool allowOutsideUris = false;
    double progressSeconds = 2;
    bool quiet = false;
};

inline constexpr std::uint64_t defaultSteps = 600;

ExitCode runCommand(const Arguments& arguments);
ExitCode replayCommand(const Arguments& arguments);
ExitCode diffCommand(const Arguments& arguments);
ExitCode infoCommand(const Arguments& arguments);

}  // namespace keel::cli
