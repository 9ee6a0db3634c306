#include "stages/catalogue.hpp"

#include "stages/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace keel::testbed {
namespace {

const Entry* findEntry(std::string_view scene) {
    const auto found = std::ranges::find(catalogue(), scene.substr(0, scene.find(':')), &Entry::name);
    return found == catalogue().end() ? nullptr : &*found;
}

std::optional<std::size_t> positiveNumber(std::string_view text) {
    std::size_t number = 0;
    const char* end = text.data() + text.size();
    return std::from_chars(text.data(), end, number).ptr == end && number > 0 ? std::optional(number) : std::nullopt;
}

}  // namespace

std::span<const Entry> catalogue() {
    static const std::vector<Entry> entries = [] {
        std::vector<Entry> all = exampleEntries();
        std::ranges::move(benchEntries(), std::back_inserter(all));
        return all;
    }();
    return entries;
}

std::string_view entryName(std::string_view scene) {
    const Entry* entry = findEntry(scene);
    return entry != nullptr ? entry->name : std::string_view();
}

std::unique_ptr<Stage> openStage(const std::string& scene, const StageOptions& options) {
    const Entry* entry = findEntry(scene);
    if (entry == nullptr) {
        std::error_code ignored;
        if (!std::filesystem::exists(scene, ignored))
            throw std::runtime_error(fmt::format("'{}' is neither a scene nor a file; --list names the scenes", scene));
        return openFile(scene, options);
    }
    if (scene == entry->name)
        return entry->open(options, 0);

    const std::optional<std::size_t> variant = positiveNumber(scene.substr(entry->name.size() + 1));
    std::unique_ptr<Stage> stage = entry->open(options, variant.value_or(0));
    if (!variant || *variant > stage->variantCount)
        throw std::runtime_error(
            fmt::format("there is no '{}'; that scene's worlds go from :1 to :{}", scene, stage->variantCount));
    return stage;
}

}  // namespace keel::testbed
