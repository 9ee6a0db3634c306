/// @file
/// Conversions between Keel's value types and Eigen's, and views of one as the other. It is opt-in: no other header
/// includes it, and the game supplies Eigen 3.4 or later. It is compiled with the game's flags, and what Eigen computes
/// varies by build, so keep such results out of what must be deterministic. Copies and views are exact.
#pragma once

#include <keel/geometry.hpp>
#include <keel/types.hpp>

#include <Eigen/Core>
#include <Eigen/Geometry>

#include <cstddef>
#include <span>

namespace keel {

static_assert(sizeof(Vec3) == 3 * sizeof(float) && sizeof(Pos3) == 3 * sizeof(double) &&
              sizeof(Quat) == 4 * sizeof(float));

/// A copy, as Eigen's type.
/// @{
inline Eigen::Vector3f toEigen(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Eigen::Vector3d toEigen(const Pos3& p) { return {p.x, p.y, p.z}; }
inline Eigen::Quaternionf toEigen(const Quat& q) { return {q.w, q.x, q.y, q.z}; }
inline Eigen::AlignedBox3f toEigen(const Bounds& box) { return {toEigen(box.min), toEigen(box.max)}; }
/// @}

/// The transform from a body's frame to the world.
inline Eigen::Isometry3d toEigen(const Pose& pose) {
    return Eigen::Translation3d(toEigen(pose.position)) * toEigen(pose.rotation).cast<double>().normalized();
}

/// kg m², about the centre of mass and along the shape's axes.
inline Eigen::Matrix3f inertiaTensor(const MassProperties& mass) {
    const Eigen::Matrix3f axes = toEigen(mass.inertiaRotation).toRotationMatrix();
    return axes * toEigen(mass.inertia).asDiagonal() * axes.transpose();
}

/// Any three-vector or expression, in floats.
template <class Derived>
Vec3 toVec3(const Eigen::MatrixBase<Derived>& vector) {
    Vec3 v;
    Eigen::Vector3f::Map(&v.x) = vector.template cast<float>();
    return v;
}

/// Any three-vector or expression, in doubles.
template <class Derived>
Pos3 toPos3(const Eigen::MatrixBase<Derived>& vector) {
    Pos3 p;
    Eigen::Vector3d::Map(&p.x) = vector.template cast<double>();
    return p;
}

/// A quaternion or an angle and axis, in floats.
template <class Derived>
Quat toQuat(const Eigen::RotationBase<Derived, 3>& rotation) {
    const Eigen::Quaternionf q = Eigen::Quaternion<typename Derived::Scalar>(rotation.derived()).template cast<float>();
    return {q.x(), q.y(), q.z(), q.w()};
}

/// A rigid transform's position and rotation.
template <class Scalar, int Options>
Pose toPose(const Eigen::Transform<Scalar, 3, Eigen::Isometry, Options>& transform) {
    return {toPos3(transform.translation()), toQuat(Eigen::Quaternion<Scalar>(transform.linear()))};
}

/// A view of the value itself, which must outlive it. Writing to the view changes the value.
/// @{
inline Eigen::Map<Eigen::Vector3f> asEigen(Vec3& v) { return Eigen::Map<Eigen::Vector3f>(&v.x); }
inline Eigen::Map<Eigen::Vector3d> asEigen(Pos3& p) { return Eigen::Map<Eigen::Vector3d>(&p.x); }
inline Eigen::Map<Eigen::Quaternionf> asEigen(Quat& q) { return Eigen::Map<Eigen::Quaternionf>(&q.x); }
/// @}

/// A view of an array of points, a column each, such as a soft body's `positions()`.
inline Eigen::Map<const Eigen::Matrix3Xf> asEigen(std::span<const Vec3> points) {
    return {reinterpret_cast<const float*>(points.data()), 3, static_cast<Eigen::Index>(points.size())};
}

/// A view of a matrix's columns as points. An `Array<Vec3>` field that is given it takes a copy.
inline std::span<const Vec3> asPoints(const Eigen::Matrix3Xf& columns) {
    return {reinterpret_cast<const Vec3*>(columns.data()), static_cast<std::size_t>(columns.cols())};
}
/// A view of a temporary would dangle.
void asPoints(const Eigen::Matrix3Xf&& columns) = delete;

}  // namespace keel
