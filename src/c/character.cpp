#include "c/call.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(CharacterDef)
KEEL_DEFINE_INIT(CharacterInput)
KEEL_DEFINE_DEFAULT(CharacterSize)
KEEL_DEFINE_DEFAULT(CharacterTuning)

namespace {

/// Calls `function(world, character, arguments...)` on a copy, which is written back if it succeeds.
template <class Function, class... Arguments>
KeelStatus changeCharacter(KeelWorld* world, KeelCharacter* character, KeelError* error, Function function,
                           const Arguments&... arguments) {
    const auto change = [&](World* native, Character& copy, const auto&... rest) -> Status {
        KEEL_TRY(function(*native, copy, rest...));
        into(character, sizeOfDefinition(character)).put(copy);
        return {};
    };
    return call(error, change, world, static_cast<const KeelCharacter*>(character), arguments...);
}

}  // namespace

KeelStatus keelCharacterAdd(KeelWorld* world, const KeelCharacterDef* def, KeelCharacter* character,
                            size_t characterSize, KeelError* error) {
    const auto add = [](World* native, const CharacterDef& how) { return addCharacter(*native, how); };
    return callFor(into(character, characterSize), error, add, world, orDefault(def));
}

KeelStatus keelCharacterRemove(KeelWorld* world, KeelCharacter* character, KeelError* error) {
    return changeCharacter(world, character, error, removeCharacter);
}

KeelStatus keelCharacterMove(KeelWorld* world, KeelCharacter* character, const KeelCharacterInput* input,
                             KeelError* error) {
    return changeCharacter(world, character, error, moveCharacter, orDefault(input));
}

KeelStatus keelCharacterPlace(KeelWorld* world, KeelCharacter* character, KeelPos3 position, KeelError* error) {
    return changeCharacter(world, character, error, placeCharacter, position);
}

KeelStatus keelCharacterSave(const KeelCharacter* character, KeelBytes* bytes, KeelStorage** storage,
                             KeelError* error) {
    return callFor(stored(into(bytes), storage), error, saveCharacter, character);
}

KeelStatus keelCharacterLoad(KeelBytes bytes, KeelCharacter* character, size_t characterSize, KeelError* error) {
    return callFor(into(character, characterSize), error, loadCharacter, bytes);
}
