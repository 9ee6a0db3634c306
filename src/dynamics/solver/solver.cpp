#include "dynamics/solver/solver.hpp"

#include "dynamics/sharing.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

// In units of `Island::work`.
constexpr uint32_t groupWork = 800;  // With its bundles, some 350 KB.
constexpr uint32_t leastWorkForTeam = 300;

/// It has substeps, or may have, that others cannot share.
bool staysAlone(const Island& island) { return island.companion != none || island.strained; }

/// `next` must follow `group` in the islands' arrays.
void merge(Island& group, const Island& next) {
    group.bodyCount += next.bodyCount;
    group.linkCount += next.linkCount;
    group.assemblyCount += next.assemblyCount;
    group.jointCount += next.jointCount;
    group.colours |= next.colours;
    group.overflowCount += next.overflowCount;
    group.ghostCount += next.ghostCount;
    group.bouncy |= next.bouncy;
    group.tracksRotations |= next.tracksRotations;
    group.immersed |= next.immersed;
}

Softness makeSoftness(float frequencyPerSubstep, float seconds) {
    const float phase = 2 * static_cast<float>(pi) * frequencyPerSubstep;
    const float stiffness = phase * (2 * tuning::contactDampingRatio + phase);
    const float impulseScale = 1 / (1 + stiffness);
    return {phase * phase * impulseScale / seconds, stiffness * impulseScale, impulseScale};
}

SubstepSettings makeSubstep(const StepSettings& settings, const Pace& pace) {
    const float seconds = settings.seconds / static_cast<float>(pace.substeps);
    const Softness usual = makeSoftness(tuning::contactFrequency, settings.substepSeconds());
    return {seconds,
            1 / seconds,
            (settings.seconds - seconds) / 2,
            settings.gravity,
            makeSoftness(tuning::contactFrequency, seconds),
            makeSoftness(tuning::staticContactFrequency, seconds),
            usual.biasRate / usual.massScale / (1 - pace.give),
            pace.substeps > settings.substeps ? tuning::stiffPushSpeed : tuning::maxPushSpeed};
}

/// For snapshots. Where most joints are awake, one note of them all is cheaper.
void noteSolvedJoints(Joints& joints, const Islands& islands, const Assemblies& assemblies) {
    size_t count = 0;
    for (const uint32_t assembly : islands.assemblies)
        count += assemblies.all[assembly].joints.count;
    if (count > joints.joints.size() / 2)
        return joints.changes.noteAll();
    for (const uint32_t assembly : islands.assemblies) {
        for (const uint32_t slot : assemblies.jointsOf(assemblies.all[assembly]))
            joints.changes.note(slot);
    }
}

}  // namespace

Solver::Solver(const Allocator& allocator, const Kernels& kernels)
    : kernels_(&kernels), sharedGroups_(allocator), soloGroups_(allocator), schedule_(allocator), solved_(allocator) {
    for (Workspace& workspace : workspaces_)
        workspace.useAllocator(allocator);
}

bool Solver::plan(const Islands& islands, const Assemblies& assemblies, uint32_t workerCount) {
    const size_t work = islands.work();
    size_t mostGroups = work / leastWorkForTeam * 4 + 4;
    for (const Island& island : islands.all)
        mostGroups += staysAlone(island) ? 2U : 0U;
    if (!solved_.resize(islands.bodies.size()) || !sharedGroups_.reserve(work / Sharing::leastWork) ||
        !soloGroups_.reserve(mostGroups))
        return false;
    pack(islands, workerCount);
    schedule_.clear();
    const auto schedule = [&](GroupPlan& group) {
        return schedule_.add(group.merged, islands, assemblies, *kernels_, group.joints);
    };
    for (GroupPlan& group : sharedGroups_) {
        if (!schedule(group) || !workspaces_[0].reserve(group, *kernels_, workerCount))
            return false;
    }
    const uint32_t users = soloGroups_.size() + sharedGroups_.size() > 1 ? workerCount : 1;
    for (GroupPlan& group : soloGroups_) {
        if (!schedule(group))
            return false;
        for (uint32_t worker = 0; worker < users; ++worker) {
            if (!workspaces_[worker].reserve(group, *kernels_, 1))
                return false;
        }
    }
    return true;
}

void Solver::pack(const Islands& islands, uint32_t workerCount) {
    const uint32_t target =
        workerCount == 1 ? groupWork : clamp(islands.work() / (2 * workerCount), leastWorkForTeam, groupWork);
    sharedGroups_.clear();
    soloGroups_.clear();
    bool open = false;
    for (const Island& island : islands.all) {
        const bool alone = staysAlone(island);
        if (island.shared)
            sharedGroups_.push({island, {}});
        else if (open && !alone && soloGroups_.back().merged.work() + island.work() <= target)
            merge(soloGroups_.back().merged, island);
        else
            soloGroups_.push({island, {}});
        open = !island.shared && !alone;
    }
}

void Solver::solve(RigidState& state, const Islands& islands, const Assemblies& assemblies,
                   const StepSettings& settings, const Medium& medium, const Companion& companion,
                   const Workers& workers) {
    companion_ = companion;
    settings_ = settings;
    joints_ = &state.joints;
    for (uint32_t worker = 0; worker < workers.count; ++worker) {
        Group& group = workspaces_[worker].group;
        group.medium = medium;
        group.motions = state.bodies.motions.data();
        group.dynamics = state.bodies.dynamics.data();
        group.awakeIndex = state.bodies.awakeIndex.data();
        group.patches = state.contacts.patches.slots.data();
        group.links = state.contacts.links.data();
        group.extents = state.bodies.extents.data();
        group.nodes = state.bodies.nodes.data();
        group.joints = state.joints.joints.data();
        group.patternJoints = assemblies.patterns.joints.data();
        group.patternWords = assemblies.patterns.words.data();
        group.jointBundles = schedule_.bundles.data();
        group.jointLanes = schedule_.lanes.data();
        group.solved = solved_.data();
    }

    judgeEfforts(state, islands, settings, workers);
    forEachGroup([&](GroupPlan& group) {
        group.pace = paceOf(state.bodies, islands, group.merged, settings);
        if (group.pace.substeps != settings.substeps)
            changePace(state, islands, assemblies, group.merged, {settings.substeps}, group.pace);
    });
    solveGroups(islands, workers);
    state.joints.hash += jointHashGain_.exchange(0, std::memory_order_relaxed);
    noteSolvedJoints(state.joints, islands, assemblies);
    forEachGroup([&](const GroupPlan& group) {
        if (group.pace.substeps != settings.substeps)
            changePace(state, islands, assemblies, group.merged, group.pace, {settings.substeps});
    });
}

void Solver::solveGroups(const Islands& islands, const Workers& workers) {
    const auto solveAlone = [&](uint32_t begin, uint32_t end, uint32_t worker) {
        Worker alone;
        for (uint32_t i = begin; i < end; ++i)
            solveGroup(alone, workspaces_[worker], soloGroups_[i], islands);
    };
    if (soloGroups_.size() <= 1) {
        solveAlone(0, soloGroups_.size(), 0);
    } else {
        workers.runTeam([&](Worker& worker) {
            worker.share(soloGroups_.size(), 1,
                         [&](uint32_t begin, uint32_t end) { solveAlone(begin, end, worker.index()); });
        });
    }
    // A team to each, since a member that lags behind still reads the workspace's layout.
    for (const GroupPlan& group : sharedGroups_)
        workers.runTeam([&](Worker& worker) { solveGroup(worker, workspaces_[0], group, islands); });
}

/// Hashes each bundle's joints while they are in the cache.
void Solver::finishJoints(const Group& group, uint32_t begin, uint32_t end) {
    uint64_t gain = 0;
    for (uint32_t i = begin; i < end; ++i) {
        kernels_->finishJoints(group, i, i + 1);
        const JointBundle& bundle = schedule_.bundles[i];
        gain += joints_->renewHashes(
            {&schedule_.lanes[bundle.firstLane], size_t{bundle.pattern->joints.count} * kernels_->width});
    }
    jointHashGain_.fetch_add(gain, std::memory_order_relaxed);
}

void Solver::solveGroup(Worker& worker, Workspace& workspace, const GroupPlan& plan, const Islands& islands) {
    const uint32_t substeps = plan.pace.substeps;
    const Kernels& kernels = *kernels_;
    const Group& group = workspace.group;
    // A block that another worker takes over must leave its owner's cache, so blocks are few.
    const uint32_t grain = 256 / kernels.width;
    const auto over = [&](auto kernel, Run bundles, uint32_t mostInBlock) {
        worker.share(bundles.count, min(mostInBlock, divideRoundingUp(bundles.count, 2)),
                     [&](uint32_t begin, uint32_t end) { kernel(group, bundles.first + begin, bundles.first + end); });
    };
    const auto overBodies = [&](Kernel kernel) { over(kernel, {0, workspace.bodyBundleCount}, 2 * grain); };
    const auto overContacts = [&](Kernel kernel) {
        for (const Batch& batch : std::span(workspace.batches, workspace.batchCount)) {
            if (batch.inOrder)
                worker.once([&] { kernel(group, batch.first, batch.first + batch.count); });
            else
                over(kernel, {batch.first, batch.count}, grain);
        }
    };
    const auto overJoints = [&](auto kernel) {
        for (const Run& batch :
             std::span(schedule_.batches.data() + plan.joints.batches.first, plan.joints.batches.count))
            over(kernel, batch, divideRoundingUp(grain, schedule_.bundles[batch.first].pattern->joints.count));
    };

    workspace.arrange(worker, plan, makeSubstep(settings_, plan.pace), islands, schedule_, kernels.width);
    overBodies(kernels.loadBodies);
    overContacts(kernels.prepareContacts);
    overJoints(kernels.prepareJoints);
    for (uint32_t substep = 1; substep <= substeps; ++substep) {
        if (substep > 1)
            overBodies(kernels.accelerate);
        if (plan.merged.immersed)
            overBodies(kernels.applyMedium);
        if (plan.merged.companion != none) {
            overBodies(kernels.beginCompanion);
            companion_.advance(companion_.context, worker, group, plan.merged.companion, substep - 1, substeps);
            overBodies(kernels.endCompanion);
        }
        overContacts(kernels.pushContacts);
        overJoints(kernels.pushJoints);
        overBodies(kernels.moveBodies);
        overContacts(substep < substeps ? kernels.relaxContacts : kernels.finishContacts);
        if (substep < substeps)
            overJoints(kernels.relaxJoints);
    }
    overJoints([this](const Group& own, uint32_t begin, uint32_t end) { finishJoints(own, begin, end); });
    if (plan.merged.bouncy)
        overContacts(kernels.bounceContacts);
    overBodies(kernels.storeBodies);
}

}  // namespace keel::detail
