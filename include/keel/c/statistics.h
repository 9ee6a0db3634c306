/// @file
/// What a world uses, and how much work and time its last step took.
#pragma once

#include <keel/c/base.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Where the last step's time went: a `keel::StepProfile`.
typedef struct KeelStepProfile {
    double broadphase;    ///< s
    double narrowphase;   ///< s
    double islands;       ///< s
    double solver;        ///< s
    double continuous;    ///< s, with updating the bodies' bounds.
    double sleep;         ///< s, with gathering events.
    double hash;          ///< s
    double softContacts;  ///< s
    double softSolver;    ///< s. Soft bodies that touch dynamic ones count as `solver`.
} KeelStepProfile;

/// How much each stage of the last step had to do: a `keel::StepCounters`.
typedef struct KeelStepCounters {
    uint32_t searchedBodies;  ///< Broadphase: bodies that looked for new neighbours.
    uint32_t newPairs;        ///< Broadphase: pairs of bodies that came near each other.
    uint32_t pairs;           ///< Broadphase: all pairs that were near, asleep or awake.
    uint32_t activePairs;     ///< Narrowphase: pairs that were looked at.
    uint32_t islands;         ///< Islands: groups of awake bodies that could push on each other.
    uint32_t largestIsland;   ///< Islands: the bodies in the largest.
    uint32_t bodies;          ///< Solver: awake rigid bodies.
    uint32_t patches;         ///< Solver: contact patches, each of up to four points.
    uint32_t joints;          ///< Solver: awake joints.
    uint32_t fastBodies;      ///< Continuous collision: solids that were fast enough to need it.
    uint32_t fellAsleep;      ///< Sleep: rigid bodies that came to rest.
    uint32_t softBodies;      ///< Soft solver: awake soft bodies.
    uint32_t softVertices;    ///< Soft solver: their vertices, once welded.
} KeelStepCounters;

/// What a world has taken from its allocator, without its handle: a `keel::MemoryStats`.
typedef struct KeelMemoryStats {
    uint64_t bytes;          ///< In use now: the sum of the breakdown below.
    uint64_t blocks;         ///< In use now.
    uint64_t peakBytes;      ///< The most that `bytes` has been.
    uint64_t allocations;    ///< Requests granted so far. A settled step adds none.
    uint64_t refusals;       ///< Requests refused so far.
    uint64_t shapeBytes;     ///< Cooked geometry, and the table of shapes.
    uint64_t bodyBytes;      ///< Rigid bodies, water and the broadphase's trees.
    uint64_t contactBytes;   ///< Pairs, their patches, and events.
    uint64_t jointBytes;     ///< Joints.
    uint64_t softBodyBytes;  ///< Soft bodies.
    uint64_t scratchBytes;   ///< The room that the step works in.
    uint64_t snapshotBytes;  ///< The snapshots that this world was the first to fill.
    uint64_t otherBytes;     ///< The world itself, its threads, and the rest.
} KeelMemoryStats;

/// The last step's times.
KEEL_API KeelStatus keelWorldProfile(const KeelWorld* world, KeelStepProfile* profile, size_t profileSize,
                                     KeelError* error);
/// The last step's counts.
KEEL_API KeelStatus keelWorldCounters(const KeelWorld* world, KeelStepCounters* counters, size_t countersSize,
                                      KeelError* error);
/// Its memory now.
KEEL_API KeelStatus keelWorldMemoryStats(const KeelWorld* world, KeelMemoryStats* stats, size_t statsSize,
                                         KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
