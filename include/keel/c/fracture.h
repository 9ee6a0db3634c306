/// @file
/// Cutting a convex shape into convex pieces that fill it exactly.
#pragma once

#include <keel/c/shapes.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `keel::FractureOptions`.
typedef struct KeelFractureOptions {
    uint32_t structSize;             ///< Bytes; its init function sets it.
    uint32_t count;                  ///< Pieces: from 1 to `KEEL_MAX_PIECES`.
    uint64_t seed;                   ///< The same seed gives the same pieces, on every machine.
    KeelOptionalVec3 impact;         ///< m, in the shape's frame. The pieces are smaller round it.
    KeelOptionalFloat impactRadius;  ///< m from `impact` within which they are small.
} KeelFractureOptions;

/// Borrowed polygons.
typedef struct KeelFaceArray {
    const KeelUint32Array* data;  ///< The first one's corners.
    size_t count;                 ///< How many polygons.
} KeelFaceArray;

/// A closed convex polyhedron, with the axes of the shape that it was cut from: a `keel::Piece`.
typedef struct KeelPiece {
    uint32_t structSize;        ///< Bytes; its init function sets it.
    KeelPos3Array vertices;     ///< m, about its own centre of mass.
    KeelFaceArray faces;        ///< Indices into `vertices`, counter-clockwise from outside.
    KeelPos3 position;          ///< m: its centre of mass, in the shape's frame.
    double volume;              ///< m³
    KeelUint32Array neighbors;  ///< For each face, the piece across it, or `KEEL_NO_INDEX`.
} KeelPiece;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitFractureOptions(KeelFractureOptions* def, size_t size);
KEEL_API KeelStatus keelInitPiece(KeelPiece* def, size_t size);
/// @}

/// Each cuts a box or hull into `options->count` pieces, and lists them; `capacity` must be at least that. Their arrays
/// are in `storage`. It needs no world, and may run on any thread.
/// @{
KEEL_API KeelStatus keelFractureBox(const KeelBox* box, const KeelFractureOptions* options, KeelPiece* pieces,
                                    size_t pieceSize, size_t capacity, size_t* count, KeelStorage** storage,
                                    KeelError* error);
KEEL_API KeelStatus keelFractureHull(const KeelHull* hull, const KeelFractureOptions* options, KeelPiece* pieces,
                                     size_t pieceSize, size_t capacity, size_t* count, KeelStorage** storage,
                                     KeelError* error);
KEEL_API KeelStatus keelFractureGeometry(const KeelGeometry* geometry, const KeelFractureOptions* options,
                                         KeelPiece* pieces, size_t pieceSize, size_t capacity, size_t* count,
                                         KeelStorage** storage, KeelError* error);
/// @}

/// Cooks the hull of a piece's vertices, as `keelCookHull` does.
KEEL_API KeelStatus keelCookPiece(const KeelPiece* def, const KeelAllocator* allocator, KeelGeometry** geometry,
                                  KeelError* error);
/// Cooks it with the world's allocator, and adds it as a shape.
KEEL_API KeelStatus keelWorldAddPiece(KeelWorld* world, const KeelPiece* def, KeelShapeId* id, KeelError* error);
/// Swaps a box or hull body for its pieces, keeping its mass and momenta, and lists them. Its joints are removed, and
/// the pieces have no `centerOfMass` or `inertia` set. `capacity` is 0, or at least `options->count`.
KEEL_API KeelStatus keelWorldShatter(KeelWorld* world, KeelBodyId id, const KeelFractureOptions* options,
                                     KeelBodyId* pieces, size_t capacity, size_t* count, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
