// The fields of the library's own structs.
#pragma once

#include "world/saves/api_fields.hpp"
#include "world/world_state.hpp"

namespace keel::detail::saving {

// These are part of the format, and may not change.

KEEL_TUPLE(Float3, x, y, z);
KEEL_TUPLE(Double3, x, y, z);
KEEL_TUPLE(Float3x3, x, y, z);
KEEL_TUPLE(MeshTriangle, vertex, wing, source, material);
KEEL_RECORD(PairEvent, first, second, kind, firstUserData, secondUserData);
KEEL_ENUM(PairEventKind, SensorExit);
KEEL_ENUM(Steering, Arrived);

// Only caches hold these. They may change with the simulation version.

KEEL_TUPLE(Quad<float>, xyz, w);
KEEL_TUPLE(Rotation, v, w);
KEEL_TUPLE(Aabb, low, high);

KEEL_TUPLE(Calm, time, travel, turn, linearGain, angularGain, pushTime, pushReach);
KEEL_TUPLE(Rocking, axis, sinceReversal);
KEEL_TUPLE(HeldCount, count, stepsLeft);
KEEL_TUPLE(Effort, bearing, substeps);
KEEL_TUPLE(AwakeBody, body, generation, calm, rocking, kinematic, maySleep, pushed, steering);
KEEL_TUPLE(Proxy, box, searched, moved, bornAsleep);

KEEL_TUPLE(ConvexCache, count, vertexA, vertexB);
KEEL_TUPLE(Pair, a, b, offset, slack, rotation, reach, firstPatch, cache, sensor, touching);
KEEL_TUPLE(PatchPoint, anchor, level);
KEEL_TUPLE(PatchState, normal, radius, friction, restitution, rollingArm, pointCount, surfaceVelocity, give, points,
           normalImpulses, frictionImpulse, twistImpulse, rollingImpulse, grip, stepImpulse, approachSpeed, partA,
           partB);

KEEL_TUPLE(JointLoad, linearA, angularA, linearB, angularB);

KEEL_TUPLE(Impact, normal, surfaceSpeed, approach, restitution, lastSpeed, age);
KEEL_TUPLE(SheetMotion, origin, substeps, lastSubstep, easyTime, heaviestLoad, greatestStrain, fastest, pinForce,
           impact, rocking, rolled);

}  // namespace keel::detail::saving
