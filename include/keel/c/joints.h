/// @file
/// Joints. Their frames and coordinates are those of keel/joints.hpp. A "force" on a turning axis is a torque.
#pragma once

#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `keel::Range`. Its ends may be equal or infinite.
typedef struct KeelRange {
    float min;  ///< m or rad
    float max;  ///< m or rad
} KeelRange;

/// A range that may be absent.
typedef struct KeelOptionalRange {
    KeelBool set;     ///< Whether `value` counts.
    KeelRange value;  ///< m or rad
} KeelOptionalRange;

/// A `keel::Spring`. Give either the first two fields or the next two. Zeros, the default, are off.
typedef struct KeelSpring {
    float frequency;       ///< Hz, for the two bodies' reduced mass or inertia.
    float dampingRatio;    ///< 1 is critical.
    float stiffness;       ///< N/m or N m/rad
    float damping;         ///< N s/m or N m s/rad
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelSpring;

/// A `keel::Motor`. Zeros, the default, are off.
typedef struct KeelMotor {
    float speed;           ///< m/s or rad/s
    float maxForce;        ///< N or N m
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelMotor;

/// A joint's frame on body `b`, in that body's own frame: a `keel::JointFrame`.
typedef struct KeelJointFrame {
    KeelVec3 anchor;       ///< m
    KeelQuat rotation;     ///< From the joint's frame to the body's.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelJointFrame;

/// A frame that may be absent.
typedef struct KeelOptionalJointFrame {
    KeelBool set;          ///< Whether `value` counts.
    KeelJointFrame value;  ///< The frame.
} KeelOptionalJointFrame;

/// What every joint has: a `keel::JointOptions`. Zeros are the default.
typedef struct KeelJointOptions {
    KeelBool collide;               ///< Whether the two bodies still collide.
    KeelOptionalFloat breakForce;   ///< N. Past this the joint is removed, with an event.
    KeelOptionalFloat breakTorque;  ///< N m, likewise.
    uint64_t userData;              ///< The game's own.
    uint64_t reserved[4];           ///< Zeros: room to grow.
} KeelJointOptions;

/// Keeps two points together: a `keel::BallJoint`.
typedef struct KeelBallJoint {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    KeelBodyId a;                   ///< Null for the world.
    KeelBodyId b;                   ///< The other body.
    KeelPos3 anchor;                ///< m, in `a`'s frame.
    KeelVec3 axis;                  ///< In `a`'s frame.
    KeelOptionalFloat cone;         ///< rad that `b`'s axis may swing from `a`'s; less than pi.
    KeelOptionalRange twist;        ///< rad about the axis, from -pi to pi. With no `cone` it implies one of 3 rad.
    KeelSpring spring;              ///< Pulls toward `target`.
    KeelMotor motor;                ///< Turns toward `target`, no faster than its speed.
    KeelQuat target;                ///< The turn that `b` should have from where the frames meet, in `a`'s frame.
    float friction;                 ///< N m, while the motor is off.
    KeelOptionalFloat crossCone;    ///< rad across `normal`, which makes the cone elliptical.
    KeelOptionalVec3 normal;        ///< The frame's Y; by default the coordinate axis most square to `axis`.
    KeelOptionalJointFrame frameB;  ///< By default, wherever the frame on `a` lies now.
    KeelJointOptions options;       ///< What every joint has.
} KeelBallJoint;

/// Lets `b` turn about the axis only: a `keel::HingeJoint`.
typedef struct KeelHingeJoint {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    KeelBodyId a;                   ///< Null for the world.
    KeelBodyId b;                   ///< The other body.
    KeelPos3 anchor;                ///< m, in `a`'s frame.
    KeelVec3 axis;                  ///< In `a`'s frame.
    KeelOptionalRange limits;       ///< rad
    KeelSpring spring;              ///< Pulls toward `target`.
    KeelMotor motor;                ///< Drives it at a speed.
    float target;                   ///< rad, of the spring.
    float friction;                 ///< N m, while the motor is off.
    KeelOptionalVec3 normal;        ///< The frame's Y; by default the coordinate axis most square to `axis`.
    KeelOptionalJointFrame frameB;  ///< By default, wherever the frame on `a` lies now.
    KeelJointOptions options;       ///< What every joint has.
} KeelHingeJoint;

/// Lets `b` move along the axis only: a `keel::SliderJoint`.
typedef struct KeelSliderJoint {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    KeelBodyId a;                   ///< Null for the world.
    KeelBodyId b;                   ///< The other body.
    KeelPos3 anchor;                ///< m, in `a`'s frame.
    KeelVec3 axis;                  ///< In `a`'s frame.
    KeelOptionalRange limits;       ///< m
    KeelSpring spring;              ///< Pulls toward `target`.
    KeelMotor motor;                ///< Drives it at a speed.
    float target;                   ///< m, of the spring.
    float friction;                 ///< N, while the motor is off.
    KeelOptionalVec3 normal;        ///< The frame's Y; by default the coordinate axis most square to `axis`.
    KeelOptionalJointFrame frameB;  ///< By default, wherever the frame on `a` lies now.
    KeelJointOptions options;       ///< What every joint has.
} KeelSliderJoint;

/// Welds two bodies: a `keel::FixedJoint`.
typedef struct KeelFixedJoint {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    KeelBodyId a;                   ///< Null for the world.
    KeelBodyId b;                   ///< The other body.
    KeelPos3 anchor;                ///< m, in `a`'s frame.
    KeelSpring linearSpring;        ///< If on, holds the anchors in place of the weld.
    KeelSpring angularSpring;       ///< Likewise for the rotation.
    KeelOptionalJointFrame frameB;  ///< By default, wherever the frame on `a` lies now.
    KeelJointOptions options;       ///< What every joint has.
} KeelFixedJoint;

/// Rules the distance between two points: a `keel::DistanceJoint`.
typedef struct KeelDistanceJoint {
    uint32_t structSize;       ///< Bytes; its init function sets it.
    KeelBodyId a;              ///< Null for the world.
    KeelBodyId b;              ///< The other body.
    KeelPos3 anchor;           ///< m, in `a`'s frame.
    KeelVec3 anchorB;          ///< m, in `b`'s frame. The default is `b`'s origin, not where `anchor` lies.
    KeelOptionalFloat length;  ///< m, of the rod or the spring at rest; by default the present distance.
    KeelOptionalRange limits;  ///< m. From zero, they make a rope.
    KeelSpring spring;         ///< Pulls toward `length`.
    KeelMotor motor;           ///< Drives it at a speed.
    float friction;            ///< N, while the motor is off.
    KeelJointOptions options;  ///< What every joint has.
} KeelDistanceJoint;

/// Rules `b`'s rotation, and leaves it free to move: a `keel::RotationJoint`.
typedef struct KeelRotationJoint {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    KeelBodyId a;                   ///< Null for the world.
    KeelBodyId b;                   ///< The other body.
    KeelVec3 axis;                  ///< In `a`'s frame.
    KeelOptionalFloat cone;         ///< rad that `b`'s axis may swing from `a`'s; less than pi.
    KeelOptionalRange twist;        ///< rad about the axis, from -pi to pi. With no `cone` it implies one of 3 rad.
    KeelSpring spring;              ///< Pulls toward `target`.
    KeelMotor motor;                ///< Turns toward `target`, no faster than its speed.
    KeelQuat target;                ///< The turn that `b` should have from where the frames meet, in `a`'s frame.
    float friction;                 ///< N m, while the motor is off.
    KeelOptionalFloat crossCone;    ///< rad across `normal`, which makes the cone elliptical.
    KeelOptionalVec3 normal;        ///< The frame's Y; by default the coordinate axis most square to `axis`.
    KeelOptionalJointFrame frameB;  ///< By default, wherever the frame on `a` lies now.
    KeelJointOptions options;       ///< What every joint has.
} KeelRotationJoint;

/// Holds wheel `b` to chassis `a`: a `keel::WheelJoint`.
typedef struct KeelWheelJoint {
    uint32_t structSize;       ///< Bytes; its init function sets it.
    KeelBodyId a;              ///< Null for the world.
    KeelBodyId b;              ///< The other body.
    KeelPos3 anchor;           ///< m, in `a`'s frame.
    KeelVec3 axis;             ///< Of the slide, in `a`'s frame.
    KeelOptionalVec3 axle;     ///< Of the spin, in `a`'s frame. To steer, turn it.
    KeelOptionalRange limits;  ///< m, of the slide.
    KeelSpring spring;         ///< On the slide.
    KeelMotor motor;           ///< On the spin.
    float target;              ///< m, of the spring.
    float friction;            ///< N m on the spin, while the motor is off.
    /// Its X is the wheel's axle, and at an angle of zero its Y is the suspension's `axis`, made square to the axle.
    /// By default, wherever the frame on `a` lies now.
    KeelOptionalJointFrame frameB;
    KeelJointOptions options;  ///< What every joint has.
} KeelWheelJoint;

/// Makes one body turn with another: a `keel::GearJoint`.
typedef struct KeelGearJoint {
    uint32_t structSize;       ///< Bytes; its init function sets it.
    KeelBodyId a;              ///< Null for the world.
    KeelBodyId b;              ///< The other body.
    KeelVec3 axis;             ///< In `a`'s frame.
    KeelOptionalVec3 axisB;    ///< In `b`'s frame; by default, the unit vector that lies along `axis` now.
    float ratio;               ///< How many times as fast as `a` it is that `b` turns.
    KeelJointOptions options;  ///< What every joint has.
} KeelGearJoint;

/// A rope from `a` over two fixed pulleys to `b`: a `keel::PulleyJoint`.
typedef struct KeelPulleyJoint {
    uint32_t structSize;       ///< Bytes; its init function sets it.
    KeelBodyId a;              ///< Null for the world.
    KeelBodyId b;              ///< The other body.
    KeelPos3 anchor;           ///< m, in `a`'s frame.
    KeelVec3 anchorB;          ///< m, in `b`'s frame. The default is `b`'s origin, not where `anchor` lies.
    KeelPos3 pulleyA;          ///< m, in the world.
    KeelPos3 pulleyB;          ///< m, in the world.
    float ratio;               ///< How many times `b`'s stretch of rope counts.
    KeelOptionalFloat length;  ///< m: `a`'s stretch plus `ratio` times `b`'s; by default, what it is now.
    KeelJointOptions options;  ///< What every joint has.
} KeelPulleyJoint;

/// Makes a limit give like a spring: a `keel::SoftLimit`.
typedef struct KeelSoftLimit {
    float stiffness;       ///< N/m or N m/rad
    float damping;         ///< N s/m or N m s/rad
    uint64_t reserved[1];  ///< Zeros: room to grow.
} KeelSoftLimit;

/// A soft limit that may be absent.
typedef struct KeelOptionalSoftLimit {
    KeelBool set;         ///< Whether `value` counts.
    KeelSoftLimit value;  ///< The limit.
} KeelOptionalSoftLimit;

/// One coordinate of a `KeelSixDofJoint`: a `keel::JointAxis`.
typedef struct KeelJointAxis {
    KeelOptionalRange limits;          ///< m or rad. The default locks it; none leaves it free.
    KeelSpring spring;                 ///< Pulls toward `target`.
    KeelMotor motor;                   ///< Drives it at a speed.
    float target;                      ///< m or rad, of the spring.
    float friction;                    ///< N or N m, while the motor is off.
    float targetSpeed;                 ///< m/s or rad/s: the speed that the spring's damping pulls toward.
    KeelOptionalFloat maxSpringForce;  ///< N or N m: the most that the spring gives.
    KeelBool springPerMass;            ///< The spring's stiffness and damping are in 1/s² and 1/s.
    KeelOptionalSoftLimit softLimit;   ///< Without it, `limits` are hard.
    uint64_t reserved[4];              ///< Zeros: room to grow.
} KeelJointAxis;

/// One limit on two or three coordinates together: a `keel::RadialLimit`.
typedef struct KeelRadialLimit {
    KeelBool x;                       ///< Whether X is among them.
    KeelBool y;                       ///< Likewise, Y.
    KeelBool z;                       ///< Likewise, Z.
    KeelRange range;                  ///< m or rad
    KeelOptionalSoftLimit softLimit;  ///< Without it, `range` is hard.
    uint64_t reserved[4];             ///< Zeros: room to grow.
} KeelRadialLimit;

/// A radial limit that may be absent.
typedef struct KeelOptionalRadialLimit {
    KeelBool set;           ///< Whether `value` counts.
    KeelRadialLimit value;  ///< The limit.
} KeelOptionalRadialLimit;

/// Rules each of the six coordinates by itself: a `keel::SixDofJoint`, which says which is its twist axis.
typedef struct KeelSixDofJoint {
    uint32_t structSize;                    ///< Bytes; its init function sets it.
    KeelBodyId a;                           ///< Null for the world.
    KeelBodyId b;                           ///< The other body.
    KeelPos3 anchor;                        ///< m, in `a`'s frame.
    KeelVec3 axis;                          ///< The joint's X, in `a`'s frame.
    KeelVec3 normal;                        ///< The joint's Y, in `a`'s frame.
    KeelJointAxis x;                        ///< Along X.
    KeelJointAxis y;                        ///< Along Y.
    KeelJointAxis z;                        ///< Along Z.
    KeelJointAxis aboutX;                   ///< About X.
    KeelJointAxis aboutY;                   ///< About Y.
    KeelJointAxis aboutZ;                   ///< About Z.
    KeelOptionalRadialLimit linearRadius;   ///< m: a disc or ball of positions.
    KeelOptionalRadialLimit angularRadius;  ///< rad: a cone or a whole angle of turns.
    KeelOptionalJointFrame frameB;          ///< By default, wherever the frame on `a` lies now.
    KeelJointOptions options;               ///< What every joint has.
} KeelSixDofJoint;

/// A joint as it is now: a `keel::JointState`.
typedef struct KeelJointState {
    KeelVec3 offset;         ///< m: `b`'s anchor from `a`'s, along the joint's axes on `a`.
    KeelQuat rotation;       ///< Of `b`, as a ball joint's `target` would give it.
    float translation;       ///< m along the axis; a distance joint's distance; a pulley's length of rope.
    float translationSpeed;  ///< m/s
    float angle;             ///< rad about the axis, axle or twist axis; how far a gear has slipped.
    float angularSpeed;      ///< rad/s
    float swing;             ///< rad between the two bodies' axes, axles or twist axes.
    KeelVec3 force;          ///< N on `b` in the last substep, in the world's frame.
    KeelVec3 torque;         ///< N m on `b`, about its anchor.
} KeelJointState;

/// A `KEEL_JOINT_` constant: a `keel::JointType`.
typedef uint32_t KeelJointType;

/// The values of a `KeelJointType`.
enum {
    KEEL_JOINT_BALL = 0,      ///< A `KeelBallJoint`.
    KEEL_JOINT_HINGE = 1,     ///< A `KeelHingeJoint`.
    KEEL_JOINT_SLIDER = 2,    ///< A `KeelSliderJoint`.
    KEEL_JOINT_FIXED = 3,     ///< A `KeelFixedJoint`.
    KEEL_JOINT_DISTANCE = 4,  ///< A `KeelDistanceJoint`.
    KEEL_JOINT_ROTATION = 5,  ///< A `KeelRotationJoint`.
    KEEL_JOINT_WHEEL = 6,     ///< A `KeelWheelJoint`.
    KEEL_JOINT_GEAR = 7,      ///< A `KeelGearJoint`.
    KEEL_JOINT_PULLEY = 8,    ///< A `KeelPulleyJoint`.
    KEEL_JOINT_SIX_DOF = 9    ///< A `KeelSixDofJoint`.
};

/// What can be told of a joint without knowing its kind: a `keel::JointInfo`.
typedef struct KeelJointInfo {
    KeelJointType type;        ///< Which definition it has.
    KeelBodyId a;              ///< Null for the world.
    KeelBodyId b;              ///< The other body.
    KeelJointOptions options;  ///< What every joint has.
} KeelJointInfo;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitBallJoint(KeelBallJoint* def, size_t size);
KEEL_API KeelStatus keelInitHingeJoint(KeelHingeJoint* def, size_t size);
KEEL_API KeelStatus keelInitSliderJoint(KeelSliderJoint* def, size_t size);
KEEL_API KeelStatus keelInitFixedJoint(KeelFixedJoint* def, size_t size);
KEEL_API KeelStatus keelInitDistanceJoint(KeelDistanceJoint* def, size_t size);
KEEL_API KeelStatus keelInitRotationJoint(KeelRotationJoint* def, size_t size);
KEEL_API KeelStatus keelInitWheelJoint(KeelWheelJoint* def, size_t size);
KEEL_API KeelStatus keelInitGearJoint(KeelGearJoint* def, size_t size);
KEEL_API KeelStatus keelInitPulleyJoint(KeelPulleyJoint* def, size_t size);
KEEL_API KeelStatus keelInitSixDofJoint(KeelSixDofJoint* def, size_t size);
/// @}

/// The defaults: at the body's origin, with its axes.
KEEL_API KeelJointFrame keelDefaultJointFrame(void);
/// The defaults: locked.
KEEL_API KeelJointAxis keelDefaultJointAxis(void);
/// The defaults: all three coordinates, with no room.
KEEL_API KeelRadialLimit keelDefaultRadialLimit(void);

/// Each adds a joint, and wakes both bodies. `id` may be null.
/// @{
KEEL_API KeelStatus keelWorldAddBallJoint(KeelWorld* world, const KeelBallJoint* def, KeelJointId* id,
                                          KeelError* error);
KEEL_API KeelStatus keelWorldAddHingeJoint(KeelWorld* world, const KeelHingeJoint* def, KeelJointId* id,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldAddSliderJoint(KeelWorld* world, const KeelSliderJoint* def, KeelJointId* id,
                                            KeelError* error);
KEEL_API KeelStatus keelWorldAddFixedJoint(KeelWorld* world, const KeelFixedJoint* def, KeelJointId* id,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldAddDistanceJoint(KeelWorld* world, const KeelDistanceJoint* def, KeelJointId* id,
                                              KeelError* error);
KEEL_API KeelStatus keelWorldAddRotationJoint(KeelWorld* world, const KeelRotationJoint* def, KeelJointId* id,
                                              KeelError* error);
KEEL_API KeelStatus keelWorldAddWheelJoint(KeelWorld* world, const KeelWheelJoint* def, KeelJointId* id,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldAddGearJoint(KeelWorld* world, const KeelGearJoint* def, KeelJointId* id,
                                          KeelError* error);
KEEL_API KeelStatus keelWorldAddPulleyJoint(KeelWorld* world, const KeelPulleyJoint* def, KeelJointId* id,
                                            KeelError* error);
KEEL_API KeelStatus keelWorldAddSixDofJoint(KeelWorld* world, const KeelSixDofJoint* def, KeelJointId* id,
                                            KeelError* error);
/// @}

/// Each gives the definition, with its defaults and `frameB` filled in. An error if the joint is of another kind.
/// @{
KEEL_API KeelStatus keelWorldBallJointOf(const KeelWorld* world, KeelJointId id, KeelBallJoint* def, size_t defSize,
                                         KeelError* error);
KEEL_API KeelStatus keelWorldHingeJointOf(const KeelWorld* world, KeelJointId id, KeelHingeJoint* def, size_t defSize,
                                          KeelError* error);
KEEL_API KeelStatus keelWorldSliderJointOf(const KeelWorld* world, KeelJointId id, KeelSliderJoint* def, size_t defSize,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldFixedJointOf(const KeelWorld* world, KeelJointId id, KeelFixedJoint* def, size_t defSize,
                                          KeelError* error);
KEEL_API KeelStatus keelWorldDistanceJointOf(const KeelWorld* world, KeelJointId id, KeelDistanceJoint* def,
                                             size_t defSize, KeelError* error);
KEEL_API KeelStatus keelWorldRotationJointOf(const KeelWorld* world, KeelJointId id, KeelRotationJoint* def,
                                             size_t defSize, KeelError* error);
KEEL_API KeelStatus keelWorldWheelJointOf(const KeelWorld* world, KeelJointId id, KeelWheelJoint* def, size_t defSize,
                                          KeelError* error);
KEEL_API KeelStatus keelWorldGearJointOf(const KeelWorld* world, KeelJointId id, KeelGearJoint* def, size_t defSize,
                                         KeelError* error);
KEEL_API KeelStatus keelWorldPulleyJointOf(const KeelWorld* world, KeelJointId id, KeelPulleyJoint* def, size_t defSize,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldSixDofJointOf(const KeelWorld* world, KeelJointId id, KeelSixDofJoint* def, size_t defSize,
                                           KeelError* error);
/// @}

/// Each changes any field but the bodies, and wakes them. The joint keeps its impulses.
/// @{
KEEL_API KeelStatus keelWorldSetBallJoint(KeelWorld* world, KeelJointId id, const KeelBallJoint* def, KeelError* error);
KEEL_API KeelStatus keelWorldSetHingeJoint(KeelWorld* world, KeelJointId id, const KeelHingeJoint* def,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldSetSliderJoint(KeelWorld* world, KeelJointId id, const KeelSliderJoint* def,
                                            KeelError* error);
KEEL_API KeelStatus keelWorldSetFixedJoint(KeelWorld* world, KeelJointId id, const KeelFixedJoint* def,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldSetDistanceJoint(KeelWorld* world, KeelJointId id, const KeelDistanceJoint* def,
                                              KeelError* error);
KEEL_API KeelStatus keelWorldSetRotationJoint(KeelWorld* world, KeelJointId id, const KeelRotationJoint* def,
                                              KeelError* error);
KEEL_API KeelStatus keelWorldSetWheelJoint(KeelWorld* world, KeelJointId id, const KeelWheelJoint* def,
                                           KeelError* error);
KEEL_API KeelStatus keelWorldSetGearJoint(KeelWorld* world, KeelJointId id, const KeelGearJoint* def, KeelError* error);
KEEL_API KeelStatus keelWorldSetPulleyJoint(KeelWorld* world, KeelJointId id, const KeelPulleyJoint* def,
                                            KeelError* error);
KEEL_API KeelStatus keelWorldSetSixDofJoint(KeelWorld* world, KeelJointId id, const KeelSixDofJoint* def,
                                            KeelError* error);
/// @}

/// Removes a joint of any kind.
KEEL_API KeelStatus keelWorldRemoveJoint(KeelWorld* world, KeelJointId id, KeelError* error);
/// Its coordinates and loads.
KEEL_API KeelStatus keelWorldJointState(const KeelWorld* world, KeelJointId id, KeelJointState* state, size_t stateSize,
                                        KeelError* error);
/// Its kind, its bodies and its options.
KEEL_API KeelStatus keelWorldJointInfo(const KeelWorld* world, KeelJointId id, KeelJointInfo* info, size_t infoSize,
                                       KeelError* error);
/// "hinge" and so on, or "unknown". The string lasts for ever.
KEEL_API const char* keelJointTypeName(KeelJointType type);
/// Whether the id names a joint of this world. One that has broken is gone.
KEEL_API KeelBool keelJointValid(const KeelWorld* world, KeelJointId id);
/// How many joints it has.
KEEL_API uint32_t keelWorldJointCount(const KeelWorld* world);
/// Lists them, by rising index.
KEEL_API KeelStatus keelWorldListJoints(const KeelWorld* world, KeelJointId* ids, size_t capacity, size_t* count,
                                        KeelError* error);
/// Lists those that have the body as `a` or `b`, by rising index.
KEEL_API KeelStatus keelWorldListJointsOfBody(const KeelWorld* world, KeelBodyId body, KeelJointId* ids,
                                              size_t capacity, size_t* count, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
