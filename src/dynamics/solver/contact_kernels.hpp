// Solving contacts, in lanes: the soft step of Catto's "Solver2D" (2024), on whole patches.
#pragma once

#include "dynamics/solver/contact_prepare.hpp"

namespace keel::detail {

template <class F>
class ContactKernels {
public:
    static void push(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            ContactBundle<F>& c = contactBundles<F>(group)[i];
            if (group.bodiesAreFar && i + 1 < group.contactBundleCount)
                prefetchBodies(contactBundles<F>(group)[i + 1], group);
            if (c.slams) [[unlikely]]
                (c.anchored ? shareOutSlam<true> : shareOutSlam<false>)(c, group, true);
            if (c.anchored)
                pushBundle<true>(c, group);
            else
                pushBundle<false>(c, group);
        }
    }

    static void relax(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            ContactBundle<F>& c = contactBundles<F>(group)[i];
            if (group.bodiesAreFar && i + 1 < group.contactBundleCount)
                prefetchBodies(contactBundles<F>(group)[i + 1], group);
            if (c.slams) [[unlikely]]
                (c.anchored ? shareOutSlam<true> : shareOutSlam<false>)(c, group, false);
            if (c.anchored)
                relaxBundle<true>(c, group);
            else
                relaxBundle<false>(c, group);
        }
    }

    static void finish(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            ContactPreparation<F>::prefetchResults(group, i);
            relax(group, i, i + 1);
            ContactPreparation<F>::store(contactBundles<F>(group)[i], group, i);
        }
    }

private:
    static KEEL_INLINE void prefetchBodies(const ContactBundle<F>& c, const Group& group) {
        for (const uint32_t index : c.b.index)
            prefetch(&group.bodies[index]);
        for (uint32_t lane = 0; lane < Lanes<F>::width && !c.anchored; ++lane)
            prefetch(&group.bodies[c.a.index[lane]]);
    }

    /// Raises or lowers a point's impulse, which never pulls, and keeps the velocity and the sum in step.
    static KEEL_INLINE void setImpulse(const ContactBundle<F>& c, PointRow<F>& point, F wanted, NormalPart<F>& velocity,
                                       NormalPart<F>& sum) {
        const F impulse = max(wanted, F(0));
        const F change = impulse - point.impulse;
        point.impulse = impulse;
        velocity.add(responseAt(c, point), change);
        sum.addPush(point, change);
    }

    /// Across a gap the point may close just that far; in overlap it is a spring. The limit is on the speed that the
    /// spring gives, not on its force, so that no load is too great for it.
    static KEEL_INLINE F pushImpulse(const PointRow<F>& point, F speed, const Softness& soft,
                                     const SubstepSettings& substep) {
        const auto apart = point.separation > F(0);
        const F bias = point.separation * select(apart, F(substep.rate), F(soft.biasRate));
        const F mass = point.mass * select(apart, F(1), F(soft.massScale));
        const F kept = point.impulse * select(apart, F(1), F(1 - soft.impulseScale));
        const F limit =
            max(min(point.separation * F(-substep.pushRate), F(tuning::maxPushSpeed)), F(substep.leastPushLimit));
        const F limited = (point.impulse + point.mass * limit) - point.mass * speed;
        return min((kept - point.mass * bias) - mass * speed, limited);
    }

    static KEEL_INLINE F relaxedImpulse(const PointRow<F>& point, F speed, F separation, float rate) {
        return (point.impulse - point.mass * (max(separation, F(0)) * F(rate))) - point.mass * speed;
    }

    /// One sweep gives the first corner of a face more than its share, and the spin that is left grows with the speed.
    /// So the lanes that slam are swept several times ahead of a pass, which `pushes` or relaxes.
    template <bool Anchored>
    static void shareOutSlam(ContactBundle<F>& c, const Group& group, bool pushes) {
        const Softness& soft = Anchored ? group.substep.staticContact : group.substep.contact;
        const NormalPart<F> moved =
            NormalPart<F>::of(BodyPair<F, Anchored>::displacements(c, group.bodies).relative(c));
        const auto wanted = [&](const PointRow<F>& point, F speed) KEEL_INLINE_LAMBDA {
            return pushes ? pushImpulse(point, speed, soft, group.substep)
                          : relaxedImpulse(point, speed, point.startSeparation + moved.at(point), group.substep.rate);
        };
        const auto slams = slamming(c);
        const auto bodies = BodyPair<F, Anchored>::velocities(c, group.bodies);
        NormalPart<F> velocity = NormalPart<F>::of(bodies.relative(c));
        NormalPart<F> sum = NormalPart<F>::zero();
        for (uint32_t sweep = 0; sweep < tuning::slamSweeps; ++sweep) {
            for (uint32_t i = 0; i < c.pointCount; ++i) {
                PointRow<F>& point = c.points[i];
                setImpulse(c, point, select(slams, wanted(point, velocity.at(point)), point.impulse), velocity, sum);
            }
        }
        bodies.apply(c, sum.inWorld(c.frame), group.bodies);
    }

    /// Friction is solved here, before the bodies move, so that what it holds does not creep.
    template <bool Anchored>
    static KEEL_INLINE void pushBundle(ContactBundle<F>& c, const Group& group) {
        const Softness& soft = Anchored ? group.substep.staticContact : group.substep.contact;

        const auto bodies = BodyPair<F, Anchored>::velocities(c, group.bodies);
        const Spatial<F> start = bodies.relative(c);
        NormalPart<F> velocity = NormalPart<F>::of(start);
        NormalPart<F> sum = NormalPart<F>::zero();
        F load(0);
        F twistLoad(0);
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            PointRow<F>& point = c.points[i];
            setImpulse(c, point, pushImpulse(point, velocity.at(point), soft, group.substep), velocity, sum);
            load = load + point.impulse;
            twistLoad = twistLoad + point.impulse * point.distance;
        }
        c.peakPush = max(c.peakPush, load);

        // Each row below first takes in what those before it did to its velocity.
        const Matrix3<F>& turn = c.turnResponse;
        const Vector2<F> tiltToTwist{c.spinResponse.xy, c.spinResponse.xz};
        const F twisting = start.angular.x + turn.x.x * sum.push + dot(tiltToTwist, sum.tilt);
        const F twist = solveTwist(c, twisting, c.friction * twistLoad + c.rollingArm * load);
        if (c.rolls)
            sum.tilt = sum.tilt + solveDisc(c.roll, velocity.tilt + tiltToTwist * twist, c.rollingArm * load);

        const Vector3<F> torque{twist, sum.tilt.y, sum.tilt.z};
        const Vector2<F> sliding = tangential(start.linear) + c.surfaceVelocity + c.pushToSlide * sum.push +
                                   Vector2<F>{dot(turn.y, torque), dot(turn.z, torque)};
        const Vector2<F> friction = solveDisc(c.slide, sliding, c.friction * load);
        bodies.apply(c, {c.frame * Vector3<F>{sum.push, friction.y, friction.z}, c.frame * torque}, group.bodies);
    }

    template <bool Anchored>
    static KEEL_INLINE void relaxBundle(ContactBundle<F>& c, const Group& group) {
        const NormalPart<F> moved =
            NormalPart<F>::of(BodyPair<F, Anchored>::displacements(c, group.bodies).relative(c));
        F stepImpulse = c.stepImpulse;
        const auto bodies = BodyPair<F, Anchored>::velocities(c, group.bodies);
        NormalPart<F> velocity = NormalPart<F>::of(bodies.relative(c));
        NormalPart<F> sum = NormalPart<F>::zero();
        for (uint32_t i = 0; i < c.pointCount; ++i) {
            PointRow<F>& point = c.points[i];
            point.separation = point.startSeparation + moved.at(point);
            const F wanted = relaxedImpulse(point, velocity.at(point), point.separation, group.substep.rate);
            setImpulse(c, point, wanted, velocity, sum);
            stepImpulse = stepImpulse + point.impulse;
        }
        c.stepImpulse = stepImpulse;
        bodies.apply(c, sum.inWorld(c.frame), group.bodies);
        if (c.yields)
            yield(c, c.yieldShare);
    }

    /// Returns the change of impulse.
    static KEEL_INLINE F solveTwist(ContactBundle<F>& c, F velocity, F limit) {
        const F before = c.twistImpulse;
        c.twistImpulse = min(max(before - c.twistMass * velocity, -limit), limit);
        return c.twistImpulse - before;
    }

    /// Returns the change of impulse. Where the disc can stop the motion it does so exactly. Where it cannot, it steps
    /// with one mass for both rows, since only that settles on an impulse straight against the motion.
    static KEEL_INLINE Vector2<F> solveDisc(DiscRows<F>& rows, const Vector2<F>& velocity, F limit) {
        const Vector2<F> before = rows.impulse;
        const Vector2<F> stuck =
            before - Vector2<F>{dot({rows.massYY, rows.massYZ}, velocity), dot({rows.massYZ, rows.massZZ}, velocity)};
        const Vector2<F> slipping = before - velocity * rows.leastMass;
        const F size = sqrt(dot(slipping, slipping));
        const Vector2<F> limited = slipping * select(size > limit, limit / size, F(1));
        const auto holds = dot(stuck, stuck) < limit * limit;
        const auto resists = limit > F(0);
        rows.impulse = {select(holds, stuck.y, select(resists, limited.y, F(0))),
                        select(holds, stuck.z, select(resists, limited.z, F(0)))};
        return rows.impulse - before;
    }
};

}  // namespace keel::detail
