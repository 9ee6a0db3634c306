/// @file
/// Saving and loading a world, and finding where two differ. See docs/saves.md.
#pragma once

#include <keel/c/contacts.h>
#include <keel/c/world.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// What loading needs besides a save: a `keel::LoadOptions`.
typedef struct KeelLoadOptions {
    uint32_t structSize;            ///< Bytes; its init function sets it.
    uint32_t threads;               ///< As in `KeelWorldDef`.
    KeelAllocator allocator;        ///< For all that it holds.
    KeelScheduler scheduler;        ///< As in `KeelWorldDef`.
    KeelErrorCallback onError;      ///< Hears of a failure to load, and of every error after that.
    KeelSimd simd;                  ///< As in `KeelWorldDef`.
    uint32_t maxStepsPerAdvance;    ///< As in `KeelWorldDef`.
    KeelProfiler profiler;          ///< As in `KeelWorldDef`.
    KeelContactHooks contactHooks;  ///< Those that the saved world had. No pair is judged again.
    KeelBool rebuildCaches;         ///< Ignores the save's caches, and builds them afresh.
} KeelLoadOptions;

/// What a save says of itself: a `keel::SaveInfo`.
typedef struct KeelSaveInfo {
    uint32_t formatVersion;      ///< Of the release that wrote it.
    uint32_t simulationVersion;  ///< Likewise.
    KeelBool resumesExactly;     ///< Whether this release goes on from it bit for bit.
    uint64_t stepCount;          ///< Steps that the world had completed.
    uint64_t hash;               ///< `keelWorldHash` when it was saved.
    uint32_t shapeCount;         ///< Shapes that have ids.
    uint32_t bodyCount;          ///< Rigid bodies.
    uint32_t jointCount;         ///< Joints.
    uint32_t softBodyCount;      ///< Soft bodies.
} KeelSaveInfo;

/// A `KEEL_DIFFERENCE_` constant: a `keel::DifferenceKind`.
typedef uint32_t KeelDifferenceKind;

/// The values of a `KeelDifferenceKind`.
enum {
    KEEL_DIFFERENCE_WORLD = 0,      ///< The settings, the count of steps, the events or the order of ids to come.
    KEEL_DIFFERENCE_SHAPE = 1,      ///< A shape's geometry.
    KEEL_DIFFERENCE_BODY = 2,       ///< A rigid body.
    KEEL_DIFFERENCE_JOINT = 3,      ///< A joint.
    KEEL_DIFFERENCE_SOFT_BODY = 4,  ///< A soft body.
    KEEL_DIFFERENCE_CACHE = 5       ///< What the solver keeps between steps.
};

/// The first place where two worlds differ: a `keel::Difference`. Its texts are null-terminated.
typedef struct KeelDifference {
    KeelDifferenceKind kind;  ///< What differs.
    uint32_t index;           ///< Of the id of the shape, body, joint or soft body.
    uint32_t generation;      ///< Of that id.
    char field[96];           ///< Such as "position.y".
    char a[48];               ///< The value in the first world.
    char b[48];               ///< The value in the second.
    char message[256];        ///< All of that in one line.
} KeelDifference;

/// The format of the saves that this library writes. It reads this and every earlier one.
KEEL_API uint32_t keelSaveFormatVersion(void);
/// Libraries with the same number give the same bits from the same calls.
KEEL_API uint32_t keelSimulationVersion(void);

/// Fills a definition of `size` bytes with the defaults.
KEEL_API KeelStatus keelInitLoadOptions(KeelLoadOptions* def, size_t size);

/// The whole world as bytes, in `storage`, that any platform and any later release can load.
KEEL_API KeelStatus keelWorldSave(const KeelWorld* world, KeelBytes* bytes, KeelStorage** storage, KeelError* error);
/// A new world from a save, all of which is checked, for `keelWorldDestroy`.
KEEL_API KeelStatus keelWorldLoad(KeelBytes bytes, const KeelLoadOptions* options, KeelWorld** world, KeelError* error);
/// Checks a save's framing and checksums and reads its summary, without loading it.
KEEL_API KeelStatus keelInspectSave(KeelBytes bytes, KeelSaveInfo* info, size_t infoSize, KeelError* error);
/// Compares two worlds bit for bit. If they are the same, `found`, which may be null, is false and `difference` zeros.
KEEL_API KeelStatus keelDiffWorlds(const KeelWorld* a, const KeelWorld* b, KeelDifference* difference,
                                   size_t differenceSize, KeelBool* found, KeelError* error);
/// The same for two saves, which it loads. `allocator` may be null.
KEEL_API KeelStatus keelDiffSaves(KeelBytes a, KeelBytes b, const KeelAllocator* allocator, KeelDifference* difference,
                                  size_t differenceSize, KeelBool* found, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
