#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// In the shape's frame. In doubles, so that a ray from far away is as exact at the shape as one from near by.
struct ShapeRay {
    Double3 origin;
    Double3 delta;             ///< Not zero.
    double lead = 0;           ///< A surface that its line enters up to this fraction behind the origin is hit at 0.
    bool takesAnyHit = false;  ///< The first that is found will do.

    /// For a tree of boxes.
    KEEL_INLINE BoxPath path() const {
        return {convert<float>(origin), convert<float>(delta), convert<float>(abs(delta) * lead)};
    }
    /// What is left of the ray to search after a hit at `fraction`; negative if nothing.
    KEEL_INLINE float reachAfter(float fraction) const { return takesAnyHit ? -1 : fraction; }
};

/// In the shape's frame.
struct ShapeHit {
    float fraction = 1;
    Float3 normal{};                     ///< Unit length, against the ray.
    uint32_t part = none;                ///< In the compound's definition.
    uint32_t triangle = none;            ///< In the mesh's or heightfield's definition.
    const Material* material = nullptr;  ///< The triangle's, or else the part's; null for the body's.
};

/// Replaces `nearest` and returns true if the ray hits no later than `nearest.fraction`. It misses a solid that it
/// starts inside, and the back of a one-sided triangle.
/// @{
bool castRay(const Shape& shape, const ShapeRay& ray, ShapeHit& nearest);
inline bool castRay(const Shape& shape, const Float3& origin, const Float3& delta, ShapeHit& nearest) {
    return delta != Float3{} && castRay(shape, {convert<double>(origin), convert<double>(delta)}, nearest);
}
/// @}

/// The same, for one kind of shape.
/// @{
bool castRayAtConvex(const Shape& shape, const ShapeRay& ray, ShapeHit& nearest);
bool castRayAtMesh(const MeshShape& mesh, const ShapeRay& ray, ShapeHit& nearest);
bool castRayAtHeightfield(const HeightfieldShape& field, const ShapeRay& ray, ShapeHit& nearest);
bool castRayAtCompound(const CompoundShape& compound, const ShapeRay& ray, ShapeHit& nearest);
/// @}

}  // namespace keel::detail
