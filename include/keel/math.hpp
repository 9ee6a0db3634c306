/// @file
/// Arithmetic on the API's value types, for the game's use. It is compiled with the game's flags, so Keel itself never
/// calls it. The functions that are not inline give the same bits everywhere.
#pragma once

#include <keel/types.hpp>

namespace keel {

/// Component by component.
/// @{
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
constexpr Vec3 operator*(float s, Vec3 v) { return v * s; }
constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
constexpr Vec3& operator*=(Vec3& v, float s) { return v = v * s; }
constexpr Vec3& operator/=(Vec3& v, float s) { return v = v / s; }
/// @}

/// The position moved by an offset, m.
/// @{
constexpr Pos3 operator+(Pos3 p, Vec3 v) { return {p.x + v.x, p.y + v.y, p.z + v.z}; }
constexpr Pos3 operator-(Pos3 p, Vec3 v) { return p + -v; }
constexpr Pos3& operator+=(Pos3& p, Vec3 v) { return p = p + v; }
constexpr Pos3& operator-=(Pos3& p, Vec3 v) { return p = p - v; }
/// @}
/// The offset from `b` to `a`, taken in double precision.
constexpr Vec3 operator-(Pos3 a, Pos3 b) {
    return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y), static_cast<float>(a.z - b.z)};
}

/// The scalar product.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// The right-handed vector product.
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
/// The opposite rotation.
constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

/// The Euclidean length, in `v`'s unit.
KEEL_API float length(Vec3 v);
/// `v` at unit length, or zero if it has no length.
KEEL_API Vec3 normalized(Vec3 v);
/// `v` turned by `q`.
KEEL_API Vec3 rotate(Quat q, Vec3 v);
/// The rotation `b`, then `a`.
KEEL_API Quat operator*(Quat a, Quat b);
/// A right-handed turn of `angle` radians about `axis`, which may have any length. A zero axis gives no turn.
KEEL_API Quat axisAngle(Vec3 axis, float angle);

}  // namespace keel
