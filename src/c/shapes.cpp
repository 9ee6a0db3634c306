#include "c/call.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(HeightfieldPatch)
KEEL_DEFINE_DEFAULT(Material)
KEEL_DEFINE_DEFAULT(Part)

namespace {

constexpr auto cookShape = [](const auto& def, const Allocator& allocator) { return cook(def, allocator); };
constexpr auto addShape = [](World* world, const auto& def) { return world->addShape(def); };

}  // namespace

/// Defines `keelInitNAME`, `keelCookNAME` and `keelWorldAddNAME`.
#define KEEL_DEFINE_SHAPE(Name)                                                                                        \
    KEEL_DEFINE_INIT(Name)                                                                                             \
    KeelStatus keelCook##Name(const Keel##Name* def, const KeelAllocator* allocator, KeelGeometry** geometry,          \
                              KeelError* error) {                                                                      \
        return callFor(newHandle(geometry), error, cookShape, def, orDefault(allocator));                              \
    }                                                                                                                  \
    KeelStatus keelWorldAdd##Name(KeelWorld* world, const Keel##Name* def, KeelShapeId* id, KeelError* error) {        \
        return callFor(ifWanted(id), error, addShape, world, def);                                                     \
    }

KEEL_DEFINE_SHAPE(Sphere)
KEEL_DEFINE_SHAPE(Box)
KEEL_DEFINE_SHAPE(Capsule)
KEEL_DEFINE_SHAPE(Cylinder)
KEEL_DEFINE_SHAPE(Hull)
KEEL_DEFINE_SHAPE(Mesh)
KEEL_DEFINE_SHAPE(Heightfield)
KEEL_DEFINE_SHAPE(Compound)
KEEL_DEFINE_SHAPE(Scaled)
KEEL_DEFINE_SHAPE(Piece)

KeelStatus keelWorldAddGeometry(KeelWorld* world, const KeelGeometry* geometry, KeelShapeId* id, KeelError* error) {
    return callFor(ifWanted(id), error, addShape, world, geometry);
}

KeelStatus keelWorldRemoveShape(KeelWorld* world, KeelShapeId id, KeelError* error) {
    return call(error, &World::removeShape, world, id);
}

KeelStatus keelWorldGeometryOf(const KeelWorld* world, KeelShapeId id, KeelGeometry** geometry, KeelError* error) {
    return callFor(newHandle(geometry), error, &World::geometryOf, world, id);
}

KeelStatus keelWorldEditHeightfield(KeelWorld* world, KeelShapeId id, const KeelHeightfieldPatch* patch,
                                    KeelError* error) {
    return call(error, &World::editHeightfield, world, id, patch);
}

KeelBool keelShapeValid(const KeelWorld* world, KeelShapeId id) {
    return asC<KeelBool>(world != nullptr && world->native->contains(asNative(id)));
}

uint32_t keelWorldShapeCount(const KeelWorld* world) { return get<uint32_t>(world, &World::shapeCount); }

KeelStatus keelWorldListShapes(const KeelWorld* world, KeelShapeId* ids, size_t capacity, size_t* count,
                               KeelError* error) {
    return listIds(world, &World::forEachShape, idList(ids, capacity, count), error);
}

KeelGeometry* keelGeometryRetain(const KeelGeometry* geometry) { return handOver(share(geometry)); }
void keelGeometryRelease(KeelGeometry* geometry) { takeOver(geometry); }

const char* keelShapeTypeName(KeelShapeType type) { return nameInC<ShapeType>(type); }

KeelShapeType keelGeometryType(const KeelGeometry* geometry) { return asC<KeelShapeType>(share(geometry).type()); }
KeelBounds keelGeometryBounds(const KeelGeometry* geometry) { return asC<KeelBounds>(share(geometry).bounds()); }
float keelGeometryVolume(const KeelGeometry* geometry) { return share(geometry).volume(); }
float keelGeometryRadius(const KeelGeometry* geometry) { return share(geometry).radius(); }
float keelGeometryHalfHeight(const KeelGeometry* geometry) { return share(geometry).halfHeight(); }
KeelVec3 keelGeometryHalfExtents(const KeelGeometry* geometry) { return asC<KeelVec3>(share(geometry).halfExtents()); }
KeelBool keelGeometryTwoSided(const KeelGeometry* geometry) { return asC<KeelBool>(share(geometry).twoSided()); }
uint32_t keelGeometryPartCount(const KeelGeometry* geometry) { return share(geometry).partCount(); }

KeelStatus keelGeometryPart(const KeelGeometry* geometry, uint32_t index, KeelCookedPart* part, size_t partSize,
                            KeelError* error) {
    return callFor(into(part, partSize), error, &Geometry::part, geometry, index);
}

KeelStatus keelGeometryMassProperties(const KeelGeometry* geometry, float density, KeelMassProperties* properties,
                                      size_t propertiesSize, KeelError* error) {
    return callFor(into(properties, propertiesSize), error, &Geometry::massProperties, geometry, density);
}

KeelStatus keelGeometryReport(const KeelGeometry* geometry, KeelCookReport* report, size_t reportSize,
                              KeelError* error) {
    return callFor(into(report, reportSize), error, &Geometry::report, geometry);
}
