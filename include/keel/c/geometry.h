/// @file
/// Cooked shapes. A null one reads as zeros.
#pragma once

#include <keel/c/material.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `KEEL_SHAPE_` constant: a `keel::ShapeType`.
typedef uint32_t KeelShapeType;

/// The values of a `KeelShapeType`.
enum {
    KEEL_SHAPE_SPHERE = 0,       ///< From a `KeelSphere`.
    KEEL_SHAPE_CAPSULE = 1,      ///< From a `KeelCapsule`.
    KEEL_SHAPE_BOX = 2,          ///< From a `KeelBox`.
    KEEL_SHAPE_CYLINDER = 3,     ///< From a `KeelCylinder`.
    KEEL_SHAPE_HULL = 4,         ///< From a `KeelHull` or a `KeelPiece`.
    KEEL_SHAPE_MESH = 5,         ///< From a `KeelMesh`.
    KEEL_SHAPE_HEIGHTFIELD = 6,  ///< From a `KeelHeightfield`.
    KEEL_SHAPE_COMPOUND = 7      ///< From a `KeelCompound`.
};

/// How a solid's mass is spread, in the shape's frame: a `keel::MassProperties`.
typedef struct KeelMassProperties {
    float mass;                ///< kg
    KeelVec3 center;           ///< m
    KeelVec3 inertia;          ///< kg m², about the principal axes through `center`.
    KeelQuat inertiaRotation;  ///< Turns the principal axes into the shape's frame.
} KeelMassProperties;

/// What cooking kept of a hull or mesh, and what it cleaned away: a `keel::CookReport`.
typedef struct KeelCookReport {
    uint32_t vertices;             ///< Kept.
    uint32_t faces;                ///< Kept: a mesh's or heightfield's triangles, a hull's polygons.
    uint32_t weldedVertices;       ///< Merged into another at the same place.
    uint32_t degenerateTriangles;  ///< Dropped: no area, or a sliver.
    uint32_t repeatedTriangles;    ///< Dropped: the same as an earlier one.
    KeelBool simplified;           ///< The hull had more vertices than its budget.
} KeelCookReport;

/// A part of a cooked compound: a `keel::CookedPart`.
typedef struct KeelCookedPart {
    const KeelGeometry* geometry;   ///< Borrowed from the compound; never itself a compound.
    KeelVec3 position;              ///< m, in the compound's frame.
    KeelQuat rotation;              ///< In the compound's frame.
    KeelOptionalMaterial material;  ///< Otherwise the body's.
    KeelOptionalFloat density;      ///< kg/m³; otherwise the body's.
    uint32_t source;                ///< The part of the definition that it came from.
} KeelCookedPart;

/// Takes one more reference, and returns `geometry`. Any thread may do so.
KEEL_API KeelGeometry* keelGeometryRetain(const KeelGeometry* geometry);
/// Drops a reference that cooking, `keelGeometryRetain` or `keelWorldGeometryOf` gave. Null is allowed.
KEEL_API void keelGeometryRelease(KeelGeometry* geometry);

/// "box" and so on, or "unknown". The string lasts for ever.
KEEL_API const char* keelShapeTypeName(KeelShapeType type);
/// What kind of shape it is.
KEEL_API KeelShapeType keelGeometryType(const KeelGeometry* geometry);
/// m, in the shape's frame.
KEEL_API KeelBounds keelGeometryBounds(const KeelGeometry* geometry);
/// m³. Meshes and heightfields have none.
KEEL_API float keelGeometryVolume(const KeelGeometry* geometry);
/// m, of a sphere, capsule or cylinder; 0 for any other shape.
KEEL_API float keelGeometryRadius(const KeelGeometry* geometry);
/// m, of a capsule's or cylinder's straight part; 0 for any other shape.
KEEL_API float keelGeometryHalfHeight(const KeelGeometry* geometry);
/// m, of a box; zeros for any other shape.
KEEL_API KeelVec3 keelGeometryHalfExtents(const KeelGeometry* geometry);
/// Whether it is a two-sided mesh, or a compound with one.
KEEL_API KeelBool keelGeometryTwoSided(const KeelGeometry* geometry);
/// A compound's parts, with those of nested compounds in their place; 0 for any other shape.
KEEL_API uint32_t keelGeometryPartCount(const KeelGeometry* geometry);
/// One of them. Past the last, its geometry is null.
KEEL_API KeelStatus keelGeometryPart(const KeelGeometry* geometry, uint32_t index, KeelCookedPart* part,
                                     size_t partSize, KeelError* error);
/// For a density in kg/m³. A compound's parts keep their own densities.
KEEL_API KeelStatus keelGeometryMassProperties(const KeelGeometry* geometry, float density,
                                               KeelMassProperties* properties, size_t propertiesSize, KeelError* error);
/// What cooking kept and cleaned away.
KEEL_API KeelStatus keelGeometryReport(const KeelGeometry* geometry, KeelCookReport* report, size_t reportSize,
                                       KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
