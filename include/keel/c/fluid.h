/// @file
/// Water, and any other fluid that things float in. Vectors are in the world's frame.
#pragma once

#include <keel/c/limits.h>
#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A travelling sine: a `keel::Wave`.
typedef struct KeelWave {
    float amplitude;          ///< m from the level to a crest; 0 is no wave.
    float wavelength;         ///< m
    KeelVec3 direction;       ///< Of any length. Only its part along the surface counts.
    float phase;              ///< rad
    KeelOptionalFloat speed;  ///< m/s, in place of deep water's.
    uint64_t reserved[2];     ///< Zeros: room to grow.
} KeelWave;

/// What fills a body of water: a `keel::Fluid`.
typedef struct KeelFluid {
    float density;                   ///< kg/m³
    KeelVec3 flow;                   ///< m/s, on top of a kinematic box's own motion.
    float damping;                   ///< 1/s: how fast a body that is wholly under loses its spin and speed.
    float drag;                      ///< The coefficient of a drag that grows with the speed squared.
    KeelWave waves[KEEL_MAX_WAVES];  ///< Their heights add up.
    uint64_t reserved[8];            ///< Zeros: room to grow.
} KeelFluid;

/// A fluid that may be absent.
typedef struct KeelOptionalFluid {
    KeelBool set;     ///< Whether `value` counts.
    KeelFluid value;  ///< Default water, in a definition that Keel has filled and that has none.
} KeelOptionalFluid;

/// The part of a body that is in water: a `keel::WetPart`.
typedef struct KeelWetPart {
    float volume;     ///< m³
    float fraction;   ///< Of the body's volume, from 0 to 1.
    KeelPos3 center;  ///< Of that volume, m. For a dry body, its centre of mass.
} KeelWetPart;

/// A water's surface, straight above or below some point: a `keel::WaterSurface`.
typedef struct KeelWaterSurface {
    KeelPos3 point;     ///< m
    KeelVec3 normal;    ///< Unit length, out of the water.
    KeelVec3 velocity;  ///< Of the water there, m/s.
    float depth;        ///< m by which the given point is under the surface; negative above it.
} KeelWaterSurface;

/// The defaults: no wave.
KEEL_API KeelWave keelDefaultWave(void);
/// The defaults: still water.
KEEL_API KeelFluid keelDefaultFluid(void);

/// What of a body is in water. Current without a step.
KEEL_API KeelStatus keelBodyWetPart(const KeelWorld* world, KeelBodyId id, KeelWetPart* part, size_t partSize,
                                    KeelError* error);
/// The surface of a body of water over or under a point (m), as if it had no sides. `fraction` is 1, or as in
/// `keelBodyInterpolatedPose`.
KEEL_API KeelStatus keelWorldWaterSurface(const KeelWorld* world, KeelBodyId water, KeelPos3 point, float fraction,
                                          KeelWaterSurface* surface, size_t surfaceSize, KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
