// The plain ball joints of a net that is solved joint by joint. Nets have thousands, and are bound by memory, so
// these keep a quarter of what a general bundle does: no rows, and one three-by-three mass.
#pragma once

#include "dynamics/joints/joint_transfer.hpp"

namespace keel::detail {

template <class F>
struct KnotBundle {
    struct End {
        Vector3<F> arm;  ///< In the world's frame.
        Mobility<F> mobility;
    };

    End ends[2];
    Symmetric3<F> mass;
    Vector3<F> impulse;  ///< On B.
    Vector3<F> bias;     ///< The velocity that closes the gap.
    Vector3<F> anchor[2];
    Vector3<F> between;
    F peak;
};

template <class F>
class KnotKernels {
public:
    static void prepare(const Group& group, uint32_t index) {
        const JointArrays<F> unit(group, index);
        KnotBundle<F>& knot = bundleOf(unit);
        const JointEnds<F> ends = JointTransfer<F>::loadEnds(unit, group, 0);
        for (uint32_t side = 0; side < 2; ++side) {
            knot.anchor[side] = ends.anchor[side];
            knot.ends[side] = {rotate(ends.rotation[side], ends.anchor[side]),
                               JointTransfer<F>::loadMobility(unit, group, side, unit.members->type[side])};
        }
        knot.between = ends.between;
        knot.impulse = Lanes<F>::gather([&](uint32_t lane) KEEL_INLINE_LAMBDA {
                           return &group.joints[unit.slotsOf(0)[lane]].load.linearB;
                       }).xyz;
        knot.peak = F(0);
        takePose(knot, knot.between, group);
        const Velocities velocities = read(unit, group);
        apply(knot, unit, group, velocities, knot.impulse);
    }

    static void push(const Group& group, uint32_t index) {
        const JointArrays<F> unit(group, index);
        KnotBundle<F>& knot = bundleOf(unit);
        const Velocities velocities = read(unit, group);
        const Vector3<F> change =
            (knot.mass * (knot.bias - parting(knot, velocities)) - knot.impulse * F(tuning::netSoftness)) *
            F(1 / (1 + tuning::netSoftness));
        knot.impulse += change;
        apply(knot, unit, group, velocities, change);
    }

    static void relax(const Group& group, uint32_t index) {
        const JointArrays<F> unit(group, index);
        KnotBundle<F>& knot = bundleOf(unit);
        Velocities velocities = read(unit, group);
        Vector3<F> between = knot.between;
        for (uint32_t side = 0; side < 2; ++side) {
            if (unit.members->type[side] == BodyType::Static)
                continue;
            const uint32_t* bodies = unit.indicesOf(side);
            const F sign(side == 0 ? -1.0f : 1.0f);
            between += gatherField<F>(group.bodies, &SolverBody::travel, bodies).xyz * sign;
            const Vector3<F> arm = rotate(
                gatherRotations<F>([&](uint32_t lane) KEEL_INLINE_LAMBDA { return &group.rotations[bodies[lane]]; }),
                knot.anchor[side]);
            // The impulse so far moves to the new arm.
            velocities.side[side].angular +=
                knot.ends[side].mobility.angular * (cross(arm - knot.ends[side].arm, knot.impulse) * sign);
            knot.ends[side].arm = arm;
        }
        takePose(knot, between, group);
        const Vector3<F> change = -(knot.mass * parting(knot, velocities));
        knot.impulse += change;
        knot.peak = max(knot.peak, lengthSquared(knot.impulse));
        apply(knot, unit, group, velocities, change);
    }

    static void store(const Group& group, uint32_t index) {
        const JointArrays<F> unit(group, index);
        const KnotBundle<F>& knot = bundleOf(unit);
        const Spatial<F> impulses[2] = {{-knot.impulse, cross(knot.impulse, knot.ends[0].arm)},
                                        {knot.impulse, cross(knot.ends[1].arm, knot.impulse)}};
        JointTransfer<F>::storeLoad(group, unit.slotsOf(0), impulses, knot.peak, F(0));
    }

private:
    struct Velocities {
        Spatial<F> side[2];
    };

    static KEEL_INLINE KnotBundle<F>& bundleOf(const JointArrays<F>& unit) {
        return *reinterpret_cast<KnotBundle<F>*>(unit.bodies);
    }

    static KEEL_INLINE Velocities read(const JointArrays<F>& unit, const Group& group) {
        const auto velocityOf = [&](uint32_t side) KEEL_INLINE_LAMBDA {
            return unit.members->type[side] == BodyType::Static ? zeroSpatial<F>()
                                                                : gatherVelocity<F>(group.bodies, unit.indicesOf(side));
        };
        return {{velocityOf(0), velocityOf(1)}};
    }

    static KEEL_INLINE Vector3<F> parting(const KnotBundle<F>& knot, const Velocities& v) {
        return (v.side[1].linear + cross(v.side[1].angular, knot.ends[1].arm)) -
               (v.side[0].linear + cross(v.side[0].angular, knot.ends[0].arm));
    }

    static KEEL_INLINE void apply(const KnotBundle<F>& knot, const JointArrays<F>& unit, const Group& group,
                                  const Velocities& v, const Vector3<F>& impulse) {
        const auto effect = [&](uint32_t side) KEEL_INLINE_LAMBDA {
            return knot.ends[side].mobility * Spatial<F>{impulse, cross(knot.ends[side].arm, impulse)};
        };
        if (unit.members->type[0] == BodyType::Dynamic)
            scatterVelocity(group.bodies, unit.indicesOf(0), v.side[0] - effect(0));
        if (unit.members->type[1] == BodyType::Dynamic)
            scatterVelocity(group.bodies, unit.indicesOf(1), v.side[1] + effect(1));
    }

    /// How an impulse at the end of the arm changes the velocity there.
    static KEEL_INLINE Symmetric3<F> responseOf(const typename KnotBundle<F>::End& end) {
        const Vector3<F>& r = end.arm;
        const Symmetric3<F>& w = end.mobility.angular;
        const Vector3<F> rows[3] = {{w.xx, w.xy, w.xz}, {w.xy, w.yy, w.yz}, {w.xz, w.yz, w.zz}};
        const Vector3<F> x = cross(rows[1] * r.z - rows[2] * r.y, r);
        const Vector3<F> y = cross(rows[2] * r.x - rows[0] * r.z, r);
        const Vector3<F> z = cross(rows[0] * r.y - rows[1] * r.x, r);
        const Vector3<F>& m = end.mobility.linear;
        return {m.x + x.x, m.y + y.y, m.z + z.z, x.y, x.z, y.z};
    }

    static KEEL_INLINE void takePose(KnotBundle<F>& knot, const Vector3<F>& between, const Group& group) {
        const Vector3<F> gap = between + (knot.ends[1].arm - knot.ends[0].arm);
        const Correction<F> correction{F(group.substep.rate * tuning::netCorrection), tuning::maxJointCorrection, huge};
        knot.bias = {correction.of(gap.x), correction.of(gap.y), correction.of(gap.z)};
        // Scaled to unit trace, so that it cannot overflow, and padded, since locks may make it singular.
        const Symmetric3<F> response = responseOf(knot.ends[0]) + responseOf(knot.ends[1]);
        const F trace = response.xx + response.yy + response.zz;
        const F scale = select(trace > F(1e-30f), F(1) / trace, F(0));
        const F pad(1e-4f);
        knot.mass = inverse(response * scale + Symmetric3<F>{pad, pad, pad, F(0), F(0), F(0)}) * scale;
    }
};

}  // namespace keel::detail
