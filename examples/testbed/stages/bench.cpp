// The bench's scenes, built by its own adapter for Keel.
#include "stages/catalogue.hpp"
#include "stages/files.hpp"

#include "engines/keel_engine.hpp"
#include "scenes/catalogue.hpp"

namespace keel::testbed {
namespace {

class BenchStage final : public LiveStage {
public:
    BenchStage(bench::Scene scene, const StageOptions& options)
        : scene_(std::move(scene)), simulation_(bench::keelEngine(options.threads).build(scene_.setup)) {}

    World& world() override { return bench::worldOf(*simulation_); }

    void step(const std::optional<Controls>&) override {
        const std::uint64_t step = world().stepCount();
        if (scene_.beforeStep && step >= scene_.warmUpSteps)
            scene_.beforeStep(*simulation_, static_cast<std::uint32_t>(step - scene_.warmUpSteps));
        simulation_->step();
    }

    /// Some of the scene's rays, as far as they get. All would hide it.
    void forEachLine(Callback<Pos3, Pos3> visit) const override {
        for (const bench::RaySpec& ray : std::span(scene_.rays).first(std::min<std::size_t>(scene_.rays.size(), 80)))
            visit(ray.origin, ray.origin + ray.delta * simulation_->castRay(ray).value_or(1));
    }

private:
    bench::Scene scene_;
    std::unique_ptr<bench::Simulation> simulation_;
};

/// Stands in for an engine, and moves nothing.
class StillLife final : public bench::Simulation {
public:
    void step() override {}
    void controlWheel(std::size_t, bench::WheelControl) override {}
    Pose pose(std::size_t) const override { return {}; }
    bench::Velocity velocity(std::size_t) const override { return {}; }
    std::size_t awakeCount() const override { return 0; }
    std::optional<float> castRay(const bench::RaySpec&) const override { return {}; }
    bench::HeapUse heapUse() const override { return {}; }
};

/// An accuracy scene builds its worlds as it measures, so it is run on an engine that only takes note of them.
std::vector<bench::Setup> setupsOf(const bench::AccuracyScene& scene) {
    std::vector<bench::Setup> setups;
    scene.measure({.build = [&](const bench::Setup& setup) {
        setups.push_back(setup);
        return std::make_unique<StillLife>();
    }});
    return setups;
}

std::unique_ptr<Stage> openAccuracy(const bench::AccuracyScene& scene, const StageOptions& options,
                                    std::size_t variant) {
    std::vector<bench::Setup> setups = setupsOf(scene);
    bench::Setup& chosen = variant >= 1 && variant <= setups.size() ? setups[variant - 1] : setups.back();
    auto stage = std::make_unique<BenchStage>(bench::Scene{.setup = std::move(chosen)}, options);
    stage->variantCount = setups.size();
    return stage;
}

std::unique_ptr<Stage> openSpeed(const bench::SpeedScene& scene, const StageOptions& options) {
    if (scene.make != nullptr)
        return std::make_unique<BenchStage>(scene.make(), options);
    if (options.meshPath.empty())
        throw std::runtime_error(std::string(scene.name) + " needs a mesh: start the testbed with --mesh FILE");
    io::MeshData mesh = readLevel(options.meshPath, options);
    auto stage =
        std::make_unique<BenchStage>(scene.makeOnMesh({std::move(mesh.vertices), std::move(mesh.indices)}), options);
    stage->warnings = std::move(mesh.warnings);
    return stage;
}

}  // namespace

std::vector<Entry> benchEntries() {
    std::vector<Entry> entries;
    for (const bench::SpeedScene& scene : bench::speedScenes())
        entries.push_back({"Bench: speed", scene.name, scene.summary,
                           [&scene](const StageOptions& options, std::size_t) { return openSpeed(scene, options); },
                           scene.make == nullptr});
    for (const bench::AccuracyScene& scene : bench::accuracyScenes())
        entries.push_back({"Bench: accuracy", scene.name, scene.summary, std::bind_front(openAccuracy, scene)});
    return entries;
}

}  // namespace keel::testbed
