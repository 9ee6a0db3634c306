// Rotations as quaternions of floats, doubles or lanes.
#pragma once

#include "math/matrix.hpp"

namespace keel::detail {

template <class T>
struct Quaternion {
    Vector3<T> v;
    T w;

    static KEEL_INLINE Quaternion identity() { return {{T(0), T(0), T(0)}, T(1)}; }

    /// The rotation `b`, then `a`.
    friend KEEL_INLINE Quaternion operator*(const Quaternion& a, const Quaternion& b) {
        return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
    }
};

using Rotation = Quaternion<float>;

template <class T>
KEEL_INLINE Quaternion<T> conjugate(const Quaternion<T>& q) {
    return {-q.v, q.w};
}

template <class T>
KEEL_INLINE T dot(const Quaternion<T>& a, const Quaternion<T>& b) {
    return dot(a.v, b.v) + a.w * b.w;
}

template <class T>
KEEL_INLINE Quaternion<T> normalized(const Quaternion<T>& q) {
    const T scale = T(1) / sqrt(dot(q, q));
    return {q.v * scale, q.w * scale};
}

template <class T>
KEEL_INLINE Vector3<T> rotate(const Quaternion<T>& q, const Vector3<T>& v) {
    const Vector3<T> half = cross(q.v, v);
    const Vector3<T> t = half + half;
    return v + t * q.w + cross(q.v, t);
}

template <class T>
KEEL_INLINE Vector3<T> unrotate(const Quaternion<T>& q, const Vector3<T>& v) {
    return rotate(Quaternion<T>{q.v, -q.w}, v);
}

template <class T>
KEEL_INLINE Matrix3<T> toMatrix(const Quaternion<T>& q) {
    const Vector3<T> twice = q.v + q.v;
    const Vector3<T> square = multiply(q.v, twice);
    const Vector3<T> w = twice * q.w;
    const T xy = q.v.x * twice.y;
    const T xz = q.v.x * twice.z;
    const T yz = q.v.y * twice.z;
    return {{T(1) - (square.y + square.z), xy + w.z, xz - w.y},
            {xy - w.z, T(1) - (square.x + square.z), yz + w.x},
            {xz + w.y, yz - w.x, T(1) - (square.x + square.y)}};
}

/// From `a` (0) to `b` (1) the short way round, by a normalised blend.
KEEL_INLINE Rotation blend(const Rotation& a, const Rotation& b, float fraction) {
    const float toward = dot(a, b) < 0 ? -fraction : fraction;
    return normalized(Rotation{a.v * (1 - fraction) + b.v * toward, a.w * (1 - fraction) + b.w * toward});
}

/// The turn about `turn`'s direction by its length in radians.
Rotation fromRotationVector(const Float3& turn);
/// The axis times the angle, the short way round.
Float3 toRotationVector(const Rotation& q);
/// `m` must be a right-handed orthonormal frame.
Rotation fromMatrix(const Float3x3& m);
/// A checked input at unit length. One that is there to within rounding keeps its bits.
Rotation unitRotation(const Quat& q);

KEEL_INLINE Rotation fromApi(const Quat& q) { return {{q.x, q.y, q.z}, q.w}; }
KEEL_INLINE Quat toApi(const Rotation& q) { return {q.v.x, q.v.y, q.v.z, q.w}; }

}  // namespace keel::detail
