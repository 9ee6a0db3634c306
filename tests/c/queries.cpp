// Queries.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// Three cubes in a row along X, from 0 to 6 m.
struct Row : Twins {
    KeelBodyId cubes[3] = {addCube({0, 0, 0}), addCube({3, 0, 0}), addCube({6, 0, 0})};
};

template <class C, class Native>
bool sameSurface(const C& found, const Native& expected) {
    bool equal = same(found.body, expected.body) && same(found.point, expected.point) &&
                 same(found.normal, expected.normal) && found.part == expected.part &&
                 found.material.friction == expected.material.friction;
    if constexpr (requires { found.fraction; })
        equal = equal && found.fraction == expected.fraction;
    if constexpr (requires { found.depth; })
        equal = equal && found.depth == expected.depth;
    if constexpr (requires { found.distance; })
        equal = equal && found.distance == expected.distance;
    return equal;
}

/// `inC(result, size, found, error)` must find what C++ did.
template <class C, class Native, class Query>
void checkOne(const std::optional<Native>& expected, Query inC) {
    C result;
    KeelBool found = false;
    inC(&result, sizeof result, &found, ok());
    REQUIRE((found && expected));
    CHECK(sameSurface(result, *expected));
}

/// `inC(visit, context, count, error)` and `inCpp(visit)` must find the same `count` things, and the first
/// must stop when it is asked to.
template <class C, class Native, class QueryInC, class QueryInCpp>
void checkMany(std::size_t expectedCount, QueryInC inC, QueryInCpp inCpp) {
    std::vector<C> found;
    std::vector<Native> expected;
    std::size_t count = 0;
    inC(collect<C>, &found, &count, ok());
    inCpp([&](const Native& item) { expected.push_back(item); });
    CHECK(count == expectedCount);
    CHECK(std::equal(found.begin(), found.end(), expected.begin(), expected.end(), sameSurface<C, Native>));

    found.clear();
    inC(collect<C, false>, &found, &count, ok());
    REQUIRE((count == 1 && found.size() == 1));
    CHECK(sameSurface(found[0], expected.at(0)));
}

}  // namespace

TEST_CASE("rays") {
    Row row;
    KeelRay ray = defaults(keelInitRay);
    ray.origin = {-2, 0.1, 0};
    ray.delta = {10, 0, 0};
    ray.filter = keelDefaultQueryFilter();
    ray.filter.ignore = row.cubes[0];
    const Ray expected{{-2, 0.1, 0}, {10, 0, 0}, {.ignore = as<BodyId>(row.cubes[0])}};
    checkOne<KeelHit>(row.cpp.castRay(expected), [&](auto... out) { keelWorldCastRay(row.c, &ray, out...); });
    checkOne<KeelHit>(row.cpp.castRayAny(expected), [&](auto... out) { keelWorldCastRayAny(row.c, &ray, out...); });
    checkMany<KeelHit, Hit>(
        2, [&](auto... out) { keelWorldCastRayAll(row.c, &ray, out...); },
        [&](auto visit) { row.cpp.castRayAll(expected, visit); });

    KeelRay rays[] = {ray, ray};
    rays[0].origin.y = 9;
    KeelHit hits[2];
    hits[0].body = row.cubes[0];
    keelWorldCastRays(row.c, rays, 2, hits, sizeof hits[0], ok());
    CHECK((same(hits[0].body, BodyId{}) && sameSurface(hits[1], *row.cpp.castRay(expected))));
    rays[0].delta = {};
    CHECK(keelWorldCastRays(row.c, rays, 2, hits, sizeof hits[0], nullptr) == KEEL_ERROR_INVALID_ARGUMENT);
}

TEST_CASE("casts of each kind of shape") {
    Row row;
    const KeelShapeId id = keelBodyShape(row.c, row.cubes[0]);
    HeldGeometry geometry;
    keelWorldGeometryOf(row.c, id, geometry.out(), ok());
    const QueryShape shapes[] = {Sphere{0.3f},         Box{{0.1f, 0.2f, 0.4f}}, Capsule{0.3f, 0.7f},
                                 Cylinder{0.3f, 0.7f}, cook(Box{}).value(),     as<ShapeId>(id)};
    KeelShapeCast cast = defaults(keelInitShapeCast);
    cast.shape = {
        .radius = 0.3f, .halfHeight = 0.7f, .halfExtents = {0.1f, 0.2f, 0.4f}, .geometry = geometry, .id = id};
    cast.position = {-3, 0.2, 0};
    cast.rotation = {0, 0, 0.6f, 0.8f};
    cast.delta = {7, 0, 0};
    for (; cast.shape.type <= KEEL_QUERY_SHAPE_ID; ++cast.shape.type) {
        CAPTURE(cast.shape.type);
        const ShapeCast expected{shapes[cast.shape.type], {-3, 0.2, 0}, {0, 0, 0.6f, 0.8f}, {7, 0, 0}};
        checkOne<KeelCastHit>(row.cpp.castShape(expected),
                              [&](auto... out) { keelWorldCastShape(row.c, &cast, out...); });
        checkMany<KeelCastHit, CastHit>(
            2, [&](auto... out) { keelWorldCastShapeAll(row.c, &cast, out...); },
            [&](auto visit) { row.cpp.castShapeAll(expected, visit); });
    }
}

TEST_CASE("overlaps and closest points") {
    Row row;
    KeelPointQuery point = defaults(keelInitPointQuery);
    point.point = {3.2, 0, 0};
    KeelBoxQuery box = defaults(keelInitBoxQuery);
    box.min = {-1, 0, 0};
    box.max = {3, 1, 1};
    KeelShapeQuery ball = defaults(keelInitShapeQuery);
    ball.shape = keelDefaultQueryShape();
    ball.position = {0.8, 0, 0};
    const PointQuery expectedPoint{{3.2, 0, 0}};
    const ShapeQuery expectedBall{.position = {0.8, 0, 0}};

    checkMany<KeelOverlap, Overlap>(
        1, [&](auto... out) { keelWorldOverlapPoint(row.c, &point, out...); },
        [&](auto visit) { row.cpp.overlapPoint(expectedPoint, visit); });
    checkMany<KeelOverlap, Overlap>(
        2, [&](auto... out) { keelWorldOverlapBox(row.c, &box, out...); },
        [&](auto visit) {
            row.cpp.overlapBox({{-1, 0, 0}, {3, 1, 1}}, visit);
        });
    checkMany<KeelOverlap, Overlap>(
        1, [&](auto... out) { keelWorldOverlapShape(row.c, &ball, out...); },
        [&](auto visit) { row.cpp.overlapShape(expectedBall, visit); });
    checkMany<KeelClosest, Closest>(
        2, [&](auto... out) { keelWorldSurfacesNear(row.c, &ball, 2, out...); },
        [&](auto visit) { row.cpp.surfacesNear(expectedBall, 2, visit); });
    checkOne<KeelClosest>(row.cpp.closestToPoint(expectedPoint, 1),
                          [&](auto... out) { keelWorldClosestToPoint(row.c, &point, 1, out...); });
    checkOne<KeelClosest>(row.cpp.closestToShape(expectedBall, 1),
                          [&](auto... out) { keelWorldClosestToShape(row.c, &ball, 1, out...); });

    std::size_t count = 0;
    keelWorldOverlapBox(row.c, &box, nullptr, nullptr, &count, ok());
    CHECK(count == 2);
}

TEST_CASE("each ray of a batch has its own accept, with its own context") {
    Row row;
    KeelRay ray = defaults(keelInitRay);
    ray.origin = {-2, 0, 0};
    ray.delta = {10, 0, 0};
    ray.filter.accept = [](void* wanted, KeelBodyId body) -> KeelBool {
        return same(*static_cast<KeelBodyId*>(wanted), body);
    };
    KeelRay rays[] = {ray, ray, ray, ray};
    const int targets[] = {2, 1, 2, 0};
    for (int i = 0; i < 4; ++i)
        rays[i].filter.context = &row.cubes[targets[i]];
    KeelHit hits[4];
    keelWorldCastRays(row.c, rays, 4, hits, sizeof hits[0], ok());
    for (int i = 0; i < 4; ++i)
        CHECK(same(hits[i].body, row.cubes[targets[i]]));

    KeelPointQuery point = defaults(keelInitPointQuery);
    point.filter = rays[1].filter;
    KeelClosest closest;
    keelWorldClosestToPoint(row.c, &point, 9, &closest, sizeof closest, nullptr, ok());
    CHECK((same(closest.body, row.cubes[1]) && closest.distance == Approx(2.5)));
    point.filter.reserved[3] = 1;
    CHECK(keelWorldOverlapPoint(row.c, &point, nullptr, nullptr, nullptr, nullptr) == KEEL_ERROR_UNSUPPORTED);
}
