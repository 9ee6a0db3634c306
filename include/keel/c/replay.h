/// @file
/// Recording a run, and playing it back without the game. See docs/replay.md.
#pragma once

#include <keel/c/hash_log.h>
#include <keel/c/world.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Logs a save of a world, then every change made to it and each step's hash: a `keel::Recorder`. It may outlive the
/// world.
typedef struct KeelRecorder KeelRecorder;

/// A recording that is being played, in a world of its own: a `keel::Replay`. A position is a count of recorded steps.
typedef struct KeelReplay KeelReplay;

/// A `keel::RecorderOptions`.
typedef struct KeelRecorderOptions {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    uint64_t maxBytes;    ///< The recording ends before the call that would take it past this.
} KeelRecorderOptions;

/// A `keel::ReplayOptions`.
typedef struct KeelReplayOptions {
    uint32_t structSize;        ///< Bytes; its init function sets it.
    KeelBool checkHashes;       ///< False plays on whatever the hashes are.
    uint32_t maxSnapshots;      ///< The most copies of the world that it keeps, from 2 to 4,096.
    uint32_t threads;           ///< As in `KeelWorldDef`.
    KeelAllocator allocator;    ///< For all that it holds.
    KeelScheduler scheduler;    ///< As in `KeelWorldDef`.
    KeelErrorCallback onError;  ///< Hears of the errors of loading and playing.
    KeelSimd simd;              ///< As in `KeelWorldDef`.
    KeelProfiler profiler;      ///< As in `KeelWorldDef`.
} KeelReplayOptions;

/// What a replay's file holds: a `keel::ReplayInfo`.
typedef struct KeelReplayInfo {
    uint32_t formatVersion;      ///< Of the file's layout.
    uint32_t simulationVersion;  ///< Of the release that recorded it.
    KeelBool sameSimulation;     ///< Whether that is this release's.
    uint64_t firstStep;          ///< The world's count of steps when the recording began.
    uint64_t calls;              ///< Changes made through the API, other than steps and restores.
    uint64_t restores;           ///< Restores of snapshots.
    KeelBool cutShort;           ///< The recorder was refused memory or reached `maxBytes`.
} KeelReplayInfo;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitRecorderOptions(KeelRecorderOptions* def, size_t size);
KEEL_API KeelStatus keelInitReplayOptions(KeelReplayOptions* def, size_t size);
/// @}

/// Starts recording from the world as it is now, with the world's allocator.
KEEL_API KeelStatus keelRecorderStart(KeelWorld* world, const KeelRecorderOptions* options, KeelRecorder** recorder,
                                      KeelError* error);
/// Drops the recording. Null is allowed.
KEEL_API void keelRecorderDestroy(KeelRecorder* recorder);
/// Ends the recording and keeps it.
KEEL_API KeelStatus keelRecorderStop(KeelRecorder* recorder, KeelError* error);
/// False once it has been stopped or cut short, or its world is gone.
KEEL_API KeelBool keelRecorderRecording(const KeelRecorder* recorder);
/// `KEEL_OK`, or why the recording was cut short.
KEEL_API KeelStatus keelRecorderStatus(const KeelRecorder* recorder, KeelError* error);
/// Steps recorded, counting those that were taken again after a restore.
KEEL_API uint64_t keelRecorderLength(const KeelRecorder* recorder);
/// Bytes logged so far.
KEEL_API uint64_t keelRecorderByteCount(const KeelRecorder* recorder);
/// A file of all that has been recorded so far, in `storage`. The recording goes on.
KEEL_API KeelStatus keelRecorderSave(const KeelRecorder* recorder, KeelBytes* bytes, KeelStorage** storage,
                                     KeelError* error);

/// Checks a file, copies it, and stands at position 0.
KEEL_API KeelStatus keelReplayLoad(KeelBytes bytes, const KeelReplayOptions* options, KeelReplay** replay,
                                   KeelError* error);
/// Frees it, with its world. Null is allowed.
KEEL_API void keelReplayDestroy(KeelReplay* replay);
/// Its world, just after the step at this position. It is the replay's own, and refuses changes.
KEEL_API const KeelWorld* keelReplayWorld(const KeelReplay* replay);
/// What the file holds.
KEEL_API KeelStatus keelReplayInfo(const KeelReplay* replay, KeelReplayInfo* info, size_t infoSize, KeelError* error);
/// Steps recorded.
KEEL_API uint64_t keelReplayLength(const KeelReplay* replay);
/// Steps played.
KEEL_API uint64_t keelReplayPosition(const KeelReplay* replay);
/// What was recorded: item `i` is of the step that leads to position `i + 1`. They last as long as the replay.
KEEL_API KeelStepHashArray keelReplayHashes(const KeelReplay* replay);
/// Makes the calls that came before the next step, takes it, and checks its hash. After `KEEL_ERROR_DESYNC` the step
/// has still been taken.
KEEL_API KeelStatus keelReplayStep(KeelReplay* replay, KeelError* error);
/// Plays all that is left. It stops at the first error.
KEEL_API KeelStatus keelReplayPlayToEnd(KeelReplay* replay, KeelError* error);
/// Goes to a position, forward or back. It checks the steps that it takes.
KEEL_API KeelStatus keelReplaySeek(KeelReplay* replay, uint64_t position, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
