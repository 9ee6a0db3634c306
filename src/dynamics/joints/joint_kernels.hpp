// Solving joints, in lanes. They come after the contacts in each pass, so that bodies move with their joints satisfied.
#pragma once

#include "dynamics/joints/joint_pose.hpp"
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
                if (!JointSystem<F>::solve(unit, kind))
                    break;
                JointSystem<F>::factor(unit);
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
            if (unit.pattern.coupling == Coupling::Iterated)
                continue;
            // A projection is linear, so one that turned a body far has left an error of its own.
            const auto again = project(unit, group, F(0) == F(0)) > F(squared(tuning::linearTurn));
            if (laneBits(again) != 0) {
                JointPosing<F>::takePose(unit, group, tuning::maxJointProjection);
                project(unit, group, again);
            }
        }
    }

private:
    /// m/s or rad/s that a unit's impulses from the last step may give a body without being checked.
    static constexpr float mostTrustedWarmStart = 20;
    /// rad. A projection is linear: one that turned a body on a long lever further would open more than it closed.
    static constexpr float mostProjectedTurn = 0.5f;

    using Solve = typename JointSystem<F>::Solve;
    static constexpr Solve attempts[] = {Solve::Revising, Solve::Revising, Solve::Revising, Solve::Pinning,
                                         Solve::Final};
    static constexpr Solve relaxations[] = {Solve::Relaxing, Solve::Relaxing, Solve::Increment};
    static constexpr Solve projections[] = {Solve::Projecting, Solve::Projecting, Solve::Increment};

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

    /// Adds the impulses that do so, in some lanes. A pinned row is rigid in the solve, so one that kept the speed that
    /// a blow has just given it would drive the other bodies, with no bound on its force.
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
            if (body.type == BodyType::Dynamic)
                jolt = max(dot(body.applied, body.applied), jolt);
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

    /// Ends the step by moving the bodies, at no velocity, to where the last substep's curved paths should have left
    /// them. So the game sees joints that are closed, and within their limits. Only the lanes in `moves` move. Returns
    /// the square of the furthest turn, rad².
    static F project(const JointArrays<F>& unit, const Group& group, auto moves) {
        uint32_t changed = 0;
        for (uint32_t i = 0; i < unit.pattern.driveCount; ++i)
            changed |= unit.drives[i].pinIfPastLimit(F(0));
        for (const Solve kind : projections) {
            if (changed != 0)
                JointSystem<F>::factor(unit);
            for (uint32_t i = 0; i < unit.pattern.rowCount; ++i) {
                UnitRow<F>& row = unit.rows[i];
                row.value =
                    row.drive == nullptr ? row.bias : select(row.drive->isAtLimit(), row.drive->pinnedVelocity(), F(0));
            }
            changed = JointSystem<F>::solve(unit, kind) ? 1 : 0;
            if (changed == 0)
                break;
        }
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            unit.bodies[i].impulse = zeroSpatial<F>();
        addImpulses<false>(unit);
        F furthest(0);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            UnitBody<F>& body = unit.bodies[i];
            body.velocity = body.mobility * body.impulse;
            furthest = max(lengthSquared(body.velocity.angular * F(group.substep.seconds)), furthest);
        }
        const F share = F(mostProjectedTurn) / max(sqrt(furthest), F(mostProjectedTurn));
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            if (unit.bodies[i].type == BodyType::Dynamic)
                displace(unit.bodies[i], F(group.substep.seconds) * share, group, unit.indicesOf(i), moves);
        }
        return furthest;
    }

    static KEEL_INLINE void displace(const UnitBody<F>& body, F seconds, const Group& group, const uint32_t* index,
                                     auto moves) {
        const Spatial<F>& velocity = body.velocity;
        const Quaternion<F> rotation =
            normalized(Quaternion<F>{velocity.angular * (seconds * F(0.5f)), F(1)} * body.rotation);
        scatterField(group.bodies, &SolverBody::travel, index,
                     select(moves, body.travel + velocity.linear * seconds, body.travel));
        Lanes<F>::scatter(
            [&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.rotations[index[lane]]; },
            Quad<F>{select(moves, rotation.v, body.rotation.v), select(moves, rotation.w, body.rotation.w)});
    }

    static KEEL_INLINE void readVelocities(const JointArrays<F>& unit, const Group& group) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            unit.bodies[i].impulse = zeroSpatial<F>();
            if (unit.bodies[i].type != BodyType::Static)
                unit.bodies[i].velocity = gatherVelocity<F>(group.bodies, unit.indicesOf(i));
        }
    }

    /// Contacts and forces have turned each body as if it had only its own inertia. Takes back the share that geometric
    /// stiffness forbids, or the joints would hand on that spin with the momentum of the stiffened body.
    static KEEL_INLINE void stiffenOtherTorques(const JointArrays<F>& unit) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount && unit.pattern.coupling != Coupling::Iterated; ++i) {
            UnitBody<F>& body = unit.bodies[i];
            if (body.type != BodyType::Dynamic)
                continue;
            const Vector3<F> change = body.mobility.angular * ((body.spin - body.velocity.angular) * body.stiffening);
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
            if constexpr (Solved)
                body.spin = body.velocity.angular + change.angular;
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

    static KEEL_INLINE void addToBodies(const JointArrays<F>& unit, uint32_t joint, const Spatial<F> (&impulses)[2]) {
        for (uint32_t side = 0; side < 2; ++side) {
            Spatial<F>& sum = unit.bodies[unit.members[joint].body[side]].impulse;
            sum = sum + impulses[side];
        }
    }

    /// Sums the rows' impulses for each joint and body. An increment completes the substep's.
    template <bool Increment>
    static KEEL_INLINE void addImpulses(const JointArrays<F>& unit) {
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
};

}  // namespace keel::detail
