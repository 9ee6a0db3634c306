// How stiff an island's contacts must be to bear what lies on them. docs/stacking.md has the reasoning.
//
// A contact is a spring of stiffness m ω², where m is about the mass of its lighter body. Each function here gives the
// least ω² that will do, in 1/s², or zero.
#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

struct BurdenStiffness {
    float toBear = 0;  ///< The weight that rests on them, or is about to.
    float toStop = 0;  ///< An impact.
};

/// So that no light body is crushed by a heavy one.
BurdenStiffness stiffnessForBurdens(const RigidState& state, const Islands& islands, const Island& island,
                                    const Float3& gravity, float stepSeconds, float substepSeconds);

/// So that a slender tower does not buckle under its own weight.
float stiffnessForTower(const Bodies& bodies, std::span<const uint32_t> members, const Float3& gravity,
                        const Workers& workers);

}  // namespace keel::detail
