// Boxes and hulls are cooked afresh at their new size. A mesh becomes an instance of its source.
#include "geometry/cooking.hpp"

namespace keel {
namespace detail {
namespace {

constexpr float smallestFactor = 1e-6f;
constexpr float largestFactor = 1e6f;

Status checkFactors(const char* field, const Float3& scale) {
    if (isWithin(scale, largestFactor) && minComponent(abs(scale)) >= smallestFactor)
        return {};
    const bool isUsable = isFinite(scale) && minComponent(abs(scale)) > 0;
    return makeError(isUsable ? ErrorCode::LimitExceeded : ErrorCode::InvalidArgument,
                     "{} is ({:g}, {:g}, {:g}); give factors from {:g} to {:g}, of either sign", field, scale.x,
                     scale.y, scale.z, smallestFactor, largestFactor);
}

/// Blames the scale for a shape that it spoilt.
Result<Geometry> blamingScale(Result<Geometry> result, const Float3& scale) {
    if (result || result.error().code == ErrorCode::OutOfMemory)
        return result;
    return makeError(result.error().code, "Scaled.scale is ({:g}, {:g}, {:g}), at which {}", scale.x, scale.y, scale.z,
                     static_cast<const char*>(result.error().message));
}

Result<Geometry> scaleHull(const HullShape& hull, const Float3& scale, const Allocator& allocator) {
    Vec3 points[limits::maxHullVertices];
    const std::span<Vec3> used(points, hull.vertices.size());
    for (size_t i = 0; i < used.size(); ++i)
        used[i] = toApi(multiply(hull.vertices[i], scale));
    return cook(Hull{.points = used, .maxVertices = limits::maxHullVertices}, allocator);
}

Result<Geometry> scaleMesh(const MeshShape& mesh, const Float3& scale, const Allocator& allocator) {
    const MeshShape& source = *mesh.source;
    const Float3 total = multiply(mesh.scale, scale);
    KEEL_TRY(checkFactors("the mesh's whole scale", total));
    const Float3 a = multiply(source.bounds.low, total);
    const Float3 b = multiply(source.bounds.high, total);
    KEEL_TRY(checkVector("the mesh's furthest corner", toApi(max(abs(a), abs(b))), limits::maxShapeSize));

    Draft<MeshShape> instance(allocator);
    if (!instance)
        return outOfMemory("a scaled mesh");
    retain(source);
    instance->source = &source;
    instance->scale = total;
    instance->twoSided = source.twoSided;
    instance->report = source.report;
    instance->bounds = {min(a, b), max(a, b)};
    instance->outerRadius = min(source.outerRadius * maxComponent(abs(total)), length(instance->bounds.halfExtents()));
    return instance.finish();
}

}  // namespace

Result<Geometry> cookScaled(const Scaled& scaled, const Allocator& allocator, const ShapeLookup& lookup) {
    const FloatMode mode;
    const Result<const Shape*> found = resolve("Scaled.shape", scaled.shape, lookup);
    KEEL_TRY(found);
    const Shape& shape = **found;
    const Float3 scale = fromApi(scaled.scale);
    KEEL_TRY(checkFactors("Scaled.scale", scale));
    switch (shape.type) {
    case ShapeType::Box:
        return blamingScale(cook(Box{toApi(multiply(shape.halfExtents, abs(scale)))}, allocator), scale);
    case ShapeType::Hull:
        return blamingScale(scaleHull(shape.as<HullShape>(), scale, allocator), scale);
    case ShapeType::Mesh:
        return blamingScale(scaleMesh(shape.as<MeshShape>(), scale, allocator), scale);
    default:
        return makeError(ErrorCode::InvalidArgument,
                         "Scaled.shape is a {}; give a box, hull or mesh, or define this shape at the size wanted",
                         nameOf(shape.type));
    }
}

}  // namespace detail

Result<Geometry> cook(const Scaled& scaled, const Allocator& allocator) {
    return detail::cookScaled(scaled, allocator, {});
}

}  // namespace keel
