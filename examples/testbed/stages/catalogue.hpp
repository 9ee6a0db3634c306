// Every scene by name, and files by path.
#pragma once

#include "stages/stage.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace keel::testbed {

struct StageOptions {
    std::uint32_t threads = 1;
    std::string meshPath{};             ///< What the bench's `level` rains on.
    std::optional<double> meshScale{};  ///< Metres in a unit of that file, or of any OBJ file; by default a guess.
    std::optional<char> meshUp{};       ///< 'x', 'y' or 'z', likewise.
};

struct Entry {
    std::string_view group{};
    std::string_view name{};
    std::string_view summary{};
    /// `variant` counts from 1, and 0 is the default. The stage is of the default if there is no such variant.
    std::function<std::unique_ptr<Stage>(const StageOptions&, std::size_t variant)> open{};
    bool needsMesh = false;
};

std::vector<Entry> exampleEntries();
std::vector<Entry> benchEntries();
/// The examples, then the bench's scenes.
std::span<const Entry> catalogue();

/// `scene` without its ":VARIANT", if it names an entry. Otherwise empty.
std::string_view entryName(std::string_view scene);
/// `scene` is NAME, NAME:VARIANT or a path.
std::unique_ptr<Stage> openStage(const std::string& scene, const StageOptions& options = {});

}  // namespace keel::testbed
