// Forces and motion, in lanes.
#pragma once

#include "dynamics/inverse_inertia.hpp"
#include "dynamics/solver/body_lanes.hpp"
#include "dynamics/solver/free_spin.hpp"
#include "dynamics/solver/stale_inertia.hpp"

namespace keel::detail {

template <class F>
struct BodyBundle {
    Spatial<F> gain;  ///< The velocity that gravity and forces add in a substep.
    F linearKeep;     ///< The share of it that damping leaves.
    F angularKeep;
    Spatial<F> unconstrained;  ///< The velocity that the body would have without this substep's contact impulses.
    Spinner<F> spinner;
    Quaternion<F> startAxes;
    Vector3<F> movedSpin;  ///< As its last move left it.

    // Used only if the group has a companion.
    Spatial<F>
        byCompanion;    ///< The change of velocity that it last made. While it runs, the velocity that it was shown.
    Spatial<F> hidden;  ///< What was added to the velocity to show it that.
};

template <class F>
struct BodyKernels {
    static constexpr uint32_t width = Lanes<F>::width;

    static void load(const Group& group, uint32_t begin, uint32_t end) {
        if (group.medium.enter != nullptr && group.rotations != nullptr && begin * width < group.ownBodyCount)
            group.medium.enter(group.medium.context, group, begin * width,
                               min(end * width, group.ownBodyCount) - begin * width);
        for (uint32_t i = begin; i < end; ++i) {
            const Consecutive index{i * width};
            BodyBundle<F>& bundle = bundles(group)[i];
            describe(bundle, group, index);
            const Spatial<F> start = gatherStartVelocity<F>(group.motions, group.slots + index.first);
            bundle.unconstrained = withForces(bundle, start);
            bundle.movedSpin = start.angular;
            if (group.hasCompanion)
                bundle.byCompanion = {splat(F(0)), splat(F(0))};
            scatterVelocity(group.bodies, index, bundle.unconstrained);
            scatterDisplacement(group.bodies, index, Spatial<F>{splat(F(0)), splat(F(0))});
            if (group.rotations != nullptr)
                scatterRotation(group, index, gatherStartRotation<F>(group.motions, group.slots + index.first));
        }
    }

    /// Contact rows do not change within a step, so to apply the last substep's impulses again is to repeat the change
    /// of velocity that they made. That warm start needs no pass over the contacts.
    static void accelerate(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            const Consecutive index{i * width};
            BodyBundle<F>& bundle = bundles(group)[i];
            const Spatial<F> velocity = gatherVelocity<F>(group.bodies, index);
            const Spatial<F> fromContacts = velocity - bundle.unconstrained;
            bundle.unconstrained = withForces(bundle, velocity);
            scatterVelocity(group.bodies, index, bundle.unconstrained + fromContacts);
        }
    }

    /// The warm start repeats how contacts and joints resisted the companion's last push, but not that push. Shown the
    /// one without the other, the companion would push harder each substep, and blow up a light body that it presses
    /// against something. So that reaction is hidden from it. Meanwhile `unconstrained` holds the whole warm start.
    static void beginCompanion(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            const Consecutive index{i * width};
            BodyBundle<F>& bundle = bundles(group)[i];
            const Spatial<F> velocity = gatherVelocity<F>(group.bodies, index);
            bundle.unconstrained = velocity - bundle.unconstrained;
            bundle.hidden = {resisted(bundle.byCompanion.linear, bundle.unconstrained.linear),
                             resisted(bundle.byCompanion.angular, bundle.unconstrained.angular)};
            bundle.byCompanion = velocity + bundle.hidden;
            scatterVelocity(group.bodies, index, bundle.byCompanion);
        }
    }

    static void endCompanion(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t i = begin; i < end; ++i) {
            const Consecutive index{i * width};
            BodyBundle<F>& bundle = bundles(group)[i];
            const Spatial<F> left = gatherVelocity<F>(group.bodies, index);
            bundle.byCompanion = left - bundle.byCompanion;
            bundle.unconstrained = (left - bundle.hidden) - bundle.unconstrained;
            scatterVelocity(group.bodies, index, left - bundle.hidden);
        }
    }

    static void move(const Group& group, uint32_t begin, uint32_t end) {
        const F seconds(group.substep.seconds);
        for (uint32_t i = begin; i < end; ++i) {
            const Consecutive index{i * width};
            BodyBundle<F>& bundle = bundles(group)[i];
            const auto [linear, angular] = gatherVelocity<F>(group.bodies, index);
            const Spatial<F> displacement = gatherDisplacement<F>(group.bodies, index);
            scatterDisplacement(group.bodies, index, displacement + Spatial<F>{linear * seconds, angular * seconds});
            const Vector3<F> precessed = bundle.spinner.spin(earnedSpin(bundle, group, index, angular), seconds);
            bundle.movedSpin = precessed;
            bundle.unconstrained.angular = precessed - (angular - bundle.unconstrained.angular);
            scatterField(group.bodies, &SolverBody::angular, index, precessed);
            if (group.rotations != nullptr)
                scatterRotation(group, index, rotationOf(bundle, group, index));
        }
    }

    static void store(const Group& group, uint32_t begin, uint32_t end) {
        SolvedBody discarded;
        for (uint32_t i = begin; i < end; ++i) {
            const Consecutive index{i * width};
            const BodyBundle<F>& bundle = bundles(group)[i];
            const uint32_t* slots = group.slots + index.first;
            SolvedBody* solved[width];
            for (uint32_t lane = 0; lane < width; ++lane)
                solved[lane] =
                    index[lane] < group.ownBodyCount ? &group.solved[group.awakeIndex[slots[lane]]] : &discarded;
            const auto put = [&](auto field, const Vector3<F>& xyz, F w) KEEL_INLINE_LAMBDA {
                Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &(solved[lane]->*field); },
                                  Quad<F>{unsignZeros(xyz), w + F(0)});
            };
            const Spatial<F> velocity = gatherVelocity<F>(group.bodies, index);
            const Quaternion<F> rotation = group.rotations == nullptr
                                               ? rotationOf(bundle, group, index)
                                               : gatherRotations<F>([&](uint32_t lane) KEEL_INLINE_LAMBDA {
                                                     return &group.rotations[index[lane]];
                                                 });
            put(&SolvedBody::travel, gatherField<F>(group.bodies, &SolverBody::travel, index).xyz, F(0));
            put(&SolvedBody::rotation, rotation.v, rotation.w);
            put(&SolvedBody::linear, withoutDust(velocity.linear), F(0));
            put(&SolvedBody::angular, withoutDust(earnedSpin(bundle, group, index, velocity.angular)), F(0));
        }
    }

private:
    static KEEL_INLINE BodyBundle<F>* bundles(const Group& group) {
        return static_cast<BodyBundle<F>*>(group.bodyBundles);
    }

    /// As much of `push` as `reaction` undoes, along each axis.
    static KEEL_INLINE Vector3<F> resisted(const Vector3<F>& push, const Vector3<F>& reaction) {
        return min(max(-reaction, min(push, splat(F(0)))), max(push, splat(F(0))));
    }

    static KEEL_INLINE Vector3<F> earnedSpin(const BodyBundle<F>& bundle, const Group& group, Consecutive index,
                                             const Vector3<F>& spin) {
        const auto struck = maxComponent(abs(spin - bundle.unconstrained.angular)) > F(0);
        const auto lanes =
            both(both(struck, bundle.spinner.isUneven()), StaleInertia<F>::tumbles(group, bundle.movedSpin, spin));
        if (laneBits(lanes) == 0) [[likely]]
            return spin;
        return StaleInertia<F>::earnedSpin(group, group.slots + index.first, bundle.startAxes, bundle.spinner.axes,
                                           bundle.movedSpin, spin, lanes);
    }

    static KEEL_INLINE Quaternion<F> rotationOf(const BodyBundle<F>& bundle, const Group& group, Consecutive index) {
        const Quaternion<F> turn = bundle.spinner.axes * conjugate(bundle.startAxes);
        return normalized(turn * gatherStartRotation<F>(group.motions, group.slots + index.first));
    }

    static KEEL_INLINE void scatterRotation(const Group& group, Consecutive index, const Quaternion<F>& rotation) {
        Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.rotations[index[lane]]; },
                          Quad<F>{rotation.v, rotation.w});
    }

    static KEEL_INLINE Spatial<F> withForces(const BodyBundle<F>& bundle, const Spatial<F>& velocity) {
        const Spatial<F> pushed = velocity + bundle.gain;
        return {pushed.linear * bundle.linearKeep, pushed.angular * bundle.angularKeep};
    }

    /// A velocity that decays for ever would reach subnormal numbers, which many CPUs are slow at.
    static KEEL_INLINE Vector3<F> withoutDust(const Vector3<F>& v) {
        return select(maxComponent(abs(v)) < F(1e-15f), splat(F(0)), v);
    }

    static KEEL_INLINE void describe(BodyBundle<F>& bundle, const Group& group, Consecutive index) {
        const uint32_t* slots = group.slots + index.first;
        const auto [inverseMass, gravityScale] = gatherField<F>(group.dynamics, &BodyDynamics::inverseMass, slots);
        const auto [inverseMoments, linearDamping] =
            gatherField<F>(group.dynamics, &BodyDynamics::inverseInertia, slots);
        const auto [force, angularDamping] = gatherField<F>(group.dynamics, &BodyDynamics::force, slots);
        const Vector3<F> torque = gatherField<F>(group.dynamics, &BodyDynamics::torque, slots).xyz;
        const Vector3<F> free = gatherField<F>(group.dynamics, &BodyDynamics::freeToTurn, slots).xyz;
        const Quad<F> principal = gatherField<F>(group.dynamics, &BodyDynamics::principalAxes, slots);
        const Quaternion<F> axes =
            gatherStartRotation<F>(group.motions, slots) * Quaternion<F>{principal.xyz, principal.w};

        const Symmetric3<F> w = worldInverseInertia(axes, inverseMoments, free);
        scatterField(group.masses, &SolverMass::inverseMass, index, inverseMass, gravityScale);
        scatterField(group.masses, &SolverMass::inertiaDiagonal, index, Vector3<F>{w.xx, w.yy, w.zz});
        scatterField(group.masses, &SolverMass::inertiaOff, index, Vector3<F>{w.xy, w.xz, w.yz});

        const F seconds(group.substep.seconds);
        const Vector3<F> fall = whereFree(convert<F>(group.substep.gravity) * gravityScale, inverseMass);
        bundle.gain = {(fall + multiply(force, inverseMass)) * seconds, (w * torque) * seconds};
        bundle.linearKeep = keptAfter(linearDamping * seconds);
        bundle.angularKeep = keptAfter(angularDamping * seconds);

        // A locked or kinematic body turns steadily, as a ball does; for all those the world's axes will do. So does
        // one whose largest moment has been set above the sum of the others, which no solid's is.
        const auto uneven = both(inverseMoments.x > inverseMoments.z, min(minComponent(free), inverseMoments.z) > F(0));
        const auto tumbles =
            both(uneven, inverseMoments.y < F(1.01f) * inverseMoments.z * (F(1) + inverseMoments.y / inverseMoments.x));
        bundle.startAxes = {select(tumbles, axes.v, splat(F(0))), select(tumbles, axes.w, F(1))};
        bundle.spinner = {bundle.startAxes, select(tumbles, inverseMoments.y / inverseMoments.x, F(1)),
                          select(tumbles, inverseMoments.y / inverseMoments.z, F(1))};
    }
};

}  // namespace keel::detail
