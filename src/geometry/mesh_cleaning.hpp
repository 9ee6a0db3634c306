// The steps that turn a mesh's definition into welded triangles that know their neighbours.
#pragma once

#include "geometry/shape.hpp"

#include <keel/limits.hpp>
#include <keel/shapes.hpp>

namespace keel::detail {

/// The distance that rounding blurs, in a triangle of this size whose coordinates reach this far from zero.
KEEL_INLINE float meshRounding(float size, float reach) { return 2e-7f * max(size, reach); }

/// The distance that is too small to mean anything there. It follows the triangle, not the mesh, so a large level keeps
/// its fine detail.
KEEL_INLINE float meshTolerance(float size, float reach) {
    return max(meshRounding(size, reach), min(1e-5f * size, limits::minShapeSize));
}

KEEL_INLINE float longestEdge(const Float3& a, const Float3& b, const Float3& c) {
    return sqrt(max(max(lengthSquared(b - a), lengthSquared(c - b)), lengthSquared(a - c)));
}

/// Gives each vertex that a triangle uses the first that is within tolerance of it, and the others `none`. False if
/// memory is refused.
[[nodiscard]] bool weldVertices(const Mesh& mesh, Buffer<uint32_t>& welded);

/// Sets the wings of `triangles`, each of which has three different vertices, and removes the slivers among them. The
/// triangles on either side of a sliver become neighbours. False if memory is refused.
[[nodiscard]] bool joinTriangles(std::span<const Vec3> vertices, bool twoSided, Buffer<MeshTriangle>& triangles);

/// Stores cleaned triangles, given in the order of the definition, and builds the trees. False if memory is refused.
[[nodiscard]] bool fillMesh(MeshShape& shape, std::span<const Vec3> vertices, std::span<const MeshTriangle> triangles,
                            std::span<const Material> materials);

}  // namespace keel::detail
