// The coefficients of two materials that touch.
#pragma once

#include "math/scalar.hpp"

#include <keel/material.hpp>

namespace keel::detail {

/// By the rule that prevails. At least one of the two is not `Default`.
inline float combined(float a, float b, Combine ruleOfA, Combine ruleOfB) {
    switch (ruleOfA > ruleOfB ? ruleOfA : ruleOfB) {
    case Combine::Multiply:
        return a * b;
    case Combine::Maximum:
        return max(a, b);
    case Combine::Minimum:
        return min(a, b);
    default:
        return (a + b) / 2;
    }
}

KEEL_INLINE float combinedFriction(float a, float b, Combine ruleOfA, Combine ruleOfB) {
    return ruleOfA == Combine::Default && ruleOfB == Combine::Default ? sqrt(a * b) : combined(a, b, ruleOfA, ruleOfB);
}

KEEL_INLINE float frictionOf(const Material& a, const Material& b) {
    return combinedFriction(a.friction, b.friction, a.frictionCombine, b.frictionCombine);
}

KEEL_INLINE float staticFrictionOf(const Material& a, const Material& b) {
    return combinedFriction(a.staticFriction.value_or(a.friction), b.staticFriction.value_or(b.friction),
                            a.frictionCombine, b.frictionCombine);
}

KEEL_INLINE float restitutionOf(const Material& a, const Material& b) {
    return a.restitutionCombine == Combine::Default && b.restitutionCombine == Combine::Default
               ? max(a.restitution, b.restitution)
               : combined(a.restitution, b.restitution, a.restitutionCombine, b.restitutionCombine);
}

}  // namespace keel::detail
