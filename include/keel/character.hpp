/// @file
/// A character controller: an upright capsule that walks, with +Y up. docs/characters.md has its rules.
#pragma once

#include <keel/world.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace keel {

namespace detail {

/// What the controller keeps between moves. It is no part of the API, and any release may change it.
struct CharacterKept {
    float radius = 0;        ///< m
    float heights[2] = {};   ///< m: standing, and crouching.
    ShapeId shapes[2] = {};  ///< The capsules of those heights.
    float stepSeconds = 0;   ///< s: the length of the step that it last moved in.
    float grip = 1;          ///< The share of the ground's motion that it takes up in a step.
    BodyId pusher{};         ///< A kinematic body that has been pushing it.
    Vec3 anchor{};           ///< The centre of the capsule's lower end, in the ground's frame.
};

}  // namespace detail

/// Fixed when the character is added.
struct CharacterSize {
    float radius = 0.3f;  ///< m
    float height = 1.8f;  ///< m from the feet to the top; at least twice the radius.
    /// m, from twice the radius to `height`. The default is two thirds of `height`, if the radius allows.
    std::optional<float> crouchHeight{};
};

/// May be changed between moves.
struct CharacterTuning {
    float stepHeight = 0.35f;     ///< m: the highest ledge that it walks onto.
    float maxSlope = 0.7853982f;  ///< rad: the steepest ground that it stands on. The default is 45 degrees.
    float snapDistance = 0.4f;    ///< m: how far it follows ground that falls away. With 0 it flies off a crest.
    float mass = 80;              ///< kg: what it weighs on a dynamic body.
    float maxPushForce = 500;     ///< N: how hard it pushes one.
    float airAcceleration = 20;   ///< m/s²: how quickly it steers in the air.
    float gravityScale = 1;       ///< Multiplies the world's gravity.
    float maxFallSpeed = 55;      ///< m/s
};

/// A character, for `addCharacter`.
struct CharacterDef {
    Pos3 position{};             ///< Of the feet, m.
    CharacterSize size{};        ///< A person's by default.
    CharacterTuning tuning{};    ///< Copied to `Character::tuning`.
    Filter filter{};             ///< Its body's. It walks through what that does not meet, and asks no contact hook.
    std::uint64_t userData = 0;  ///< Its body's.
};

/// What the player asks for in one step.
struct CharacterInput {
    Vec3 velocity{};      ///< m/s over the ground, seen from above: `y` is ignored.
    float jumpSpeed = 0;  ///< m/s up from the ground, if it stands on any.
    bool crouch = false;  ///< Without this it stands up, once there is room.
};

/// Something that a character touched.
struct CharacterContact {
    BodyId body{};                     ///< Null if there was nothing.
    Pos3 point{};                      ///< On that body, m.
    Vec3 normal{};                     ///< Out of that body; unit length.
    std::uint32_t part = noIndex;      ///< In the compound's definition.
    std::uint32_t triangle = noIndex;  ///< In the mesh's or heightfield's definition.
    Material material{};               ///< Of the surface there.
};

/// All of a character's state that is not in the world. It is trivially copyable: to roll back, copy it when you take
/// a snapshot, and copy it back when you restore that. For a file or another machine, use `saveCharacter`.
struct Character {
    BodyId body{};    ///< A kinematic capsule with its origin at the feet. The next step takes it to `position`.
    Pos3 position{};  ///< Of the feet, m. Change it with `placeCharacter`.
    /// m/s in the world, over the last move. In the air it carries on, so a change to it there is a shove.
    Vec3 velocity{};
    bool grounded = false;      ///< It stands on ground that is no steeper than `maxSlope`.
    bool crouching = false;     ///< It has its crouching height, by choice or for lack of room.
    bool squeezed = false;      ///< It overlaps something, and found no room to get out.
    CharacterContact ground{};  ///< What it stands on.
    CharacterContact wall{};    ///< The last thing that blocked its way in the last move.
    Vec3 groundVelocity{};      ///< m/s that it has from the ground that it stands on, or last stood on.
    float groundTurn = 0;       ///< rad about +Y by which the ground turns it in this step. Add it to your heading.
    CharacterTuning tuning{};   ///< The next move obeys a change here.

    detail::CharacterKept kept{};  ///< The controller's own. Copy it with the rest, and leave it as it is.
};

/// Adds a character's body and two shapes to the world. It finds the ground in its first move.
KEEL_API Result<Character> addCharacter(World& world, const CharacterDef& def = {});
/// Removes those again. A shape that the game has given to another body stays, and the error callback hears so.
KEEL_API Status removeCharacter(World& world, Character& character);
/// Moves it by one step. Call it once before each step, after steering the platforms.
KEEL_API Status moveCharacter(World& world, Character& character, const CharacterInput& input = {});
/// Puts its feet there at once, in the air and at rest.
KEEL_API Status placeCharacter(World& world, Character& character, Pos3 position);

/// It as bytes that any platform and any later release can load, to keep beside a save of its world.
KEEL_API Result<std::vector<std::byte>> saveCharacter(const Character& character);
/// The character again, for the world that is loaded from that save. The bytes may come from anywhere.
KEEL_API Result<Character> loadCharacter(std::span<const std::byte> bytes);

}  // namespace keel
