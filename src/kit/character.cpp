// The character controller's calls: checking their input, and keeping the character's body.
#include "core/float_mode.hpp"
#include "kit/character_move.hpp"
#include "math/checks.hpp"

#include <keel/limits.hpp>

namespace keel {

using namespace detail;

namespace {

constexpr double fastestCharacter = 1e4;  // m/s

float crouchHeightOf(const CharacterSize& size) {
    return size.crouchHeight.value_or(max(size.height * 2 / 3, 2 * size.radius));
}

Status checkCharacterSize(const CharacterSize& size) {
    KEEL_TRY(checkRange("CharacterSize.radius", size.radius, 0.01f, 100));
    KEEL_TRY(checkRange("CharacterSize.height", size.height, 2 * size.radius, 1000));
    return checkRange("CharacterSize.crouchHeight", crouchHeightOf(size), 2 * size.radius, size.height);
}

Status checkTuning(const CharacterTuning& tuning, float height) {
    KEEL_TRY(checkRange("CharacterTuning.stepHeight", tuning.stepHeight, 0, height));
    KEEL_TRY(checkRange("CharacterTuning.maxSlope", tuning.maxSlope, 0, 1.5));
    KEEL_TRY(checkRange("CharacterTuning.snapDistance", tuning.snapDistance, 0, 1000));
    KEEL_TRY(checkRange("CharacterTuning.mass", tuning.mass, 0, limits::maxMass));
    KEEL_TRY(checkRange("CharacterTuning.maxPushForce", tuning.maxPushForce, 0, 1e15));
    KEEL_TRY(checkRange("CharacterTuning.airAcceleration", tuning.airAcceleration, 0, 1e9));
    KEEL_TRY(checkRange("CharacterTuning.gravityScale", tuning.gravityScale, -100, 100));
    return checkRange("CharacterTuning.maxFallSpeed", tuning.maxFallSpeed, 0, fastestCharacter);
}

Status checkBodyOf(const World& world, const Character& character) {
    if (world.body(character.body).valid())
        return {};
    return makeError(ErrorCode::InvalidId,
                     "Character.body (index {}, generation {}) is null or stale; give a character that addCharacter "
                     "returned for this world",
                     character.body.index, character.body.generation);
}

Status checkMove(const World& world, const Character& character, const CharacterInput& input) {
    KEEL_TRY(checkBodyOf(world, character));
    if (const BodyView body = world.body(character.body); body.type() != BodyType::Kinematic || !body.enabled())
        return makeError(ErrorCode::InvalidOperation,
                         "Character.body is disabled or no longer kinematic; undo that before moving the character");
    KEEL_TRY(checkPosition("Character.position", character.position));
    KEEL_TRY(checkVector("Character.velocity", character.velocity, limits::maxSpeed));
    KEEL_TRY(checkVector("Character.groundVelocity", character.groundVelocity, limits::maxSpeed));
    KEEL_TRY(checkTuning(character.tuning, character.kept.heights[0]));
    KEEL_TRY(checkVector("CharacterInput.velocity", input.velocity, fastestCharacter));
    return checkRange("CharacterInput.jumpSpeed", input.jumpSpeed, 0, fastestCharacter);
}

/// A capsule whose origin is at the feet, so that crouching does not move the body.
Result<ShapeId> addBodyShape(World& world, float radius, float height) {
    Capsule capsule = capsuleOf(radius, height);
    capsule.radius -= characterSkinShare * radius;
    const Result<ShapeId> centered = world.addShape(capsule);
    KEEL_TRY(centered);
    const Part parts[] = {{.shape = *centered, .position = {0, height / 2, 0}}};
    Result<ShapeId> shape = world.addShape(Compound{parts});
    KEEL_TRY(world.removeShape(*centered));
    return shape;
}

/// Leaves in `character` whatever it had added before an error.
Status addParts(World& world, const CharacterDef& def, Character& character) {
    CharacterKept& kept = character.kept;
    for (uint32_t i = 0; i < 2; ++i) {
        const Result<ShapeId> shape = addBodyShape(world, kept.radius, kept.heights[i]);
        KEEL_TRY(shape);
        kept.shapes[i] = *shape;
    }
    const Result<BodyId> body = world.addBody({.type = BodyType::Kinematic,
                                               .shape = kept.shapes[0],
                                               .position = def.position,
                                               .userData = def.userData,
                                               .filter = def.filter});
    KEEL_TRY(body);
    character.body = *body;
    kept.stepSeconds = 1 / world.stepRate();
    return {};
}

Status removeParts(World& world, const Character& character) {
    if (character.body)
        KEEL_TRY(world.removeBody(character.body));
    // With the body gone, nothing may fail. A shape that the game has given to another body stays.
    for (const ShapeId shape : character.kept.shapes) {
        if (world.contains(shape))
            world.removeShape(shape);
    }
    return {};
}

}  // namespace

Result<Character> addCharacter(World& world, const CharacterDef& def) {
    const FloatMode mode;
    KEEL_TRY(world.report(checkPosition("CharacterDef.position", def.position)));
    KEEL_TRY(world.report(checkCharacterSize(def.size)));
    KEEL_TRY(world.report(checkTuning(def.tuning, def.size.height)));
    Character character{.position = def.position,
                        .tuning = def.tuning,
                        .kept = {.radius = def.size.radius, .heights = {def.size.height, crouchHeightOf(def.size)}}};
    if (const Status added = addParts(world, def, character); !added) {
        KEEL_TRY(removeParts(world, character));
        return added.error();
    }
    return character;
}

Status removeCharacter(World& world, Character& character) {
    KEEL_TRY(world.report(checkBodyOf(world, character)));
    KEEL_TRY(removeParts(world, character));
    character = {};
    return {};
}

Status moveCharacter(World& world, Character& character, const CharacterInput& input) {
    const FloatMode mode;
    KEEL_TRY(world.report(checkMove(world, character, input)));
    const CharacterMove move = planMove(world, character, input);
    const Character& after = move.after;
    const Body body = world.body(character.body);
    const Float3 travel = convert<float>(fromApi(after.position) - fromApi(body.position()));
    KEEL_TRY(world.report(checkPosition("the position that the character would move to", after.position)));
    KEEL_TRY(world.report(checkVector("the velocity that the character's body would take",
                                      toApi(travel / after.kept.stepSeconds), limits::maxSpeed)));
    KEEL_TRY(body.setShape(after.kept.shapes[after.crouching]));
    if (move.jumpsTo)
        KEEL_TRY(body.setPose(*move.jumpsTo));
    KEEL_TRY(body.moveTo(after.position));
    character = after;
    return applyLoads(world, move);
}

Status placeCharacter(World& world, Character& character, Pos3 position) {
    KEEL_TRY(world.report(checkBodyOf(world, character)));
    const Body body = world.body(character.body);
    KEEL_TRY(body.setPose(position));
    KEEL_TRY(body.setLinearVelocity({}));
    character = {.body = character.body,
                 .position = position,
                 .crouching = character.crouching,
                 .tuning = character.tuning,
                 .kept = character.kept};
    return {};
}

}  // namespace keel
