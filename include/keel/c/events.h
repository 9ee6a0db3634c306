/// @file
/// What happened in the last step, as in `keel::Events`. The lists last until the next step or restore, and an id in
/// them may be stale. Vectors are in the world's frame.
#pragma once

#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Two solid bodies that began or ceased to touch: a `keel::ContactEvent`.
typedef struct KeelContactEvent {
    KeelBodyId a;        ///< One body.
    KeelBodyId b;        ///< The other.
    uint64_t userDataA;  ///< `a`'s when it happened, so it is good even if that body has gone.
    uint64_t userDataB;  ///< Likewise, `b`'s.
} KeelContactEvent;

/// A body that entered or left a sensor: a `keel::SensorEvent`.
typedef struct KeelSensorEvent {
    KeelBodyId sensor;         ///< The sensor.
    KeelBodyId visitor;        ///< What entered or left it.
    uint64_t sensorUserData;   ///< The sensor's when it happened, so it is good even if that body has gone.
    uint64_t visitorUserData;  ///< Likewise, the visitor's.
} KeelSensorEvent;

/// An enter or an exit: a `keel::SensorChange`.
typedef struct KeelSensorChange {
    KeelBodyId sensor;         ///< The sensor.
    KeelBodyId visitor;        ///< What entered or left it.
    KeelBool entered;          ///< Which of the two.
    uint64_t sensorUserData;   ///< The sensor's when it happened, so it is good even if that body has gone.
    uint64_t visitorUserData;  ///< Likewise, the visitor's.
} KeelSensorChange;

/// A contact that pushed against an approach faster than the world's hit speed, by default 0.5 m/s: a `keel::HitEvent`.
typedef struct KeelHitEvent {
    KeelBodyId a;         ///< One body.
    KeelBodyId b;         ///< The other.
    KeelPos3 point;       ///< m: where they met.
    KeelVec3 normal;      ///< Unit length, from `a` to `b`.
    float impulse;        ///< N s along the normal, over the whole step.
    float approachSpeed;  ///< m/s along the normal before the step.
    uint32_t partA;       ///< In the definition of `a`'s compound, or `KEEL_NO_INDEX`.
    uint32_t partB;       ///< Likewise.
} KeelHitEvent;

/// A joint that bore too much, and has been removed: a `keel::JointBreakEvent`.
typedef struct KeelJointBreakEvent {
    KeelJointId joint;  ///< Now stale.
    KeelBodyId a;       ///< One body.
    KeelBodyId b;       ///< The other.
    uint64_t userData;  ///< The joint's.
} KeelJointBreakEvent;

/// A soft body that tore: a `keel::TearEvent`.
typedef struct KeelTearEvent {
    KeelSoftBodyId softBody;  ///< Its indices have changed, and its other arrays may have grown.
    KeelPos3 point;           ///< m: where it was most strained.
    uint32_t firstSplit;      ///< Where its new vertices begin in the list of splits.
    uint32_t splitCount;      ///< How many there are.
} KeelTearEvent;

/// A vertex that a tear appended to a soft body's arrays: a `keel::VertexSplit`.
typedef struct KeelVertexSplit {
    KeelSoftBodyId softBody;  ///< Whose it is.
    uint32_t vertex;          ///< The new one.
    uint32_t from;            ///< The vertex that it is a copy of.
} KeelVertexSplit;

/// A soft body that entered or left a sensor: a `keel::SoftSensorEvent`.
typedef struct KeelSoftSensorEvent {
    KeelBodyId sensor;       ///< The sensor.
    KeelSoftBodyId visitor;  ///< What entered or left it.
} KeelSoftSensorEvent;

/// The length of each list.
typedef struct KeelEventCounts {
    size_t contactBegins;     ///< Of `keelEventsContactBegins`.
    size_t contactEnds;       ///< Of `keelEventsContactEnds`.
    size_t sensorEnters;      ///< Of `keelEventsSensorEnters`.
    size_t sensorExits;       ///< Of `keelEventsSensorExits`.
    size_t outOfRange;        ///< Of `keelEventsOutOfRange`.
    size_t jointBreaks;       ///< Of `keelEventsJointBreaks`.
    size_t hits;              ///< Of `keelEventsHits`.
    size_t moved;             ///< Of `keelEventsMoved`.
    size_t fellAsleep;        ///< Of `keelEventsFellAsleep`.
    size_t sensorChanges;     ///< Of `keelEventsSensorChanges`.
    size_t tears;             ///< Of `keelEventsTears`.
    size_t vertexSplits;      ///< Of `keelEventsVertexSplits`.
    size_t softSensorEnters;  ///< Of `keelEventsSoftSensorEnters`.
    size_t softSensorExits;   ///< Of `keelEventsSoftSensorExits`.
    size_t softOutOfRange;    ///< Of `keelEventsSoftOutOfRange`.
} KeelEventCounts;

/// How long each list is.
KEEL_API KeelStatus keelWorldEventCounts(const KeelWorld* world, KeelEventCounts* counts, size_t countsSize,
                                         KeelError* error);

/// Pairs that began to touch.
KEEL_API KeelStatus keelEventsContactBegins(const KeelWorld* world, KeelContactEvent* events, size_t eventSize,
                                            size_t capacity, size_t* count, KeelError* error);
/// Pairs that ceased to touch. A pair that also began ended first.
KEEL_API KeelStatus keelEventsContactEnds(const KeelWorld* world, KeelContactEvent* events, size_t eventSize,
                                          size_t capacity, size_t* count, KeelError* error);
/// Bodies that entered sensors.
KEEL_API KeelStatus keelEventsSensorEnters(const KeelWorld* world, KeelSensorEvent* events, size_t eventSize,
                                           size_t capacity, size_t* count, KeelError* error);
/// Bodies that left sensors.
KEEL_API KeelStatus keelEventsSensorExits(const KeelWorld* world, KeelSensorEvent* events, size_t eventSize,
                                          size_t capacity, size_t* count, KeelError* error);
/// Bodies that went beyond the limits. Each is stopped and disabled.
KEEL_API KeelStatus keelEventsOutOfRange(const KeelWorld* world, KeelBodyId* ids, size_t capacity, size_t* count,
                                         KeelError* error);
/// Joints that broke.
KEEL_API KeelStatus keelEventsJointBreaks(const KeelWorld* world, KeelJointBreakEvent* events, size_t eventSize,
                                          size_t capacity, size_t* count, KeelError* error);
/// Contacts that stopped an approach.
KEEL_API KeelStatus keelEventsHits(const KeelWorld* world, KeelHitEvent* events, size_t eventSize, size_t capacity,
                                   size_t* count, KeelError* error);
/// The bodies that were awake in the step.
KEEL_API KeelStatus keelEventsMoved(const KeelWorld* world, KeelBodyId* ids, size_t capacity, size_t* count,
                                    KeelError* error);
/// Those of them that are now asleep, or are kinematic and have stopped.
KEEL_API KeelStatus keelEventsFellAsleep(const KeelWorld* world, KeelBodyId* ids, size_t capacity, size_t* count,
                                         KeelError* error);
/// The enters and the exits together, in the order in which they happened.
KEEL_API KeelStatus keelEventsSensorChanges(const KeelWorld* world, KeelSensorChange* events, size_t eventSize,
                                            size_t capacity, size_t* count, KeelError* error);
/// Soft bodies that tore.
KEEL_API KeelStatus keelEventsTears(const KeelWorld* world, KeelTearEvent* events, size_t eventSize, size_t capacity,
                                    size_t* count, KeelError* error);
/// The vertices that those tears made.
KEEL_API KeelStatus keelEventsVertexSplits(const KeelWorld* world, KeelVertexSplit* events, size_t eventSize,
                                           size_t capacity, size_t* count, KeelError* error);
/// Soft bodies that entered sensors.
KEEL_API KeelStatus keelEventsSoftSensorEnters(const KeelWorld* world, KeelSoftSensorEvent* events, size_t eventSize,
                                               size_t capacity, size_t* count, KeelError* error);
/// Soft bodies that left sensors.
KEEL_API KeelStatus keelEventsSoftSensorExits(const KeelWorld* world, KeelSoftSensorEvent* events, size_t eventSize,
                                              size_t capacity, size_t* count, KeelError* error);
/// Soft bodies that went beyond the limits. Each is stopped.
KEEL_API KeelStatus keelEventsSoftOutOfRange(const KeelWorld* world, KeelSoftBodyId* ids, size_t capacity,
                                             size_t* count, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
