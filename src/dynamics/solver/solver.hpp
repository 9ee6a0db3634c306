// The step's fourth stage: all the substeps, for all the islands.
#pragma once

#include "core/workers.hpp"
#include "dynamics/rigid_state.hpp"
#include "dynamics/solver/workspace.hpp"

namespace keel::detail {

/// The world's settings, as far as they decide results.
struct StepSettings {
    Float3 gravity{};
    float seconds = 0;
    uint32_t substeps = 0;  ///< The least that an island takes.
    bool allowSleep = false;

    float substepSeconds() const { return seconds / static_cast<float>(substeps); }
};

/// What shares some islands with the rigid bodies and pushes on them: soft bodies. In each substep of an island that
/// has a `companion`, before its contacts, every member of its team calls `advance`, which may change the velocities of
/// the group's own bodies.
struct Companion {
    void (*advance)(void* context, Worker& worker, const Group& group, uint32_t companion, uint32_t substep,
                    uint32_t substeps) = nullptr;
    void* context = nullptr;
};

/// Small islands are packed into groups that fit a core's cache, and one worker takes each through the whole step.
/// Only an island too large for that is shared, colour by colour. Islands never touch, and a colour's patches share no
/// body, so neither the packing nor the sharing can change a result.
class Solver {
public:
    Solver(const Allocator& allocator, const Kernels& kernels);

    /// Packs the islands and makes room to solve them. False if memory was refused.
    [[nodiscard]] bool plan(const Islands& islands, const Assemblies& assemblies, uint32_t workerCount);
    /// Leaves the bodies where they are, and their new motion in `solved`. Brings the joints' hash up to date.
    void solve(RigidState& state, const Islands& islands, const Assemblies& assemblies, const StepSettings& settings,
               const Medium& medium, const Companion& companion, const Workers& workers);

    /// By awake index.
    std::span<const SolvedBody> solved() const { return solved_; }
    Simd simd() const { return kernels_->simd; }

private:
    void pack(const Islands& islands, uint32_t workerCount);
    void solveGroups(const Islands& islands, const Workers& workers);
    void solveGroup(Worker& worker, Workspace& workspace, const GroupPlan& plan, const Islands& islands);
    void finishJoints(const Group& group, uint32_t begin, uint32_t end);

    void forEachGroup(auto&& visit) {
        for (GroupPlan& group : sharedGroups_)
            visit(group);
        for (GroupPlan& group : soloGroups_)
            visit(group);
    }

    const Kernels* kernels_;
    Companion companion_;
    StepSettings settings_;
    Joints* joints_ = nullptr;
    std::atomic<uint64_t> jointHashGain_{0};
    Buffer<GroupPlan> sharedGroups_;
    Buffer<GroupPlan> soloGroups_;
    JointSchedule schedule_;
    Buffer<SolvedBody> solved_;
    Workspace workspaces_[limits::maxThreads];
};

}  // namespace keel::detail
