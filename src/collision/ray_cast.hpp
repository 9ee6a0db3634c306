#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// In the shape's frame.
struct ShapeHit {
    float fraction = 1;
    Float3 normal{};                     ///< Unit length, against the ray.
    uint32_t part = none;                ///< In the compound's definition.
    uint32_t triangle = none;            ///< In the mesh's or heightfield's definition.
    const Material* material = nullptr;  ///< The triangle's, or else the part's; null for the body's.
};

/// Replaces `nearest` and returns true if the ray, given in the shape's frame, hits no later than `nearest.fraction`.
/// It misses a solid that it starts inside, and the back of a one-sided triangle.
bool castRay(const Shape& shape, const Float3& origin, const Float3& delta, ShapeHit& nearest);

/// The same, for one kind of shape.
/// @{
bool castRayAtConvex(const Shape& shape, const Float3& origin, const Float3& delta, ShapeHit& nearest);
bool castRayAtMesh(const MeshShape& mesh, const Float3& origin, const Float3& delta, ShapeHit& nearest);
bool castRayAtHeightfield(const HeightfieldShape& field, const Float3& origin, const Float3& delta, ShapeHit& nearest);
/// @}

}  // namespace keel::detail
