// Moving time on.
#include "dynamics/joints/breaking.hpp"
#include "dynamics/sleep.hpp"
#include "dynamics/touch_events.hpp"
#include "math/checks.hpp"
#include "soft/floating.hpp"
#include "world/soft_water.hpp"
#include "world/world_core.hpp"

#include <chrono>

namespace keel {

using namespace detail;

namespace {

class Stopwatch {
public:
    /// Seconds since the last call.
    double lap() {
        const Clock::time_point now = Clock::now();
        return 1e-9 * static_cast<double>(std::chrono::nanoseconds(now - std::exchange(last_, now)).count());
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_ = Clock::now();
};

/// Makes room for all that follows the islands, so that a step which has begun to move bodies cannot fail.
bool reserveRestOfStep(WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const size_t touches = rigid.contacts.links.size();
    const size_t bodyCount = rigid.bodies.info.slots.size();
    world.softSolver.plan(rigid.bodies, world.islands, world.state.settings);
    return rigid.events.jointBreaks.reserve(rigid.joints.breakableCount) && world.buoyancy.plan(rigid, world.islands) &&
           world.solver.plan(world.islands, world.assemblies, world.workers.count) &&
           world.motionUpdate.reserve(rigid) && rigid.reserveMore({.events = touches}) &&
           rigid.events.reserveToPublish(touches) && rigid.events.moved.reserve(bodyCount) &&
           rigid.events.fellAsleep.reserve(bodyCount);
}

/// Tears the soft bodies, and finds the bodies, sensors and water that they meet.
Status prepareSoftBodies(WorldCore& world) {
    WorldState& state = world.state;
    if (!world.tearing.run(state.sheets, {&world.softSolver.kernels(), state.settings}, state.softEvents))
        return outOfMemory("a soft body's tear");
    wakeSheetsInMovingWater(state);
    if (!world.softSearch.run(state.sheets, state.rigid, state.settings, world.workers) || !findBaths(state) ||
        !world.softSensing.run(state.sheets, state.rigid, state.softEvents) ||
        !state.softEvents.outOfRange.reserve(state.sheets.count()))
        return outOfMemory("the soft bodies' contacts");
    return {};
}

/// Takes back what a refused step did to them, so that the game sees no tear without its event.
Status undoSoftBodies(WorldCore& world, const Status& refusal) {
    world.tearing.undo(world.state.sheets);
    world.state.softEvents.retire();
    world.state.sheets.noteStepped();
    return refusal;
}

/// Once the step is sure to be taken.
void commitSoftBodies(WorldCore& world) {
    world.tearing.commit();
    world.softSensing.commit(world.state.softEvents);
    addBallast(world.state.sheets, world.state.settings);
}

/// The last of the step that can fail.
Status planSolve(WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    KEEL_TRY(world.contactEditor.run(rigid));
    if (!world.assemblies.update(rigid.bodies, rigid.joints) ||
        !world.softSolver.findBonds(world.state.sheets, world.workers) ||
        !world.islands.find(rigid.bodies, rigid.contacts.links, world.assemblies, world.softSolver.bonds()) ||
        !reserveRestOfStep(world))
        return outOfMemory("the step's solver");
    return {};
}

void rehashSolvedJoints(WorldCore& world) {
    for (const uint32_t assembly : world.islands.assemblies) {
        for (const uint32_t slot : world.assemblies.jointsOf(world.assemblies.all[assembly]))
            world.state.rigid.joints.rehash(slot);
    }
}

Status runStep(WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const StepSettings& settings = world.state.settings;
    const HookCalls::MidChange midChange(rigid.hookCalls);
    StepProfile& profile = world.profile = {};
    Stopwatch watch;
    rigid.events.retire();
    world.state.softEvents.retire();

    if (!world.state.noteComingStep() || !world.pairSearch.run(rigid, world.workers))
        return outOfMemory("the step's pairs");
    profile.broadphase = watch.lap();

    if (!world.narrowphase.run(rigid, settings.seconds, world.workers))
        return outOfMemory("the step's contacts");
    rigid.broadphase.finishSearch();
    wakeInMovingWater(rigid, settings.gravity, world.state.time());
    profile.narrowphase = watch.lap();

    if (const Status prepared = prepareSoftBodies(world); !prepared)
        return undoSoftBodies(world, prepared);
    profile.softContacts = watch.lap();

    if (const Status planned = planSolve(world); !planned) {
        world.contactEditor.undo(rigid.contacts);
        return undoSoftBodies(world, planned);
    }
    commitSoftBodies(world);
    stopArrivals(rigid.bodies);
    profile.islands = watch.lap();

    const Medium water = world.buoyancy.beginSolve(rigid, settings, world.state.time());
    world.solver.solve(rigid, world.islands, world.assemblies, settings, water, world.softSolver.companion(),
                       world.workers);
    world.buoyancy.endSolve(rigid.bodies);
    world.contactEditor.undo(rigid.contacts);
    profile.solver = watch.lap();

    rehashSolvedJoints(world);
    profile.hash = watch.lap();

    world.softSolver.solve(world.workers);
    dropBallast(world.state.sheets);
    profile.softSolver = watch.lap();

    logContacts(rigid, settings.seconds);
    profile.sleep = watch.lap();

    world.motionUpdate.run(rigid, world.solver.solved(), settings, world.narrowphase.anyFast(), world.workers);
    profile.continuous = watch.lap();

    logMoved(rigid);
    world.buoyancy.judgeRest(rigid.bodies, world.islands);
    world.softSolver.judgeRest(world.islands);
    sleepCalmIslands(rigid, world.islands, settings.gravity, settings.allowSleep);
    rigid.events.publish();
    breakOverloadedJoints(rigid, world.assemblies, world.islands, settings.substepSeconds());
    world.motionUpdate.retireRunaways(rigid);
    logSleepers(rigid);
    world.softSolver.sleep(rigid);
    world.state.softEvents.logRunaways(world.state.sheets);
    profile.sleep += watch.lap();

    rigid.bodies.rehashAwake();
    world.state.sheets.noteStepped();
    profile.hash += watch.lap();

    ++world.state.stepCount;
    world.preparedStep = false;
    return {};
}

/// Takes from the clock the steps that are due, up to the cap; what is over the cap is dropped.
Result<uint32_t> takeDueSteps(WorldCore& world, double seconds, double& dropped) {
    KEEL_TRY(world.checkMayChange());
    if (world.advancing)
        return makeError(ErrorCode::InvalidOperation,
                         "advance was called from one of its own callbacks; call it once a frame");
    KEEL_TRY(checkRange("advance's seconds", seconds, 0, 1e9));
    const double step = world.state.stepSeconds;
    const double total = world.unsteppedSeconds + seconds;
    // Frames of exactly one step must run one each, however their sum and a float's 1/60 are rounded.
    const double due = ::floor(total / step + 1e-6);
    const double taken = min(due, static_cast<double>(world.maxStepsPerAdvance));
    dropped = (due - taken) * step;
    world.unsteppedSeconds = max(total - due * step, 0.0);
    return static_cast<uint32_t>(taken);
}

}  // namespace

StepInfo World::step() {
    const Status status = core_->change(loggedStep(), [&] { return runStep(*core_); });
    return {stepCount(), hash(), status};
}

AdvanceInfo World::advance(double seconds, Callback<> beforeStep, Callback<const StepInfo&> afterStep) {
    AdvanceInfo info;
    const Result<uint32_t> due = core_->read([&] { return takeDueSteps(*core_, seconds, info.droppedSeconds); });
    if (!due)
        return {.status = due.error()};

    struct Guard {
        bool& advancing;
        ~Guard() { advancing = false; }
    } const guard{core_->advancing = true};
    for (; info.steps < *due; ++info.steps) {
        if (!std::exchange(core_->preparedStep, true))
            beforeStep();
        const StepInfo stepped = step();
        info.status = stepped.status;
        if (!stepped.status)
            break;
        afterStep(stepped);
    }

    const FloatMode mode;
    info.fraction = static_cast<float>(core_->unsteppedSeconds / core_->state.stepSeconds);
    core_->unsteppedSeconds += (*due - info.steps) * core_->state.stepSeconds;  // Refused steps stay due.
    return info;
}

}  // namespace keel
