// Three-by-three matrices of floats, doubles or lanes.
#pragma once

#include "math/vector.hpp"

namespace keel::detail {

/// By columns. As a rotation, they are the turned frame's axes.
template <class T>
struct Matrix3 {
    Vector3<T> x, y, z;

    static KEEL_INLINE Matrix3 identity() { return {{T(1), T(0), T(0)}, {T(0), T(1), T(0)}, {T(0), T(0), T(1)}}; }

    KEEL_INLINE const Vector3<T>& operator[](uint32_t column) const { return this->*members[column]; }

    friend KEEL_INLINE Vector3<T> operator*(const Matrix3& m, const Vector3<T>& v) {
        return m.x * v.x + m.y * v.y + m.z * v.z;
    }
    friend KEEL_INLINE Matrix3 operator*(const Matrix3& a, const Matrix3& b) { return {a * b.x, a * b.y, a * b.z}; }

private:
    static constexpr Vector3<T> Matrix3::*members[3] = {&Matrix3::x, &Matrix3::y, &Matrix3::z};
};

using Float3x3 = Matrix3<float>;

/// The transpose of `m` times `v`: for a rotation, `v` in the turned frame.
template <class T>
KEEL_INLINE Vector3<T> transposeTimes(const Matrix3<T>& m, const Vector3<T>& v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

template <class T>
KEEL_INLINE Matrix3<T> transposed(const Matrix3<T>& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

template <class T>
KEEL_INLINE Matrix3<T> abs(const Matrix3<T>& m) {
    return {abs(m.x), abs(m.y), abs(m.z)};
}

/// A symmetric matrix, such as an inertia tensor.
template <class T>
struct Symmetric3 {
    T xx, yy, zz, xy, xz, yz;

    friend KEEL_INLINE Vector3<T> operator*(const Symmetric3& m, const Vector3<T>& v) {
        return {m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
                m.xz * v.x + m.yz * v.y + m.zz * v.z};
    }
    friend KEEL_INLINE Symmetric3 operator*(const Symmetric3& m, T s) {
        return {m.xx * s, m.yy * s, m.zz * s, m.xy * s, m.xz * s, m.yz * s};
    }
    friend KEEL_INLINE Symmetric3 operator+(const Symmetric3& a, const Symmetric3& b) {
        return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
    }
};

/// R diag(d) Rᵀ: the tensor with the principal values `d` along the columns of `r`.
template <class T>
KEEL_INLINE Symmetric3<T> fromPrincipal(const Matrix3<T>& r, const Vector3<T>& d) {
    const Matrix3<T> rows = transposed(r);
    const Vector3<T> x = multiply(rows.x, d);
    const Vector3<T> y = multiply(rows.y, d);
    const Vector3<T> z = multiply(rows.z, d);
    return {dot(x, rows.x), dot(y, rows.y), dot(z, rows.z), dot(x, rows.y), dot(x, rows.z), dot(y, rows.z)};
}

/// `m` must not be singular.
template <class T>
KEEL_INLINE Symmetric3<T> inverse(const Symmetric3<T>& m) {
    const Symmetric3<T> adjugate{m.yy * m.zz - m.yz * m.yz, m.xx * m.zz - m.xz * m.xz, m.xx * m.yy - m.xy * m.xy,
                                 m.xz * m.yz - m.xy * m.zz, m.xy * m.yz - m.xz * m.yy, m.xy * m.xz - m.xx * m.yz};
    return adjugate * (T(1) / (m.xx * adjugate.xx + m.xy * adjugate.xy + m.xz * adjugate.xz));
}

}  // namespace keel::detail
