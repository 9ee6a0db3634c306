#include "dynamics/joints/joint_schedule.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// Units with equal kinds can share a bundle.
uint64_t kindOf(const JointUnit& unit) { return uint64_t{unit.colour} << 32 | unit.pattern; }

}  // namespace

void JointSchedule::clear() {
    bundles.clear();
    lanes.clear();
    batches.clear();
    ghosts.clear();
}

bool JointSchedule::add(const Island& merged, const Islands& islands, const Assemblies& assemblies,
                        const Kernels& kernels, GroupJoints& added) {
    added = {{batches.size(), 0}, {ghosts.size(), 0}, 0};
    if (!sortUnits(merged, islands, assemblies))
        return false;
    const auto unitAt = [&](uint32_t i) { return assemblies.units[order_[i]]; };
    for (uint32_t first = 0, end = 0; first < order_.size(); first = end) {
        while (end < order_.size() && end - first < kernels.width && kindOf(unitAt(end)) == kindOf(unitAt(first)))
            ++end;
        if ((first == 0 || unitAt(first).colour != unitAt(first - 1).colour) && !batches.tryPush({bundles.size(), 0}))
            return false;
        if (!addBundle({&order_[first], end - first}, merged, islands, assemblies, kernels, added))
            return false;
        ++batches.back().count;
    }
    added.batches.count = batches.size() - added.batches.first;
    return true;
}

bool JointSchedule::sortUnits(const Island& merged, const Islands& islands, const Assemblies& assemblies) {
    order_.clear();
    if (!order_.reserve(merged.jointCount))
        return false;
    for (uint32_t i = 0; i < merged.assemblyCount; ++i) {
        const Run units = assemblies.all[islands.assemblies[merged.firstAssembly + i]].units;
        for (uint32_t unit = units.first; unit < units.first + units.count; ++unit)
            order_.push(unit);
    }
    const auto before = [&](uint32_t one, uint32_t other) {
        return std::pair(kindOf(assemblies.units[one]), one) < std::pair(kindOf(assemblies.units[other]), other);
    };
    if (!std::is_sorted(order_.begin(), order_.end(), before))
        std::sort(order_.begin(), order_.end(), before);
    return true;
}

bool JointSchedule::addBundle(std::span<const uint32_t> units, const Island& merged, const Islands& islands,
                              const Assemblies& assemblies, const Kernels& kernels, GroupJoints& added) {
    const Pattern& pattern = assemblies.patterns.all[assemblies.units[units[0]].pattern];
    const uint32_t width = kernels.width;
    const uint32_t firstLane = lanes.size();
    if (!bundles.tryPush({&pattern, firstLane, added.bytes}) ||
        !lanes.resize(firstLane + size_t{pattern.joints.count + pattern.bodyCount} * width))
        return false;
    added.bytes += kernels.jointBundleBytes(pattern);

    uint32_t* jointLanes = &lanes[firstLane];
    uint32_t* bodyLanes = jointLanes + size_t{pattern.joints.count} * width;
    for (uint32_t i = 0; i < pattern.joints.count; ++i) {
        const PatternJoint& joint = assemblies.patterns.joints[pattern.joints.first + i];
        for (uint32_t lane = 0; lane < width; ++lane) {
            const JointUnit& unit = assemblies.units[units[min(size_t{lane}, units.size() - 1)]];
            jointLanes[i * width + lane] = assemblies.jointSlots[unit.firstJoint + i];
            for (uint32_t side = 0; side < 2; ++side) {
                const uint32_t slot = assemblies.unitBodies[unit.firstBody + joint.body[side]];
                uint32_t& index = bodyLanes[joint.body[side] * width + lane];
                if (joint.type[side] == BodyType::Dynamic)
                    index = islands.placeOf[slot] - merged.firstBody;
                else if (joint.type[side] == BodyType::Static)
                    index = none;
                else if (ghosts.tryPush(slot))
                    index = merged.bodyCount + added.ghosts.count++;
                else
                    return false;
            }
        }
    }
    return true;
}

}  // namespace keel::detail
