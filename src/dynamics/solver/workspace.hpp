// Where one group of islands is laid out and solved. A worker reuses its own for group after group, so it stays cached.
#pragma once

#include "dynamics/joints/joint_schedule.hpp"
#include "dynamics/solver/effort.hpp"

namespace keel::detail {

/// Bundles that can be solved at once, or, if `inOrder`, by one worker only.
struct Batch {
    uint32_t first;
    uint32_t count;
    bool inOrder;
};

/// Some islands that are solved together.
struct GroupPlan {
    Island merged;  ///< They as one.
    GroupJoints joints;
    Pace pace{};
};

class Workspace {
public:
    void useAllocator(const Allocator& allocator);

    [[nodiscard]] bool reserve(const GroupPlan& plan, const Kernels& kernels, uint32_t teamSize);
    /// Sorts the group's links into bundles, colour by colour, and points `group` at this workspace. Every member of
    /// the team calls it.
    void arrange(Worker& worker, const GroupPlan& plan, const SubstepSettings& substep, const Islands& islands,
                 const JointSchedule& schedule, uint32_t width);

    Group group{};  ///< The caller fills in what belongs to the world.
    uint32_t bodyBundleCount = 0;
    uint32_t batchCount = 0;
    Batch batches[colours::count] = {};

private:
    struct alignas(cacheLine) Line {
        std::byte bytes[cacheLine];
    };

    /// What one worker has of one stretch, in a counting sort of the links. Each field is first a count, and then where
    /// the next goes.
    struct alignas(cacheLine) Tally {
        uint32_t lanes[colours::count][maxManifoldPoints];
        uint32_t ghosts;
        uint32_t lastGhost;  ///< Its slot.
    };

    class LaneOrder;

    void count(Tally* tallies, const LaneOrder& order, std::span<const uint32_t> links, uint32_t width) const;
    void layOutBodies(const GroupPlan& plan, const Islands& islands, const JointSchedule& schedule,
                      std::span<Tally> tallies, uint32_t width);
    void layOutContacts(uint64_t usedColours, std::span<Tally> tallies, uint32_t stretchCount, uint32_t width);
    void place(Tally* tallies, const LaneOrder& order, std::span<const uint32_t> links, uint32_t width);
    void addBatch(uint32_t first, uint32_t count, bool inOrder);

    Buffer<Tally> tallies_;                     ///< By worker, and then by stretch.
    uint32_t colourEnds_[colours::count] = {};  ///< The lane after each one's last patch.
    Buffer<uint32_t> slots_;
    Buffer<SolverBody> bodies_;
    Buffer<SolverMass> masses_;
    Buffer<Rotation> rotations_;
    Buffer<Line> bodyBundles_;
    Buffer<ContactLane> contactLanes_;
    Buffer<Line> contactBundles_;
    Buffer<Line> jointMemory_;
};

}  // namespace keel::detail
