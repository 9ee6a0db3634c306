// Turning a body that no torque acts on, so that it keeps its angular momentum and its energy.
//
// With body-frame momentum L and principal moments I, the energy splits into three terms:
//
//     |L|² / 2Iy  +  Lx² (1/Ix - 1/Iy) / 2  +  Lz² (1/Iz - 1/Iy) / 2
//
// Each alone is a steady turn, about L, x and z, that keeps L fixed in the world. The first commutes with the others,
// which are taken in the symmetric order x, z, x (McLachlan, 1993; Reich, 1994). So a ball, cube, wheel or capsule,
// with two moments equal, turns exactly.
#pragma once

#include "math/lanes.hpp"

namespace keel::detail {

/// tan(x) / x from x², to 1e-5 for x under 0.4. It levels off beyond a quarter turn, so it cannot overflow.
template <class F>
KEEL_INLINE F tangentRatio(F square) {
    const F s = min(square, F(2.4f));
    return F(1) + s * (F(1.0f / 3) + s * (F(2.0f / 15) + s * F(17.0f / 315)));
}

/// Turns the body by twice `halfAngle` about one of its axes, and so the two other components of a vector that is
/// fixed in the world the opposite way. Returns the tangent of `halfAngle`.
template <class F>
KEEL_INLINE F turnAboutAxis(F halfAngle, F& next, F& last) {
    const F angle = min(max(halfAngle, F(-1.5f)), F(1.5f));
    const F tangent = angle * tangentRatio(angle * angle);
    const F sin = (tangent + tangent) / (F(1) + tangent * tangent);
    const F versine = sin * tangent;
    const F oldNext = next;
    next = next + (sin * last - versine * next);
    last = last - (sin * oldNext + versine * last);
    return tangent;
}

template <class F>
struct Spinner {
    Quaternion<F> axes;  ///< The principal axes, in the world.
    F ratioX;            ///< Ix / Iy
    F ratioZ;            ///< Iz / Iy

    KEEL_INLINE auto isUneven() const { return either(F(1) > ratioX, ratioZ > F(1)); }

    /// Moves `axes` on by `seconds`, and returns the angular velocity after that.
    KEEL_INLINE Vector3<F> spin(const Vector3<F>& angular, F seconds) {
        const F half = seconds * F(0.5f);
        const Vector3<F> local = unrotate(axes, angular);
        Vector3<F> momentum{local.x * ratioX, local.y, local.z * ratioZ};  // over Iy
        const Vector3<F> halfTurn = momentum * half;
        Quaternion<F> turn{halfTurn * tangentRatio(lengthSquared(halfTurn)), F(1)};

        const auto uneven = isUneven();
        if (laneBits(uneven) == 0) {
            axes = normalized(axes * turn);
            return angular;
        }
        const F inverseX = F(1) / ratioX;
        const F inverseZ = F(1) / ratioZ;
        // Only the change is added, so that the rounding of the way there and back cancels and cannot feed the spin.
        const auto velocityOf = [&]() KEEL_INLINE_LAMBDA {
            return rotate(axes, {momentum.x * inverseX, momentum.y, momentum.z * inverseZ});
        };
        const Vector3<F> before = velocityOf();
        const auto twiceEnergy = [&]() KEEL_INLINE_LAMBDA {
            return squared(momentum.x) * inverseX + squared(momentum.y) + squared(momentum.z) * inverseZ;
        };
        const F energy = dot(momentum, local);
        const F rateX = (inverseX - F(1)) * half * F(0.5f);
        const F rateZ = (inverseZ - F(1)) * half;
        turn = thenAboutX(turn, turnAboutAxis(momentum.x * rateX, momentum.y, momentum.z));
        turn = thenAboutZ(turn, turnAboutAxis(momentum.z * rateZ, momentum.x, momentum.y));
        turn = thenAboutX(turn, turnAboutAxis(momentum.x * rateX, momentum.y, momentum.z));
        axes = normalized(axes * turn);
        const Vector3<F> after = select(uneven, angular + (velocityOf() - before), angular);
        const auto wild = both(uneven, lengthSquared(local * seconds) > F(squared(wildTurn)));
        if (laneBits(wild) == 0)
            return after;
        return select(wild, after * sqrt(min(energy / twiceEnergy(), F(1))), after);
    }

private:
    /// rad in a substep. Beyond it the split no longer keeps the energy, so whatever it adds is taken off the spin.
    static constexpr float wildTurn = 0.5f;

    // q times (t, 0, 0, 1), and q times (0, 0, t, 1).
    static KEEL_INLINE Quaternion<F> thenAboutX(const Quaternion<F>& q, F t) {
        return {{q.v.x + q.w * t, q.v.y + q.v.z * t, q.v.z - q.v.y * t}, q.w - q.v.x * t};
    }
    static KEEL_INLINE Quaternion<F> thenAboutZ(const Quaternion<F>& q, F t) {
        return {{q.v.x + q.v.y * t, q.v.y - q.v.x * t, q.v.z + q.w * t}, q.w - q.v.z * t};
    }
};

}  // namespace keel::detail
