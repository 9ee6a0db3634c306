/// @file
/// Rays, shape casts, overlaps and closest points. docs/queries.md has their rules.
///
/// Queries are current without a step, change nothing, and may run on many threads between steps. One for a single
/// thing sets `found`, which may be null, and writes zeros if there is none. One for many calls `visit` for each, with
/// a result that lasts until it returns, and stops if that returns false. It sets `count` to the number of calls.
/// Either may be null. As in C++, a query with numbers or ids that the world refuses, such as a NaN, finds nothing and
/// tells the error callback; it still returns `KEEL_OK`.
#pragma once

#include <keel/c/geometry.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Which bodies a query sees: a `keel::QueryFilter`.
typedef struct KeelQueryFilter {
    uint64_t mask;        ///< Those whose category has a bit in here.
    KeelBodyId ignore;    ///< But not this one.
    KeelBool sensors;     ///< Whether it sees sensors too.
    KeelBool softBodies;  ///< Whether it sees soft bodies. Only rays and blasts can.
    /// Null, or whether it sees a rigid body that passes the fields above. `keel::QueryFilter` has its rules.
    KeelBool (*accept)(void* context, KeelBodyId body);
    void* context;         ///< Handed to `accept`.
    uint64_t reserved[4];  ///< Zeros: room to grow.
} KeelQueryFilter;

/// The segment from `origin` to `origin + delta`: a `keel::Ray`.
typedef struct KeelRay {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelPos3 origin;         ///< m
    KeelVec3 delta;          ///< m; not zero.
    KeelQueryFilter filter;  ///< Which bodies it sees.
} KeelRay;

/// Where a ray met something: a `keel::Hit`.
typedef struct KeelHit {
    KeelBodyId body;          ///< Null if it was a soft body.
    float fraction;           ///< How far along the ray, from 0 to 1.
    KeelPos3 point;           ///< m
    KeelVec3 normal;          ///< Of the surface; unit length, against the ray.
    uint32_t part;            ///< In the compound's definition, or `KEEL_NO_INDEX`.
    uint32_t triangle;        ///< In the definition of its triangles, or `KEEL_NO_INDEX`.
    KeelMaterial material;    ///< Of the surface there.
    KeelSoftBodyId softBody;  ///< Null if it was a rigid body.
} KeelHit;

/// A `KEEL_QUERY_` constant: which fields of a `KeelQueryShape` count.
typedef uint32_t KeelQueryShapeType;

/// The values of a `KeelQueryShapeType`.
enum {
    KEEL_QUERY_SPHERE = 0,    ///< `radius`
    KEEL_QUERY_BOX = 1,       ///< `halfExtents`
    KEEL_QUERY_CAPSULE = 2,   ///< `radius` and `halfHeight`
    KEEL_QUERY_CYLINDER = 3,  ///< `radius` and `halfHeight`
    KEEL_QUERY_GEOMETRY = 4,  ///< `geometry`
    KEEL_QUERY_SHAPE_ID = 5   ///< `id`
};

/// A primitive, which needs no cooking, or any cooked shape without triangles: a `keel::QueryShape`.
typedef struct KeelQueryShape {
    KeelQueryShapeType type;       ///< Which of the other fields count.
    float radius;                  ///< m
    float halfHeight;              ///< m, of the straight part, along Y.
    KeelVec3 halfExtents;          ///< m
    const KeelGeometry* geometry;  ///< Borrowed for the call.
    KeelShapeId id;                ///< One of the world's.
    uint64_t reserved[4];          ///< Zeros: room to grow.
} KeelQueryShape;

/// A shape that moves from `position` to `position + delta` without turning: a `keel::ShapeCast`.
typedef struct KeelShapeCast {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelQueryShape shape;    ///< What moves.
    KeelPos3 position;       ///< Of the shape's origin, m.
    KeelQuat rotation;       ///< Of the shape.
    KeelVec3 delta;          ///< m
    KeelQueryFilter filter;  ///< Which bodies it sees.
    float touchDepth;        ///< m. A start that is no deeper than this in a surface only touches it.
} KeelShapeCast;

/// Where a shape cast met a body: a `keel::CastHit`.
typedef struct KeelCastHit {
    KeelBodyId body;        ///< What it met.
    float fraction;         ///< How far along `delta` the shape touches, from 0 to 1.
    KeelPos3 point;         ///< On the body, m.
    KeelVec3 normal;        ///< Out of the body; unit length.
    uint32_t part;          ///< In the compound's definition, or `KEEL_NO_INDEX`.
    uint32_t triangle;      ///< In the definition of its triangles, or `KEEL_NO_INDEX`.
    KeelMaterial material;  ///< Of the surface there.
    KeelBool overlapping;   ///< It starts deeper in the body than `touchDepth`.
    float depth;            ///< m along `normal` that ends that overlap.
} KeelCastHit;

/// A `keel::PointQuery`.
typedef struct KeelPointQuery {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelPos3 point;          ///< m
    KeelQueryFilter filter;  ///< Which bodies it sees.
} KeelPointQuery;

/// A box along the world's axes: a `keel::BoxQuery`.
typedef struct KeelBoxQuery {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelPos3 min;            ///< m
    KeelPos3 max;            ///< m
    KeelQueryFilter filter;  ///< Which bodies it sees.
    KeelBool boundsOnly;     ///< Tests each body's bounding box in place of its shape.
} KeelBoxQuery;

/// A shape at rest: a `keel::ShapeQuery`.
typedef struct KeelShapeQuery {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelQueryShape shape;    ///< What it is.
    KeelPos3 position;       ///< Of the shape's origin, m.
    KeelQuat rotation;       ///< Of the shape.
    KeelQueryFilter filter;  ///< Which bodies it sees.
    KeelBool backFaces;      ///< Whether it sees a one-sided triangle from behind.
} KeelShapeQuery;

/// The deepest place where a query meets a body: a `keel::Overlap`.
typedef struct KeelOverlap {
    KeelBodyId body;        ///< What it met.
    float depth;            ///< m along `normal` that takes the query out of that part or triangle.
    KeelPos3 point;         ///< On the body, m.
    KeelVec3 normal;        ///< Out of the body; unit length.
    uint32_t part;          ///< In the compound's definition, or `KEEL_NO_INDEX`.
    uint32_t triangle;      ///< In the definition of its triangles, or `KEEL_NO_INDEX`.
    KeelMaterial material;  ///< Of the surface there.
} KeelOverlap;

/// Where a surface comes nearest to a query: a `keel::Closest`.
typedef struct KeelClosest {
    KeelBodyId body;        ///< Whose surface it is.
    float distance;         ///< m; in an overlap, minus its depth.
    KeelPos3 point;         ///< On the body, m.
    KeelVec3 normal;        ///< Out of the body; unit length.
    uint32_t part;          ///< In the compound's definition, or `KEEL_NO_INDEX`.
    uint32_t triangle;      ///< In the definition of its triangles, or `KEEL_NO_INDEX`.
    KeelMaterial material;  ///< Of the surface there.
} KeelClosest;

/// Is told of a ray's hit, and returns whether to go on.
typedef KeelBool (*KeelHitVisitor)(void* context, const KeelHit* hit);
/// Is told of a shape cast's hit, and returns whether to go on.
typedef KeelBool (*KeelCastHitVisitor)(void* context, const KeelCastHit* hit);
/// Is told of an overlap, and returns whether to go on.
typedef KeelBool (*KeelOverlapVisitor)(void* context, const KeelOverlap* overlap);
/// Is told of a surface that is near, and returns whether to go on.
typedef KeelBool (*KeelClosestVisitor)(void* context, const KeelClosest* closest);

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitRay(KeelRay* def, size_t size);
KEEL_API KeelStatus keelInitShapeCast(KeelShapeCast* def, size_t size);
KEEL_API KeelStatus keelInitPointQuery(KeelPointQuery* def, size_t size);
KEEL_API KeelStatus keelInitBoxQuery(KeelBoxQuery* def, size_t size);
KEEL_API KeelStatus keelInitShapeQuery(KeelShapeQuery* def, size_t size);
/// @}

/// The defaults: it sees all but sensors.
KEEL_API KeelQueryFilter keelDefaultQueryFilter(void);
/// The defaults: a sphere, with the default sizes of the other primitives too.
KEEL_API KeelQueryShape keelDefaultQueryShape(void);

/// The nearest hit.
KEEL_API KeelStatus keelWorldCastRay(const KeelWorld* world, const KeelRay* ray, KeelHit* hit, size_t hitSize,
                                     KeelBool* found, KeelError* error);
/// Some hit, which is quicker to find than the nearest.
KEEL_API KeelStatus keelWorldCastRayAny(const KeelWorld* world, const KeelRay* ray, KeelHit* hit, size_t hitSize,
                                        KeelBool* found, KeelError* error);
/// The nearest hit on each body.
KEEL_API KeelStatus keelWorldCastRayAll(const KeelWorld* world, const KeelRay* ray, KeelHitVisitor visit, void* context,
                                        size_t* count, KeelError* error);
/// The nearest hit of each of `count` rays, found across the world's workers. A miss is zeros, so both its ids are
/// null. With one invalid ray it returns an error, and writes nothing.
KEEL_API KeelStatus keelWorldCastRays(const KeelWorld* world, const KeelRay* rays, size_t count, KeelHit* hits,
                                      size_t hitSize, KeelError* error);
/// The first hit.
KEEL_API KeelStatus keelWorldCastShape(const KeelWorld* world, const KeelShapeCast* cast, KeelCastHit* hit,
                                       size_t hitSize, KeelBool* found, KeelError* error);
/// The first hit on each body.
KEEL_API KeelStatus keelWorldCastShapeAll(const KeelWorld* world, const KeelShapeCast* cast, KeelCastHitVisitor visit,
                                          void* context, size_t* count, KeelError* error);
/// The bodies that hold a point.
KEEL_API KeelStatus keelWorldOverlapPoint(const KeelWorld* world, const KeelPointQuery* query, KeelOverlapVisitor visit,
                                          void* context, size_t* count, KeelError* error);
/// The bodies that meet a box.
KEEL_API KeelStatus keelWorldOverlapBox(const KeelWorld* world, const KeelBoxQuery* query, KeelOverlapVisitor visit,
                                        void* context, size_t* count, KeelError* error);
/// The bodies that meet a shape.
KEEL_API KeelStatus keelWorldOverlapShape(const KeelWorld* world, const KeelShapeQuery* query, KeelOverlapVisitor visit,
                                          void* context, size_t* count, KeelError* error);
/// The nearest surface within `maxDistance` metres of a point.
KEEL_API KeelStatus keelWorldClosestToPoint(const KeelWorld* world, const KeelPointQuery* query, float maxDistance,
                                            KeelClosest* closest, size_t closestSize, KeelBool* found,
                                            KeelError* error);
/// The nearest surface within `maxDistance` metres of a shape.
KEEL_API KeelStatus keelWorldClosestToShape(const KeelWorld* world, const KeelShapeQuery* query, float maxDistance,
                                            KeelClosest* closest, size_t closestSize, KeelBool* found,
                                            KeelError* error);
/// Every surface within `maxDistance` metres of a shape: several for one body, if it is not convex.
KEEL_API KeelStatus keelWorldSurfacesNear(const KeelWorld* world, const KeelShapeQuery* query, float maxDistance,
                                          KeelClosestVisitor visit, void* context, size_t* count, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
