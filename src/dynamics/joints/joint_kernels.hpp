// Solving joints, in lanes. They come after the contacts in each pass, so that bodies move with their joints satisfied.
#pragma once

#include "dynamics/joints/joint_projection.hpp"
#include "dynamics/joints/knot_kernels.hpp"

namespace keel::detail {

template <class F>
class JointKernels {
public:
    static size_t bundleBytes(const Pattern& pattern) {
        return pattern.knot ? (sizeof(KnotBundle<F>) + cacheLine - 1) / cacheLine * cacheLine
                            : JointArrays<F>::bytes(pattern);
    }

    static void prepare(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t index = begin; index < end; ++index) {
            if (isKnot(group, index)) {
                KnotKernels<F>::prepare(group, index);
                continue;
            }
            const JointArrays<F> unit(group, index);
            JointTransfer<F>::load(unit, group);
            JointPosing<F>::takePose(unit, group, tuning::maxJointCorrection);
            readVelocities(unit, group);
            stiffenOtherTorques(unit);
            for (uint32_t i = 0; i < unit.pattern.joints.count; ++i)
                addToBodies(unit, i, unit.joints[i].impulse);
            writeVelocities<false>(unit, group);
            rebalance(unit, group);
        }
    }

    /// Takes back what the unit did in the last substep, which the warm start has repeated, and solves afresh.
    static void push(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t index = begin; index < end; ++index) {
            if (isKnot(group, index)) {
                KnotKernels<F>::push(group, index);
                continue;
            }
            const JointArrays<F> unit(group, index);
            readVelocities(unit, group);
            for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
                unit.bodies[i].velocity = unit.bodies[i].velocity - unit.bodies[i].applied;
                unit.bodies[i].applied = zeroSpatial<F>();
            }
            stiffenOtherTorques(unit);
            // A lane whose modes are right gets the same answer again, so it does not matter which others share it.
            for (const Solve kind : attempts) {
                setWanted(unit, [](const UnitRow<F>& row, F velocity) KEEL_INLINE_LAMBDA {
                    return (row.drive == nullptr ? row.bias
                                                 : select(row.drive->isSlipping(), F(0), row.drive->pinnedVelocity())) -
                           velocity;
                });
                if (JointSystem<F>::solve(unit, kind))
                    JointSystem<F>::factor(unit);
                else if (kind != Solve::Pinning || laneBits(unit.mayBeRedundant()) == 0)
                    break;
            }
            addImpulses<false>(unit);
            writeVelocities(unit, group);
        }
    }

    static void relax(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t index = begin; index < end; ++index) {
            if (isKnot(group, index))
                KnotKernels<F>::relax(group, index);
            else
                relaxUnit(JointArrays<F>(group, index), group, tuning::maxJointCorrection);
        }
    }

    static void finish(const Group& group, uint32_t begin, uint32_t end) {
        for (uint32_t index = begin; index < end; ++index) {
            if (isKnot(group, index)) {
                KnotKernels<F>::relax(group, index);
                KnotKernels<F>::store(group, index);
                continue;
            }
            const JointArrays<F> unit(group, index);
            relaxUnit(unit, group, tuning::maxJointProjection);
            JointTransfer<F>::store(unit, group);
            if (unit.pattern.coupling != Coupling::Iterated)
                JointProjection<F>::run(unit, group);
        }
    }

private:
    /// m/s or rad/s that a unit's impulses from the last step may give a body without being checked.
    static constexpr float mostTrustedWarmStart = 20;

    using Solve = typename JointSystem<F>::Solve;
    static constexpr Solve attempts[] = {Solve::Revising,  Solve::Revising,  Solve::Revising, Solve::Pinning,
                                         Solve::Releasing, Solve::Releasing, Solve::Final};
    static constexpr Solve relaxations[] = {Solve::Relaxing, Solve::Relaxing, Solve::Increment};

    static KEEL_INLINE bool isKnot(const Group& group, uint32_t index) {
        return group.jointBundles[index].pattern->knot;
    }

    /// At the new pose, stops what locked rows and limits forbid, and so takes the correction back out.
    static void relaxUnit(const JointArrays<F>& unit, const Group& group, float fastestCorrection) {
        JointPosing<F>::takePose(unit, group, fastestCorrection);
        readVelocities(unit, group);
        stiffenOtherTorques(unit);
        stopHeldRows(unit, F(0) == F(0));
        writeVelocities(unit, group);
    }

    /// Adds, in some lanes, the impulses that stop the rows which are locked or held. A pinned row is rigid in the
    /// solve, so one that kept the speed that a blow has just given it would drive the other bodies without bound.
    static void stopHeldRows(const JointArrays<F>& unit, auto lanes) {
        for (const Solve kind : relaxations) {
            setWanted(unit, [&](const UnitRow<F>& row, F velocity) KEEL_INLINE_LAMBDA {
                return select(row.drive == nullptr ? lanes : both(lanes, row.drive->isHeldStill()), -velocity, F(0));
            });
            if (!JointSystem<F>::solve(unit, kind))
                break;
            JointSystem<F>::factor(unit);
        }
        addImpulses<true>(unit);
    }

    /// The last step's impulses may have balanced a joint or a contact that has gone, and would fling the bodies until
    /// the first push. Contacts and soft bodies come before that, and would take the speed for real.
    static KEEL_INLINE void rebalance(const JointArrays<F>& unit, const Group& group) {
        F jolt(0);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            const UnitBody<F>& body = unit.bodies[i];
            const F own = dot(body.applied, body.applied);
            if (laneBits(own > F(squared(mostTrustedWarmStart))) == 0)
                continue;
            // A tie has no warm start, so what balances it is meant to move the body.
            const F tied = gatherField<F>(group.dynamics, &BodyDynamics::freeToTurn, unit.worldSlotsOf(group, i)).w;
            jolt = max(select(tied > F(0), F(0), own), jolt);
        }
        const auto lanes = jolt > F(squared(mostTrustedWarmStart));
        if (laneBits(lanes) == 0)
            return;
        readVelocities(unit, group);
        stopHeldRows(unit, lanes);
        writeVelocities<false>(unit, group);
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i)
            unit.joints[i].peakLinear = unit.joints[i].peakAngular = F(0);
    }

    static KEEL_INLINE void readVelocities(const JointArrays<F>& unit, const Group& group) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            unit.bodies[i].impulse = zeroSpatial<F>();
            if (unit.bodies[i].type != BodyType::Static)
                unit.bodies[i].velocity = gatherVelocity<F>(group.bodies, unit.indicesOf(i));
        }
    }

    /// Contacts and forces have turned each body as if it had only its own inertia. Takes back the share that geometric
    /// stiffness forbids, or the joints would hand on that spin with the momentum of the stiffened body. For the
    /// same reason, a body keeps its momentum, and not its spin, when its stiffening grows.
    static KEEL_INLINE void stiffenOtherTorques(const JointArrays<F>& unit) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount && unit.pattern.coupling != Coupling::Iterated; ++i) {
            UnitBody<F>& body = unit.bodies[i];
            if (body.type != BodyType::Dynamic)
                continue;
            const Vector3<F> had = body.spin * min(body.spinStiffening, body.stiffening);
            const Vector3<F> change = body.mobility.angular * (had - body.velocity.angular * body.stiffening);
            body.velocity.angular += change;
            body.applied.angular += change;
        }
    }

    /// A warm start is not `Solved`.
    template <bool Solved = true>
    static KEEL_INLINE void writeVelocities(const JointArrays<F>& unit, const Group& group) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            UnitBody<F>& body = unit.bodies[i];
            if (body.type != BodyType::Dynamic)
                continue;
            const Spatial<F> change = body.mobility * body.impulse;
            body.applied = body.applied + change;
            scatterVelocity(group.bodies, unit.indicesOf(i), body.velocity + change);
            if constexpr (Solved) {
                body.spin = body.velocity.angular + change.angular;
                body.spinStiffening = body.stiffening;
            }
        }
    }

    /// `wanted(row, velocity)` gives the change of velocity that a row wants.
    template <class Wanted>
    static KEEL_INLINE void setWanted(const JointArrays<F>& unit, Wanted wanted) {
        for (uint32_t joint = 0; joint < unit.pattern.joints.count; ++joint) {
            const PatternJoint& member = unit.members[joint];
            const Spatial<F>& a = unit.bodies[member.body[0]].velocity;
            const Spatial<F>& b = unit.bodies[member.body[1]].velocity;
            for (uint32_t i = member.firstRow; i < unit.endRowOf(joint); ++i) {
                UnitRow<F>& row = unit.rows[i];
                row.value = wanted(row, dot(row.jacobian.side[0], a) + dot(row.jacobian.side[1], b));
            }
        }
    }
};

}  // namespace keel::detail
