// Making a world, and what concerns it as a whole.
#include "core/ledger.hpp"
#include "dynamics/validation.hpp"
#include "math/checks.hpp"
#include "soft/sheet_validation.hpp"
#include "world/world_core.hpp"

#include <keel/version.hpp>

namespace keel {

using namespace detail;

namespace {

constexpr double maxGravity = 1e6;  // m/s²

void destroyCore(WorldCore* core) {
    const Allocator memory = core->state.allocator;
    destroyObject(memory, core);
    closeLedger(memory);
}

Result<WorldCore*> createCore(const WorldDef& def) {
    const FloatMode mode;
    KEEL_TRY(checkWorld(def));
    const std::optional<Allocator> memory = openLedger(def.allocator);
    if (!memory)
        return outOfMemory("a world");
    auto* core =
        createObject<WorldCore>(*memory, def, *kernelsFor(def.simd), *memory, forUse(*memory, MemoryUse::Scratch));
    if (core == nullptr) {
        closeLedger(*memory);
        return outOfMemory("a world");
    }
    const RigidCounts room{.bodies = def.bodyCapacity, .pairs = def.pairCapacity, .patches = def.pairCapacity};
    if (core->state.identity.own(core->state.allocator, 1) != nullptr && core->state.rigid.reserveMore(room) &&
        (def.scheduler.run != nullptr || core->threads.start(def.threads)))
        return core;
    destroyCore(core);
    return outOfMemory("a world's threads and first capacity");
}

}  // namespace

Status detail::checkWorld(const WorldDef& def) {
    KEEL_TRY(checkVector("WorldDef.gravity", def.gravity, maxGravity));
    KEEL_TRY(checkRange("WorldDef.stepRate", def.stepRate, 1, 10000));
    KEEL_TRY(checkRange("WorldDef.substeps", def.substeps, 1, limits::maxSubsteps));
    KEEL_TRY(checkRange("WorldDef.threads", def.threads, 1, limits::maxThreads));
    KEEL_TRY(checkRange("WorldDef.maxStepsPerAdvance", def.maxStepsPerAdvance, 1, UINT32_MAX));
    KEEL_TRY(checkRange("WorldDef.bodyCapacity", def.bodyCapacity, 0, limits::maxBodies));
    KEEL_TRY(checkRange("WorldDef.pairCapacity", def.pairCapacity, 0, 16.0 * limits::maxBodies));
    if (def.allocator.allocate == nullptr && def.allocator.deallocate != nullptr)
        return makeError(ErrorCode::InvalidArgument, "WorldDef.allocator has deallocate but no allocate; give both");
    if (!KEEL_HAS_THREADS && def.threads > 1 && def.scheduler.run == nullptr)
        return makeError(ErrorCode::InvalidArgument,
                         "WorldDef.threads is {}, but this build has no threads; use 1, or give a scheduler",
                         def.threads);
    if ((def.profiler.beginZone == nullptr) != (def.profiler.endZone == nullptr))
        return makeError(ErrorCode::InvalidArgument, "WorldDef.profiler has one of beginZone and endZone; give both");
    if (!isSupported(def.simd))
        return makeError(ErrorCode::InvalidArgument,
                         "WorldDef.simd is {}, which this build or CPU lacks; use Simd::Best", nameOf(def.simd));
    return {};
}

WorldCore::WorldCore(const WorldDef& def, const Kernels& kernels, const Allocator& memory, const Allocator& scratch)
    : state(memory), onError(def.onError),
      threads(memory), workers{def.threads, def.scheduler.run != nullptr ? def.scheduler : threads.scheduler(),
                               def.profiler},
      pairSearch(scratch), narrowphase(scratch), contactEditor(scratch), assemblies(scratch), islands(scratch),
      sharing(scratch), buoyancy(scratch, kernels.simd), solver(scratch, kernels), tearing(scratch),
      softSensing(scratch), softSearch(scratch, kernels.simd), softSolver(scratch, kernels.simd), contactLog(scratch),
      motionUpdate(scratch), kicks(scratch), maxStepsPerAdvance(def.maxStepsPerAdvance) {
    state.settings = {fromApi(def.gravity), 1 / def.stepRate, def.substeps, def.allowSleep};
    state.stepSeconds = 1.0 / def.stepRate;
}

Error WorldCore::changeRefused() {
    return makeError(ErrorCode::InvalidOperation,
                     "the world cannot be changed from inside a hook or a query's callback; note the change, and make "
                     "it when the step or query has returned");
}

Status WorldCore::checkBetweenChanges(const char* name) const {
    if (!state.rigid.hookCalls.isMidChange())
        return {};
    return makeError(ErrorCode::InvalidOperation, "{} was called from inside a hook; call it between steps", name);
}

uint32_t libraryVersion() { return KEEL_VERSION; }

bool isSupported(Simd simd) { return kernelsFor(simd) != nullptr; }

World::World() : World(create().value()) {}

Result<World> World::create(const WorldDef& def) {
    const Result<WorldCore*> core = reportedTo(def.onError, createCore(def));
    KEEL_TRY(core);
    return World(*core);
}

World::World(World&& other) noexcept : core_(std::exchange(other.core_, nullptr)) {}

World& World::operator=(World&& other) noexcept {
    World taken(std::move(other));
    std::swap(core_, taken.core_);
    return *this;
}

World::~World() {
    if (core_ != nullptr && core_->log != nullptr)
        core_->log->loseWorld();
    if (core_ != nullptr)
        destroyCore(core_);
}

Events World::events() const { return core_->state.softEvents.addedTo(core_->state.rigid.events.view()); }
uint64_t World::hash() const { return core_->state.hash(); }
uint64_t World::stepCount() const { return core_->state.stepCount; }
float World::stepRate() const {
    const FloatMode mode;
    return static_cast<float>(1 / core_->state.stepSeconds);
}

Status World::report(const Status& status) const { return reportedTo(core_->onError, status); }
StepProfile World::profile() const { return core_->profile; }
Simd World::simd() const { return core_->solver.simd(); }
Vec3 World::gravity() const { return toApi(core_->state.settings.gravity); }

Status World::setGravity(Vec3 gravity) {
    return core_->change(logged<&World::setGravity>(gravity), [&]() -> Status {
        KEEL_TRY(checkVector("gravity", gravity, maxGravity));
        WorldState& state = core_->state;
        if (std::exchange(state.settings.gravity, fromApi(gravity)) == fromApi(gravity))
            return {};
        for (uint32_t body = 0; body < state.rigid.bodies.info.slots.size(); ++body)
            state.rigid.wake(body);
        return {};
    });
}

Status World::validate() const {
    return core_->read([&]() -> Status {
        KEEL_TRY(core_->checkBetweenChanges("validate"));
        const WorldCore::Reading reading(*core_);  // It asks the pair filter.
        KEEL_TRY(validateSheets(core_->state.sheets));
        return detail::validate(core_->state.rigid);
    });
}

}  // namespace keel
