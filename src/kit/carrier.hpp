// How the body under a character takes it along.
#pragma once

#include "math/quaternion.hpp"

#include <keel/character.hpp>

namespace keel::detail {

/// kg: the impulse at a point of a dynamic body, along the unit vector `way`, that adds 1 m/s to its speed that way.
float massAlong(const BodyView& body, const Pos3& point, const Float3& way);

/// How far a point that is fixed to the body goes in the coming step.
Float3 travelOf(const BodyView& body, const Pos3& point, float seconds);

/// What the ground does to a character in the coming step.
struct Carry {
    Float3 travel{};    ///< m
    Float3 velocity{};  ///< m/s that the character has from it, and keeps if it leaves.
    Float3 reaction{};  ///< N s on a dynamic body, at the contact.
    float grip = 1;     ///< The share of the ground's motion that the character takes up in a step.
};

/// A kinematic body takes the point `anchor` with it. A dynamic one shares its momentum with the character, so a ship
/// carries it, and a ball underfoot is stopped.
Carry carryOf(const BodyView& body, const CastHit& ground, const Pos3& anchor, const Character& character);

}  // namespace keel::detail
