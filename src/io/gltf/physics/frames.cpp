#include "io/gltf/physics/frames.hpp"

#include "math/quaternion.hpp"

namespace keel::detail::reading::gltf {
namespace {

/// The first that has a direction, at unit length.
Double3 firstDirection(std::initializer_list<Double3> candidates) {
    for (const Double3& candidate : candidates) {
        if (lengthSquared(candidate) > 1e-12)
            return normalized(candidate);
    }
    return {1, 0, 0};
}

}  // namespace

Frame Frame::of(const Pose& pose) {
    const Quat& q = pose.rotation;
    return {fromApi(pose.position), toMatrix(normalized(Quaternion<double>{{q.x, q.y, q.z}, q.w}))};
}

Quat Frame::rotation() const {
    return toApi(fromMatrix({convert<float>(axes.x), convert<float>(axes.y), convert<float>(axes.z)}));
}

Frame frameOf(const Affine& transform, const Double3& scale) {
    const Affine plain{withoutSigns(transform.linear, scale)};
    const Double3 a = normalizedOr(plain.mirrors() ? -plain.linear.x : plain.linear.x, {});
    const Double3 b = normalizedOr(plain.linear.y, {});
    const Double3 c = normalizedOr(plain.linear.z, {});
    const Double3 x = firstDirection({a, cross(b, c), perpendicular(firstDirection({b, c, {0, 0, 1}}))});
    const Double3 z = firstDirection({cross(x, b), c - x * dot(c, x), cross(x, {0, 1, 0}), perpendicular(x)});
    return {transform.translation, {x, cross(z, x), z}};
}

Double3x3 stretchOf(const Affine& transform, const Frame& frame) {
    constexpr double noise = 1e-5;  // Of a file's numbers, which were floats.
    const auto rounded = [&](const Double3& column) {
        Double3 inFrame = transposeTimes(frame.axes, column);
        const double size = length(inFrame);
        for (uint32_t row = 0; row < 3; ++row) {
            double& entry = inFrame[row];
            entry = abs(entry) <= noise * size ? 0 : abs(entry - 1) < noise ? 1 : double{static_cast<float>(entry)};
        }
        return inFrame;
    };
    return {rounded(transform.linear.x), rounded(transform.linear.y), rounded(transform.linear.z)};
}

Double3x3 withoutSigns(const Double3x3& m, const Double3& scale) {
    return {scale.x < 0 ? -m.x : m.x, scale.y < 0 ? -m.y : m.y, scale.z < 0 ? -m.z : m.z};
}

bool isDiagonal(const Double3x3& m) {
    return m.x == Double3{m.x.x, 0, 0} && m.y == Double3{0, m.y.y, 0} && m.z == Double3{0, 0, m.z.z};
}

Affine inverseOf(const Affine& transform) {
    const auto& [x, y, z] = transform.linear;
    const double determinant = dot(cross(x, y), z);
    if (abs(determinant) < 1e-60)
        return {};
    const Double3x3 linear =
        transposed(Double3x3{cross(y, z) / determinant, cross(z, x) / determinant, cross(x, y) / determinant});
    return {linear, -(linear * transform.translation)};
}

io::GltfMatrix toColumns(const Affine& transform) {
    const auto& [x, y, z] = transform.linear;
    const Double3& t = transform.translation;
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1};
}

}  // namespace keel::detail::reading::gltf
