// Contacts turn a body with the inertia that it had as the step began. This keeps one that tumbles from gaining by it.
#pragma once

#include "dynamics/inverse_inertia.hpp"
#include "dynamics/solver/body_lanes.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

template <class F>
class StaleInertia {
public:
    static KEEL_INLINE float stepSeconds(const Group& group) { return 2 * group.substep.lag + group.substep.seconds; }

    /// Whether a body that begins a step at that velocity may turn far in it, if only after a blow.
    static KEEL_INLINE auto isLively(const Group& group, const Spatial<F>& velocity) {
        const float seconds = stepSeconds(group);
        return either(lengthSquared(velocity.linear) > F(squared(2 * tuning::contactMargin / seconds)),
                      lengthSquared(velocity.angular) > F(squared(leastTurn / seconds)));
    }

    /// `inverse` is its inverse moments, falling.
    static KEEL_INLINE auto isSlender(const Vector3<F>& inverse) {
        return both(inverse.z > F(0), inverse.x > inverse.z * F(stoutRatio));
    }

    /// A blow readily spins a slender body about its length. Once it has turned by an angle, the rows give that spin
    /// about the wrong axis, where it has more energy by the angle squared times the ratio of its moments: a rod would
    /// blow up. So its patches see the least moment raised until that factor is small. This follows from the body
    /// alone: if they saw different moments, the impulses that squeeze it would not cancel, and would spin it.
    static KEEL_INLINE F mostInverseMoment(const Group& group, const uint32_t* slots, const Vector3<F>& inverse,
                                           const Quaternion<F>& axes, const Spatial<F>& velocity) {
        const Vector3<F> own = unrotate(axes, velocity.angular);
        const F mass = gatherField<F>(group.dynamics, &BodyDynamics::torque, slots).w;
        // No blow at this speed turns it faster than half the speed over its radius of gyration.
        const F turn = squared(own.y) + squared(own.z) + F(0.25f) * lengthSquared(velocity.linear) * inverse.z * mass;
        return inverse.z * max(F(stoutRatio), F(0.1f) / max(turn * F(squared(stepSeconds(group))), F(1e-12f)));
    }

    /// Whether a change of spin is made at such a rate that `earnedSpin` matters.
    static KEEL_INLINE auto tumbles(const Group& group, const Vector3<F>& before, const Vector3<F>& after) {
        return max(lengthSquared(before), lengthSquared(after)) > F(squared(tumblingTurn / stepSeconds(group)));
    }

    /// Contacts have changed a spin from `before` to `after`, and have paid for it as if the principal axes were still
    /// `startAxes`. Returns `after`, slowed in those `lanes` where it has more energy than that about its true `axes`.
    /// Joints see the true inertia, so a jointed body is left alone.
    static Vector3<F> earnedSpin(const Group& group, const uint32_t* slots, const Quaternion<F>& startAxes,
                                 const Quaternion<F>& axes, const Vector3<F>& before, const Vector3<F>& after,
                                 auto lanes) {
        const Vector3<F> inverse = gatherField<F>(group.dynamics, &BodyDynamics::inverseInertia, slots).xyz;
        const Spatial<F> start = gatherStartVelocity<F>(group.motions, slots);
        const F most = select(both(isLively(group, start), isSlender(inverse)),
                              mostInverseMoment(group, slots, inverse, startAxes, start), inverse.x);
        const F paid = twiceSpinEnergy(startAxes, min(inverse, splat(most)), after) -
                       twiceSpinEnergy(startAxes, min(inverse, splat(most)), before);
        const F share =
            (twiceSpinEnergy(axes, inverse, before) + paid) / max(twiceSpinEnergy(axes, inverse, after), F(1e-30f));
        float jointed[Lanes<F>::width];
        for (uint32_t lane = 0; lane < Lanes<F>::width; ++lane)
            jointed[lane] = group.nodes[slots[lane]].isJointed() ? 1 : 0;
        return select(both(lanes, Lanes<F>::load(jointed) == F(0)), after * sqrt(min(max(share, F(0)), F(1))), after);
    }

private:
    /// rad in a step.
    static constexpr float leastTurn = 0.1f;
    static constexpr float tumblingTurn = 0.5f;
    /// A body whose moments are within this ratio keeps them.
    static constexpr float stoutRatio = 4;
};

}  // namespace keel::detail
