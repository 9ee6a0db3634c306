// Restitution, in lanes, after the last substep.
#pragma once

#include "dynamics/solver/contact_bundle.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

template <class F>
class BounceKernel {
public:
    static void bounce(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            const ContactBundle<F>& c = contactBundles<F>(group)[i];
            if (c.bounces && c.anchored)
                bounceBundle<true>(c, group, ContactSources<F>(group, i));
            else if (c.bounces)
                bounceBundle<false>(c, group, ContactSources<F>(group, i));
        }
    }

private:
    /// Enough for a box that lands flat to leave without spin.
    static constexpr uint32_t sweeps = 8;

    /// The speed at which a point should part, or `-huge` if it does not bounce.
    ///
    /// The step neither begins nor ends with the point exactly at the surface, so speeds are carried there and back by
    /// v² = u² + 2as, where `fall` is gravity's a along the normal. A stored velocity is that of half a substep
    /// earlier. Without these two corrections a ball gains or loses some hundredths of its height at each bounce.
    static KEEL_INLINE F partingSpeed(const PointRow<F>& point, F startSpeed, F restitution, F fall, F seconds) {
        const F lag = fall * seconds * F(0.5f);
        const F impactSquared = squared(startSpeed + lag) - F(2) * fall * point.startSeparation;
        const F parting = sqrt(max(squared(restitution) * impactSquared + F(2) * fall * point.separation, F(0))) - lag;
        const auto struck = both(startSpeed < F(-tuning::minBounceSpeed), point.separation < F(tuning::touchGap));
        return select(both(struck, restitution > F(0)), parting, F(-huge));
    }

    template <bool Anchored>
    static KEEL_INLINE void bounceBundle(const ContactBundle<F>& c, const Group& group,
                                         const ContactSources<F>& sources) {
        const BodyPair<F, Anchored> start{gatherStartVelocity<F>(group.motions, sources.slotsA),
                                          gatherStartVelocity<F>(group.motions, sources.slotsB)};
        const NormalPart<F> approach = NormalPart<F>::of(start.relative(c));
        const F restitution = sources.gather(group, &PatchState::friction).xyz.y;
        F gravityScale = gatherField<F>(group.masses, &SolverMass::inverseMass, c.b.index).w;
        if constexpr (!Anchored)
            gravityScale = gravityScale - gatherField<F>(group.masses, &SolverMass::inverseMass, c.a.index).w;
        const F fall = dot(c.frame.x, convert<F>(group.substep.gravity)) * gravityScale;

        F targets[maxManifoldPoints];
        F impulses[maxManifoldPoints];
        F highest(-huge);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            targets[i] =
                partingSpeed(c.points[i], approach.at(c.points[i]), restitution, fall, F(group.substep.seconds));
            impulses[i] = F(0);
            highest = max(highest, targets[i]);
        }
        if (laneBits(highest > F(-huge)) == 0)
            return;

        const auto bodies = BodyPair<F, Anchored>::velocities(c, group.bodies);
        NormalPart<F> velocity = NormalPart<F>::of(bodies.relative(c));
        NormalPart<F> sum = NormalPart<F>::zero();
        for (uint32_t sweep = 0; sweep < sweeps; ++sweep) {
            for (uint32_t i = 0; i < c.pointCount; ++i) {
                const PointRow<F>& point = c.points[i];
                const F change = max(point.mass * (targets[i] - velocity.at(point)), -impulses[i]);
                impulses[i] = impulses[i] + change;
                velocity.add(responseAt(c, point), change);
                sum.addPush(point, change);
            }
        }
        bodies.apply(c, sum.inWorld(c.frame), group.bodies);
        sources.report(group, c.stepImpulse + sum.push, c.approachSpeed);
    }
};

}  // namespace keel::detail
