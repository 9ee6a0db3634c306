// The step's second stage: each active pair keeps its patches, or is collided afresh.
#pragma once

#include "core/outbox.hpp"
#include "core/workers.hpp"
#include "dynamics/impacts.hpp"
#include "dynamics/patch_builder.hpp"
#include "dynamics/sensor_crossings.hpp"

namespace keel::detail {

/// Workers rewrite in place a pair that keeps its number of patches. Any other outcome changes shared lists, so it is
/// noted, and applied afterwards in the order of the pairs.
class Narrowphase {
public:
    explicit Narrowphase(const Allocator& allocator)
        : crossings_(allocator), impacts_(allocator), changes_(allocator), staged_(allocator), order_(allocator),
          manifolds_(allocator), drafts_(allocator) {}

    /// False if memory was refused. The state is then valid, and a later run does what is left.
    [[nodiscard]] bool run(RigidState& state, float seconds, const Workers& workers);
    /// Whether the last run found a solid that is fast.
    bool anyFast() const { return impacts_.anyFast(); }
    bool anyKinematicMoves() const { return impacts_.anyKinematicMoves(); }

private:
    struct Change {
        Pair updated;  ///< What the pair becomes; `touching` only for a sensor.
        uint32_t pair;
        uint32_t firstStaged;
        uint32_t patchCount;
        bool parted;  ///< The boxes no longer overlap.
    };

    [[nodiscard]] bool makeRoom(uint32_t workerCount, size_t changeCount, size_t stagedCount);
    void updateRange(RigidState& state, std::span<const uint32_t> pairs, uint32_t worker);
    void update(RigidState& state, uint32_t pair, Pair& moved, uint32_t worker);
    /// Leaves the manifolds in the worker's room, if they fit, less those at seams.
    CollideResult findManifolds(RigidState& state, uint32_t pair, Pair& posed, const PatchSource& source, float margin,
                                uint32_t worker);
    /// Collides a pair with B moved by `shift`, and adds to the worker's `kept` drafts those that are unlike them.
    CollideResult draft(RigidState& state, uint32_t pair, Pair& moved, const Float3& shift, float margin,
                        uint32_t worker, uint32_t kept);
    /// Adds the patches that a pair will have at `fraction` of the step. Returns how many drafts there then are.
    uint32_t draftImpact(RigidState& state, uint32_t pair, const Pair& now, float fraction, uint32_t worker,
                         uint32_t kept);
    void updateSolid(RigidState& state, uint32_t pair, Pair& moved, std::optional<float> impact, uint32_t worker);
    std::span<Manifold> manifoldsOf(uint32_t worker) { return {&manifolds_[size_t{worker} * roomEach_], roomEach_}; }
    std::span<PatchState> draftsOf(uint32_t worker) { return {&drafts_[size_t{worker} * roomEach_], roomEach_}; }
    [[nodiscard]] bool applyChanges(RigidState& state);
    void prefetchFor(const RigidState& state, const Change& change);
    void apply(RigidState& state, const Change& change);

    SensorCrossings crossings_;
    Impacts impacts_;
    Outbox<Change> changes_;
    Outbox<PatchState> staged_;
    Buffer<uint64_t> order_;      ///< Of the changes: the pair in the high half, and the change's index in the low.
    Buffer<Manifold> manifolds_;  ///< `roomEach_` for each worker.
    Buffer<PatchState> drafts_;   ///< Likewise.
    float seconds_ = 0;           ///< Of the coming step.
    uint32_t roomEach_ = 16;
    std::atomic<bool> needsMoreRoom_{false};
};

}  // namespace keel::detail
