/// @file
/// A character controller: an upright capsule that walks, with +Y up. docs/characters.md has its rules.
#pragma once

#include <keel/c/body.h>

KEEL_C_BEGIN  // NOLINTBEGIN(modernize-use-using)

/// Fixed when the character is added: a `keel::CharacterSize`.
typedef struct KeelCharacterSize {
    float radius;                    ///< m
    float height;                    ///< m from the feet to the top; at least twice the radius.
    KeelOptionalFloat crouchHeight;  ///< m; by default two thirds of `height`.
    uint64_t reserved[2];            ///< Zeros: room to grow.
} KeelCharacterSize;

/// May be changed between moves: a `keel::CharacterTuning`.
typedef struct KeelCharacterTuning {
    float stepHeight;       ///< m: the highest ledge that it walks onto.
    float maxSlope;         ///< rad: the steepest ground that it stands on.
    float snapDistance;     ///< m: how far it follows ground that falls away.
    float mass;             ///< kg: what it weighs on a dynamic body.
    float maxPushForce;     ///< N: how hard it pushes one.
    float airAcceleration;  ///< m/s²: how quickly it steers in the air.
    float gravityScale;     ///< A factor.
    float maxFallSpeed;     ///< m/s
    uint64_t reserved[8];   ///< Zeros: room to grow.
} KeelCharacterTuning;

/// A `keel::CharacterDef`.
typedef struct KeelCharacterDef {
    uint32_t structSize;         ///< Bytes; its init function sets it.
    KeelPos3 position;           ///< Of the feet, m.
    KeelCharacterSize size;      ///< Of its capsule.
    KeelCharacterTuning tuning;  ///< How it moves.
    KeelFilter filter;           ///< Its body's. It walks through what that does not meet, and asks no contact hook.
    uint64_t userData;           ///< Its body's.
} KeelCharacterDef;

/// What the player asks for in one step: a `keel::CharacterInput`.
typedef struct KeelCharacterInput {
    uint32_t structSize;  ///< Bytes; its init function sets it.
    KeelVec3 velocity;    ///< m/s over the ground, seen from above: `y` is ignored.
    float jumpSpeed;      ///< m/s up from the ground, if it stands on any.
    KeelBool crouch;      ///< Without this it stands up, once there is room.
} KeelCharacterInput;

/// Something that a character touched: a `keel::CharacterContact`.
typedef struct KeelCharacterContact {
    KeelBodyId body;        ///< Null if there was nothing.
    KeelPos3 point;         ///< On that body, m.
    KeelVec3 normal;        ///< Out of that body; unit length.
    uint32_t part;          ///< In the compound's definition, or `KEEL_NO_INDEX`.
    uint32_t triangle;      ///< In the definition of its triangles, or `KEEL_NO_INDEX`.
    KeelMaterial material;  ///< Of the surface there.
    uint64_t reserved[4];   ///< Zeros: room to grow.
} KeelCharacterContact;

/// The controller's own state.
typedef struct KeelCharacterKept {
    uint64_t bits[16];  ///< To be copied, and not read or changed.
} KeelCharacterKept;

/// All of a character's state that is not in the world: a `keel::Character`. To roll back, copy it when you take a
/// snapshot, and copy it back when you restore that. For a file or another machine, use `keelCharacterSave`.
typedef struct KeelCharacter {
    uint32_t structSize;          ///< Bytes; `keelCharacterAdd` sets it.
    KeelCharacterKept kept;       ///< The controller's own.
    KeelBodyId body;              ///< A kinematic capsule with its origin at the feet.
    KeelPos3 position;            ///< Of the feet, m. Change it with `keelCharacterPlace`.
    KeelVec3 velocity;            ///< m/s in the world. In the air, a change to it is a shove.
    KeelBool grounded;            ///< Whether it stands on something.
    KeelBool crouching;           ///< Whether it is crouched.
    KeelBool squeezed;            ///< It overlaps something, and found no room to get out.
    KeelCharacterContact ground;  ///< What it stands on.
    KeelCharacterContact wall;    ///< The last thing that blocked its way in the last move.
    KeelVec3 groundVelocity;      ///< m/s that it has from the ground.
    float groundTurn;             ///< rad about +Y by which the ground turns it in this step.
    KeelCharacterTuning tuning;   ///< How it moves.
} KeelCharacter;

/// Each fills a definition of `size` bytes with the defaults.
/// @{
KEEL_API KeelStatus keelInitCharacterDef(KeelCharacterDef* def, size_t size);
KEEL_API KeelStatus keelInitCharacterInput(KeelCharacterInput* def, size_t size);
/// @}

/// The defaults.
KEEL_API KeelCharacterSize keelDefaultCharacterSize(void);
/// The defaults.
KEEL_API KeelCharacterTuning keelDefaultCharacterTuning(void);

/// Adds a character's body and two shapes to the world. `def` may be null.
KEEL_API KeelStatus keelCharacterAdd(KeelWorld* world, const KeelCharacterDef* def, KeelCharacter* character,
                                     size_t characterSize, KeelError* error);
/// Removes those again.
KEEL_API KeelStatus keelCharacterRemove(KeelWorld* world, KeelCharacter* character, KeelError* error);
/// Moves it by one step. Call it once before each step. `input` may be null.
KEEL_API KeelStatus keelCharacterMove(KeelWorld* world, KeelCharacter* character, const KeelCharacterInput* input,
                                      KeelError* error);
/// Puts its feet there (m) at once, in the air and at rest.
KEEL_API KeelStatus keelCharacterPlace(KeelWorld* world, KeelCharacter* character, KeelPos3 position, KeelError* error);

/// It as bytes that any platform and any later release can load, to keep beside a save of its world. They are in
/// `storage`.
KEEL_API KeelStatus keelCharacterSave(const KeelCharacter* character, KeelBytes* bytes, KeelStorage** storage,
                                      KeelError* error);
/// The character again, for the world that is loaded from that save.
KEEL_API KeelStatus keelCharacterLoad(KeelBytes bytes, KeelCharacter* character, size_t characterSize,
                                      KeelError* error);

KEEL_C_END  // NOLINTEND(modernize-use-using)
