#include "collision/ray_cast.hpp"

namespace keel::detail {
namespace {

bool castRayAtPiece(const Shape& shape, const Float3& origin, const Float3& delta, ShapeHit& nearest) {
    if (shape.isConvex())
        return castRayAtConvex(shape, origin, delta, nearest);
    if (shape.type == ShapeType::Mesh)
        return castRayAtMesh(shape.as<MeshShape>(), origin, delta, nearest);
    return castRayAtHeightfield(shape.as<HeightfieldShape>(), origin, delta, nearest);
}

bool castRayAtCompound(const CompoundShape& compound, const Float3& origin, const Float3& delta, ShapeHit& nearest) {
    bool found = false;
    forEachAlong(compound.tree.data(), {origin, delta, {}}, nearest.fraction, [&](uint32_t index) {
        const CompoundPart& part = compound.parts[index];
        const Transform& place = part.transform;
        if (!castRayAtPiece(*part.shape, toLocal(place, origin), transposeTimes(place.rotation, delta), nearest))
            return;
        found = true;
        nearest.normal = place.rotation * nearest.normal;
        nearest.part = part.source;
        if (nearest.material == nullptr && part.hasMaterial)
            nearest.material = &part.material;
    });
    return found;
}

}  // namespace

bool castRay(const Shape& shape, const Float3& origin, const Float3& delta, ShapeHit& nearest) {
    if (delta == Float3{})
        return false;
    if (shape.type == ShapeType::Compound)
        return castRayAtCompound(shape.as<CompoundShape>(), origin, delta, nearest);
    return castRayAtPiece(shape, origin, delta, nearest);
}

}  // namespace keel::detail
