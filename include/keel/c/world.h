/// @file
/// Making a world, and stepping it. Calls that take a const world are safe from many threads between steps.
#pragma once

#include <keel/c/hooks.h>
#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `KEEL_SIMD_` constant: the instruction set that the solver runs on. All give the same bits.
typedef uint32_t KeelSimd;

/// The values of a `KeelSimd`.
enum {
    KEEL_SIMD_BEST = 0,    ///< The fastest that this CPU has.
    KEEL_SIMD_SCALAR = 1,  ///< One lane.
    KEEL_SIMD_SSE2 = 2,    ///< Four lanes on x86-64.
    KEEL_SIMD_AVX2 = 3,    ///< Eight lanes on x86-64.
    KEEL_SIMD_NEON = 4,    ///< Four lanes on AArch64.
    KEEL_SIMD_WASM = 5     ///< Four lanes on WebAssembly.
};

/// A `keel::WorldDef`.
typedef struct KeelWorldDef {
    uint32_t structSize;          ///< Bytes; its init function sets it.
    KeelVec3 gravity;             ///< m/s²
    float stepRate;               ///< Steps a second, from 1 to 10,000.
    uint32_t substeps;            ///< In a step, at the least.
    uint32_t threads;             ///< Counting the caller. With a scheduler, how many tasks may run at once.
    KeelBool allowSleep;          ///< Whether bodies may sleep.
    KeelAllocator allocator;      ///< Where its memory comes from.
    KeelScheduler scheduler;      ///< In place of Keel's threads.
    KeelErrorCallback onError;    ///< Hears of every error.
    KeelSimd simd;                ///< The solver's instruction set.
    uint32_t maxStepsPerAdvance;  ///< `keelWorldAdvance` drops the time that would take more.
    uint32_t bodyCapacity;        ///< Room to make at the start. Storage grows past it.
    uint32_t pairCapacity;        ///< Likewise, for pairs of bodies that are near each other.
    KeelProfiler profiler;        ///< Hears when each stage of a step begins and ends.
} KeelWorldDef;

/// How a step ended: a `keel::StepInfo`.
typedef struct KeelStepInfo {
    uint64_t index;     ///< Steps completed, this one included.
    uint64_t hash;      ///< `keelWorldHash` after it.
    KeelStatus status;  ///< On an error no body has moved, and the step can be tried again.
} KeelStepInfo;

/// What `keelWorldAdvance` did: a `keel::AdvanceInfo`.
typedef struct KeelAdvanceInfo {
    uint32_t steps;         ///< How many ran.
    double droppedSeconds;  ///< Time that was due, but beyond `maxStepsPerAdvance`.
    float fraction;         ///< For `keelBodyInterpolatedPose`: the part of a step that is left over.
    KeelStatus status;      ///< What the call returned.
} KeelAdvanceInfo;

/// Is called before a step.
typedef void (*KeelBeforeStep)(void* context);
/// Is called after a step. `info` lasts until it returns.
typedef void (*KeelAfterStep)(void* context, const KeelStepInfo* info);

/// Whether this build can use it on this CPU; false for an unknown value.
KEEL_API KeelBool keelSimdIsSupported(KeelSimd simd);
/// "scalar", "sse2" and so on, or "unknown". The string lasts for ever.
KEEL_API const char* keelSimdName(KeelSimd simd);

/// Fills a definition of `size` bytes with the defaults.
KEEL_API KeelStatus keelInitWorldDef(KeelWorldDef* def, size_t size);

/// Makes a world, for `keelWorldDestroy`. `def` may be null.
KEEL_API KeelStatus keelWorldCreate(const KeelWorldDef* def, KeelWorld** world, KeelError* error);
/// Frees a world and all that is in it. Null is allowed. Not to be called from one of its hooks or callbacks.
KEEL_API void keelWorldDestroy(KeelWorld* world);
/// Its settings and hooks as they are now, as a definition for an empty world like it. The capacities are 0, and the
/// contact hooks are left out: `keelWorldContactHooks` gives those.
KEEL_API KeelStatus keelWorldDefinition(const KeelWorld* world, KeelWorldDef* def, size_t defSize, KeelError* error);

/// Moves time on by one step. `info` may be null; it is also written if the step fails.
KEEL_API KeelStatus keelWorldStep(KeelWorld* world, KeelStepInfo* info, size_t infoSize, KeelError* error);
/// Runs the steps that are due after `seconds` more, calling the callbacks round each. They and `info` may be null.
KEEL_API KeelStatus keelWorldAdvance(KeelWorld* world, double seconds, KeelBeforeStep beforeStep,
                                     KeelAfterStep afterStep, void* context, KeelAdvanceInfo* info, size_t infoSize,
                                     KeelError* error);

/// Of its state, as `keel::World::hash`. Current after any call.
KEEL_API uint64_t keelWorldHash(const KeelWorld* world);
/// Steps completed.
KEEL_API uint64_t keelWorldStepCount(const KeelWorld* world);
/// Steps a second.
KEEL_API float keelWorldStepRate(const KeelWorld* world);
/// The instruction set in use.
KEEL_API KeelSimd keelWorldSimd(const KeelWorld* world);
/// m/s²
KEEL_API KeelVec3 keelWorldGravity(const KeelWorld* world);
/// m/s². Wakes every body.
KEEL_API KeelStatus keelWorldSetGravity(KeelWorld* world, KeelVec3 gravity, KeelError* error);
/// Checks the world's internal structures against each other. Slow; an error is a fault in Keel.
KEEL_API KeelStatus keelWorldValidate(const KeelWorld* world, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
