// What the recorder and the player agree on, besides `Calls`. docs/replay.md has the whole format.
#pragma once

#include "world/replay/calls.hpp"
#include "world/saves/api_fields.hpp"
#include "world/saves/container.hpp"

namespace keel::detail {

inline constexpr saving::FileKind replayFile{"KEELPLAY", "replay", 1};
inline constexpr saving::Tag recordsTag("RECS");

/// Added to a record's kind if what the hooks answered follows it.
inline constexpr uint8_t withAnswers = 0x80;

/// Why a `State` record was written.
enum class StateCause : uint8_t {
    Start,
    Restore,  ///< Of a snapshot that the recording has not seen taken.
    Change,   ///< That cannot be played: a refused step, or a call with more answers than there was room for.
    Step,     ///< With more answers than there was room for.
};

/// Of the contact hooks; zero for one that is not set.
struct HookMasks {
    uint64_t filter = 0;
    uint64_t edit = 0;
};

inline HookMasks masksOf(const ContactHooks& hooks) {
    return {hooks.filter != nullptr ? hooks.filterMask : 0, hooks.edit != nullptr ? hooks.editMask : 0};
}

/// A contact that the game's editor changed.
struct EditAnswer {
    uint32_t turn = 0;  ///< How many times the editor had been called in the step before this.
    ContactEdit edit{};
};

/// What the game's hooks answered within one call, where that was not to leave things as they were.
struct Answers {
    explicit Answers(const Allocator& allocator) : refusedPairs(allocator), edits(allocator) {}

    static uint64_t keyOf(const NearPair& pair) { return uint64_t{pair.a.index} << 32 | pair.b.index; }

    bool empty() const { return refusedPairs.empty() && edits.empty(); }
    void clear() {
        refusedPairs.clear();
        edits.clear();
    }

    Buffer<uint64_t> refusedPairs;  ///< Rising.
    Buffer<EditAnswer> edits;       ///< By turn.
};

namespace saving {

KEEL_ENUM(StateCause, Step);
KEEL_TUPLE(HookMasks, filter, edit);
KEEL_TUPLE(EditAnswer, turn, edit);
KEEL_TUPLE(Answers, refusedPairs, edits);

}  // namespace saving
}  // namespace keel::detail
