/// @file
/// What Keel accepts. A value beyond a limit is refused with an error.
#pragma once

#include <cstdint>

/// The bounds on what Keel accepts.
namespace keel::limits {

inline constexpr double maxCoordinate = 1e8;  ///< m from the origin, along each axis.
inline constexpr float minShapeSize = 1e-4f;  ///< m: a radius, half extent or cell size.
inline constexpr float maxShapeSize = 1e6f;   ///< m: any size or coordinate within a shape.
inline constexpr float maxSpeed = 1e5f;       ///< m/s, along each axis.
/// rad/s, about each axis. Past 0.8 rad a substep, turning lags; past 0.5, a body with unequal moments can lose spin.
inline constexpr float maxAngularSpeed = 1e5f;
inline constexpr float minMass = 1e-9f;  ///< kg, of a dynamic body.
inline constexpr float maxMass = 1e15f;  ///< kg, of a dynamic body.

inline constexpr std::uint32_t maxHullPoints = 1U << 22;     ///< Points given to the hull builder.
inline constexpr std::uint32_t maxHullVertices = 255;        ///< Vertices that a hull keeps.
inline constexpr std::uint32_t maxMeshVertices = 1U << 26;   ///< Also a heightfield's samples.
inline constexpr std::uint32_t maxMeshTriangles = 1U << 26;  ///< In one mesh.
inline constexpr std::uint32_t maxMaterials = 0xFFFF;        ///< In one mesh or heightfield.
inline constexpr std::uint32_t maxCompoundParts = 1U << 20;  ///< Counting the parts of nested compounds.
inline constexpr std::uint32_t maxBodies = 1U << 26;         ///< In one world; also its shapes, and its joints.
inline constexpr std::uint32_t maxThreads = 64;              ///< Of one world, counting the caller.
inline constexpr std::uint32_t maxSubsteps = 64;             ///< In `WorldDef::substeps`.
inline constexpr std::uint32_t maxWaves = 8;  ///< On one body of water. Unlike the rest, it will never rise.

inline constexpr std::uint32_t maxSoftVertices = 1U << 16;  ///< In one soft body, once welded; also after tearing.

inline constexpr std::uint32_t maxPieces = 100000;  ///< From one fracture.
inline constexpr float minPieceSize = 1e-3f;        ///< m: their even spacing.

}  // namespace keel::limits
