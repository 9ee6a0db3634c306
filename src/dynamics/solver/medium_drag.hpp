// Quadratic drag, in lanes: how a medium resists a body by the area that faces the flow.
#pragma once

#include "dynamics/solver/body_lanes.hpp"

namespace keel::detail {

/// It is implicit, so it can stop a body but not turn it back.
template <class F>
struct QuadraticDrag {
    Matrix3<F> axes;   ///< The body's, in the world.
    Vector3<F> down;   ///< Gravity's direction.
    Vector3<F> arm;    ///< From the centre of mass to the wet centre, m.
    Vector3<F> area;   ///< As in `Wetting`,
    Vector3<F> sweep;  ///< like this
    F fraction;        ///< and this.
    F strength;        ///< Half of the density, coefficient and substep multiplied, kg s/m³.
    Mobility<F> mobility;

    /// A velocity through the medium, a substep later.
    Spatial<F> after(Spatial<F> velocity) const {
        const auto& [x, y, z] = axes;
        // Seen from the side, a floater's shadow is about as wet as its volume. Seen from below it is wetter.
        const Vector3<F> plumb = transposeTimes(axes, down);
        const Vector3<F> wet = splat(fraction) + multiply(plumb, plumb) * (sqrt(fraction) - fraction);
        slow(velocity, {{x, cross(arm, x)}, {y, cross(arm, y)}, {z, cross(arm, z)}}, multiply(area, wet) * strength);
        const Vector3<F> zero = splat(F(0));
        slow(velocity, {{zero, x}, {zero, y}, {zero, z}}, sweep * (fraction * strength));
        return velocity;
    }

private:
    static KEEL_INLINE F read(const Spatial<F>& row, const Spatial<F>& velocity) {
        return dot(row.linear, velocity.linear) + dot(row.angular, velocity.angular);
    }

    /// Drags on three rows, each of which reads one component of a velocity: first finds the speed u that they will
    /// leave, from u + c u² = the speed before, then takes them in turn as linear dampers.
    void slow(Spatial<F>& velocity, const Spatial<F> (&rows)[3], const Vector3<F>& strengths) const {
        Spatial<F> responses[3];
        Vector3<F> before;
        Vector3<F> yields;
        for (uint32_t i = 0; i < 3; ++i) {
            responses[i] = {multiply(mobility.linear, rows[i].linear), mobility.angular * rows[i].angular};
            before[i] = read(rows[i], velocity);
            yields[i] = strengths[i] * read(rows[i], responses[i]);
        }
        const F speedBefore = length(before);
        const Vector3<F> direction = before / max(speedBefore, F(1e-18f));
        const F c = dot(yields, multiply(direction, direction));
        const F speed = F(2) * speedBefore / (F(1) + sqrt(F(1) + F(4) * c * speedBefore));
        for (uint32_t i = 0; i < 3; ++i) {
            const F impulse = strengths[i] * speed / (F(1) + yields[i] * speed) * read(rows[i], velocity);
            velocity = velocity - Spatial<F>{responses[i].linear * impulse, responses[i].angular * impulse};
        }
    }
};

}  // namespace keel::detail
