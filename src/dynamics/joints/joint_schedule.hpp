// The awake joint units, packed into bundles for one step.
#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/solver/kernels.hpp"

namespace keel::detail {

/// One group's share of the schedule.
struct GroupJoints {
    Run batches;       ///< Each a run of bundles of one colour.
    Run ghosts;        ///< Kinematic bodies, which follow the group's own among the solver's.
    size_t bytes = 0;  ///< That its bundles take in a workspace.
};

class JointSchedule {
public:
    explicit JointSchedule(const Allocator& allocator)
        : bundles(allocator), lanes(allocator), batches(allocator), ghosts(allocator), order_(allocator) {}

    void clear();
    /// Adds a group, given as its islands merged into one. False if memory was refused.
    [[nodiscard]] bool add(const Island& merged, const Islands& islands, const Assemblies& assemblies,
                           const Kernels& kernels, GroupJoints& added);

    Buffer<JointBundle> bundles;
    Buffer<uint32_t> lanes;
    Buffer<Run> batches;
    Buffer<uint32_t> ghosts;

private:
    [[nodiscard]] bool sortUnits(const Island& merged, const Islands& islands, const Assemblies& assemblies);
    [[nodiscard]] bool addBundle(std::span<const uint32_t> units, const Island& merged, const Islands& islands,
                                 const Assemblies& assemblies, const Kernels& kernels, GroupJoints& added);

    Buffer<uint32_t> order_;
};

}  // namespace keel::detail
