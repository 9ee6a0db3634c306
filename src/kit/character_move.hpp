#pragma once

#include "kit/footwork.hpp"

namespace keel::detail {

/// One step of a character, worked out but not yet applied to the world.
struct CharacterMove {
    Character after;
    std::optional<Pos3> jumpsTo{};  ///< Where its body must be put at once, because the way there is not straight.
    Obstacles walls{};
    Float3 wishedVelocity{};  ///< m/s in the world, before anything was in the way.
    /// What it lands on or jumps from, and how fast it moves against that, in m/s.
    CharacterContact struck{};
    float strikeSpeed = 0;
    Pos3 footPoint{};      ///< On the ground as that stands before the step.
    Float3 footImpulse{};  ///< N s of friction there.
};

/// The character and the input have been checked.
CharacterMove planMove(const World& world, const Character& character, const CharacterInput& input);

/// Pushes the dynamic bodies in the move's way, and weighs on the one underfoot.
Status applyLoads(World& world, const CharacterMove& move);

}  // namespace keel::detail
