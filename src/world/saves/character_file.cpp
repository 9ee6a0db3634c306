// A character's bytes, in a frame of their own. docs/characters.md has the format.
#include "core/float_mode.hpp"
#include "math/checks.hpp"
#include "world/saves/api_fields.hpp"
#include "world/saves/container.hpp"

#include <keel/character.hpp>

namespace keel {
namespace detail::saving {

KEEL_RECORD(CharacterContact, body, point, normal, part, triangle, material);
KEEL_RECORD(CharacterTuning, stepHeight, maxSlope, snapDistance, mass, maxPushForce, airAcceleration, gravityScale,
            maxFallSpeed);
KEEL_RECORD(CharacterKept, radius, heights, shapes, stepSeconds, grip, pusher, anchor);
KEEL_RECORD(Character, body, position, velocity, grounded, crouching, squeezed, ground, wall, groundVelocity,
            groundTurn, tuning, kept);

namespace {

constexpr FileKind characterFile{"KEELCHAR", "character", 1};
constexpr Tag characterTag = "CHAR";

Status checkCharacterContact(const CharacterContact& contact) {
    for (const double coordinate : {contact.point.x, contact.point.y, contact.point.z})
        KEEL_TRY(checkRange("point", coordinate, -2 * limits::maxCoordinate, 2 * limits::maxCoordinate));
    KEEL_TRY(checkVector("normal", contact.normal, 2));
    return checkMaterial("material", contact.material);
}

/// What `moveCharacter` takes on trust, since only it writes them. It checks the other fields itself.
Status checkTrustedFields(const Character& character) {
    if (!character.body)  // It has been removed, and cannot move.
        return {};
    const CharacterKept& kept = character.kept;
    KEEL_TRY(checkSize("kept.radius", kept.radius));
    for (const float height : kept.heights)
        KEEL_TRY(checkRange("kept.heights", height, 2 * kept.radius, limits::maxShapeSize));
    KEEL_TRY(checkRange("kept.stepSeconds", kept.stepSeconds, 1e-5, 1));
    KEEL_TRY(checkRange("kept.grip", kept.grip, 0, 1));
    KEEL_TRY(checkVector("kept.anchor", kept.anchor, 4 * limits::maxCoordinate));
    KEEL_TRY(inField("ground", checkCharacterContact(character.ground)));
    return inField("wall", checkCharacterContact(character.wall));
}

}  // namespace
}  // namespace detail::saving

using namespace detail;
using namespace detail::saving;

Result<std::vector<std::byte>> saveCharacter(const Character& character) {
    const FloatMode mode;
    KEEL_TRY(inField("Character", checkTrustedFields(character)));
    Writer out({});
    beginFile(out, characterFile);
    const size_t start = beginSection(out, characterTag);
    saving::write(out, character);
    endSection(out, start);
    KEEL_TRY(endFile(out));
    return std::vector(out.bytes().begin(), out.bytes().end());
}

Result<Character> loadCharacter(std::span<const std::byte> bytes) {
    const FloatMode mode;
    const Result<Container> file = Container::open(bytes, characterFile);
    KEEL_TRY(file);
    const Result<Bytes> section = file->require(characterTag);
    KEEL_TRY(section);
    Reader in(*section, "the character");
    const auto character = saving::read<Character>(in);
    in.require(checkTrustedFields(character));
    KEEL_TRY(in.finish());
    return character;
}

}  // namespace keel
