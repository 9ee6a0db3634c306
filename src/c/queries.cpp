#include "c/call.hpp"

#include <optional>
#include <vector>

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(Ray)
KEEL_DEFINE_INIT(ShapeCast)
KEEL_DEFINE_INIT(PointQuery)
KEEL_DEFINE_INIT(BoxQuery)
KEEL_DEFINE_INIT(ShapeQuery)
KEEL_DEFINE_DEFAULT(QueryFilter)

KeelQueryShape keelDefaultQueryShape() { return asC<KeelQueryShape>(QueryShape{}); }

KeelStatus keelWorldCastRay(const KeelWorld* world, const KeelRay* ray, KeelHit* hit, size_t hitSize, KeelBool* found,
                            KeelError* error) {
    return callFor(IfFound<KeelHit>{hit, hitSize, found}, error, &World::castRay, world, ray);
}

KeelStatus keelWorldCastRayAny(const KeelWorld* world, const KeelRay* ray, KeelHit* hit, size_t hitSize,
                               KeelBool* found, KeelError* error) {
    return callFor(IfFound<KeelHit>{hit, hitSize, found}, error, &World::castRayAny, world, ray);
}

KeelStatus keelWorldCastRayAll(const KeelWorld* world, const KeelRay* ray, KeelHitVisitor visit, void* context,
                               size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::castRayAll, world, ray, Visitor<KeelHit>{visit, context});
}

KeelStatus keelWorldCastRays(const KeelWorld* world, const KeelRay* rays, size_t count, KeelHit* hits, size_t hitSize,
                             KeelError* error) {
    const auto cast = [](const World* native, const List<KeelHit>& out, const std::vector<Ray>& all) -> Status {
        std::vector<std::optional<Hit>> found(all.size());
        KEEL_TRY(native->castRays(all, found));
        for (size_t i = 0; i < found.size(); ++i)
            writeOrClear<KeelHit>(found[i], out.at(i), out.itemSize);
        return {};
    };
    return call(error, cast, world, List<KeelHit>{hits, hitSize, count, nullptr}, Definitions<KeelRay>{rays, count});
}

KeelStatus keelWorldCastShape(const KeelWorld* world, const KeelShapeCast* cast, KeelCastHit* hit, size_t hitSize,
                              KeelBool* found, KeelError* error) {
    return callFor(IfFound<KeelCastHit>{hit, hitSize, found}, error, &World::castShape, world, cast);
}

KeelStatus keelWorldCastShapeAll(const KeelWorld* world, const KeelShapeCast* cast, KeelCastHitVisitor visit,
                                 void* context, size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::castShapeAll, world, cast, Visitor<KeelCastHit>{visit, context});
}

KeelStatus keelWorldOverlapPoint(const KeelWorld* world, const KeelPointQuery* query, KeelOverlapVisitor visit,
                                 void* context, size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::overlapPoint, world, query, Visitor<KeelOverlap>{visit, context});
}

KeelStatus keelWorldOverlapBox(const KeelWorld* world, const KeelBoxQuery* query, KeelOverlapVisitor visit,
                               void* context, size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::overlapBox, world, query, Visitor<KeelOverlap>{visit, context});
}

KeelStatus keelWorldOverlapShape(const KeelWorld* world, const KeelShapeQuery* query, KeelOverlapVisitor visit,
                                 void* context, size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::overlapShape, world, query, Visitor<KeelOverlap>{visit, context});
}

KeelStatus keelWorldClosestToPoint(const KeelWorld* world, const KeelPointQuery* query, float maxDistance,
                                   KeelClosest* closest, size_t closestSize, KeelBool* found, KeelError* error) {
    return callFor(IfFound<KeelClosest>{closest, closestSize, found}, error, &World::closestToPoint, world, query,
                   maxDistance);
}

KeelStatus keelWorldClosestToShape(const KeelWorld* world, const KeelShapeQuery* query, float maxDistance,
                                   KeelClosest* closest, size_t closestSize, KeelBool* found, KeelError* error) {
    return callFor(IfFound<KeelClosest>{closest, closestSize, found}, error, &World::closestToShape, world, query,
                   maxDistance);
}

KeelStatus keelWorldSurfacesNear(const KeelWorld* world, const KeelShapeQuery* query, float maxDistance,
                                 KeelClosestVisitor visit, void* context, size_t* count, KeelError* error) {
    return callFor(ifWanted(count), error, &World::surfacesNear, world, query, maxDistance,
                   Visitor<KeelClosest>{visit, context});
}
