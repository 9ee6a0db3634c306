// A joint's coordinates at one pose, and how fast its bodies' velocities change them.
#pragma once

#include "dynamics/joints/joint.hpp"
#include "dynamics/solver/body_lanes.hpp"
#include "math/lane_angles.hpp"

namespace keel::detail {

/// A coordinate's rate is each side's part times that body's velocity, summed.
template <class F>
struct Jacobian {
    Spatial<F> side[2];
};

/// Where a joint's two bodies are, in the world's frame.
template <class F>
struct JointPose {
    Quaternion<F> rotation[2];
    Vector3<F> arm[2];         ///< From each centre to its anchor.
    Vector3<F> gap;            ///< From A's anchor to B's.
    Vector3<F> fromPulley[2];  ///< To each anchor.
    bool dynamic[2];
    Vector3<F> turn[2];  ///< Since `JointWinding::slip` was worked out.
};

/// A rotation as a swing of its X axis, after a twist about that axis.
template <class F>
struct SwingTwist {
    F twist;
    F swing;
    F aboutY, aboutZ;  ///< The swing's axis, at unit length.
    Vector3<F> axis;   ///< Where X has gone.
    F stretch;         ///< swing / sin(swing)

    KEEL_INLINE explicit SwingTwist(const Quaternion<F>& q) : axis(toMatrix(q).x) {
        twist = F(2) * angleOf(select(q.w < F(0), -q.v.x, q.v.x), abs(q.w));
        const F sin = sqrt(axis.y * axis.y + axis.z * axis.z);
        const auto swung = sin > F(1e-12f);
        const F inverse = F(1) / select(swung, sin, F(1));
        swing = angleOf(sin, axis.x);
        aboutY = select(swung, -axis.z * inverse, F(1));
        aboutZ = select(swung, axis.y * inverse, F(0));
        stretch = select(swung, min(swing * inverse, F(20)), F(1));
    }

    /// The angular velocity's part that changes the twist. It grows without bound at half a turn of swing, where a
    /// twist has no meaning, and so its length is capped at 10.
    KEEL_INLINE Vector3<F> twistRate() const {
        const Vector3<F> midway{axis.x + F(1), axis.y, axis.z};
        const F size = max(length(midway), F(1e-6f));
        return midway * (F(2) / (size * max(size, F(0.2f))));
    }

    /// The part that changes the swing's rotation vector along the unit direction (y, z).
    KEEL_INLINE Vector3<F> swingRate(F y, F z) const {
        const Vector3<F> outward{F(0), aboutY, aboutZ};
        return outward * (y * aboutY + z * aboutZ) + cross(axis, outward) * (stretch * (z * aboutY - y * aboutZ));
    }
};

/// Calls `emit(row, coordinate, sprung, jacobian)` for each of a layout's rows, in rising order. `sprung` is what a
/// spring compares with its target, and is the coordinate itself except in a ball joint.
template <class F, class Emit>
class JointRows {
public:
    KEEL_INLINE JointRows(const JointLayout& layout, const JointShape<F>& shape, const JointPose<F>& pose,
                          JointWinding<F>& winding, Emit emit)
        : layout_(layout), shape_(shape), pose_(pose), winding_(winding), emit_(emit) {
        if (layout.hasLinearAxes())
            linearAxes();
        if (layout.hasAngularAxes() || layout.has(extraAngularRow)) {
            frameA_ = pose.rotation[0] * shape.frameA;
            relative_ = conjugate(frameA_) * (pose.rotation[1] * shape.frameB);
        }
        if (layout.hasAngularAxes())
            layout.angular == AngularRows::Turn ? turn() : swingAndTwist();
        if (layout.has(extraLinearRow))
            layout.extraLinear == ExtraLinear::Radius ? radius() : pulley();
        if (layout.has(extraAngularRow))
            layout.extraAngular == ExtraAngular::Gear ? gear() : angularRadius();
    }

private:
    /// A's arm reaches to B's anchor, since the axes turn with A.
    KEEL_INLINE void emitLinear(uint32_t row, F coordinate, const Vector3<F>& axis) {
        emit_(row, coordinate, coordinate,
              Jacobian<F>{{{-axis, cross(axis, pose_.arm[0] + pose_.gap)}, {axis, cross(pose_.arm[1], axis)}}});
    }

    /// `rate` is in A's joint frame.
    KEEL_INLINE void emitAngular(uint32_t row, F coordinate, F sprung, const Vector3<F>& rate) {
        if (!layout_.has(row))
            return;
        const Vector3<F> axis = rotate(frameA_, rate);
        emit_(row, coordinate, sprung, Jacobian<F>{{{splat(F(0)), -axis}, {splat(F(0)), axis}}});
    }

    KEEL_INLINE void linearAxes() {
        const Matrix3<F> axes = toMatrix(pose_.rotation[0] * shape_.slideAxes);
        for (uint32_t row = 0; row < 3; ++row) {
            if (layout_.has(row))
                emitLinear(row, dot(axes[row], pose_.gap), axes[row]);
        }
    }

    KEEL_INLINE void radius() {
        const Matrix3<F> axes = toMatrix(pose_.rotation[0] * shape_.slideAxes);
        Vector3<F> part = splat(F(0));
        Vector3<F> fallback = axes.x;
        for (uint32_t axis = 0; axis < 3; ++axis) {
            if ((layout_.radiusAxes >> axis & 1) != 0) {
                part += axes[axis] * dot(axes[axis], pose_.gap);
                fallback = axes[axis];
            }
        }
        emitLinear(extraLinearRow, length(part), directionOr(part, fallback));
    }

    KEEL_INLINE void pulley() {
        const Vector3<F> a = directionOr(pose_.fromPulley[0], splat(F(0)));
        const Vector3<F> b = directionOr(pose_.fromPulley[1], splat(F(0))) * winding_.ratio;
        const F sides[] = {dot(a, pose_.fromPulley[0]), dot(b, pose_.fromPulley[1])};
        const auto emitRope = [&](uint32_t row, F shareOfA, F shareOfB) KEEL_INLINE_LAMBDA {
            const F rope = sides[0] * shareOfA + sides[1] * shareOfB;
            const Vector3<F> alongA = a * shareOfA;
            const Vector3<F> alongB = b * shareOfB;
            emit_(row, rope, rope,
                  Jacobian<F>{{{alongA, cross(pose_.arm[0], alongA)}, {alongB, cross(pose_.arm[1], alongB)}}});
        };
        // A body that is drawn up to its pulley has no direction left to pull in, so the other is stopped just before.
        if (layout_.has(pulleyStopRow))
            emitRope(pulleyStopRow, select(sides[0] > sides[1], F(pose_.dynamic[1] ? 1 : 0), F(0)),
                     select(sides[0] > sides[1], F(0), F(pose_.dynamic[0] ? 1 : 0)));
        emitRope(extraLinearRow, F(1), F(1));
    }

    KEEL_INLINE void turn() {
        const Vector3<F> error = rotationVectorOf(relative_ * conjugate(shape_.target));
        const Matrix3<F> axes = Matrix3<F>::identity();
        for (uint32_t axis = 0; axis < 3; ++axis)
            emitAngular(firstAngularRow + axis, error[axis], error[axis], axes[axis]);
    }

    KEEL_INLINE void swingAndTwist() {
        const SwingTwist<F> parts(relative_);
        const F twist = layout_.countsTurns ? wind(parts.twist) : parts.twist;
        const F error = twist - shape_.targetTwist;
        const F wrap = select(error + error > shape_.twistPeriod, shape_.twistPeriod,
                              select(error + error < -shape_.twistPeriod, -shape_.twistPeriod, F(0)));
        emitAngular(firstAngularRow, twist, error - wrap, parts.twistRate());
        const F y = parts.swing * parts.aboutY;
        const F z = parts.swing * parts.aboutZ;
        if (layout_.angular == AngularRows::SwingTwist) {
            emitAngular(firstAngularRow + 1, y, y, parts.swingRate(F(1), F(0)));
            emitAngular(firstAngularRow + 2, z, z, parts.swingRate(F(0), F(1)));
            return;
        }
        // The rim is an ellipse in the plane of swings. Take its tangent where the swing's own direction crosses it.
        const F slopeY = parts.aboutY / squared(shape_.coneY);
        const F slopeZ = parts.aboutZ / squared(shape_.coneZ);
        const F inverse = F(1) / sqrt(slopeY * slopeY + slopeZ * slopeZ);
        const F outY = slopeY * inverse;
        const F outZ = slopeZ * inverse;
        const F pastRim = y * outY + z * outZ - sqrt(slopeY * parts.aboutY + slopeZ * parts.aboutZ) * inverse;
        const F errorY = y - shape_.targetY;
        const F errorZ = z - shape_.targetZ;
        emitAngular(firstAngularRow + 1, pastRim, errorY * outY + errorZ * outZ, parts.swingRate(outY, outZ));
        emitAngular(firstAngularRow + 2, F(0), errorZ * outY - errorY * outZ, parts.swingRate(-outZ, outY));
    }

    KEEL_INLINE void angularRadius() {
        Vector3<F> turn;
        if (layout_.extraAngular == ExtraAngular::Swing) {
            const SwingTwist<F> parts(relative_);
            turn = {F(0), parts.swing * parts.aboutY, parts.swing * parts.aboutZ};
        } else {
            turn = rotationVectorOf(relative_);
        }
        emitAngular(extraAngularRow, length(turn), length(turn), directionOr(turn, {F(0), F(1), F(0)}));
    }

    KEEL_INLINE void gear() {
        const Vector3<F> a = toMatrix(frameA_).x * -winding_.ratio;
        const Vector3<F> b = toMatrix(pose_.rotation[1] * shape_.frameB).x;
        winding_.slip = winding_.slip + dot(a, pose_.turn[0]) + dot(b, pose_.turn[1]);
        emit_(extraAngularRow, winding_.slip, winding_.slip, Jacobian<F>{{{splat(F(0)), a}, {splat(F(0)), b}}});
    }

    /// A jump of more than half a turn since the last look is the angle wrapping round.
    KEEL_INLINE F wind(F twist) {
        constexpr auto halfTurn = static_cast<float>(pi);
        const F jump = twist - winding_.twist;
        winding_.turns = winding_.turns + select(jump < F(-halfTurn), F(1), select(jump > F(halfTurn), F(-1), F(0)));
        winding_.twist = twist;
        return twist + winding_.turns * F(2 * halfTurn);
    }

    static KEEL_INLINE Vector3<F> directionOr(const Vector3<F>& v, const Vector3<F>& fallback) {
        const F size = length(v);
        return select(size > F(1e-9f), v * (F(1) / max(size, F(1e-9f))), fallback);
    }

    static KEEL_INLINE Vector3<F> rotationVectorOf(const Quaternion<F>& q) {
        const F sin = max(length(q.v), F(1e-12f));
        const F scale = F(2) * angleOf(sin, abs(q.w)) / sin;
        return q.v * select(q.w < F(0), -scale, scale);
    }

    const JointLayout layout_;
    const JointShape<F>& shape_;
    const JointPose<F>& pose_;
    JointWinding<F>& winding_;
    Emit emit_;
    Quaternion<F> frameA_ = Quaternion<F>::identity();    ///< In the world.
    Quaternion<F> relative_ = Quaternion<F>::identity();  ///< B's frame in A's.
};

}  // namespace keel::detail
