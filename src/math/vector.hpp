// Three-vectors of floats, doubles or lanes.
#pragma once

#include "math/scalar.hpp"

#include <keel/types.hpp>

#include <type_traits>

namespace keel::detail {

template <class T>
struct Vector3 {
    T x, y, z;

    KEEL_INLINE T& operator[](uint32_t axis) { return this->*members[axis]; }
    KEEL_INLINE const T& operator[](uint32_t axis) const { return this->*members[axis]; }

    friend KEEL_INLINE Vector3 operator+(const Vector3& a, const Vector3& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend KEEL_INLINE Vector3 operator-(const Vector3& a, const Vector3& b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend KEEL_INLINE Vector3 operator-(const Vector3& v) { return {-v.x, -v.y, -v.z}; }
    friend KEEL_INLINE Vector3 operator*(const Vector3& v, T s) { return {v.x * s, v.y * s, v.z * s}; }
    friend KEEL_INLINE Vector3 operator*(T s, const Vector3& v) { return v * s; }
    friend KEEL_INLINE Vector3 operator/(const Vector3& v, T s) { return {v.x / s, v.y / s, v.z / s}; }
    friend KEEL_INLINE void operator+=(Vector3& a, const Vector3& b) { a = a + b; }
    friend KEEL_INLINE void operator-=(Vector3& a, const Vector3& b) { a = a - b; }
    friend KEEL_INLINE bool operator==(const Vector3& a, const Vector3& b) {
        return a.x == b.x && a.y == b.y && a.z == b.z;
    }

private:
    static constexpr T Vector3::*members[3] = {&Vector3::x, &Vector3::y, &Vector3::z};
};

using Float3 = Vector3<float>;
using Double3 = Vector3<double>;

template <class T>
KEEL_INLINE Vector3<T> splat(T value) {
    return {value, value, value};
}

/// Between float and double, or from a scalar to every lane.
template <class To, class From>
KEEL_INLINE Vector3<To> convert(const Vector3<From>& v) {
    return {static_cast<To>(v.x), static_cast<To>(v.y), static_cast<To>(v.z)};
}

/// Component by component.
template <class T>
KEEL_INLINE Vector3<T> multiply(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

template <class T>
KEEL_INLINE T dot(const Vector3<T>& a, const Vector3<T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
KEEL_INLINE Vector3<T> cross(const Vector3<T>& a, const Vector3<T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
KEEL_INLINE T lengthSquared(const Vector3<T>& v) {
    return dot(v, v);
}

template <class T>
KEEL_INLINE T length(const Vector3<T>& v) {
    return sqrt(dot(v, v));
}

/// `v` must have a length.
template <class T>
KEEL_INLINE Vector3<T> normalized(const Vector3<T>& v) {
    return v * (T(1) / length(v));
}

template <std::floating_point T>
KEEL_INLINE Vector3<T> normalizedOr(const Vector3<T>& v, const Vector3<T>& fallback) {
    return lengthSquared(v) > T(1e-36) ? normalized(v) : fallback;
}

template <class T>
KEEL_INLINE Vector3<T> min(const Vector3<T>& a, const Vector3<T>& b) {
    return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)};
}

template <class T>
KEEL_INLINE Vector3<T> max(const Vector3<T>& a, const Vector3<T>& b) {
    return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)};
}

template <class T>
KEEL_INLINE Vector3<T> abs(const Vector3<T>& v) {
    return {abs(v.x), abs(v.y), abs(v.z)};
}

template <class T>
KEEL_INLINE T minComponent(const Vector3<T>& v) {
    return min(min(v.x, v.y), v.z);
}

template <class T>
KEEL_INLINE T maxComponent(const Vector3<T>& v) {
    return max(max(v.x, v.y), v.z);
}

template <class Mask, class T>
KEEL_INLINE Vector3<T> select(Mask mask, const Vector3<T>& a, const Vector3<T>& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z)};
}

/// A unit vector square to the unit vector `n`, without a branch (Duff et al., 2017).
template <class T>
KEEL_INLINE Vector3<T> perpendicular(const Vector3<T>& n) {
    const T sign = select(n.z < T(0), T(-1), T(1));
    const T k = n.x / (sign + n.z);
    return {T(1) - sign * n.x * k, -sign * n.y * k, -sign * n.x};
}

template <std::floating_point T>
KEEL_INLINE bool isFinite(const Vector3<T>& v) {
    return isFinite(v.x) && isFinite(v.y) && isFinite(v.z);
}

/// Whether no component is NaN or further than `limit` from zero.
template <std::floating_point T>
KEEL_INLINE bool isWithin(const Vector3<T>& v, T limit) {
    return abs(v.x) <= limit && abs(v.y) <= limit && abs(v.z) <= limit;
}

KEEL_INLINE Float3 fromApi(const Vec3& v) { return {v.x, v.y, v.z}; }
KEEL_INLINE Double3 fromApi(const Pos3& p) { return {p.x, p.y, p.z}; }
KEEL_INLINE Vec3 toApi(const Float3& v) { return {v.x, v.y, v.z}; }
KEEL_INLINE Pos3 toApi(const Double3& p) { return {p.x, p.y, p.z}; }

}  // namespace keel::detail
