// Which C type stands for which C++ one. After adding a field in C++, add it to the C struct as docs/c-api.md says, and
// its name here.
#pragma once

#include "c/mapping.hpp"

#include <keel/character.hpp>
#include <keel/hash_log.hpp>
#include <keel/keel.h>
#include <keel/replay.hpp>
#include <keel/saves.hpp>
#include <keel/world.hpp>

namespace keel::c {

KEEL_MAP_ENUM(KeelStatus, ErrorCode, (InvalidArgument, KEEL_ERROR_INVALID_ARGUMENT), (InvalidId, KEEL_ERROR_INVALID_ID),
              (InvalidOperation, KEEL_ERROR_INVALID_OPERATION), (DegenerateGeometry, KEEL_ERROR_DEGENERATE_GEOMETRY),
              (LimitExceeded, KEEL_ERROR_LIMIT_EXCEEDED), (OutOfMemory, KEEL_ERROR_OUT_OF_MEMORY),
              (FileUnreadable, KEEL_ERROR_FILE_UNREADABLE), (FileMalformed, KEEL_ERROR_FILE_MALFORMED),
              (Unsupported, KEEL_ERROR_UNSUPPORTED), (FileUnwritable, KEEL_ERROR_FILE_UNWRITABLE),
              (FileForeign, KEEL_ERROR_FILE_FOREIGN), (FileTruncated, KEEL_ERROR_FILE_TRUNCATED),
              (FileDamaged, KEEL_ERROR_FILE_DAMAGED), (FileTooNew, KEEL_ERROR_FILE_TOO_NEW),
              (Desync, KEEL_ERROR_DESYNC));
KEEL_MAP(KeelError, Error, code, message);

KEEL_MAP_ALIKE(KeelPos3, Pos3, x, y, z);
KEEL_MAP_ALIKE(KeelVec3, Vec3, x, y, z);
KEEL_MAP_ALIKE(KeelQuat, Quat, x, y, z, w);
KEEL_MAP_ALIKE(KeelBodyId, BodyId, index, generation);
KEEL_MAP_ALIKE(KeelShapeId, ShapeId, index, generation);
KEEL_MAP_ALIKE(KeelJointId, JointId, index, generation);
KEEL_MAP_ALIKE(KeelSoftBodyId, SoftBodyId, index, generation);
KEEL_MAP(KeelPose, Pose, position, rotation);
KEEL_MAP(KeelBounds, Bounds, min, max);
KEEL_MAP(KeelWorldBounds, WorldBounds, min, max);

// Worlds
KEEL_MAP_ENUM(KeelSimd, Simd, (Best, KEEL_SIMD_BEST), (Scalar, KEEL_SIMD_SCALAR), (Sse2, KEEL_SIMD_SSE2),
              (Avx2, KEEL_SIMD_AVX2), (Neon, KEEL_SIMD_NEON), (Wasm, KEEL_SIMD_WASM));
KEEL_MAP_NESTED(KeelAllocator, Allocator, allocate, deallocate, context);
KEEL_MAP_NESTED(KeelScheduler, Scheduler, run, context);
KEEL_MAP_NESTED(KeelProfiler, Profiler, beginZone, endZone, context);
KEEL_MAP_NESTED(KeelErrorCallback, ErrorCallback, report, context);
KEEL_MAP_DEFINITION(KeelWorldDef, WorldDef, gravity, stepRate, substeps, threads, allowSleep, allocator, scheduler,
                    onError, simd, maxStepsPerAdvance, bodyCapacity, pairCapacity, profiler);
KEEL_MAP(KeelStepInfo, StepInfo, index, hash, status);
KEEL_MAP(KeelAdvanceInfo, AdvanceInfo, steps, droppedSeconds, fraction, status);
KEEL_MAP(KeelStepProfile, StepProfile, broadphase, narrowphase, islands, solver, continuous, sleep, hash, softContacts,
         softSolver);
KEEL_MAP(KeelStepCounters, StepCounters, searchedBodies, newPairs, pairs, activePairs, islands, largestIsland, bodies,
         patches, joints, fastBodies, fellAsleep, softBodies, softVertices);
KEEL_MAP(KeelMemoryStats, MemoryStats, bytes, blocks, peakBytes, allocations, refusals, shapeBytes, bodyBytes,
         contactBytes, jointBytes, softBodyBytes, scratchBytes, snapshotBytes, otherBytes);

// Shapes
KEEL_MAP_ENUM(KeelCombine, Combine, (Default, KEEL_COMBINE_DEFAULT), (WeakAverage, KEEL_COMBINE_WEAK_AVERAGE),
              (Multiply, KEEL_COMBINE_MULTIPLY), (Maximum, KEEL_COMBINE_MAXIMUM), (Minimum, KEEL_COMBINE_MINIMUM),
              (Average, KEEL_COMBINE_AVERAGE));
KEEL_MAP_NESTED(KeelMaterial, Material, friction, restitution, rollingResistance, surfaceVelocity, staticFriction,
                frictionCombine, restitutionCombine);
KEEL_MAP_ENUM(KeelShapeType, ShapeType, (Sphere, KEEL_SHAPE_SPHERE), (Capsule, KEEL_SHAPE_CAPSULE),
              (Box, KEEL_SHAPE_BOX), (Cylinder, KEEL_SHAPE_CYLINDER), (Hull, KEEL_SHAPE_HULL), (Mesh, KEEL_SHAPE_MESH),
              (Heightfield, KEEL_SHAPE_HEIGHTFIELD), (Compound, KEEL_SHAPE_COMPOUND));
KEEL_MAP(KeelMassProperties, MassProperties, mass, center, inertia, inertiaRotation);
KEEL_MAP(KeelCookReport, CookReport, vertices, faces, weldedVertices, degenerateTriangles, repeatedTriangles,
         simplified);
KEEL_MAP(KeelCookedPart, CookedPart, geometry, position, rotation, material, density, source);
KEEL_MAP_DEFINITION(KeelSphere, Sphere, radius);
KEEL_MAP_DEFINITION(KeelBox, Box, halfExtents);
KEEL_MAP_DEFINITION(KeelCapsule, Capsule, radius, halfHeight);
KEEL_MAP_DEFINITION(KeelCylinder, Cylinder, radius, halfHeight);
KEEL_MAP_DEFINITION(KeelHull, Hull, points, maxVertices, thickness);
KEEL_MAP_DEFINITION(KeelMesh, Mesh, vertices, indices, twoSided, materials, triangleMaterials);
KEEL_MAP_DEFINITION(KeelHeightfield, Heightfield, columns, rows, cellSize, heights, holes, materials,
                    triangleMaterials);
KEEL_MAP_NESTED(KeelShapeRef, ShapeRef, geometry, id);
KEEL_MAP_NESTED(KeelPart, Part, shape, position, rotation, material, density);
KEEL_MAP_DEFINITION(KeelCompound, Compound, parts);
KEEL_MAP_DEFINITION(KeelScaled, Scaled, shape, scale);
KEEL_MAP_DEFINITION(KeelHeightfieldPatch, HeightfieldPatch, firstColumn, firstRow, columns, rows, heights, holes,
                    filled, materials, triangleMaterials);
KEEL_MAP_DEFINITION(KeelFractureOptions, FractureOptions, count, seed, impact, impactRadius);
KEEL_MAP_DEFINITION(KeelPiece, Piece, vertices, faces, position, volume, neighbors);

// Bodies and water
KEEL_MAP_NESTED(KeelWave, Wave, amplitude, wavelength, direction, phase, speed);
KEEL_MAP_NESTED(KeelFluid, Fluid, density, flow, damping, drag, waves);
KEEL_MAP(KeelWetPart, WetPart, volume, fraction, center);
KEEL_MAP(KeelWaterSurface, WaterSurface, point, normal, velocity, depth);
KEEL_MAP_ENUM(KeelBodyType, BodyType, (Dynamic, KEEL_BODY_DYNAMIC), (Static, KEEL_BODY_STATIC),
              (Kinematic, KEEL_BODY_KINEMATIC));
KEEL_MAP_NESTED(KeelFilter, Filter, category, mask, group);
KEEL_MAP_NESTED(KeelAxisLocks, AxisLocks, linearX, linearY, linearZ, angularX, angularY, angularZ);
KEEL_MAP_DEFINITION(KeelBodyDef, BodyDef, type, shape, position, rotation, linearVelocity, angularVelocity, density,
                    material, linearDamping, angularDamping, sensor, fluid, userData, gravityScale, locks, filter, mass,
                    centerOfMass, inertia, inertiaRotation, enabled, awake, allowSleep);
KEEL_MAP_DEFINITION(KeelBatchOptions, BatchOptions, wakeNeighbors);

// Joints
KEEL_MAP(KeelRange, Range, min, max);
KEEL_MAP_NESTED(KeelJointFrame, JointFrame, anchor, rotation);
KEEL_MAP_NESTED(KeelSpring, Spring, frequency, dampingRatio, stiffness, damping);
KEEL_MAP_NESTED(KeelMotor, Motor, speed, maxForce);
KEEL_MAP_NESTED(KeelJointOptions, JointOptions, collide, breakForce, breakTorque, userData);
KEEL_MAP_NESTED(KeelSoftLimit, SoftLimit, stiffness, damping);
KEEL_MAP_NESTED(KeelJointAxis, JointAxis, limits, spring, motor, target, friction, targetSpeed, maxSpringForce,
                springPerMass, softLimit);
KEEL_MAP_NESTED(KeelRadialLimit, RadialLimit, x, y, z, range, softLimit);
KEEL_MAP_DEFINITION(KeelBallJoint, BallJoint, a, b, anchor, axis, cone, twist, spring, motor, target, friction,
                    crossCone, normal, frameB, options);
KEEL_MAP_DEFINITION(KeelHingeJoint, HingeJoint, a, b, anchor, axis, limits, spring, motor, target, friction, normal,
                    frameB, options);
KEEL_MAP_DEFINITION(KeelSliderJoint, SliderJoint, a, b, anchor, axis, limits, spring, motor, target, friction, normal,
                    frameB, options);
KEEL_MAP_DEFINITION(KeelFixedJoint, FixedJoint, a, b, anchor, linearSpring, angularSpring, frameB, options);
KEEL_MAP_DEFINITION(KeelDistanceJoint, DistanceJoint, a, b, anchor, anchorB, length, limits, spring, motor, friction,
                    options);
KEEL_MAP_DEFINITION(KeelRotationJoint, RotationJoint, a, b, axis, cone, twist, spring, motor, target, friction,
                    crossCone, normal, frameB, options);
KEEL_MAP_DEFINITION(KeelWheelJoint, WheelJoint, a, b, anchor, axis, axle, limits, spring, motor, target, friction,
                    frameB, options);
KEEL_MAP_DEFINITION(KeelGearJoint, GearJoint, a, b, axis, axisB, ratio, options);
KEEL_MAP_DEFINITION(KeelPulleyJoint, PulleyJoint, a, b, anchor, anchorB, pulleyA, pulleyB, ratio, length, options);
KEEL_MAP_DEFINITION(KeelSixDofJoint, SixDofJoint, a, b, anchor, axis, normal, x, y, z, aboutX, aboutY, aboutZ,
                    linearRadius, angularRadius, frameB, options);
KEEL_MAP(KeelJointState, JointState, offset, rotation, translation, translationSpeed, angle, angularSpeed, swing, force,
         torque);
KEEL_MAP_ENUM(KeelJointType, JointType, (Ball, KEEL_JOINT_BALL), (Hinge, KEEL_JOINT_HINGE), (Slider, KEEL_JOINT_SLIDER),
              (Fixed, KEEL_JOINT_FIXED), (Distance, KEEL_JOINT_DISTANCE), (Rotation, KEEL_JOINT_ROTATION),
              (Wheel, KEEL_JOINT_WHEEL), (Gear, KEEL_JOINT_GEAR), (Pulley, KEEL_JOINT_PULLEY),
              (SixDof, KEEL_JOINT_SIX_DOF));
KEEL_MAP(KeelJointInfo, JointInfo, type, a, b, options);

// Soft bodies
KEEL_MAP_NESTED(KeelAttachment, Attachment, vertex, body, anchor);
KEEL_MAP_DEFINITION(KeelSoftBodyDef, SoftBodyDef, vertices, indices, position, rotation, linearVelocity, density,
                    thickness, pinned, attachments, wind, pressure, selfCollision, softCollision, stretchStiffness,
                    shearStiffness, bendStiffness, damping, tearStrain, airDensity, drag, lift, material, filter,
                    gravityScale, allowSleep, userData);
KEEL_MAP(KeelSoftMesh, SoftMesh, vertices, indices);
KEEL_MAP_DEFINITION(KeelSoftGrid, SoftGrid, columns, rows, across, down);
KEEL_MAP_DEFINITION(KeelSoftSphere, SoftSphere, radius, divisions);

// Queries
KEEL_MAP_NESTED(KeelQueryFilter, QueryFilter, mask, ignore, sensors, softBodies, accept, context);
KEEL_MAP_DEFINITION(KeelRay, Ray, origin, delta, filter);
KEEL_MAP_DEFINITION(KeelShapeCast, ShapeCast, shape, position, rotation, delta, filter, touchDepth);
KEEL_MAP_DEFINITION(KeelPointQuery, PointQuery, point, filter);
KEEL_MAP_DEFINITION(KeelBoxQuery, BoxQuery, min, max, filter, boundsOnly);
KEEL_MAP_DEFINITION(KeelShapeQuery, ShapeQuery, shape, position, rotation, filter, backFaces);
KEEL_MAP(KeelHit, Hit, body, fraction, point, normal, part, triangle, material, softBody);
KEEL_MAP(KeelCastHit, CastHit, body, fraction, point, normal, part, triangle, material, overlapping, depth);
KEEL_MAP(KeelOverlap, Overlap, body, depth, point, normal, part, triangle, material);
KEEL_MAP(KeelClosest, Closest, body, distance, point, normal, part, triangle, material);

// Events and contacts
KEEL_MAP(KeelContactEvent, ContactEvent, a, b, userDataA, userDataB);
KEEL_MAP(KeelSensorEvent, SensorEvent, sensor, visitor, sensorUserData, visitorUserData);
KEEL_MAP(KeelSensorChange, SensorChange, sensor, visitor, entered, sensorUserData, visitorUserData);
KEEL_MAP(KeelHitEvent, HitEvent, a, b, point, normal, impulse, approachSpeed, partA, partB);
KEEL_MAP(KeelJointBreakEvent, JointBreakEvent, joint, a, b, userData);
KEEL_MAP(KeelTearEvent, TearEvent, softBody, point, firstSplit, splitCount);
KEEL_MAP(KeelVertexSplit, VertexSplit, softBody, vertex, from);
KEEL_MAP(KeelSoftSensorEvent, SoftSensorEvent, sensor, visitor);
KEEL_MAP(KeelEventCounts, Events, contactBegins, contactEnds, sensorEnters, sensorExits, outOfRange, jointBreaks, hits,
         moved, fellAsleep, sensorChanges, tears, vertexSplits, softSensorEnters, softSensorExits, softOutOfRange);
KEEL_MAP_NESTED(KeelContactPoint, ContactPoint, position, separation);
KEEL_MAP(KeelContact, Contact, a, b, point, normal, separation, impulse, approachSpeed, partA, partB, touching,
         pointCount, points);
KEEL_MAP(KeelContactEdit, ContactEdit, enabled, friction, restitution, surfaceVelocity);
KEEL_MAP(KeelNearPair, NearPair, a, b, userDataA, userDataB);
KEEL_MAP_NESTED(KeelContactHooks, ContactHooks, filter, edit, context, filterMask, editMask);
KEEL_MAP_DEFINITION(KeelRadialImpulse, RadialImpulse, center, radius, impulsePerArea, falloff, filter);

// Characters
KEEL_MAP_NESTED(KeelCharacterSize, CharacterSize, radius, height, crouchHeight);
KEEL_MAP_NESTED(KeelCharacterTuning, CharacterTuning, stepHeight, maxSlope, snapDistance, mass, maxPushForce,
                airAcceleration, gravityScale, maxFallSpeed);
KEEL_MAP_NESTED(KeelCharacterContact, CharacterContact, body, point, normal, part, triangle, material);
KEEL_MAP_DEFINITION(KeelCharacterDef, CharacterDef, position, size, tuning, filter, userData);
KEEL_MAP_DEFINITION(KeelCharacterInput, CharacterInput, velocity, jumpSpeed, crouch);
KEEL_MAP_DEFINITION(KeelCharacter, Character, kept, body, position, velocity, grounded, crouching, squeezed, ground,
                    wall, groundVelocity, groundTurn, tuning);

// Drawing
KEEL_MAP_DEFINITION(KeelTriangulateOptions, TriangulateOptions, segments, creaseAngle);
KEEL_MAP(KeelTriangleMesh, TriangleMesh, vertices, normals, indices);
KEEL_MAP(KeelMovedPose, MovedPose, body, userData, pose);
KEEL_MAP(KeelColor, Color, r, g, b, a);
KEEL_MAP_ENUM(KeelDrawLayer, DrawLayer, (Shapes, KEEL_LAYER_SHAPES), (Sensors, KEEL_LAYER_SENSORS),
              (Water, KEEL_LAYER_WATER), (SoftBodies, KEEL_LAYER_SOFT_BODIES), (Joints, KEEL_LAYER_JOINTS),
              (JointLimits, KEEL_LAYER_JOINT_LIMITS), (Contacts, KEEL_LAYER_CONTACTS), (Bounds, KEEL_LAYER_BOUNDS),
              (CentersOfMass, KEEL_LAYER_CENTERS_OF_MASS), (Velocities, KEEL_LAYER_VELOCITIES));
KEEL_MAP(KeelDrawLine, DrawLine, from, to, color, layer);
KEEL_MAP(KeelDrawPoint, DrawPoint, position, color, layer);
KEEL_MAP(KeelDrawTriangle, DrawTriangle, corners, normals, color, layer, twoSided);
KEEL_MAP(KeelDrawShape, DrawShape, body, geometry, position, rotation, color, layer);
KEEL_MAP_DEFINITION(KeelDrawOptions, DrawOptions, origin, region, fraction, mask, shapes, sensors, water, softBodies,
                    joints, jointLimits, contacts, bounds, centersOfMass, velocities, markerSize, segments, waterCells);

// Saves and replays
KEEL_MAP_DEFINITION(KeelLoadOptions, LoadOptions, threads, allocator, scheduler, onError, simd, maxStepsPerAdvance,
                    profiler, contactHooks, rebuildCaches);
KEEL_MAP(KeelSaveInfo, SaveInfo, formatVersion, simulationVersion, resumesExactly, stepCount, hash, shapeCount,
         bodyCount, jointCount, softBodyCount);
KEEL_MAP_ENUM(KeelDifferenceKind, DifferenceKind, (World, KEEL_DIFFERENCE_WORLD), (Shape, KEEL_DIFFERENCE_SHAPE),
              (Body, KEEL_DIFFERENCE_BODY), (Joint, KEEL_DIFFERENCE_JOINT), (SoftBody, KEEL_DIFFERENCE_SOFT_BODY),
              (Cache, KEEL_DIFFERENCE_CACHE));
KEEL_MAP(KeelDifference, Difference, kind, index, generation, field, a, b, message);
KEEL_MAP_ALIKE(KeelStepHash, StepHash, step, hash);
KEEL_MAP(KeelHashMismatch, HashMismatch, step, ours, theirs);
KEEL_MAP(KeelHashComparison, HashComparison, compared, mismatch, lastAgreed);
KEEL_MAP_DEFINITION(KeelRecorderOptions, RecorderOptions, maxBytes);
KEEL_MAP_DEFINITION(KeelReplayOptions, ReplayOptions, checkHashes, maxSnapshots, threads, allocator, scheduler, onError,
                    simd, profiler);
KEEL_MAP(KeelReplayInfo, ReplayInfo, formatVersion, simulationVersion, sameSimulation, firstStep, calls, restores,
         cutShort);

}  // namespace keel::c
