// From the impulses of a bundle's rows to those on its joints and bodies.
#pragma once

#include "dynamics/joints/joint_bundle.hpp"

namespace keel::detail {

template <class F>
KEEL_INLINE void addToBodies(const JointArrays<F>& unit, uint32_t joint, const Spatial<F> (&impulses)[2]) {
    for (uint32_t side = 0; side < 2; ++side) {
        Spatial<F>& sum = unit.bodies[unit.members[joint].body[side]].impulse;
        sum = sum + impulses[side];
    }
}

/// Sums the rows' impulses for each joint and body. An increment completes the substep's.
template <bool Increment, class F>
KEEL_INLINE void addImpulses(const JointArrays<F>& unit) {
    for (uint32_t index = 0; index < unit.pattern.joints.count; ++index) {
        UnitJoint<F>& joint = unit.joints[index];
        Spatial<F> sums[2];
        for (uint32_t side = 0; side < 2; ++side) {
            Spatial<F> sum = zeroSpatial<F>();
            for (uint32_t i = unit.members[index].firstRow; i < unit.endRowOf(index); ++i) {
                const Spatial<F>& part = unit.rows[i].jacobian.side[side];
                sum = sum + Spatial<F>{part.linear * unit.rows[i].value, part.angular * unit.rows[i].value};
            }
            sums[side] = sum;
            joint.impulse[side] = Increment ? joint.impulse[side] + sum : sum;
        }
        addToBodies(unit, index, sums);
        if constexpr (Increment) {
            const Spatial<F>& onB = joint.impulse[1];
            joint.peakLinear = max(joint.peakLinear, lengthSquared(onB.linear));
            joint.peakAngular = max(joint.peakAngular, lengthSquared(onB.angular - cross(joint.armB, onB.linear)));
        }
    }
}

}  // namespace keel::detail
