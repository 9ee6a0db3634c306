/// @file
/// Finding the step at which two runs part. See docs/determinism.md.
#pragma once

#include <keel/c/hooks.h>
#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// The hashes of a world's latest steps: a `keel::HashLog`.
typedef struct KeelHashLog KeelHashLog;

/// A world's hash after a step: a `keel::StepHash`.
typedef struct KeelStepHash {
    uint64_t step;  ///< As `KeelStepInfo::index`.
    uint64_t hash;  ///< As `KeelStepInfo::hash`.
} KeelStepHash;

/// Borrowed hashes.
typedef struct KeelStepHashArray {
    const KeelStepHash* data;  ///< The first.
    size_t count;              ///< How many.
} KeelStepHashArray;

/// A step that has two hashes: a `keel::HashMismatch`.
typedef struct KeelHashMismatch {
    uint64_t step;    ///< As `KeelStepInfo::index`.
    uint64_t ours;    ///< The hash in the log that was asked.
    uint64_t theirs;  ///< The hash that it was given.
} KeelHashMismatch;

/// A mismatch that may be absent.
typedef struct KeelOptionalHashMismatch {
    KeelBool set;            ///< Whether `value` counts.
    KeelHashMismatch value;  ///< The mismatch.
} KeelOptionalHashMismatch;

/// What two sequences of hashes say of each other: a `keel::HashComparison`.
typedef struct KeelHashComparison {
    uint64_t compared;                  ///< Steps that both have. With 0, nothing is known.
    KeelOptionalHashMismatch mismatch;  ///< The first of them that differs.
    KeelOptionalUint64 lastAgreed;      ///< The last step before that one on which they agree.
} KeelHashComparison;

/// As a `lastStep`, compares all that there is.
#define KEEL_EVERY_STEP UINT64_MAX

/// Makes a log that keeps the latest `capacity` hashes. `allocator` may be null.
KEEL_API KeelStatus keelHashLogCreate(uint32_t capacity, const KeelAllocator* allocator, KeelHashLog** log,
                                      KeelError* error);
/// Frees it. Null is allowed.
KEEL_API void keelHashLogDestroy(KeelHashLog* log);
/// Notes a step's hash, and forgets those of that step and all later ones: a rollback has undone them.
KEEL_API KeelStatus keelHashLogAdd(KeelHashLog* log, uint64_t step, uint64_t hash, KeelError* error);
/// Forgets all.
KEEL_API KeelStatus keelHashLogClear(KeelHashLog* log, KeelError* error);
/// The most hashes that it keeps.
KEEL_API uint32_t keelHashLogCapacity(const KeelHashLog* log);
/// What it holds, oldest first. They last until the log is changed.
KEEL_API KeelStepHashArray keelHashLogEntries(const KeelHashLog* log);
/// Not set if the step was never added, or has been forgotten.
KEEL_API KeelOptionalUint64 keelHashLogHashOf(const KeelHashLog* log, uint64_t step);

/// Compares the steps that both have, up to `lastStep`, and returns `KEEL_ERROR_DESYNC` if one differs. `comparison`,
/// which may be null, is written then too. For another log, pass its entries.
KEEL_API KeelStatus keelHashLogCompare(const KeelHashLog* log, KeelStepHashArray theirs, uint64_t lastStep,
                                       KeelHashComparison* comparison, size_t comparisonSize, KeelError* error);
/// The same for a stored sequence, whose first hash is that of `firstStep`.
KEEL_API KeelStatus keelHashLogCompareSequence(const KeelHashLog* log, uint64_t firstStep, KeelUint64Array theirs,
                                               uint64_t lastStep, KeelHashComparison* comparison, size_t comparisonSize,
                                               KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
