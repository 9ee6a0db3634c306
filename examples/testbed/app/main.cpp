// Shows the examples, the bench's scenes and files. See docs/testbed.md.
#include "app/app.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace keel::testbed {
namespace {

void listScenes() {
    std::string_view group;
    for (const Entry& entry : catalogue()) {
        if (std::exchange(group, entry.group) != entry.group)
            fmt::print("{}\n", group);
        fmt::print("  {:20}{}\n", entry.name, entry.summary);
    }
}

std::filesystem::path screenshotPath(const std::string& given, const std::string& scene) {
    if (given.ends_with(".png"))
        return given;
    std::string name = std::filesystem::path(scene).filename().string();
    std::ranges::replace(name, ':', '_');
    std::filesystem::create_directories(given);
    return std::filesystem::path(given) / (name + ".png");
}

/// Returns whether it worked.
template <class Work>
bool reportingErrors(Work work) {
    try {
        work();
        return true;
    } catch (const std::exception& failure) {
        fmt::print(stderr, "keel_testbed: {}\n", failure.what());
        return false;
    }
}

/// One scene's failure does not cost the others their screenshots.
bool show(const Options& options) {
    App app(options);
    if (options.screenshot.empty()) {
        app.run(options.scenes[0]);
        return true;
    }
    bool allWorked = true;
    for (const std::string& scene : options.scenes)
        allWorked &= reportingErrors([&] { app.takeScreenshot(scene, screenshotPath(options.screenshot, scene)); });
    return allWorked;
}

}  // namespace
}  // namespace keel::testbed

int main(int count, char** arguments) {
    using namespace keel::testbed;
    const std::variant<Options, int> parsed = parseOptions(count, arguments);
    if (const int* exitCode = std::get_if<int>(&parsed))
        return *exitCode;
    const auto& options = std::get<Options>(parsed);
    if (options.lists) {
        listScenes();
        return 0;
    }
    bool worked = false;
    reportingErrors([&] { worked = show(options); });
    return worked ? 0 : 1;
}
