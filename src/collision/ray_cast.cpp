#include "collision/ray_cast.hpp"

namespace keel::detail {
namespace {

KEEL_INLINE bool castRayAtPiece(const Shape& shape, const ShapeRay& ray, ShapeHit& nearest) {
    if (shape.isConvex())
        return castRayAtConvex(shape, ray, nearest);
    if (shape.type == ShapeType::Mesh)
        return castRayAtMesh(shape.as<MeshShape>(), ray, nearest);
    return castRayAtHeightfield(shape.as<HeightfieldShape>(), ray, nearest);
}

ShapeRay rayInPart(const ShapeRay& ray, const Transform& place) {
    const auto& [x, y, z] = place.rotation;
    const Matrix3<double> axes{convert<double>(x), convert<double>(y), convert<double>(z)};
    return {transposeTimes(axes, ray.origin - convert<double>(place.position)), transposeTimes(axes, ray.delta),
            ray.lead, ray.takesAnyHit};
}

}  // namespace

bool castRayAtCompound(const CompoundShape& compound, const ShapeRay& ray, ShapeHit& nearest) {
    uint32_t struck = none;
    float reach = nearest.fraction;
    forEachAlong(compound.tree.data(), ray.path(), reach, [&](uint32_t index) {
        const CompoundPart& part = compound.parts[index];
        ShapeHit hit{.fraction = reach};
        if (!castRayAtPiece(*part.shape, rayInPart(ray, part.transform), hit) ||
            (hit.fraction == reach && index > struck))
            return;
        struck = index;
        reach = ray.reachAfter(hit.fraction);
        nearest = {hit.fraction, part.transform.rotation * hit.normal, part.source, hit.triangle,
                   hit.material == nullptr && part.hasMaterial ? &part.material : hit.material};
    });
    return struck != none;
}

bool castRay(const Shape& shape, const ShapeRay& ray, ShapeHit& nearest) {
    return shape.type == ShapeType::Compound ? castRayAtCompound(shape.as<CompoundShape>(), ray, nearest)
                                             : castRayAtPiece(shape, ray, nearest);
}

}  // namespace keel::detail
