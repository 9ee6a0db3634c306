// Bringing a joint bundle up to date with its bodies' poses. The rows and factors then serve until the bodies move.
#pragma once

#include "dynamics/inverse_inertia.hpp"
#include "dynamics/joints/joint_system.hpp"

namespace keel::detail {

template <class F>
class JointPosing {
public:
    /// `fastest` caps the speed at which errors are taken back.
    static void takePose(const JointArrays<F>& unit, const Group& group, float fastest) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            followBody(unit.bodies[i], group, unit.indicesOf(i));
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i)
            findRows(unit, group, i);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i) {
            if (unit.bodies[i].type == BodyType::Dynamic && unit.pattern.coupling != Coupling::Iterated)
                stiffen(unit.bodies[i], gatherMobility<F>(group.masses, unit.indicesOf(i)).angular);
        }
        JointSystem<F>::assemble(unit);
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i)
            dropDeadRows(unit, i);
        const Correction<F> correction = correctionOf(unit, group, fastest);
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i)
            findLaws(unit, group, i, correction);
        JointSystem<F>::factor(unit);
    }

private:
    static KEEL_INLINE void followBody(UnitBody<F>& body, const Group& group, const uint32_t* index) {
        body.stiffening = F(0);
        if (body.type == BodyType::Static)
            return;
        body.rotation =
            gatherRotations<F>([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.rotations[index[lane]]; });
        body.travel = gatherField<F>(group.bodies, &SolverBody::travel, index).xyz;
    }

    static void findRows(const JointArrays<F>& unit, const Group& group, uint32_t index) {
        const PatternJoint& member = unit.members[index];
        const JointLayout layout = member.layout;
        UnitJoint<F>& joint = unit.joints[index];
        JointPose<F> pose;
        Vector3<F> moved[2];
        for (uint32_t side = 0; side < 2; ++side) {
            UnitBody<F>& body = unit.bodies[member.body[side]];
            pose.rotation[side] = body.rotation;
            pose.dynamic[side] = body.type == BodyType::Dynamic;
            pose.arm[side] = rotate(body.rotation, joint.anchor[side]);
            moved[side] = body.travel + pose.arm[side];
            pose.fromPulley[side] =
                layout.extraLinear == ExtraLinear::Pulley ? joint.extra[side] + moved[side] : splat(F(0));
            pose.turn[side] = splat(F(0));
            if (layout.extraAngular == ExtraAngular::Gear && body.type != BodyType::Static) {
                const Vector3<F> turn =
                    gatherField<F>(group.bodies, &SolverBody::turn, unit.indicesOf(member.body[side])).xyz;
                pose.turn[side] = turn - joint.extra[side];
                joint.extra[side] = turn;
            }
        }
        pose.gap = joint.between + (moved[1] - moved[0]);
        joint.armB = pose.arm[1];
        // Axes that turn with A pull on it at B's anchor, however far that has slid.
        const Vector3<F> levers[] = {layout.hasLinearAxes() ? pose.arm[0] + pose.gap : pose.arm[0], pose.arm[1]};
        for (uint32_t side = 0; side < 2; ++side) {
            F& stiffening = unit.bodies[member.body[side]].stiffening;
            stiffening = stiffening + sqrt(lengthSquared(joint.impulse[side].linear) * lengthSquared(levers[side])) *
                                          F(group.substep.seconds);
        }

        UnitRow<F>* row = unit.rows + member.firstRow;
        const auto keep = [&](uint32_t, F coordinate, F sprung, const Jacobian<F>& jacobian) KEEL_INLINE_LAMBDA {
            row->jacobian = jacobian;
            row->bias = coordinate;
            row++->value = sprung;
        };
        JointRows(layout, joint.shape, pose, joint.winding, keep);
    }

    /// `w` is the body's inverse inertia as the step began. Left so, it would have the joints turn a slender body about
    /// the wrong axes, and a fast one would spin itself up. A lock is on a world axis, so a body that has one keeps
    /// `w`.
    static KEEL_INLINE Symmetric3<F> turnedWith(const UnitBody<F>& body, const Symmetric3<F>& w) {
        const Matrix3<F> rows = toMatrix(body.startRotation * conjugate(body.rotation));
        const Matrix3<F> turned{w * rows.x, w * rows.y, w * rows.z};
        const auto turns = minComponent(Vector3<F>{w.xx, w.yy, w.zz}) > F(0);
        return {select(turns, dot(rows.x, turned.x), w.xx), select(turns, dot(rows.y, turned.y), w.yy),
                select(turns, dot(rows.z, turned.z), w.zz), select(turns, dot(rows.x, turned.y), w.xy),
                select(turns, dot(rows.x, turned.z), w.xz), select(turns, dot(rows.y, turned.z), w.yz)};
    }

    /// Geometric stiffness. A taut link is pulled back into line far faster than a substep can follow, and would
    /// overshoot. Adding h² Σ|force||lever| to its inertia makes that pull implicit (Tournier et al., 2015).
    static KEEL_INLINE void stiffen(UnitBody<F>& body, const Symmetric3<F>& w) {
        body.mobility.angular = withAddedInertia(turnedWith(body, w), body.stiffening);
    }

    static KEEL_INLINE F& responseOf(const JointArrays<F>& unit, uint32_t row) {
        return unit.matrix[unit.words[unit.pattern.columnStarts + row]];
    }

    /// A row that axis locks leave nothing to move is given no response at all, and so no impulse.
    static KEEL_INLINE void dropDeadRows(const JointArrays<F>& unit, uint32_t index) {
        const PatternJoint& member = unit.members[index];
        const Mobility<F>& a = unit.bodies[member.body[0]].mobility;
        const Mobility<F>& b = unit.bodies[member.body[1]].mobility;
        const F leastResponse[2] = {maxComponent(a.linear + b.linear) * F(1e-6f),
                                    maxComponent(Vector3<F>{a.angular.xx + b.angular.xx, a.angular.yy + b.angular.yy,
                                                            a.angular.zz + b.angular.zz}) *
                                        F(1e-7f)};
        for (uint32_t i = member.firstRow; i < unit.endRowOf(index); ++i) {
            F& response = responseOf(unit, i);
            response = select(response > leastResponse[unit.rows[i].angular ? 1 : 0], response, F(0));
        }
    }

    /// m or rad: the furthest that a row which can move is from its place, or past a hard limit.
    static F worstError(const JointArrays<F>& unit) {
        F worst(0);
        for (uint32_t i = 0; i < unit.pattern.rowCount; ++i) {
            const UnitRow<F>& row = unit.rows[i];
            if (row.bent != nullptr)
                continue;
            const F error = row.drive == nullptr
                                ? abs(row.bias - row.rest)
                                : max(row.drive->law.lower - row.bias, row.bias - row.drive->law.upper);
            worst = max(select(responseOf(unit, i) > F(0), error, F(0)), worst);
        }
        return worst;
    }

    /// Redundant rows agree only while their errors are taken back in proportion. If each were capped by itself, they
    /// would fight, and fling their bodies along whatever way is nearly free. So all are slowed alike.
    static KEEL_INLINE Correction<F> correctionOf(const JointArrays<F>& unit, const Group& group, float fastest) {
        const bool iterated = unit.pattern.coupling == Coupling::Iterated;
        const bool canWait = !iterated && fastest < tuning::maxJointProjection;
        F rate(group.substep.rate * (iterated ? tuning::netCorrection : tuning::jointCorrection));
        if (laneBits(unit.mayBeRedundant()) != 0) {
            unit.whole->worstError = worstError(unit);
            const F most = F(canWait ? tuning::maxLoopCorrection : fastest) / max(unit.whole->worstError, F(1e-12f));
            const auto waits = unit.whole->worstError > F(canWait ? tuning::mostLoopError : huge);
            rate = select(unit.mayBeRedundant(), select(waits, F(0), min(most, rate)), rate);
        }
        return {rate, fastest, canWait ? 2 * fastest : huge};
    }

    static KEEL_INLINE void findLaws(const JointArrays<F>& unit, const Group& group, uint32_t index,
                                     const Correction<F>& correction) {
        const PatternJoint& member = unit.members[index];
        const Vector3<F> linear =
            unit.bodies[member.body[0]].mobility.linear + unit.bodies[member.body[1]].mobility.linear;
        for (uint32_t i = member.firstRow; i < unit.endRowOf(index); ++i) {
            UnitRow<F>& row = unit.rows[i];
            if (row.drive == nullptr) {
                row.bias = correction.of(row.bias - row.rest);
                continue;
            }
            const Vector3<F>& axis = row.jacobian.side[1].linear;
            const F mobility = row.angular ? responseOf(unit, i) : dot(axis, multiply(linear, axis));
            const F mass = select(mobility > F(1e-30f), F(1) / mobility, F(0));
            row.drive->update(row.bias, row.value, mass, group.substep.seconds, correction);
            if (row.bent != nullptr) [[unlikely]]
                row.bent->update(*row.drive, row.bias, mass, group.substep.seconds);
        }
    }
};

}  // namespace keel::detail
