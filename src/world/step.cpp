// Moving time on.
#include "dynamics/joints/breaking.hpp"
#include "dynamics/sleep.hpp"
#include "math/checks.hpp"
#include "soft/floating.hpp"
#include "world/soft_water.hpp"
#include "world/stage_clock.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

/// A step of a few plain bodies stays on the calling thread. Handing them between cores costs more than it saves.
Workers crewFor(const WorldCore& world) {
    constexpr uint32_t fewestSharedBodies = 180;
    const RigidState& rigid = world.state.rigid;
    Workers crew = world.workers;
    if (max(rigid.bodies.awake.size(), rigid.broadphase.moved.size()) < fewestSharedBodies &&
        rigid.joints.nodes.liveCount() == 0 && world.state.sheets.count() == 0)
        crew.count = 1;
    return crew;
}

/// Makes room for all that follows the islands, so that a step which has begun to move bodies cannot fail.
bool reserveRestOfStep(WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const size_t touches = rigid.contacts.links.size();
    const size_t bodyCount = rigid.bodies.info.slots.size();
    world.softSolver.plan(rigid.bodies, world.islands, world.state.settings);
    return rigid.events.jointBreaks.reserve(rigid.joints.breakableCount) &&
           world.sharing.plan(rigid.bodies, world.islands, world.crew) && world.buoyancy.plan(rigid, world.islands) &&
           world.solver.plan(world.islands, world.assemblies, world.crew.count) && world.contactLog.reserve(touches) &&
           world.motionUpdate.reserve(rigid) && rigid.reserveMore({.events = touches}) &&
           rigid.events.reserveToPublish(touches) && rigid.events.fellAsleep.reserve(bodyCount);
}

/// The broadphase, and its counts. False if memory was refused.
bool findPairs(WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const uint32_t pairsBefore = rigid.contacts.pairs.liveCount();
    if (!world.pairSearch.run(rigid, world.crew))
        return false;
    StepCounters& counters = world.counters;
    counters.searchedBodies = rigid.broadphase.moved.size();
    counters.pairs = rigid.contacts.pairs.liveCount();
    counters.newPairs = counters.pairs - pairsBefore;
    counters.activePairs = rigid.contacts.activePairs.size();
    return true;
}

/// Counts what the solvers are about to be given.
void countSolve(WorldCore& world) {
    StepCounters& counters = world.counters;
    counters.islands = world.islands.all.size();
    counters.bodies = world.state.rigid.bodies.awake.size();
    counters.patches = world.state.rigid.contacts.links.size();
    world.state.sheets.forEach([&](uint32_t, const Sheet& sheet) {
        counters.softBodies += sheet.awake ? 1 : 0;
        counters.softVertices += sheet.awake ? sheet.fabric->nodeCount() : 0;
    });
}

/// Tears the soft bodies, and finds the bodies, sensors and water that they meet.
Status prepareSoftBodies(WorldCore& world) {
    WorldState& state = world.state;
    if (!world.tearing.run(state.sheets, {&world.softSolver.kernels(), state.settings}, state.softEvents))
        return outOfMemory("a soft body's tear");
    wakeSheetsInMovingWater(state);
    if (!world.softSearch.run(state.sheets, state.rigid, state.settings, world.crew) || !findBaths(state) ||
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
        !world.softSolver.findBonds(world.state.sheets, world.softSearch.pairs(), world.crew) ||
        !world.islands.find(rigid.bodies, rigid.contacts.links, world.assemblies, world.softSolver.bonds(),
                            world.crew) ||
        !reserveRestOfStep(world))
        return outOfMemory("the step's solver");
    return {};
}

Status runStep(WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const StepSettings& settings = world.state.settings;
    const HookCalls::MidChange midChange(rigid.hookCalls);
    StepCounters& counters = world.counters = {};
    world.crew = crewFor(world);
    StageClock clock(world.profile, world.crew);
    rigid.events.retire();
    world.state.softEvents.retire();

    clock.enter(stages::broadphase);
    if (!world.state.noteComingStep() || !findPairs(world))
        return outOfMemory("the step's pairs");

    clock.enter(stages::narrowphase);
    if (!world.narrowphase.run(rigid, settings.seconds, world.crew))
        return outOfMemory("the step's contacts");
    rigid.broadphase.finishSearch();
    wakeInMovingWater(rigid, settings.gravity, world.state.time());

    clock.enter(stages::softContacts);
    if (const Status prepared = prepareSoftBodies(world); !prepared)
        return undoSoftBodies(world, prepared);

    clock.enter(stages::islands);
    if (const Status planned = planSolve(world); !planned) {
        world.contactEditor.undo(rigid.contacts);
        return undoSoftBodies(world, planned);
    }
    commitSoftBodies(world);
    if (world.narrowphase.anyKinematicMoves())
        rigid.bodies.stopArrivals();
    countSolve(world);

    clock.enter(stages::solver);
    const Companion soft = world.softSolver.beginSolve(rigid.bodies);
    const Medium water = world.buoyancy.beginSolve(rigid, settings, world.state.time());
    world.solver.solve(rigid, world.islands, world.assemblies, settings, water, soft, world.crew);
    world.buoyancy.endSolve(rigid.bodies);
    world.softSolver.endSolve(rigid.bodies);
    world.contactEditor.undo(rigid.contacts);

    clock.enter(stages::softSolver);
    world.softSolver.solve(rigid, world.crew);
    dropBallast(world.state.sheets);

    clock.enter(stages::events);
    world.contactLog.run(rigid, settings.seconds, world.crew);

    clock.enter(stages::continuous);
    world.motionUpdate.run(rigid, world.solver.solved(), settings, world.narrowphase.anyFast(), world.crew);
    counters.fastBodies = world.motionUpdate.fastCount();

    clock.enter(stages::sleep);
    world.state.poseFeed.note(rigid.events.moved);
    world.buoyancy.judgeRest(rigid.bodies, world.islands);
    world.softSolver.judgeRest(world.islands);
    sleepCalmIslands(rigid, world.islands, settings.gravity, settings.allowSleep);
    rigid.events.publish();
    breakOverloadedJoints(rigid, world.assemblies, world.islands, settings.substepSeconds());
    world.motionUpdate.retireRunaways(rigid);
    logSleepers(rigid);
    counters.fellAsleep = rigid.events.fellAsleep.size();
    world.softSolver.sleep(rigid);
    world.state.softEvents.logRunaways(world.state.sheets);

    clock.enter(stages::hash);
    rigid.bodies.rehashAwake(world.crew);
    world.state.sheets.noteStepped();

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
