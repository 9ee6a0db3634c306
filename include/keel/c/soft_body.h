/// @file
/// Soft bodies, cloth and inflated shapes.
///
/// The `keelSoftBody` functions are `keel::SoftBody`'s. A null or stale id reads as zeros and empty arrays, and refuses
/// writes. The arrays are the world's own, in the order of the definition's vertices, and last until the next step,
/// restore or change of that soft body.
#pragma once

#include <keel/c/body.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Ties a vertex to a rigid body, both ways: a `keel::Attachment`. Zeros are the default.
typedef struct KeelAttachment {
    uint32_t vertex;          ///< In the definition.
    KeelBodyId body;          ///< What it is tied to.
    KeelOptionalVec3 anchor;  ///< m, in the body's frame. By default, where the vertex is now.
    uint64_t reserved[4];     ///< Zeros: room to grow.
} KeelAttachment;

/// Borrowed attachments.
typedef struct KeelAttachmentArray {
    const KeelAttachment* data;  ///< The first.
    size_t count;                ///< How many.
} KeelAttachmentArray;

/// A `keel::SoftBodyDef`. An open mesh is cloth. A closed one with `pressure` keeps its volume.
typedef struct KeelSoftBodyDef {
    uint32_t structSize;                 ///< Bytes; its init function sets it.
    KeelVec3Array vertices;              ///< The shape at rest, m. Those at one place are welded.
    KeelUint32Array indices;             ///< Three a triangle, counter-clockwise seen from the front.
    KeelPos3 position;                   ///< Where `vertices` start from, m.
    KeelQuat rotation;                   ///< Of `vertices`, at the start.
    KeelVec3 linearVelocity;             ///< m/s, at the start.
    float density;                       ///< kg/m³, of the sheet.
    float thickness;                     ///< m
    KeelUint32Array pinned;              ///< Vertices that stay where they are.
    KeelAttachmentArray attachments;     ///< Vertices that are tied to bodies.
    KeelVec3 wind;                       ///< m/s
    float pressure;                      ///< Pa, above the air's.
    KeelBool selfCollision;              ///< Whether it meets itself.
    KeelBool softCollision;              ///< Whether it meets other soft bodies.
    KeelOptionalFloat stretchStiffness;  ///< N/m; by default it follows from the sheet's weight and size.
    KeelOptionalFloat shearStiffness;    ///< N/m, likewise.
    KeelOptionalFloat bendStiffness;     ///< N m, likewise.
    float damping;                       ///< 1/s, of its changes of shape.
    KeelOptionalFloat tearStrain;        ///< An edge that is stretched by more than this share of its length tears.
    float airDensity;                    ///< kg/m³; 0 for no air.
    float drag;                          ///< The coefficient of the air's force along the flow.
    float lift;                          ///< Likewise, across the flow.
    KeelMaterial material;               ///< Its friction and restitution count.
    KeelFilter filter;                   ///< What it meets.
    float gravityScale;                  ///< A factor.
    KeelBool allowSleep;                 ///< Whether it may sleep.
    uint64_t userData;                   ///< The game's own.
} KeelSoftBodyDef;

/// Vertices and triangles for a `KeelSoftBodyDef`: a `keel::SoftMesh`.
typedef struct KeelSoftMesh {
    KeelVec3Array vertices;   ///< m
    KeelUint32Array indices;  ///< Three a triangle.
} KeelSoftMesh;

/// A flat sheet about the origin: a `keel::SoftGrid`. Its vertices run row by row.
typedef struct KeelSoftGrid {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    uint32_t columns;     ///< Vertices along `across`.
    uint32_t rows;        ///< Vertices along `down`.
    KeelVec3 across;      ///< m, from the first column to the last.
    KeelVec3 down;        ///< m, from the first row to the last.
} KeelSoftGrid;

/// A closed ball about the origin: a `keel::SoftSphere`.
typedef struct KeelSoftSphere {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    float radius;         ///< m
    uint32_t divisions;   ///< It has 10 times this squared, plus 2, vertices.
} KeelSoftSphere;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitSoftBodyDef(KeelSoftBodyDef* def, size_t size);
KEEL_API KeelStatus keelInitSoftGrid(KeelSoftGrid* def, size_t size);
KEEL_API KeelStatus keelInitSoftSphere(KeelSoftSphere* def, size_t size);
/// @}

/// Each makes a mesh, whose arrays are in `storage`.
/// @{
KEEL_API KeelStatus keelMakeGridMesh(const KeelSoftGrid* grid, KeelSoftMesh* mesh, size_t meshSize,
                                     KeelStorage** storage, KeelError* error);
KEEL_API KeelStatus keelMakeSphereMesh(const KeelSoftSphere* sphere, KeelSoftMesh* mesh, size_t meshSize,
                                       KeelStorage** storage, KeelError* error);
/// @}

/// Adds a soft body. `id` may be null.
KEEL_API KeelStatus keelWorldAddSoftBody(KeelWorld* world, const KeelSoftBodyDef* def, KeelSoftBodyId* id,
                                         KeelError* error);
/// The definition that it was given, with its anchors filled in and its tears in its mesh. Its arrays are in `storage`.
KEEL_API KeelStatus keelWorldSoftBodyOf(const KeelWorld* world, KeelSoftBodyId id, KeelSoftBodyDef* def, size_t defSize,
                                        KeelStorage** storage, KeelError* error);
/// Changes any field, as `keel::World::setSoftBody` does.
KEEL_API KeelStatus keelWorldSetSoftBody(KeelWorld* world, KeelSoftBodyId id, const KeelSoftBodyDef* def,
                                         KeelError* error);
/// Removes it, and wakes whatever it held up.
KEEL_API KeelStatus keelWorldRemoveSoftBody(KeelWorld* world, KeelSoftBodyId id, KeelError* error);
/// How many soft bodies it has.
KEEL_API uint32_t keelWorldSoftBodyCount(const KeelWorld* world);
/// Lists them, by rising index.
KEEL_API KeelStatus keelWorldListSoftBodies(const KeelWorld* world, KeelSoftBodyId* ids, size_t capacity, size_t* count,
                                            KeelError* error);

/// Whether the id names a soft body of this world.
KEEL_API KeelBool keelSoftBodyValid(const KeelWorld* world, KeelSoftBodyId id);
/// m. It jumps after the body, so that floats near it stay exact.
KEEL_API KeelPos3 keelSoftBodyOrigin(const KeelWorld* world, KeelSoftBodyId id);
/// m from its origin.
KEEL_API KeelVec3Array keelSoftBodyPositions(const KeelWorld* world, KeelSoftBodyId id);
/// Unit length, out of the front.
KEEL_API KeelVec3Array keelSoftBodyNormals(const KeelWorld* world, KeelSoftBodyId id);
/// m/s
KEEL_API KeelVec3Array keelSoftBodyVelocities(const KeelWorld* world, KeelSoftBodyId id);
/// The definition's triangles. A tear renumbers some of their corners.
KEEL_API KeelUint32Array keelSoftBodyIndices(const KeelWorld* world, KeelSoftBodyId id);
/// kg
KEEL_API float keelSoftBodyMass(const KeelWorld* world, KeelSoftBodyId id);
/// m
KEEL_API KeelPos3 keelSoftBodyCenterOfMass(const KeelWorld* world, KeelSoftBodyId id);
/// Of the centre of mass, m/s.
KEEL_API KeelVec3 keelSoftBodyLinearVelocity(const KeelWorld* world, KeelSoftBodyId id);
/// m³ that it encloses; 0 unless it is closed.
KEEL_API float keelSoftBodyVolume(const KeelWorld* world, KeelSoftBodyId id);
/// N with which its pins held it in the last step.
KEEL_API KeelVec3 keelSoftBodyPinForce(const KeelWorld* world, KeelSoftBodyId id);
/// How many substeps its loads call for.
KEEL_API uint32_t keelSoftBodySubsteps(const KeelWorld* world, KeelSoftBodyId id);
/// m/s
KEEL_API KeelVec3 keelSoftBodyWind(const KeelWorld* world, KeelSoftBodyId id);
/// The game's own value.
KEEL_API uint64_t keelSoftBodyUserData(const KeelWorld* world, KeelSoftBodyId id);
/// Whether it is awake.
KEEL_API KeelBool keelSoftBodyAwake(const KeelWorld* world, KeelSoftBodyId id);

/// Takes a pinned vertex to a place (m) over the next step. It then stays there.
KEEL_API KeelStatus keelSoftBodyMovePin(KeelWorld* world, KeelSoftBodyId id, uint32_t vertex, KeelPos3 position,
                                        KeelError* error);
/// Puts any vertex there (m) at once, with a velocity in m/s.
KEEL_API KeelStatus keelSoftBodySetVertex(KeelWorld* world, KeelSoftBodyId id, uint32_t vertex, KeelPos3 position,
                                          KeelVec3 velocity, KeelError* error);
/// Moves all of it at once, with its pins. m.
KEEL_API KeelStatus keelSoftBodyTranslate(KeelWorld* world, KeelSoftBodyId id, KeelPos3 offset, KeelError* error);
/// Changes every free vertex's velocity alike. N s.
KEEL_API KeelStatus keelSoftBodyApplyImpulse(KeelWorld* world, KeelSoftBodyId id, KeelVec3 impulse, KeelError* error);
/// m/s
KEEL_API KeelStatus keelSoftBodySetWind(KeelWorld* world, KeelSoftBodyId id, KeelVec3 wind, KeelError* error);
/// Wakes it.
KEEL_API KeelStatus keelSoftBodyWake(KeelWorld* world, KeelSoftBodyId id, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
