// Limits, spring, motor and friction on one row.
//
// Together they make the row's impulse a falling, piecewise linear function of its velocity. On each piece the row is
// either pinned, at a limit's velocity or the motor's, with whatever impulse that takes, or slipping, with the spring's
// impulse plus or minus the motor's greatest. The solver takes each row's piece, its mode, as known, solves exactly,
// and moves the rows whose answers lie off their pieces. Friction is a motor with no speed.
#pragma once

#include "dynamics/joints/joint.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

/// In order of velocity. Floats, so that they can lie in lanes.
namespace row_mode {
inline constexpr float atLower = -2;
inline constexpr float belowMotor = -1;
inline constexpr float atMotor = 0;
inline constexpr float aboveMotor = 1;
inline constexpr float atUpper = 2;
}  // namespace row_mode

/// How errors are taken back.
template <class F>
struct Correction {
    F rate;         ///< The share taken in a substep, over its seconds.
    float fastest;  ///< m/s or rad/s
    float ignored;  ///< An error that would take more speed than this is left for the end of the step.

    KEEL_INLINE F of(F error) const {
        const F speed = -error * rate;
        return select(abs(speed) > F(ignored), F(0), min(max(speed, F(-fastest)), F(fastest)));
    }
};

/// A law at one pose, in velocities and impulses.
template <class F>
struct RowDrive {
    RowLaw<F> law;
    F mode;
    F lowest;  ///< The velocities that would reach the limits in this substep.
    F highest;
    F motorSpeed;
    F motorImpulse;   ///< Its greatest.
    F springImpulse;  ///< At no velocity.
    F springSlope;    ///< How much less for each unit of velocity.

    /// `mass` is the one that a spring's frequency refers to.
    KEEL_INLINE void update(F coordinate, F sprung, F mass, float seconds, const Correction<F>& correction) {
        const F rate(1 / seconds);
        lowest = select(coordinate > law.lower, (law.lower - coordinate) * rate, correction.of(coordinate - law.lower));
        highest =
            select(coordinate < law.upper, (law.upper - coordinate) * rate, correction.of(coordinate - law.upper));

        const F error = sprung - law.target;
        const auto servo = law.flags >= F(RowLaw<F>::servo);
        motorSpeed = select(servo, min(max(-error * rate, -law.speed), law.speed), law.speed);
        motorImpulse = law.maxForce * F(seconds);

        // Implicit: the spring pulls as it will at the end of the substep.
        const auto perMass = law.flags - select(servo, F(RowLaw<F>::servo), F(0)) > F(0);
        const F scale = select(perMass, mass, F(1)) * F(seconds);
        springImpulse = -error * law.stiffness * scale;
        springSlope = (law.damping + law.stiffness * F(seconds)) * scale;

        const auto noMotor = both(mode == F(row_mode::atMotor), motorImpulse == F(0));
        const auto noLimit = either(both(mode == F(row_mode::atLower), law.lower == F(-unlimited)),
                                    both(mode == F(row_mode::atUpper), law.upper == F(unlimited)));
        mode = select(either(noMotor, noLimit), F(row_mode::aboveMotor), mode);
    }

    KEEL_INLINE auto isSlipping() const { return abs(mode) == F(1); }
    KEEL_INLINE auto isAtLimit() const { return abs(mode) == F(2); }
    /// By a limit, a brake or friction.
    KEEL_INLINE auto isHeldStill() const {
        return either(isAtLimit(), both(mode == F(row_mode::atMotor), motorSpeed == F(0)));
    }
    KEEL_INLINE F pinnedVelocity() const {
        return select(mode < F(0), lowest, select(mode > F(0), highest, motorSpeed));
    }
    /// At no velocity.
    KEEL_INLINE F slippingImpulse() const { return springImpulse - mode * motorImpulse; }

    /// In those lanes, unpins a row that `impulse` shows to be pulling at its limit, or overloading its motor. Returns
    /// a bit for each lane that changed.
    KEEL_INLINE uint32_t release(F impulse, auto lanes) {
        const F old = mode;
        const F held = impulse - (springImpulse - springSlope * pinnedVelocity());
        const F side = select(pinnedVelocity() < motorSpeed, F(row_mode::belowMotor), F(row_mode::aboveMotor));
        const auto limitPulls = (held + side * motorImpulse) * old > F(0);
        const F motorGives = select(held > motorImpulse, F(row_mode::belowMotor),
                                    select(held < -motorImpulse, F(row_mode::aboveMotor), old));
        // A motor that draws the row off its limit may need far less than its greatest impulse, so it is pinned first.
        const auto motorTakesOver = both(motorImpulse > F(0), (motorSpeed - pinnedVelocity()) * old < F(0));
        const F next = select(isAtLimit(), select(limitPulls, select(motorTakesOver, F(row_mode::atMotor), side), old),
                              select(isSlipping(), old, motorGives));
        mode = select(lanes, next, old);
        return laneBits(abs(mode - old) > F(0));
    }

    /// Moves on to the piece that an answer points to, and returns a bit for each lane that did. Unless `mayRelease`,
    /// a pinned row stays pinned, so that the search ends.
    KEEL_INLINE uint32_t revise(F velocity, F impulse, bool mayRelease) {
        const F old = mode;
        const auto slipping = isSlipping();
        if (mayRelease)
            release(impulse, F(0) == F(0));
        const auto passesMotor = both(both(slipping, motorImpulse > F(0)), (velocity - motorSpeed) * old < F(0));
        mode = select(passesMotor, F(row_mode::atMotor), mode);
        const F reached = select(mode == F(row_mode::atMotor), motorSpeed, select(slipping, velocity, lowest));
        mode = select(reached < lowest, F(row_mode::atLower), select(reached > highest, F(row_mode::atUpper), mode));
        return laneBits(abs(mode - old) > F(0));
    }

    /// Lets a motor or friction slip if `more`, on top of its impulse, is surely too much. Returns a bit for each lane.
    KEEL_INLINE uint32_t slipIfOverloaded(F more) {
        const auto slips = both(mode == F(row_mode::atMotor), abs(more) > motorImpulse + motorImpulse);
        mode = select(slips, select(more > F(0), F(row_mode::belowMotor), F(row_mode::aboveMotor)), mode);
        return laneBits(slips);
    }

    /// Returns a bit for each lane that was not at a limit, and that `velocity` would take well past one.
    KEEL_INLINE uint32_t pinIfPastLimit(F velocity) {
        const F old = mode;
        const F slack(tuning::limitSlack);
        mode = select(isAtLimit(), mode,
                      select(velocity + slack < lowest, F(row_mode::atLower),
                             select(velocity - slack > highest, F(row_mode::atUpper), mode)));
        return laneBits(abs(mode - old) > F(0));
    }
};

}  // namespace keel::detail
