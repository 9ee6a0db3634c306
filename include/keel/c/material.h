/// @file
/// How surfaces behave in contact.
#pragma once

#include <keel/c/types.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// A `KEEL_COMBINE_` constant: a `keel::Combine`. Where two materials' rules differ, the first of these holds:
/// `AVERAGE`, `MINIMUM`, `MAXIMUM`, `MULTIPLY`, `WEAK_AVERAGE`, `DEFAULT`. The constants' numbers promise no order.
typedef uint32_t KeelCombine;

/// The values of a `KeelCombine`.
enum {
    KEEL_COMBINE_DEFAULT = 0,       ///< The geometric mean for friction, and the larger for restitution.
    KEEL_COMBINE_WEAK_AVERAGE = 1,  ///< The mean, unless the other material has a rule of its own.
    KEEL_COMBINE_MULTIPLY = 2,      ///< The product.
    KEEL_COMBINE_MAXIMUM = 3,       ///< The larger.
    KEEL_COMBINE_MINIMUM = 4,       ///< The smaller.
    KEEL_COMBINE_AVERAGE = 5        ///< The mean.
};

/// A `keel::Material`.
typedef struct KeelMaterial {
    float friction;  ///< Coulomb's coefficient, 0 or more.
    /// The share of the approach speed that a bounce gives back, from 0 to 1. Nothing bounces below 1 m/s.
    float restitution;
    float rollingResistance;           ///< Slows round shapes with a torque of this times radius times normal force.
    KeelVec3 surfaceVelocity;          ///< m/s in the body's frame, as of a conveyor's belt.
    KeelOptionalFloat staticFriction;  ///< Stands for `friction` while the surfaces do not slip.
    KeelCombine frictionCombine;       ///< For `friction` and `staticFriction`.
    KeelCombine restitutionCombine;    ///< For `restitution`.
    uint64_t reserved[4];              ///< Zeros: room to grow.
} KeelMaterial;

/// A material that may be absent.
typedef struct KeelOptionalMaterial {
    KeelBool set;        ///< Whether `value` counts.
    KeelMaterial value;  ///< The material.
} KeelOptionalMaterial;

/// Borrowed materials.
typedef struct KeelMaterialArray {
    const KeelMaterial* data;  ///< The first.
    size_t count;              ///< How many.
} KeelMaterialArray;

/// The defaults.
KEEL_API KeelMaterial keelDefaultMaterial(void);

KEEL_C_END  // NOLINTEND(modernize-use-using)
