/// @file
/// The services that a game may supply. Zeros are the default of each.
#pragma once

#include <keel/c/base.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Where memory comes from: a `keel::Allocator`. With both functions null, it comes from the C++ heap. It must go on
/// working until all that was made with it is gone: worlds, their snapshots and their geometry.
typedef struct KeelAllocator {
    /// Returns `size` bytes aligned to `alignment` bytes, or null to refuse.
    void* (*allocate)(void* context, size_t size, size_t alignment);
    /// Takes back a block, with the size and alignment that it was asked for with.
    void (*deallocate)(void* context, void* block, size_t size, size_t alignment);
    void* context;         ///< Handed to both.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelAllocator;

/// One of the pieces of work that a scheduler is given.
typedef void (*KeelTask)(void* data, uint32_t index);

/// The game's own task system, used in place of Keel's threads: a `keel::Scheduler`.
typedef struct KeelScheduler {
    /// Calls `task(data, i)` once for each `i` below `count`, on any threads and in any order, and returns when all
    /// those calls have returned.
    void (*run)(void* context, uint32_t count, KeelTask task, void* data);
    void* context;         ///< Handed to `run`.
    uint64_t reserved[4];  ///< Zeros: room to grow.
} KeelScheduler;

/// Hears of every error of a call on a world, on the thread that made the call: a `keel::ErrorCallback`.
typedef struct KeelErrorCallback {
    /// `error` lasts until it returns.
    void (*report)(void* context, const KeelError* error);
    void* context;         ///< Handed to `report`.
    uint64_t reserved[2];  ///< Zeros: room to grow.
} KeelErrorCallback;

/// Tells the game's profiler where the time goes, from several threads at once: a `keel::Profiler`.
typedef struct KeelProfiler {
    /// Opens a zone. `name` lasts for ever. What it returns is handed to `endZone`.
    uint64_t (*beginZone)(void* context, const char* name);
    /// Closes the zone that this thread opened last.
    void (*endZone)(void* context, uint64_t zone);
    void* context;         ///< Handed to both.
    uint64_t reserved[4];  ///< Zeros: room to grow.
} KeelProfiler;

KEEL_C_END  // NOLINTEND(modernize-use-using)
