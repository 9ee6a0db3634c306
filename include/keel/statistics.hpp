/// @file
/// What a world uses, and how much time and work its last step took. See docs/profiling.md.
#pragma once

#include <cstdint>

namespace keel {

/// The memory that a world has taken from its allocator and not given back, with that of the snapshots and geometry
/// that it made. Geometry from `cook` belongs to the allocator that `cook` was given, and is not counted.
struct MemoryStats {
    std::uint64_t bytes = 0;        ///< In use now: the sum of the breakdown below.
    std::uint64_t blocks = 0;       ///< In use now.
    std::uint64_t peakBytes = 0;    ///< The most that `bytes` has been.
    std::uint64_t allocations = 0;  ///< Requests granted so far. A settled step adds none.
    std::uint64_t refusals = 0;     ///< Requests refused so far.

    std::uint64_t shapeBytes = 0;     ///< Cooked geometry, and the table of shapes.
    std::uint64_t bodyBytes = 0;      ///< Rigid bodies, water and the broadphase's trees.
    std::uint64_t contactBytes = 0;   ///< Pairs, their patches, and events.
    std::uint64_t jointBytes = 0;     ///< Joints.
    std::uint64_t softBodyBytes = 0;  ///< Soft bodies.
    std::uint64_t scratchBytes = 0;   ///< The room that the step works in.
    std::uint64_t snapshotBytes = 0;  ///< The snapshots that this world was the first to fill.
    std::uint64_t otherBytes = 0;     ///< The world itself, its threads, and the rest.
};

/// Where the last step's time went, in seconds.
struct StepProfile {
    double broadphase = 0;    ///< Finding the pairs of bodies that are near each other.
    double narrowphase = 0;   ///< Finding those pairs' contact points.
    double islands = 0;       ///< Waking, and planning the solve.
    double solver = 0;        ///< The substeps of rigid bodies: contacts, joints and water.
    double continuous = 0;    ///< With updating the bodies' bounds.
    double sleep = 0;         ///< With gathering events.
    double hash = 0;          ///< Bringing `World::hash` up to date.
    double softContacts = 0;  ///< Finding what soft bodies touch.
    double softSolver = 0;    ///< The substeps of soft bodies that touch dynamic ones count as `solver`.
};

/// How much each stage of the last step had to do. `StepProfile` has the times. The counts are the same on every
/// machine and with any number of threads.
struct StepCounters {
    std::uint32_t searchedBodies = 0;  ///< Broadphase: bodies that looked for new neighbours.
    std::uint32_t newPairs = 0;        ///< Broadphase: pairs of bodies that came near each other.
    std::uint32_t pairs = 0;           ///< Broadphase: all pairs that were near, asleep or awake.
    std::uint32_t activePairs = 0;     ///< Narrowphase: pairs that were looked at.
    std::uint32_t islands = 0;         ///< Islands: groups of awake bodies that could push on each other.
    std::uint32_t largestIsland = 0;   ///< Islands: the bodies in the largest.
    std::uint32_t bodies = 0;          ///< Solver: awake rigid bodies.
    std::uint32_t patches = 0;         ///< Solver: contact patches, each of up to four points.
    std::uint32_t joints = 0;          ///< Solver: awake joints.
    std::uint32_t fastBodies = 0;      ///< Continuous collision: solids that were fast enough to need it.
    std::uint32_t fellAsleep = 0;      ///< Sleep: rigid bodies that came to rest.
    std::uint32_t softBodies = 0;      ///< Soft solver: awake soft bodies.
    std::uint32_t softVertices = 0;    ///< Soft solver: their vertices, once welded.

    /// Whether all counts are equal.
    friend bool operator==(const StepCounters&, const StepCounters&) = default;
};

}  // namespace keel
