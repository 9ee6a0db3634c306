// Spheres, capsules, boxes and cylinders.
#include "geometry/cooking.hpp"

namespace keel {

using namespace detail;

namespace {

Result<Geometry> makePrimitive(ShapeType type, const Float3& halfExtents, float radius, const Allocator& allocator) {
    Draft<Shape> shape(allocator);
    if (!shape)
        return outOfMemory("a shape");
    shape->type = type;
    shape->halfExtents = halfExtents;
    shape->radius = radius;
    shape->bounds = Aabb::around({}, halfExtents + splat(radius));
    shape->innerRadius = shape->thinnest = minComponent(halfExtents) + radius;
    const Float3 furthest{halfExtents.x, halfExtents.y, type == ShapeType::Cylinder ? 0 : halfExtents.z};
    shape->outerRadius = length(furthest) + radius;
    shape->unitMass = integrateUnitMass(*shape);
    return shape.finish();
}

}  // namespace

Result<Geometry> cook(const Sphere& sphere, const Allocator& allocator) {
    const FloatMode mode;
    KEEL_TRY(checkSize("Sphere.radius", sphere.radius));
    return makePrimitive(ShapeType::Sphere, {}, sphere.radius, allocator);
}

Result<Geometry> cook(const Capsule& capsule, const Allocator& allocator) {
    const FloatMode mode;
    KEEL_TRY(checkSize("Capsule.radius", capsule.radius));
    KEEL_TRY(checkSize("Capsule.halfHeight", capsule.halfHeight));
    return makePrimitive(ShapeType::Capsule, {0, capsule.halfHeight, 0}, capsule.radius, allocator);
}

Result<Geometry> cook(const Box& box, const Allocator& allocator) {
    const FloatMode mode;
    KEEL_TRY(checkSize("Box.halfExtents.x", box.halfExtents.x));
    KEEL_TRY(checkSize("Box.halfExtents.y", box.halfExtents.y));
    KEEL_TRY(checkSize("Box.halfExtents.z", box.halfExtents.z));
    return makePrimitive(ShapeType::Box, fromApi(box.halfExtents), 0, allocator);
}

Result<Geometry> cook(const Cylinder& cylinder, const Allocator& allocator) {
    const FloatMode mode;
    KEEL_TRY(checkSize("Cylinder.radius", cylinder.radius));
    KEEL_TRY(checkSize("Cylinder.halfHeight", cylinder.halfHeight));
    return makePrimitive(ShapeType::Cylinder, {cylinder.radius, cylinder.halfHeight, cylinder.radius}, 0, allocator);
}

}  // namespace keel
