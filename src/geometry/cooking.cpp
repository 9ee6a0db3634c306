#include "geometry/cooking.hpp"

namespace keel::detail {

Status checkPoints(const char* field, std::span<const Vec3> points) {
    for (size_t i = 0; i < points.size(); ++i) {
        if (!isWithin(fromApi(points[i]), limits::maxShapeSize))
            return inItem(field, i, "", checkVector("", points[i], limits::maxShapeSize).error());
    }
    return {};
}

Status checkTriangleMaterials(const char* definition, std::span<const Material> materials,
                              std::span<const uint16_t> triangleMaterials, size_t triangleCount, uint32_t alsoAllowed) {
    KEEL_TRY(inField(definition, checkCount("materials", materials.size(), limits::maxMaterials)));
    for (size_t i = 0; i < materials.size(); ++i) {
        if (const Status status = checkMaterial("", materials[i]); !status)
            return inField(definition, inItem("materials", i, "", status.error()));
    }
    if (!triangleMaterials.empty() && triangleMaterials.size() != triangleCount)
        return makeError(ErrorCode::InvalidArgument,
                         "{}.triangleMaterials has {} items; give one for each of the {} triangles, or none",
                         definition, triangleMaterials.size(), triangleCount);
    for (size_t i = 0; i < triangleMaterials.size(); ++i) {
        if (triangleMaterials[i] >= materials.size() && triangleMaterials[i] != alsoAllowed)
            return makeError(ErrorCode::InvalidArgument,
                             "{}.triangleMaterials[{}] is {}; give an index below the number of materials, {}",
                             definition, i, triangleMaterials[i], materials.size());
    }
    return {};
}

Result<const Shape*> resolve(const char* field, const ShapeRef& reference, const ShapeLookup& lookup) {
    if (reference.geometry.valid())
        return GeometryAccess::shapeOf(reference.geometry);
    if (!reference.id)
        return makeError(ErrorCode::InvalidId, "{} is null; give a cooked Geometry or a ShapeId", field);
    if (lookup.find == nullptr)
        return makeError(ErrorCode::InvalidId,
                         "{} is a ShapeId, which cook() cannot look up; give a Geometry, or call World::addShape",
                         field);
    if (const Shape* shape = lookup.find(lookup.world, reference.id))
        return shape;
    return makeError(ErrorCode::InvalidId, "{} is the stale id {}:{}; give a shape that is in this world", field,
                     reference.id.index, reference.id.generation);
}

void enclose(Shape& shape, std::span<const Float3> points) {
    shape.bounds = Aabb::empty();
    for (const Float3& point : points)
        shape.bounds = merged(shape.bounds, point);
    const Float3 center = shape.bounds.center();
    float furthest = 0;
    for (const Float3& point : points)
        furthest = max(furthest, lengthSquared(point - center));
    shape.outerRadius = sqrt(furthest);
}

bool buildLastingTree(std::span<BoxItem> items, Buffer<BoxNode>& tree) {
    Buffer<BoxNode> ample(tree.allocator());
    if (!ample.resize(maxNodesFor(items.size())))
        return false;
    ample.truncate(buildBoxTree(items, ample.data(), TreeQuality::Thorough));
    return tree.assign(ample);
}

}  // namespace keel::detail
