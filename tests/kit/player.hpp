#pragma once

#include "support/scenes.hpp"

namespace keel::test {

/// A character, and the game loop that drives it.
struct Player : Character {
    World& world;

    explicit Player(World& inWorld, const CharacterDef& def = {})
        : Character(addCharacter(inWorld, def).value()), world(inWorld) {}

    void play(const CharacterInput& input, int steps = 1) {
        for (int i = 0; i < steps; ++i) {
            moveCharacter(world, *this, input).value();
            world.step().status.value();
        }
    }
};

}  // namespace keel::test
