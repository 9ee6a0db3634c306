#include "world/query_volume.hpp"

#include "math/checks.hpp"

#include <tuple>

namespace keel::detail {
namespace {

QueryVolume primitiveVolume(Core core, const Float3& half, float radius) {
    const Convex convex{.core = core, .radius = radius, .size = length(half) + radius, .halfExtents = half};
    return {{convex, {}, minComponent(half) + radius}};
}

/// Makes a `QueryVolume`, yet to be placed, of each kind of `QueryShape`.
struct VolumeMaker {
    const ShapeTable& shapes;

    Result<QueryVolume> operator()(const Sphere& sphere) const {
        KEEL_TRY(checkSize("shape.radius", sphere.radius));
        return primitiveVolume(Core::Point, {}, sphere.radius);
    }

    Result<QueryVolume> operator()(const Box& box) const {
        KEEL_TRY(checkSize("shape.halfExtents.x", box.halfExtents.x));
        KEEL_TRY(checkSize("shape.halfExtents.y", box.halfExtents.y));
        KEEL_TRY(checkSize("shape.halfExtents.z", box.halfExtents.z));
        return primitiveVolume(Core::Box, fromApi(box.halfExtents), 0);
    }

    Result<QueryVolume> operator()(const Capsule& capsule) const {
        KEEL_TRY(checkRound(capsule.radius, capsule.halfHeight));
        return primitiveVolume(Core::Segment, {0, capsule.halfHeight, 0}, capsule.radius);
    }

    Result<QueryVolume> operator()(const Cylinder& cylinder) const {
        KEEL_TRY(checkRound(cylinder.radius, cylinder.halfHeight));
        return primitiveVolume(Core::Cylinder, {cylinder.radius, cylinder.halfHeight, cylinder.radius}, 0);
    }

    Result<QueryVolume> operator()(const Geometry& geometry) const {
        if (!geometry.valid())
            return makeError(ErrorCode::InvalidArgument, "shape is a null geometry; give one that cook returned");
        return ofCooked(*GeometryAccess::shapeOf(geometry));
    }

    Result<QueryVolume> operator()(ShapeId id) const {
        const Shape* shape = shapes.find(id);
        if (shape == nullptr)
            return invalidId("shape", id);
        return ofCooked(*shape);
    }

    static Status checkRound(float radius, float halfHeight) {
        KEEL_TRY(checkSize("shape.radius", radius));
        return checkSize("shape.halfHeight", halfHeight);
    }

    static Result<QueryVolume> ofCooked(const Shape& shape) {
        if (shape.hasTriangles)
            return makeError(ErrorCode::InvalidArgument,
                             "shape is or holds a mesh or heightfield; give a convex shape, or a compound of those");
        if (shape.isConvex())
            return QueryVolume{{convexOf(shape), {}, shape.innerRadius}};
        QueryVolume volume = primitiveVolume(Core::Box, max(abs(shape.bounds.low), abs(shape.bounds.high)), 0);
        volume.whole.innerRadius = shape.thinnest;
        volume.compound = &shape.as<CompoundShape>();
        return volume;
    }
};

/// Its errors name fields without the query's type.
template <class Query>
Result<QueryVolume> placeShape(const WorldState& state, const Query& query, bool seesBacks) {
    KEEL_TRY(checkPosition("position", query.position));
    KEEL_TRY(checkRotation("rotation", query.rotation));
    Result<QueryVolume> volume = std::visit(VolumeMaker{state.shapes}, query.shape);
    if (volume) {
        volume->whole.frame = Frame::of(fromApi(query.rotation), fromApi(query.position));
        volume->whole.seesBacks = seesBacks;
        volume->filter = query.filter;
    }
    return volume;
}

template <class Query>
Result<QueryVolume> placeShapeOf(const char* type, const WorldState& state, const Query& query, bool seesBacks) {
    Result<QueryVolume> volume = placeShape(state, query, seesBacks);
    if (!volume)
        return inField(type, volume.error());
    return volume;
}

}  // namespace

Result<QueryVolume> QueryVolume::of(const WorldState& state, const ShapeQuery& query) {
    return placeShapeOf("ShapeQuery", state, query, query.backFaces);
}

Result<QueryVolume> QueryVolume::of(const WorldState& state, const ShapeCast& cast) {
    KEEL_TRY(checkVector("ShapeCast.delta", cast.delta, 2 * limits::maxCoordinate));
    if (fromApi(cast.delta) == Float3{})
        return makeError(ErrorCode::InvalidArgument, "ShapeCast.delta is zero; give it a length, or use overlapShape");
    KEEL_TRY(checkRange("ShapeCast.touchDepth", cast.touchDepth, 0, limits::maxShapeSize));
    return placeShapeOf("ShapeCast", state, cast, false);
}

Result<QueryVolume> QueryVolume::of(const PointQuery& query) {
    KEEL_TRY(checkPosition("PointQuery.point", query.point));
    return QueryVolume{.whole = Probe::point(fromApi(query.point)), .filter = query.filter};
}

Result<QueryVolume> QueryVolume::of(const BoxQuery& query) {
    KEEL_TRY(checkPosition("BoxQuery.min", query.min));
    KEEL_TRY(checkPosition("BoxQuery.max", query.max));
    const Double3 half = (fromApi(query.max) - fromApi(query.min)) * 0.5;
    if (minComponent(half) < 0 || half == Double3{})
        return makeError(ErrorCode::InvalidArgument,
                         "BoxQuery.max less min is ({:g}, {:g}, {:g}); give a box with a size and no negative side",
                         2 * half.x, 2 * half.y, 2 * half.z);
    QueryVolume volume = primitiveVolume(Core::Box, convert<float>(half), 0);
    volume.whole.frame = {Matrix3<double>::identity(), fromApi(query.min) + half};
    volume.filter = query.filter;
    return volume;
}

WorldBounds worldBoundsOf(const Bodies& bodies, uint32_t body) {
    const Element whole = wholeBody(bodies, body);
    const Shape& shape = *whole.shape;
    const Double3 rounding = splat(static_cast<double>(shape.radius));
    const Double3 half =
        abs(whole.frame.rotation) * (convert<double>(shape.bounds.halfExtents()) - rounding) + rounding;
    const Double3 middle = whole.frame.toWorld(shape.bounds.center());
    return {toApi(middle - half), toApi(middle + half)};
}

bool Finding::precedes(const Finding& other) const {
    if (gap.separation != other.gap.separation)
        return gap.separation < other.gap.separation;
    // One body's parts lie in one array, so their addresses are in the order of their indices.
    return std::tie(body, element.part, element.triangle.index) <
           std::tie(other.body, other.element.part, other.element.triangle.index);
}

void findNearestOn(const Bodies& bodies, uint32_t body, const QueryVolume& volume, float reach, Finding& nearest) {
    const Element whole = wholeBody(bodies, body);
    reach = min(reach, nearest.gap.separation);
    volume.forEachProbe([&](const Probe& probe) {
        forEachElementNear(whole, probe, reach, [&](const Element& element) {
            const Finding found{body, element, gapWithin(element, probe, reach)};
            if (found.gap.separation <= reach && found.precedes(nearest)) {
                nearest = found;
                reach = found.gap.separation;
            }
        });
    });
}

Finding findNearest(const RigidState& rigid, const QueryVolume& volume, float reach) {
    Finding nearest;
    forEachBodyNear(rigid, volume, reach,
                    [&](uint32_t body) { findNearestOn(rigid.bodies, body, volume, reach, nearest); });
    return nearest;
}

}  // namespace keel::detail
