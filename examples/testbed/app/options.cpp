#include "app/options.hpp"

#include <CLI/CLI.hpp>

#include <cmath>
#include <cstdlib>

namespace keel::testbed {
namespace {

constexpr int usageExitCode = 2;

void addStageOptions(CLI::App& app, StageOptions& stage) {
    app.add_option("--threads", stage.threads, "Threads that step the world")->check(CLI::Range(1, 64));
    app.add_option("--mesh", stage.meshPath, "The mesh file that the scene 'level' rains on");
    app.add_option("--mesh-scale", stage.meshScale, "Metres in a unit of that or an OBJ file; by default a guess")
        ->check(CLI::Range(1e-6, 1e6));
    app.add_option_function<std::string>(
           "--mesh-up", [&stage](const std::string& axis) { stage.meshUp = axis[0]; }, "Its up axis; likewise")
        ->check(CLI::IsMember({"x", "y", "z"}));
}

void addPictureOptions(CLI::App& app, Options& options) {
    const auto setSize = [&options](const std::vector<int>& size) {
        options.width = size[0];
        options.height = size[1];
    };
    app.add_option_function<std::vector<int>>("--size", setSize, "Pixels; by default 1280x720")
        ->delimiter('x')
        ->expected(2)
        ->allow_extra_args(false)
        ->check(CLI::Range(16, 8192))
        ->option_text("WIDTHxHEIGHT");
    app.add_flag_callback(
        "--no-ui", [&options] { options.showsPanels = false; }, "Leave out the panels");
    for (const OverlayName& overlay : overlayNames)
        app.add_flag(std::string("--") + overlay.name, options.overlays.*overlay.isOn, "Draw this overlay")
            ->group("Overlays");
    const auto setView = [&options](const std::string& text) {
        for (const std::string& part : CLI::detail::split(text, ',')) {
            char* end = nullptr;
            options.view.push_back(std::strtof(part.c_str(), &end));
            if (part.empty() || *end != 0 || !std::isfinite(options.view.back()))
                throw CLI::ValidationError("--view", "'" + part + "' is not a number");
        }
        if (options.view.size() < 2 || options.view.size() > 3 || (options.view.size() == 3 && options.view[2] <= 0))
            throw CLI::ValidationError("--view", "give YAW,PITCH or YAW,PITCH,FACTOR, with a positive factor");
    };
    app.add_option_function<std::string>("--view", setView,
                                         "The camera's angles in degrees, and a factor on its distance")
        ->option_text("YAW,PITCH[,FACTOR]");
}

}  // namespace

std::variant<Options, int> parseOptions(int count, char** arguments) {
    Options options;
    CLI::App app("Shows Keel's examples, the bench's scenes, and glTF, OBJ, save and replay files.", "keel_testbed");
    app.add_option("scene", options.scenes, "A name from --list, or a path; several, or 'all', with --screenshot");
    app.add_flag("--list", options.lists, "Print the scenes' names");
    app.add_option("--screenshot", options.screenshot, "Write a .png file, or SCENE.png in any other path, and exit");
    app.add_option("--steps", options.steps, "Steps to run first; for a screenshot, by default the scene's own choice")
        ->check(CLI::Range(0, 100'000'000));
    app.add_flag("--paused", options.startsPaused, "Start paused");
    addStageOptions(app, options.stage);
    addPictureOptions(app, options);
    try {
        app.parse(count, arguments);
        if (options.scenes == std::vector<std::string>{"all"}) {
            options.scenes.clear();
            for (const Entry& entry : catalogue())
                if (!entry.needsMesh || !options.stage.meshPath.empty())
                    options.scenes.emplace_back(entry.name);
        }
        if (options.scenes.size() > 1 && (options.screenshot.empty() || options.screenshot.ends_with(".png")))
            throw CLI::ValidationError("several scenes need --screenshot with a folder");
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : usageExitCode;
    }
    if (options.scenes.empty())
        options.scenes = {"shatter"};
    return options;
}

}  // namespace keel::testbed
