#include "soak/rig/trial.hpp"

#include "soak/rig/calls.hpp"
#include "soak/rig/text.hpp"

#include "core/spin.hpp"

namespace keel::soak {
namespace {

void countEvents(Scene& scene) {
    const Events events = scene.world.events();
    const StepCounters counters = scene.world.counters();
    scene.tally["steps with something awake"] += counters.bodies + counters.softBodies > 0 ? 1 : 0;
    scene.tally["tears"] += events.tears.size();
    scene.tally["broken joints"] += events.jointBreaks.size();
}

Finding stepAndCheck(Scene& scene) {
    if (const Status status = scene.world.step().status; !status)
        return Fault{FaultKind::Error, status.error().message};
    countEvents(scene);
    for (const auto check : {checkFinite, checkValid, checkEnclosed}) {
        if (Finding found = check(scene))
            return found;
    }
    return std::nullopt;
}

std::string describeStep(const Scene& scene) {
    const Energy energy = energyOf(scene);
    return text("step %llu: hash %016llx, %u awake; kinetic %.4g J, potential %.4g, stored %.4g",
                static_cast<unsigned long long>(scene.world.stepCount()),
                static_cast<unsigned long long>(scene.world.hash()), scene.world.awakeBodyCount(), energy.kinetic,
                energy.potential, energy.stored);
}

void runLastTaskFirst(void*, std::uint32_t count, Scheduler::Task task, void* data) {
    while (count > 0)
        task(data, --count);
}

/// Odd seeds get one lane and even ones four. One in four has real threads; the others' work is split as for more.
WorldDef twinDef(std::uint64_t seed) {
    WorldDef def{.threads = 2, .simd = Simd::Scalar};
    for (const Simd simd : {Simd::Sse2, Simd::Neon, Simd::Wasm}) {
        if (seed % 2 == 0 && isSupported(simd))
            def.simd = simd;
    }
    if (!KEEL_HAS_THREADS || seed / 2 % 4 != 0) {
        def.threads = 2 + static_cast<std::uint32_t>(seed % 7);
        def.scheduler = {runLastTaskFirst};
    }
    return def;
}

/// Now and then does what must leave the future as it was.
Status takeDetour(Scene& scene, const WorldDef& def, Snapshot& snapshot) {
    World& world = scene.world;
    const std::uint64_t phase = (world.stepCount() + scene.plan.seed) % 60;
    if (phase == 0) {
        const Result<std::vector<std::byte>> save = world.save();
        if (!save)
            return save.error();
        Result<World> loaded =
            World::load(*save, {.threads = def.threads, .scheduler = def.scheduler, .simd = def.simd});
        if (!loaded)
            return loaded.error();
        world = std::move(*loaded);
    } else if (phase % 20 == 10) {
        world.snapshot(snapshot).value();
        world.step();
        return world.restore(snapshot);
    }
    return {};
}

}  // namespace

void createWorld(Scene& scene, WorldDef def) {
    def.stepRate = scene.plan.stepRate;
    def.substeps = scene.plan.substeps;
    def.allowSleep = scene.plan.allowSleep;
    scene.world = scene.call("create", [&] { return World::create(def); }).value();
}

Trial runTrial(const Plan& plan, const TrialOptions& options) {
    Trial trial;
    Scene scene(plan);
    scene.log = options.log;
    createWorld(scene, {});
    populate(scene);
    EnergyWatch energy;
    for (bool broken = false; !broken && trial.hashes.size() < options.steps;) {
        playBeforeStep(scene);
        energy.beforeStep(scene);
        if (options.meddle)
            options.meddle(scene);
        Finding found = stepAndCheck(scene);
        broken = found.has_value();
        if (!broken)
            found = energy.afterStep(scene);
        trial.hashes.push_back(scene.world.hash());
        if (options.log)
            options.log(describeStep(scene));
        if (found)
            trial.faults.push_back({found->kind, found->what, trial.hashes.size()});
    }
    trial.tally = std::move(scene.tally);
    trial.tally["steps"] = trial.hashes.size();
    trial.tally["steps with the energy watched"] = energy.watchedSteps();
    return trial;
}

Finding runTwin(const Plan& plan, std::span<const std::uint64_t> hashes, const Meddler& meddle) {
    const WorldDef def = twinDef(plan.seed);
    Scene scene(plan);
    createWorld(scene, def);
    populate(scene);
    Snapshot snapshot;
    for (const std::uint64_t expected : hashes) {
        playBeforeStep(scene);
        if (meddle)
            meddle(scene);
        if (const Status status = takeDetour(scene, def, snapshot); !status)
            return Fault{FaultKind::Error, status.error().message, scene.world.stepCount()};
        if (const StepInfo step = scene.world.step(); step.hash != expected)
            return Fault{FaultKind::Desync, text("on %s with %u workers", nameOf(def.simd), def.threads), step.index};
    }
    return std::nullopt;
}

}  // namespace keel::soak
