/// @file
/// Rigid bodies. Vectors are in the world's frame unless said otherwise.
///
/// The `keelBody` functions are `keel::Body`'s. A null or stale id reads as zeros, and refuses writes. A change wakes
/// the body and whatever it held up.
#pragma once

#include <keel/c/fluid.h>
#include <keel/c/geometry.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `KEEL_BODY_` constant: a `keel::BodyType`.
typedef uint32_t KeelBodyType;

/// The values of a `KeelBodyType`.
enum {
    KEEL_BODY_DYNAMIC = 0,   ///< Moved by forces and contacts.
    KEEL_BODY_STATIC = 1,    ///< Stays where it is put.
    KEEL_BODY_KINEMATIC = 2  ///< Moves at the velocity that the game gives it, and nothing stops it.
};

/// Which bodies meet: a `keel::Filter`.
typedef struct KeelFilter {
    uint64_t category;     ///< Bits for what it is.
    uint64_t mask;         ///< Two bodies meet if each one's category has a bit in the other's mask.
    int32_t group;         ///< Bodies of one positive group always meet; of one negative group, never.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelFilter;

/// The world axes along which a dynamic body may not move, and about which it may not turn: a `keel::AxisLocks`.
typedef struct KeelAxisLocks {
    KeelBool linearX;      ///< Along X.
    KeelBool linearY;      ///< Along Y.
    KeelBool linearZ;      ///< Along Z.
    KeelBool angularX;     ///< About X.
    KeelBool angularY;     ///< About Y.
    KeelBool angularZ;     ///< About Z.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelAxisLocks;

/// A `keel::BodyDef`.
typedef struct KeelBodyDef {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    KeelBodyType type;              ///< What moves it.
    KeelShapeId shape;              ///< One of the world's.
    KeelPos3 position;              ///< Of the shape's origin, m.
    KeelQuat rotation;              ///< From the shape's frame to the world's.
    KeelVec3 linearVelocity;        ///< Of the centre of mass, m/s.
    KeelVec3 angularVelocity;       ///< rad/s
    float density;                  ///< kg/m³
    KeelMaterial material;          ///< Wherever its shape has none.
    float linearDamping;            ///< 1/s
    float angularDamping;           ///< 1/s
    KeelBool sensor;                ///< Reports what overlaps it, and touches nothing.
    KeelOptionalFluid fluid;        ///< Makes a static or kinematic box water.
    uint64_t userData;              ///< The game's own.
    float gravityScale;             ///< A factor.
    KeelAxisLocks locks;            ///< How it may not move.
    KeelFilter filter;              ///< What it meets.
    KeelOptionalFloat mass;         ///< kg, in place of the density's.
    KeelOptionalVec3 centerOfMass;  ///< m, in the shape's frame.
    KeelOptionalVec3 inertia;       ///< kg m², about the principal axes through the centre of mass.
    KeelQuat inertiaRotation;       ///< Turns the axes of a given `inertia` into the shape's frame.
    KeelBool enabled;               ///< A disabled body keeps its state, and neither moves nor is met.
    KeelBool awake;                 ///< False adds it asleep, if it is at rest and may sleep.
    KeelBool allowSleep;            ///< Whether it may sleep.
} KeelBodyDef;

/// A `keel::BatchOptions`.
typedef struct KeelBatchOptions {
    uint32_t structSize;     ///< Bytes; its init function sets it.
    KeelBool wakeNeighbors;  ///< Whether sleepers wake that the bodies touch or were jointed to.
} KeelBatchOptions;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitBodyDef(KeelBodyDef* def, size_t size);
KEEL_API KeelStatus keelInitBatchOptions(KeelBatchOptions* def, size_t size);
/// @}

/// "static" and so on, or "unknown". The string lasts for ever.
KEEL_API const char* keelBodyTypeName(KeelBodyType type);
/// The defaults: it meets everything.
KEEL_API KeelFilter keelDefaultFilter(void);

/// Adds a body. `id` may be null.
KEEL_API KeelStatus keelWorldAddBody(KeelWorld* world, const KeelBodyDef* def, KeelBodyId* id, KeelError* error);
/// Removes a body and its joints, and wakes whatever it held up.
KEEL_API KeelStatus keelWorldRemoveBody(KeelWorld* world, KeelBodyId id, KeelError* error);
/// Adds all `count` bodies or none. `ids`, which is as long or null, gets their ids.
KEEL_API KeelStatus keelWorldAddBodies(KeelWorld* world, const KeelBodyDef* defs, size_t count,
                                       const KeelBatchOptions* options, KeelBodyId* ids, KeelError* error);
/// Removes all `count` bodies or none.
KEEL_API KeelStatus keelWorldRemoveBodies(KeelWorld* world, const KeelBodyId* ids, size_t count,
                                          const KeelBatchOptions* options, KeelError* error);
/// The body as it is now, as a definition.
KEEL_API KeelStatus keelWorldBodyOf(const KeelWorld* world, KeelBodyId id, KeelBodyDef* def, size_t defSize,
                                    KeelError* error);
/// Changes any of a body's fields at once, as `keel::World::setBody` does.
KEEL_API KeelStatus keelWorldSetBody(KeelWorld* world, KeelBodyId id, const KeelBodyDef* def, KeelError* error);
/// How many bodies it has.
KEEL_API uint32_t keelWorldBodyCount(const KeelWorld* world);
/// How many of them are awake.
KEEL_API uint32_t keelWorldAwakeBodyCount(const KeelWorld* world);
/// Lists its bodies, disabled ones too, by rising index.
KEEL_API KeelStatus keelWorldListBodies(const KeelWorld* world, KeelBodyId* ids, size_t capacity, size_t* count,
                                        KeelError* error);

/// Whether the id names a body of this world.
KEEL_API KeelBool keelBodyValid(const KeelWorld* world, KeelBodyId id);
/// Of the shape's origin, m.
KEEL_API KeelPos3 keelBodyPosition(const KeelWorld* world, KeelBodyId id);
/// From the shape's frame to the world's.
KEEL_API KeelQuat keelBodyRotation(const KeelWorld* world, KeelBodyId id);
/// Its position (m) and rotation.
KEEL_API KeelPose keelBodyPose(const KeelWorld* world, KeelBodyId id);
/// The pose `fraction` of the way from before the last step (0) to after it (1), for drawing.
KEEL_API KeelPose keelBodyInterpolatedPose(const KeelWorld* world, KeelBodyId id, float fraction);
/// m
KEEL_API KeelPos3 keelBodyCenterOfMass(const KeelWorld* world, KeelBodyId id);
/// A point of the world in the shape's frame, m.
KEEL_API KeelVec3 keelBodyToLocal(const KeelWorld* world, KeelBodyId id, KeelPos3 point);
/// A point of the shape's frame in the world, m.
KEEL_API KeelPos3 keelBodyToWorld(const KeelWorld* world, KeelBodyId id, KeelVec3 localPoint);
/// A box along the world's axes that holds it, as `keel::BodyView::bounds` gives.
KEEL_API KeelWorldBounds keelBodyBounds(const KeelWorld* world, KeelBodyId id);
/// Of the centre of mass, m/s.
KEEL_API KeelVec3 keelBodyLinearVelocity(const KeelWorld* world, KeelBodyId id);
/// rad/s
KEEL_API KeelVec3 keelBodyAngularVelocity(const KeelWorld* world, KeelBodyId id);
/// m/s, at a point of the world (m).
KEEL_API KeelVec3 keelBodyVelocityAt(const KeelWorld* world, KeelBodyId id, KeelPos3 point);
/// kg; 0 unless dynamic.
KEEL_API float keelBodyMass(const KeelWorld* world, KeelBodyId id);
/// In the shape's frame; zeros unless dynamic.
KEEL_API KeelStatus keelBodyMassProperties(const KeelWorld* world, KeelBodyId id, KeelMassProperties* properties,
                                           size_t propertiesSize, KeelError* error);
/// About the centre of mass, kg m²/s.
KEEL_API KeelVec3 keelBodyAngularMomentum(const KeelWorld* world, KeelBodyId id);
/// J
KEEL_API float keelBodyKineticEnergy(const KeelWorld* world, KeelBodyId id);
/// What moves it.
KEEL_API KeelBodyType keelBodyType(const KeelWorld* world, KeelBodyId id);
/// Its shape.
KEEL_API KeelShapeId keelBodyShape(const KeelWorld* world, KeelBodyId id);
/// Its material.
KEEL_API KeelMaterial keelBodyMaterial(const KeelWorld* world, KeelBodyId id);
/// What it meets.
KEEL_API KeelFilter keelBodyFilter(const KeelWorld* world, KeelBodyId id);
/// The game's own value.
KEEL_API uint64_t keelBodyUserData(const KeelWorld* world, KeelBodyId id);
/// Whether it is awake.
KEEL_API KeelBool keelBodyAwake(const KeelWorld* world, KeelBodyId id);
/// Whether it is enabled.
KEEL_API KeelBool keelBodyEnabled(const KeelWorld* world, KeelBodyId id);
/// Whether it only reports what overlaps it. Water is a sensor too.
KEEL_API KeelBool keelBodySensor(const KeelWorld* world, KeelBodyId id);
/// Whether it has a fluid.
KEEL_API KeelBool keelBodyWater(const KeelWorld* world, KeelBodyId id);

/// Puts it there (m) at once. It keeps its velocity.
KEEL_API KeelStatus keelBodySetPose(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelQuat rotation,
                                    KeelError* error);
/// Likewise, keeping its rotation.
KEEL_API KeelStatus keelBodySetPosition(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelError* error);
/// m/s
KEEL_API KeelStatus keelBodySetLinearVelocity(KeelWorld* world, KeelBodyId id, KeelVec3 velocity, KeelError* error);
/// rad/s
KEEL_API KeelStatus keelBodySetAngularVelocity(KeelWorld* world, KeelBodyId id, KeelVec3 velocity, KeelError* error);
/// Takes a kinematic body there (m) over the next step, pushing what is in its way. It then stops.
KEEL_API KeelStatus keelBodyMoveTo(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelQuat rotation,
                                   KeelError* error);
/// Likewise, keeping its rotation.
KEEL_API KeelStatus keelBodyMoveToPosition(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelError* error);
/// N at the centre of mass, throughout the next step.
KEEL_API KeelStatus keelBodyApplyForce(KeelWorld* world, KeelBodyId id, KeelVec3 force, KeelError* error);
/// N at a point of the world (m), throughout the next step.
KEEL_API KeelStatus keelBodyApplyForceAt(KeelWorld* world, KeelBodyId id, KeelVec3 force, KeelPos3 point,
                                         KeelError* error);
/// N m, throughout the next step.
KEEL_API KeelStatus keelBodyApplyTorque(KeelWorld* world, KeelBodyId id, KeelVec3 torque, KeelError* error);
/// N s at the centre of mass.
KEEL_API KeelStatus keelBodyApplyImpulse(KeelWorld* world, KeelBodyId id, KeelVec3 impulse, KeelError* error);
/// N s at a point of the world (m).
KEEL_API KeelStatus keelBodyApplyImpulseAt(KeelWorld* world, KeelBodyId id, KeelVec3 impulse, KeelPos3 point,
                                           KeelError* error);
/// N m s
KEEL_API KeelStatus keelBodyApplyAngularImpulse(KeelWorld* world, KeelBodyId id, KeelVec3 impulse, KeelError* error);
/// Changes what moves it.
KEEL_API KeelStatus keelBodySetType(KeelWorld* world, KeelBodyId id, KeelBodyType type, KeelError* error);
/// Changes its shape.
KEEL_API KeelStatus keelBodySetShape(KeelWorld* world, KeelBodyId id, KeelShapeId shape, KeelError* error);
/// Changes its material.
KEEL_API KeelStatus keelBodySetMaterial(KeelWorld* world, KeelBodyId id, const KeelMaterial* material,
                                        KeelError* error);
/// Changes what it meets.
KEEL_API KeelStatus keelBodySetFilter(KeelWorld* world, KeelBodyId id, const KeelFilter* filter, KeelError* error);
/// Enables or disables it.
KEEL_API KeelStatus keelBodySetEnabled(KeelWorld* world, KeelBodyId id, KeelBool enabled, KeelError* error);
/// Changes the game's own value.
KEEL_API KeelStatus keelBodySetUserData(KeelWorld* world, KeelBodyId id, uint64_t userData, KeelError* error);
/// Wakes it.
KEEL_API KeelStatus keelBodyWake(KeelWorld* world, KeelBodyId id, KeelError* error);
/// Has the world's pair filter judge its pairs again.
KEEL_API KeelStatus keelBodyRefilter(KeelWorld* world, KeelBodyId id, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
