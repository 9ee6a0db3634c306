#include "runner/options.hpp"

#include "engines/installed.hpp"

#include <keel/limits.hpp>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

namespace keel::bench {
namespace {

/// What needs more than parsing before it goes into `Options`.
struct Arguments {
    std::vector<std::string> scenes;
    std::vector<std::string> engines;
    std::string simd = "best";
    std::optional<std::string> meshUp;
    std::optional<std::uint32_t> runs;
    bool accuracy = false;

    bool names(std::string_view scene) const { return std::ranges::count(scenes, scene) > 0; }
};

void declare(CLI::App& app, Arguments& arguments, Options& options) {
    const CLI::Range count(1U, 1'000'000U);
    app.add_option("SCENE", arguments.scenes,
                   "Scenes to run, or 'all' the speed scenes. With none, a quick run of those");
    app.add_flag("--list", options.list, "List the scenes and the engines");
    app.add_flag("--accuracy", arguments.accuracy, "Run every accuracy scene");
    app.add_option("--threads", options.threads, "Threads for each engine (default: 1)")
        ->check(CLI::Range(1U, limits::maxThreads));
    app.add_option("--steps", options.steps, "Steps in each speed scene (default: the scene's own)")->check(count);
    app.add_option("--runs", arguments.runs, "Runs to take the median of (default: 3; 1 in a quick run)")->check(count);
    app.add_option("--engines", arguments.engines, "Of keel,box3d,jolt (default: all that were found)")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_option("--simd", arguments.simd, "Keel's instruction set: scalar, sse2, avx2 or neon (default: best)");
    CLI::Option* mesh = app.add_option("--mesh", options.mesh.path, "An OBJ, glTF or GLB file for the scene 'level'")
                            ->type_name("FILE");
    app.add_option("--mesh-scale", options.mesh.scale, "Metres in one of its units (default: guessed)")->needs(mesh);
    app.add_option("--mesh-up", arguments.meshUp, "Its up axis (default: guessed)")
        ->transform(CLI::IsMember({"x", "y", "z"}, CLI::ignore_case))
        ->needs(mesh);
    app.add_flag("--profile", options.profile, "Also give Keel's time by stage");
    app.add_flag("--json", options.json, "Print JSON in place of the tables");
}

Simd simdNamed(const std::string& name) {
    for (const Simd simd : {Simd::Best, Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Neon}) {
        if (name != nameOf(simd))
            continue;
        if (!isSupported(simd))
            throw UsageError(fmt::format("--simd: this build cannot use {} on this CPU", name));
        return simd;
    }
    throw UsageError(fmt::format("--simd: '{}' is not scalar, sse2, avx2 or neon", name));
}

std::vector<Engine> chooseEngines(const Arguments& arguments, std::uint32_t threads) {
    std::vector<Engine> engines = installedEngines(threads, simdNamed(arguments.simd));
    for (const std::string& name : arguments.engines)
        if (std::ranges::count(engines, name, &Engine::name) == 0)
            throw UsageError(fmt::format("--engines: this build has no engine '{}'; --list shows those it has", name));
    if (!arguments.engines.empty())
        std::erase_if(engines,
                      [&](const Engine& engine) { return std::ranges::count(arguments.engines, engine.name) == 0; });
    return engines;
}

void chooseScenes(const Arguments& arguments, Options& options) {
    for (const std::string_view name : arguments.scenes)
        if (name != "all" && std::ranges::count(speedScenes(), name, &SpeedScene::name) == 0 &&
            std::ranges::count(accuracyScenes(), name, &AccuracyScene::name) == 0 &&
            std::ranges::count(soloScenes(), name, &SoloScene::name) == 0)
            throw UsageError(fmt::format("there is no scene '{}'; --list shows the scenes", name));

    const bool hasMesh = !options.mesh.path.empty();
    for (const SpeedScene& scene : speedScenes()) {
        const bool canRun = hasMesh || scene.makeOnMesh == nullptr;
        if (arguments.names(scene.name) && !canRun)
            throw UsageError(fmt::format("the scene '{}' needs --mesh FILE", scene.name));
        if (arguments.names(scene.name) || (canRun && (options.quick || arguments.names("all"))))
            options.speed.push_back(scene);
    }
    for (const AccuracyScene& scene : accuracyScenes())
        if (arguments.accuracy || arguments.names(scene.name))
            options.accuracy.push_back(scene);
    for (const SoloScene& scene : soloScenes())
        if (arguments.names("all") || arguments.names(scene.name))
            options.solo.push_back(scene);

    if (hasMesh &&
        std::ranges::none_of(options.speed, [](const SpeedScene& scene) { return scene.makeOnMesh != nullptr; }))
        throw UsageError("--mesh is for the scene 'level', which is not among those named");
}

}  // namespace

std::optional<Options> parseOptions(int argc, const char* const* argv) {
    CLI::App app("Measures Keel's speed and accuracy, beside Box3D and Jolt where they were found.", "keel_bench");
    Arguments arguments;
    Options options;
    declare(app, arguments, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::CallForHelp&) {
        fmt::print("{}", app.help());
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(fmt::format("{}; --help shows the options", error.what()));
    }

    options.quick = arguments.scenes.empty() && !arguments.accuracy;
    options.runs = arguments.runs.value_or(options.quick ? 1 : 3);
    if (arguments.meshUp)
        options.mesh.up = arguments.meshUp->front();
    chooseScenes(arguments, options);
    options.engines = chooseEngines(arguments, options.threads);
    return options;
}

}  // namespace keel::bench
