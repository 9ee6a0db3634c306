#include "dynamics/solver/solver.hpp"

#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

// Work is counted in patches and bodies, which cost about alike.
constexpr uint32_t groupWork = 800;         // With its bundles, some 350 KB.
constexpr uint32_t leastSharedWork = 1200;  // Below this, barriers cost more than sharing saves.
constexpr uint32_t leastWorkForTeam = 300;

uint32_t workIn(const Island& island) { return island.linkCount + island.bodyCount; }

/// `next` must follow `group` in the islands' arrays.
void merge(Island& group, const Island& next) {
    group.bodyCount += next.bodyCount;
    group.linkCount += next.linkCount;
    group.colours |= next.colours;
    group.overflowCount += next.overflowCount;
    group.ghostCount += next.ghostCount;
    group.bouncy |= next.bouncy;
    group.tracksRotations |= next.tracksRotations;
}

Softness makeSoftness(float frequencyPerSubstep, float seconds) {
    const float phase = 2 * static_cast<float>(pi) * frequencyPerSubstep;
    const float stiffness = phase * (2 * tuning::contactDampingRatio + phase);
    const float impulseScale = 1 / (1 + stiffness);
    return {phase * phase * impulseScale / seconds, stiffness * impulseScale, impulseScale};
}

SubstepSettings makeSubstep(const StepSettings& settings) {
    const float seconds = settings.seconds / static_cast<float>(settings.substeps);
    return {seconds,
            1 / seconds,
            (settings.seconds - seconds) / 2,
            settings.gravity,
            makeSoftness(tuning::contactFrequency, seconds),
            makeSoftness(tuning::staticContactFrequency, seconds)};
}

}  // namespace

Solver::Solver(const Allocator& allocator, const Kernels& kernels)
    : kernels_(&kernels), sharedGroups_(allocator), soloGroups_(allocator), solved_(allocator) {
    for (Workspace& workspace : workspaces_)
        workspace.useAllocator(allocator);
}

bool Solver::plan(const Islands& islands, uint32_t workerCount) {
    const size_t work = size_t{islands.bodies.size()} + islands.links.size();
    const size_t mostGroups = min(size_t{islands.all.size()}, work / leastWorkForTeam * 4 + 4);
    if (!solved_.resize(islands.bodies.size()) || !sharedGroups_.reserve(work / leastSharedWork) ||
        !soloGroups_.reserve(mostGroups))
        return false;
    pack(islands, workerCount);
    for (const Island& group : sharedGroups_) {
        if (!workspaces_[0].reserve(group, *kernels_))
            return false;
    }
    const uint32_t users = soloGroups_.size() + sharedGroups_.size() > 1 ? workerCount : 1;
    for (const Island& group : soloGroups_) {
        for (uint32_t worker = 0; worker < users; ++worker) {
            if (!workspaces_[worker].reserve(group, *kernels_))
                return false;
        }
    }
    return true;
}

void Solver::pack(const Islands& islands, uint32_t workerCount) {
    const uint32_t work = islands.bodies.size() + islands.links.size();
    const uint32_t shareFrom = workerCount == 1 ? none : max(leastSharedWork, work / (2 * workerCount));
    const uint32_t target = workerCount == 1 ? groupWork : clamp(work / (2 * workerCount), leastWorkForTeam, groupWork);
    sharedGroups_.clear();
    soloGroups_.clear();
    bool open = false;
    for (const Island& island : islands.all) {
        const bool shared = workIn(island) >= shareFrom;
        if (shared)
            sharedGroups_.push(island);
        else if (open && workIn(soloGroups_.back()) + workIn(island) <= target)
            merge(soloGroups_.back(), island);
        else
            soloGroups_.push(island);
        open = !shared;
    }
}

void Solver::solve(const Bodies& bodies, Contacts& contacts, const Islands& islands, const StepSettings& settings,
                   const Workers& workers) {
    const SubstepSettings substep = makeSubstep(settings);
    for (uint32_t worker = 0; worker < workers.count; ++worker) {
        Group& group = workspaces_[worker].group;
        group.substep = substep;
        group.motions = bodies.motions.data();
        group.dynamics = bodies.dynamics.data();
        group.awakeIndex = bodies.awakeIndex.data();
        group.patches = contacts.patches.slots.data();
        group.links = contacts.links.data();
        group.solved = solved_.data();
    }
    const auto solveAlone = [&](uint32_t begin, uint32_t end, uint32_t worker) {
        Worker alone;
        for (uint32_t i = begin; i < end; ++i)
            solveGroup(alone, workspaces_[worker], soloGroups_[i], islands, settings.substeps);
    };
    if (sharedGroups_.empty() && soloGroups_.size() <= 1)
        return solveAlone(0, soloGroups_.size(), 0);
    workers.runTeam([&](Worker& worker) {
        worker.share(soloGroups_.size(), 1,
                     [&](uint32_t begin, uint32_t end) { solveAlone(begin, end, worker.index()); });
    });
    // A team to each, since a member that lags behind still reads the workspace's layout.
    for (const Island& group : sharedGroups_)
        workers.runTeam([&](Worker& worker) { solveGroup(worker, workspaces_[0], group, islands, settings.substeps); });
}

void Solver::solveGroup(Worker& worker, Workspace& workspace, const Island& merged, const Islands& islands,
                        uint32_t substeps) const {
    const Kernels& kernels = *kernels_;
    const Group& group = workspace.group;
    const uint32_t grain = 128 / kernels.width;
    const auto overBodies = [&](Kernel kernel) {
        worker.share(workspace.bodyBundleCount, 2 * grain,
                     [&](uint32_t begin, uint32_t end) { kernel(group, begin, end); });
    };
    const auto overContacts = [&](Kernel kernel) {
        for (const Batch& batch : std::span(workspace.batches, workspace.batchCount)) {
            worker.share(batch.count, batch.inOrder ? batch.count : min(grain, batch.count / 2),
                         [&](uint32_t begin, uint32_t end) { kernel(group, batch.first + begin, batch.first + end); });
        }
    };

    worker.once([&] { workspace.arrange(merged, islands, kernels.width); });
    overBodies(kernels.loadBodies);
    overContacts(kernels.prepareContacts);
    for (uint32_t substep = 1; substep <= substeps; ++substep) {
        if (substep > 1)
            overBodies(kernels.accelerate);
        overContacts(kernels.pushContacts);
        overBodies(kernels.moveBodies);
        overContacts(substep < substeps ? kernels.relaxContacts : kernels.finishContacts);
    }
    if (merged.bouncy)
        overContacts(kernels.bounceContacts);
    overBodies(kernels.storeBodies);
}

}  // namespace keel::detail
