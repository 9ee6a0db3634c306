/// @file
/// Shape definitions, cooking them, and a world's shapes.
#pragma once

#include <keel/c/geometry.h>
#include <keel/c/hooks.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `keel::Sphere`.
typedef struct KeelSphere {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    float radius;         ///< m
} KeelSphere;

/// A `keel::Box`.
typedef struct KeelBox {
    uint32_t structSize;   ///< Bytes; its init function sets it.
    KeelVec3 halfExtents;  ///< m
} KeelBox;

/// A `keel::Capsule`, along Y.
typedef struct KeelCapsule {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    float radius;         ///< m
    float halfHeight;     ///< m, of the straight part.
} KeelCapsule;

/// A `keel::Cylinder`, along Y.
typedef struct KeelCylinder {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    float radius;         ///< m
    float halfHeight;     ///< m
} KeelCylinder;

/// The convex hull of some points: a `keel::Hull`.
typedef struct KeelHull {
    uint32_t structSize;   ///< Bytes; its init function sets it.
    KeelVec3Array points;  ///< m
    uint32_t maxVertices;  ///< A hull with more is simplified: from 4 to `KEEL_MAX_HULL_VERTICES`.
    float thickness;       ///< m. Flatter points become a plate this thick; with 0 they are an error.
} KeelHull;

/// Triangles, for static and kinematic bodies: a `keel::Mesh`.
typedef struct KeelMesh {
    uint32_t structSize;                ///< Bytes; its init function sets it.
    KeelVec3Array vertices;             ///< m
    KeelUint32Array indices;            ///< Three a triangle, counter-clockwise seen from the front.
    KeelBool twoSided;                  ///< Otherwise bodies and rays pass through from behind.
    KeelMaterialArray materials;        ///< What `triangleMaterials` chooses from.
    KeelUint16Array triangleMaterials;  ///< An index for each triangle. If empty, the body's material applies.
} KeelMesh;

/// A grid of heights that faces up, for static and kinematic bodies. `keel::Heightfield` numbers its cells.
typedef struct KeelHeightfield {
    uint32_t structSize;                ///< Bytes; its init function sets it.
    uint32_t columns;                   ///< Samples along X.
    uint32_t rows;                      ///< Samples along Z.
    float cellSize;                     ///< m
    KeelFloatArray heights;             ///< m, row by row; the first is at the origin.
    KeelUint32Array holes;              ///< The cells that are left open.
    KeelMaterialArray materials;        ///< What `triangleMaterials` chooses from.
    KeelUint16Array triangleMaterials;  ///< An index for each triangle. If empty, the body's material applies.
} KeelHeightfield;

/// A shape within a definition: a `keel::ShapeRef`. Give one of the two.
typedef struct KeelShapeRef {
    const KeelGeometry* geometry;  ///< Borrowed for the call.
    KeelShapeId id;                ///< If the definition goes to that id's world.
    uint64_t reserved[2];          ///< Zeros: room to grow.
} KeelShapeRef;

/// A shape's place in a compound: a `keel::Part`.
typedef struct KeelPart {
    KeelShapeRef shape;             ///< What it is.
    KeelVec3 position;              ///< m, in the compound's frame.
    KeelQuat rotation;              ///< In the compound's frame.
    KeelOptionalMaterial material;  ///< Otherwise the body's.
    KeelOptionalFloat density;      ///< kg/m³; otherwise the body's.
    uint64_t reserved[8];           ///< Zeros: room to grow.
} KeelPart;

/// Borrowed parts.
typedef struct KeelPartArray {
    const KeelPart* data;  ///< The first.
    size_t count;          ///< How many.
} KeelPartArray;

/// Shapes fixed together: a `keel::Compound`.
typedef struct KeelCompound {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    KeelPartArray parts;  ///< At least one.
} KeelCompound;

/// A box, hull or mesh stretched along its axes: a `keel::Scaled`.
typedef struct KeelScaled {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    KeelShapeRef shape;   ///< The original.
    KeelVec3 scale;       ///< Factors. A negative one mirrors it.
} KeelScaled;

/// In `KeelHeightfieldPatch::triangleMaterials`, stands for the body's material.
#define KEEL_USE_BODY_MATERIAL 0xFFFFU

/// A rectangle of a heightfield's samples: a `keel::HeightfieldPatch`. What an empty array stands for stays as it was.
typedef struct KeelHeightfieldPatch {
    uint32_t structSize;                ///< Bytes; its init function sets it.
    uint32_t firstColumn;               ///< Of its first sample, in the heightfield.
    uint32_t firstRow;                  ///< Likewise.
    uint32_t columns;                   ///< Samples along X.
    uint32_t rows;                      ///< Samples along Z.
    KeelFloatArray heights;             ///< m, row by row.
    KeelUint32Array holes;              ///< The cells to open.
    KeelUint32Array filled;             ///< The cells to close.
    KeelMaterialArray materials;        ///< What `triangleMaterials` chooses from.
    KeelUint16Array triangleMaterials;  ///< For each triangle, an index or `KEEL_USE_BODY_MATERIAL`.
} KeelHeightfieldPatch;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitSphere(KeelSphere* def, size_t size);
KEEL_API KeelStatus keelInitBox(KeelBox* def, size_t size);
KEEL_API KeelStatus keelInitCapsule(KeelCapsule* def, size_t size);
KEEL_API KeelStatus keelInitCylinder(KeelCylinder* def, size_t size);
KEEL_API KeelStatus keelInitHull(KeelHull* def, size_t size);
KEEL_API KeelStatus keelInitMesh(KeelMesh* def, size_t size);
KEEL_API KeelStatus keelInitHeightfield(KeelHeightfield* def, size_t size);
KEEL_API KeelStatus keelInitCompound(KeelCompound* def, size_t size);
KEEL_API KeelStatus keelInitScaled(KeelScaled* def, size_t size);
KEEL_API KeelStatus keelInitHeightfieldPatch(KeelHeightfieldPatch* def, size_t size);
/// @}

/// The defaults.
KEEL_API KeelPart keelDefaultPart(void);

/// Each checks a definition and builds its geometry, which `keelGeometryRelease` frees. It needs no world, and may run
/// on any thread. `allocator` may be null.
/// @{
KEEL_API KeelStatus keelCookSphere(const KeelSphere* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                   KeelError* error);
KEEL_API KeelStatus keelCookBox(const KeelBox* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                KeelError* error);
KEEL_API KeelStatus keelCookCapsule(const KeelCapsule* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                    KeelError* error);
KEEL_API KeelStatus keelCookCylinder(const KeelCylinder* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                     KeelError* error);
KEEL_API KeelStatus keelCookHull(const KeelHull* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                 KeelError* error);
KEEL_API KeelStatus keelCookMesh(const KeelMesh* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                 KeelError* error);
KEEL_API KeelStatus keelCookHeightfield(const KeelHeightfield* def, const KeelAllocator* allocator,
                                        KeelGeometry** geometry, KeelError* error);
KEEL_API KeelStatus keelCookCompound(const KeelCompound* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                     KeelError* error);
KEEL_API KeelStatus keelCookScaled(const KeelScaled* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                   KeelError* error);
/// @}

/// Each cooks a definition with the world's allocator, and adds it.
/// @{
KEEL_API KeelStatus keelWorldAddSphere(KeelWorld* world, const KeelSphere* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddBox(KeelWorld* world, const KeelBox* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddCapsule(KeelWorld* world, const KeelCapsule* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddCylinder(KeelWorld* world, const KeelCylinder* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddHull(KeelWorld* world, const KeelHull* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddMesh(KeelWorld* world, const KeelMesh* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddHeightfield(KeelWorld* world, const KeelHeightfield* def, KeelShapeId* id,
                                            KeelError* error);
KEEL_API KeelStatus keelWorldAddCompound(KeelWorld* world, const KeelCompound* def, KeelShapeId* id, KeelError* error);
KEEL_API KeelStatus keelWorldAddScaled(KeelWorld* world, const KeelScaled* def, KeelShapeId* id, KeelError* error);
/// @}

/// Shares cooked geometry. The world takes a reference of its own.
KEEL_API KeelStatus keelWorldAddGeometry(KeelWorld* world, const KeelGeometry* geometry, KeelShapeId* id,
                                         KeelError* error);
/// Drops the world's reference to the geometry. Refused while a body has the shape.
KEEL_API KeelStatus keelWorldRemoveShape(KeelWorld* world, KeelShapeId id, KeelError* error);
/// A new reference to a shape's geometry, for `keelGeometryRelease`.
KEEL_API KeelStatus keelWorldGeometryOf(const KeelWorld* world, KeelShapeId id, KeelGeometry** geometry,
                                        KeelError* error);
/// Changes a rectangle of a heightfield, for every body that has the shape, and wakes what lies on it.
KEEL_API KeelStatus keelWorldEditHeightfield(KeelWorld* world, KeelShapeId id, const KeelHeightfieldPatch* patch,
                                             KeelError* error);
/// Whether the id names a shape of this world.
KEEL_API KeelBool keelShapeValid(const KeelWorld* world, KeelShapeId id);
/// How many shapes it has, with those that shattering made.
KEEL_API uint32_t keelWorldShapeCount(const KeelWorld* world);
/// Lists them, by rising index.
KEEL_API KeelStatus keelWorldListShapes(const KeelWorld* world, KeelShapeId* ids, size_t capacity, size_t* count,
                                        KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
