// A spring with a greatest force, and soft limits, on one row.
//
// Both bend the line of impulse against velocity that a `RowDrive` takes its spring to be. The drive is given the piece
// on which the row is thought to lie, and that is revised along with the drive's own mode.
#pragma once

#include "dynamics/joints/row_law.hpp"

namespace keel::detail {

template <class F>
struct BentSpring {
    RowBend<F> bend;
    F capped;         ///< The sign of the spring's impulse if that is at its greatest, or else 0.
    F limit;          ///< The soft limit that acts: -1 for the lower, 1 for the upper, or 0.
    F beyond;         ///< Likewise, the one that the row is already past.
    F springImpulse;  ///< At no velocity, and with no cap.
    F springSlope;
    F mostImpulse;
    F lowest;  ///< The velocities that would reach the soft limits in this substep.
    F highest;
    F limitSlope;  ///< Of a limit's impulse, from its stiffness
    F limitDrag;   ///< and from its damping, which does not act across a gap.

    /// Follows the drive's own `update`, and takes its soft limits from it.
    void update(RowDrive<F>& drive, F coordinate, F mass, float seconds) {
        const RowLaw<F>& law = drive.law;
        const F scale = select(law.flags > F(0), mass, F(1)) * F(seconds);
        springImpulse = drive.springImpulse + law.damping * bend.speed * scale;
        springSlope = drive.springSlope;
        mostImpulse = bend.maxForce * F(seconds);

        const auto soft = bend.limitStiffness < F(unlimited);
        lowest = select(soft, (law.lower - coordinate) * F(1 / seconds), F(-unlimited));
        highest = select(soft, (law.upper - coordinate) * F(1 / seconds), F(unlimited));
        limit = beyond = select(lowest < F(0), select(highest > F(0), F(0), F(1)), F(-1));
        limitSlope = select(soft, bend.limitStiffness * F(seconds * seconds), F(0));
        limitDrag = select(beyond == F(0), F(0), bend.limitDamping * F(seconds));
        drive.lowest = select(soft, F(-unlimited), drive.lowest);
        drive.highest = select(soft, F(unlimited), drive.highest);
        drive.mode = select(both(soft, drive.isAtLimit()), F(row_mode::aboveMotor), drive.mode);
        givePiece(drive);
    }

    /// Moves on to the piece that an answer points to, and returns a bit for each lane that did.
    uint32_t revise(RowDrive<F>& drive, F slippingVelocity) {
        const F wasCapped = capped;
        const F wasLimit = limit;
        const F velocity = select(drive.isSlipping(), slippingVelocity, drive.pinnedVelocity());
        const F pull = springImpulse - springSlope * velocity;
        capped = select(pull > mostImpulse, F(1), select(pull < -mostImpulse, F(-1), F(0)));
        // From one cap a stiff spring overshoots to the other, when the answer lies between.
        capped = select(both(drive.isSlipping(), capped * wasCapped < F(0)), F(0), capped);
        limit =
            select(beyond == F(0), select(velocity < lowest, F(-1), select(velocity > highest, F(1), F(0))), beyond);
        givePiece(drive);
        return laneBits(abs(capped - wasCapped) + abs(limit - wasLimit) > F(0));
    }

private:
    KEEL_INLINE void givePiece(RowDrive<F>& drive) const {
        const auto linear = capped == F(0);
        const F toLimit = select(limit < F(0), lowest, select(limit > F(0), highest, F(0)));
        drive.springImpulse = select(linear, springImpulse, capped * mostImpulse) + limitSlope * toLimit;
        drive.springSlope = select(linear, springSlope, F(0)) + abs(limit) * (limitSlope + limitDrag);
    }
};

}  // namespace keel::detail
