// The fields of the public structs, as files hold them. A new field goes at the end of its struct and of its list, with
// a default that means what older files meant, and raises the format of each kind of file that holds it.
#pragma once

#include "world/saves/codec.hpp"

#include <keel/world.hpp>

namespace keel::detail::saving {

KEEL_TUPLE(Vec3, x, y, z);
KEEL_TUPLE(Pos3, x, y, z);
KEEL_TUPLE(Quat, x, y, z, w);
KEEL_TUPLE(Pose, position, rotation);
KEEL_TUPLE(Range, min, max);
template <class Kind>
KEEL_LIST_FIELDS(Id<Kind>, false, index, generation);

KEEL_ENUM(Combine, Average);
KEEL_RECORD(Material, friction, restitution, rollingResistance, surfaceVelocity, staticFriction, frictionCombine,
            restitutionCombine);

KEEL_ENUM(ShapeType, Compound);
KEEL_RECORD(Sphere, radius);
KEEL_RECORD(Box, halfExtents);
KEEL_RECORD(Capsule, radius, halfHeight);
KEEL_RECORD(Cylinder, radius, halfHeight);
KEEL_RECORD(Hull, points, maxVertices, thickness);
KEEL_RECORD(Mesh, vertices, indices, twoSided, materials, triangleMaterials);
KEEL_RECORD(Heightfield, columns, rows, cellSize, heights, holes, materials, triangleMaterials);
KEEL_RECORD(ShapeRef, geometry, id);
KEEL_RECORD(Part, shape, position, rotation, material, density);
KEEL_RECORD(Compound, parts);
KEEL_RECORD(Scaled, shape, scale);
KEEL_RECORD(Piece, vertices, faces, position, volume, neighbors);
KEEL_RECORD(CookReport, vertices, faces, weldedVertices, degenerateTriangles, repeatedTriangles, simplified);
KEEL_RECORD(HeightfieldPatch, firstColumn, firstRow, columns, rows, heights, holes, filled, materials,
            triangleMaterials);
KEEL_RECORD(FractureOptions, count, seed, impact, impactRadius);

KEEL_ENUM(BodyType, Kinematic);
KEEL_RECORD(Filter, category, mask, group);
KEEL_RECORD(AxisLocks, linearX, linearY, linearZ, angularX, angularY, angularZ);
KEEL_RECORD(Wave, amplitude, wavelength, direction, phase, speed);
KEEL_RECORD(Fluid, density, flow, damping, drag, waves);
KEEL_RECORD(BodyDef, type, shape, position, rotation, linearVelocity, angularVelocity, density, material, linearDamping,
            angularDamping, sensor, fluid, userData, gravityScale, locks, filter, mass, centerOfMass, inertia,
            inertiaRotation, enabled, awake, allowSleep);
KEEL_RECORD(BatchOptions, wakeNeighbors);

KEEL_RECORD(Spring, frequency, dampingRatio, stiffness, damping);
KEEL_RECORD(Motor, speed, maxForce);
KEEL_RECORD(JointFrame, anchor, rotation);
KEEL_RECORD(JointOptions, collide, breakForce, breakTorque, userData);
KEEL_RECORD(SoftLimit, stiffness, damping);
KEEL_RECORD(JointAxis, limits, spring, motor, target, friction, targetSpeed, maxSpringForce, springPerMass, softLimit);
KEEL_RECORD(RadialLimit, x, y, z, range, softLimit);
KEEL_RECORD(BallJoint, a, b, anchor, axis, cone, twist, spring, motor, target, friction, crossCone, normal, frameB,
            options);
KEEL_RECORD(HingeJoint, a, b, anchor, axis, limits, spring, motor, target, friction, normal, frameB, options);
KEEL_RECORD(SliderJoint, a, b, anchor, axis, limits, spring, motor, target, friction, normal, frameB, options);
KEEL_RECORD(FixedJoint, a, b, anchor, linearSpring, angularSpring, frameB, options);
KEEL_RECORD(DistanceJoint, a, b, anchor, anchorB, length, limits, spring, motor, friction, options);
KEEL_RECORD(RotationJoint, a, b, axis, cone, twist, spring, motor, target, friction, crossCone, normal, frameB,
            options);
KEEL_RECORD(WheelJoint, a, b, anchor, axis, axle, limits, spring, motor, target, friction, frameB, options);
KEEL_RECORD(GearJoint, a, b, axis, axisB, ratio, options);
KEEL_RECORD(PulleyJoint, a, b, anchor, anchorB, pulleyA, pulleyB, ratio, length, options);
KEEL_RECORD(SixDofJoint, a, b, anchor, axis, normal, x, y, z, aboutX, aboutY, aboutZ, linearRadius, angularRadius,
            frameB, options);

KEEL_RECORD(Attachment, vertex, body, anchor);
KEEL_RECORD(SoftBodyDef, vertices, indices, position, rotation, linearVelocity, density, thickness, pinned, attachments,
            wind, pressure, selfCollision, softCollision, stretchStiffness, shearStiffness, bendStiffness, damping,
            tearStrain, airDensity, drag, lift, material, filter, gravityScale, allowSleep, userData);

KEEL_RECORD(ContactEdit, enabled, friction, restitution, surfaceVelocity);
KEEL_RECORD(ContactEvent, a, b, userDataA, userDataB);
KEEL_RECORD(SensorEvent, sensor, visitor, sensorUserData, visitorUserData);
KEEL_RECORD(SensorChange, sensor, visitor, entered, sensorUserData, visitorUserData);
KEEL_RECORD(HitEvent, a, b, point, normal, impulse, approachSpeed, partA, partB);
KEEL_RECORD(JointBreakEvent, joint, a, b, userData);
KEEL_RECORD(TearEvent, softBody, point, firstSplit, splitCount);
KEEL_RECORD(VertexSplit, softBody, vertex, from);
KEEL_RECORD(SoftSensorEvent, sensor, visitor);

}  // namespace keel::detail::saving
