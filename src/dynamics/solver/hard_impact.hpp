// A patch's rows hold for a whole step. Where bodies meet fast, two things that they take as fixed are far from it.
#pragma once

#include "dynamics/inverse_inertia.hpp"
#include "dynamics/solver/contact_bundle.hpp"
#include "dynamics/solver/stale_inertia.hpp"

namespace keel::detail {

template <class F>
KEEL_INLINE F fastestApproach(const ContactBundle<F>& c, const NormalPart<F>& velocity) {
    F parting(huge);
    for (uint32_t i = 0; i < c.pointCount; ++i)
        parting = min(parting, velocity.at(c.points[i]));
    return -parting;
}

template <class F, bool Anchored>
class HardImpact {
public:
    /// `c` has its points, arms, mobilities and approach speed. Lanes that are neither fast nor spinning keep them.
    static KEEL_INLINE void adjust(ContactBundle<F>& c, const Group& group, const ContactSources<F>& sources,
                                   const BodyPair<F, Anchored>& start, const Vector3<F>& between) {
        const float seconds = StaleInertia<F>::stepSeconds(group);
        steady(c.b, group, sources.slotsB, start.b);
        if constexpr (!Anchored) {
            steady(c.a, group, sources.slotsA, start.a);
            // Only a patch that was made ahead of an impact is wide apart at every point.
            F gap(huge);
            for (uint32_t i = 0; i < c.pointCount; ++i)
                gap = min(gap, c.points[i].separation);
            const auto fast = max(c.approachSpeed * F(seconds), gap) > F(2 * tuning::contactMargin);
            if (laneBits(fast) != 0)
                placeArmOfA(c, start, between, fast, seconds);
        }
    }

private:
    /// A is struck where B is when they meet, which may be metres from where B is in the middle of the step. That time
    /// depends on the arm if A turns, so it is found first without that turn, and then again.
    static KEEL_INLINE void placeArmOfA(ContactBundle<F>& c, const BodyPair<F, Anchored>& start,
                                        const Vector3<F>& between, auto fast, float seconds) {
        const BodyPair<F, Anchored> unturned{{start.a.linear, splat(F(0))}, start.b};
        for (const BodyPair<F, Anchored>* motion : {&unturned, &start}) {
            const NormalPart<F> velocity = NormalPart<F>::of(motion->relative(c));
            F wait(seconds);
            for (uint32_t i = 0; i < c.pointCount; ++i)
                wait = min(wait, max(c.points[i].separation, F(0)) / max(-velocity.at(c.points[i]), F(1e-6f)));
            c.a.arm = select(fast, between + (start.b.linear - start.a.linear) * wait + c.b.arm, c.a.arm);
        }
        c.approachSpeed = fastestApproach(c, NormalPart<F>::of(start.relative(c)));
    }

    /// Gives a slender body the inertia that its patches are to see.
    static KEEL_INLINE void steady(ContactSide<F>& side, const Group& group, const uint32_t* slots,
                                   const Spatial<F>& velocity) {
        const auto lively = StaleInertia<F>::isLively(group, velocity);
        if (laneBits(lively) == 0)
            return;
        const Vector3<F> inverse = gatherField<F>(group.dynamics, &BodyDynamics::inverseInertia, slots).xyz;
        const auto slender = both(lively, StaleInertia<F>::isSlender(inverse));
        if (laneBits(slender) == 0)
            return;
        const Quad<F> principal = gatherField<F>(group.dynamics, &BodyDynamics::principalAxes, slots);
        const Quaternion<F> axes =
            gatherStartRotation<F>(group.motions, slots) * Quaternion<F>{principal.xyz, principal.w};
        const F most = StaleInertia<F>::mostInverseMoment(group, slots, inverse, axes, velocity);
        const Symmetric3<F> w = worldInverseInertia(
            axes, min(inverse, splat(most)), gatherField<F>(group.dynamics, &BodyDynamics::freeToTurn, slots).xyz);
        Symmetric3<F>& kept = side.mobility.angular;
        const auto raised = both(slender, inverse.x > most);
        kept = {select(raised, w.xx, kept.xx), select(raised, w.yy, kept.yy), select(raised, w.zz, kept.zz),
                select(raised, w.xy, kept.xy), select(raised, w.xz, kept.xz), select(raised, w.yz, kept.yz)};
    }
};

}  // namespace keel::detail
