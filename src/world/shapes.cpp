// A world's shapes.
#include "geometry/cook.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

Result<ShapeId> addCooked(WorldCore& world, const Result<Geometry>& cooked) {
    return world.change(loggedShape(cooked ? &*cooked : nullptr), [&]() -> Result<ShapeId> {
        KEEL_TRY(cooked);
        ShapeTable& shapes = world.state.shapes;
        if (!cooked->valid())
            return makeError(ErrorCode::InvalidArgument, "the geometry is null; give one that cook returned");
        if (shapes.count() >= limits::maxBodies)
            return makeError(ErrorCode::LimitExceeded, "the world already has {} shapes; remove some", shapes.count());
        if (!shapes.reserveMore(1))
            return outOfMemory("a shape");
        return shapes.add(*GeometryAccess::shapeOf(*cooked));
    });
}

template <class Definition>
Result<ShapeId> cookAndAdd(WorldCore& world, const Definition& definition) {
    return addCooked(world, cook(definition, world.state.memoryFor(MemoryUse::Shapes)));
}

ShapeLookup lookupIn(const ShapeTable& shapes) {
    return {[](const void* table, ShapeId id) { return static_cast<const ShapeTable*>(table)->find(id); }, &shapes};
}

}  // namespace

Result<ShapeId> World::addShape(const Geometry& geometry) { return addCooked(*core_, geometry); }
Result<ShapeId> World::addShape(const Sphere& sphere) { return cookAndAdd(*core_, sphere); }
Result<ShapeId> World::addShape(const Box& box) { return cookAndAdd(*core_, box); }
Result<ShapeId> World::addShape(const Capsule& capsule) { return cookAndAdd(*core_, capsule); }
Result<ShapeId> World::addShape(const Cylinder& cylinder) { return cookAndAdd(*core_, cylinder); }
Result<ShapeId> World::addShape(const Hull& hull) { return cookAndAdd(*core_, hull); }
Result<ShapeId> World::addShape(const Mesh& mesh) { return cookAndAdd(*core_, mesh); }
Result<ShapeId> World::addShape(const Heightfield& heightfield) { return cookAndAdd(*core_, heightfield); }
Result<ShapeId> World::addShape(const Piece& piece) { return cookAndAdd(*core_, piece); }

Result<ShapeId> World::addShape(const Compound& compound) {
    return addCooked(*core_,
                     cookCompound(compound, core_->state.memoryFor(MemoryUse::Shapes), lookupIn(core_->state.shapes)));
}

Result<ShapeId> World::addShape(const Scaled& scaled) {
    return addCooked(*core_,
                     cookScaled(scaled, core_->state.memoryFor(MemoryUse::Shapes), lookupIn(core_->state.shapes)));
}

Status World::removeShape(ShapeId id) {
    return core_->change(logged<&World::removeShape>(id), [&]() -> Status {
        ShapeTable& shapes = core_->state.shapes;
        if (shapes.find(id) == nullptr)
            return invalidId("the shape", id);
        if (const uint32_t users = shapes.usersOf(id); users != 0)
            return makeError(ErrorCode::InvalidOperation,
                             "shape {} is in use by {} bodies; remove them or change their shape first", id.index,
                             users);
        shapes.remove(id);
        return {};
    });
}

Result<Geometry> World::geometryOf(ShapeId id) const {
    return core_->read([&]() -> Result<Geometry> {
        const Shape* shape = core_->state.shapes.find(id);
        if (shape == nullptr)
            return invalidId("the shape", id);
        return GeometryAccess::share(*shape);
    });
}

}  // namespace keel
