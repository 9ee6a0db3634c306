// A node's transform as a rigid frame, which a body or a joint can take, and a stretch, which goes into its shape.
#pragma once

#include "io/gltf/nodes.hpp"

#include <keel/gltf.hpp>

namespace keel::detail::reading::gltf {

using Double3x3 = Matrix3<double>;

/// An origin, and right-handed unit axes.
struct Frame {
    Double3 origin{};
    Double3x3 axes = Double3x3::identity();

    static Frame of(const Pose& pose);

    Quat rotation() const;
    Affine toOuter() const { return {axes, origin}; }
    Affine toInner() const { return {transposed(axes), -transposeTimes(axes, origin)}; }
    /// This frame as `other` sees it.
    Frame within(const Frame& other) const {
        return {transposeTimes(other.axes, origin - other.origin), transposed(other.axes) * axes};
    }
};

/// The frame has the node's own axes, but for the signs of its `scale`; if an ancestor mirrors it, X is turned round.
Frame frameOf(const Affine& transform, const Double3& scale);

/// What is left of a transform within its frame. It is rounded, so that nodes which differ only in their frames have
/// the same stretch, and one without shear has exact zeros.
Double3x3 stretchOf(const Affine& transform, const Frame& frame);

/// Each column times the sign of that component of `scale`.
Double3x3 withoutSigns(const Double3x3& m, const Double3& scale);

inline Double3 diagonalOf(const Double3x3& m) { return {m.x.x, m.y.y, m.z.z}; }
bool isDiagonal(const Double3x3& m);

/// The identity, if `transform` flattens space.
Affine inverseOf(const Affine& transform);

io::GltfMatrix toColumns(const Affine& transform);

inline Vec3 toVec3(const Double3& v) { return toApi(convert<float>(v)); }
inline Double3 fromVec3(const Vec3& v) { return convert<double>(fromApi(v)); }

}  // namespace keel::detail::reading::gltf
