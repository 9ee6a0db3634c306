// Ending a step by moving the bodies, at no velocity, to where the last substep's curved paths should have left them.
// So the game sees joints that are closed, and within their limits.
#pragma once

#include "dynamics/joints/joint_impulses.hpp"
#include "dynamics/joints/joint_pose.hpp"

namespace keel::detail {

template <class F>
class JointProjection {
public:
    /// The unit must have taken its last pose.
    static void run(const JointArrays<F>& unit, const Group& group) {
        const F error = unit.whole->worstError;
        const Move move = plan(unit, group);
        displace(unit, group, move.seconds, F(0) == F(0));
        // A projection is linear, so one that turned a body far has left an error of its own. In a loop that cannot be
        // closed it may even do harm, and would do so back and forth for ever.
        const auto turned = move.turn > F(tuning::linearTurn);
        const auto doubted = both(unit.mayBeRedundant(), error > F(leastDoubtedError));
        if (laneBits(either(turned, doubted)) == 0)
            return;
        JointPosing<F>::takePose(unit, group, tuning::maxJointProjection);
        const F harm = select(doubted, unit.whole->worstError - error, F(0));
        displace(unit, group, move.seconds * F(keptOfHarmful - 1), harm > F(0));
        if (const auto again = both(turned, F(0) >= harm); laneBits(again) != 0)
            displace(unit, group, plan(unit, group).seconds, again);
    }

private:
    using Solve = typename JointSystem<F>::Solve;
    static constexpr Solve attempts[] = {Solve::Projecting, Solve::Projecting, Solve::Increment};

    /// rad. One that turned a body on a long lever further would open more than it closed.
    static constexpr float mostTurn = 0.5f;
    static constexpr float leastDoubtedError = 1e-3f;  ///< m or rad
    static constexpr float keptOfHarmful = 0.125f;

    struct Move {
        F seconds;  ///< For which the bodies are to follow their velocities.
        F turn;     ///< rad: the furthest that was called for.
    };

    static Move plan(const JointArrays<F>& unit, const Group& group) {
        findVelocities(unit);
        F fastest(0);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            fastest = max(lengthSquared(unit.bodies[i].velocity.angular), fastest);
        const F spin = sqrt(fastest);
        const F turn = spin * F(group.substep.seconds);
        F share = F(mostTurn) / max(turn, F(mostTurn));
        if (laneBits(unit.mayBeRedundant()) != 0)
            share = select(unit.mayBeRedundant(), min(trustedShare(unit, spin), share), share);
        return {F(group.substep.seconds) * share, turn};
    }

    /// Only the lanes in `moves` move.
    static void displace(const JointArrays<F>& unit, const Group& group, F seconds, auto moves) {
        for (uint32_t i = 0; i < unit.pattern.bodyCount && laneBits(moves) != 0; ++i) {
            if (unit.bodies[i].type == BodyType::Dynamic)
                displace(unit.bodies[i], seconds, group, unit.indicesOf(i), moves);
        }
    }

    static KEEL_INLINE F wantedBy(const UnitRow<F>& row) {
        return row.drive == nullptr ? row.bias : select(row.drive->isAtLimit(), row.drive->pinnedVelocity(), F(0));
    }

    /// Gives each body the velocity that would close the joints in a substep.
    static KEEL_INLINE void findVelocities(const JointArrays<F>& unit) {
        uint32_t changed = 0;
        for (uint32_t i = 0; i < unit.pattern.driveCount; ++i)
            changed |= unit.drives[i].pinIfPastLimit(F(0));
        for (const Solve kind : attempts) {
            if (changed != 0)
                JointSystem<F>::factor(unit);
            for (uint32_t i = 0; i < unit.pattern.rowCount; ++i)
                unit.rows[i].value = wantedBy(unit.rows[i]);
            changed = JointSystem<F>::solve(unit, kind) ? 1 : 0;
            if (changed == 0)
                break;
        }
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            unit.bodies[i].impulse = zeroSpatial<F>();
        addImpulses<false>(unit);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            unit.bodies[i].velocity = unit.bodies[i].mobility * unit.bodies[i].impulse;
    }

    /// Near a dead point, a loop would close a small error by a long move, and overshoot. Returns the share of the
    /// velocities that its errors, and turning at `spin`, can account for.
    static F trustedShare(const JointArrays<F>& unit, F spin) {
        F accounted(1e-3f);  // m/s. It starts above rounding, so that a pure turn is trusted.
        for (uint32_t i = 0; i < unit.pattern.rowCount; ++i)
            accounted = accounted + (unit.rows[i].angular ? F(0) : abs(wantedBy(unit.rows[i])));
        for (uint32_t i = 0; i < unit.pattern.joints.count; ++i) {
            for (uint32_t side = 0; side < 2; ++side) {
                if (unit.members[i].type[side] == BodyType::Dynamic)
                    accounted = accounted + spin * length(unit.joints[i].anchor[side]);
            }
        }
        F fastest(1e-30f);
        for (uint32_t i = 0; i < unit.pattern.bodyCount; ++i)
            fastest = max(lengthSquared(unit.bodies[i].velocity.linear), fastest);
        return (accounted + accounted) / sqrt(fastest);
    }

    static KEEL_INLINE void displace(UnitBody<F>& body, F seconds, const Group& group, const uint32_t* index,
                                     auto moves) {
        const Spatial<F>& velocity = body.velocity;
        const Quaternion<F> rotation =
            normalized(Quaternion<F>{velocity.angular * (seconds * F(0.5f)), F(1)} * body.rotation);
        body.travel = select(moves, body.travel + velocity.linear * seconds, body.travel);
        body.rotation = {select(moves, rotation.v, body.rotation.v), select(moves, rotation.w, body.rotation.w)};
        scatterField(group.bodies, &SolverBody::travel, index, body.travel);
        Lanes<F>::scatter([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.rotations[index[lane]]; },
                          Quad<F>{body.rotation.v, body.rotation.w});
    }
};

}  // namespace keel::detail
