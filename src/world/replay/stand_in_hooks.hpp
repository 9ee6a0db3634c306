// Contact hooks that give a recording's answers, in place of the game's.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "world/replay/format.hpp"

#include <algorithm>

namespace keel::detail {

class StandInHooks {
public:
    explicit StandInHooks(const Allocator& allocator) : answers_(allocator) {}

    /// Empties the answers, to be filled with those of the next call.
    Answers& rewind() {
        answers_.clear();
        turn_ = nextEdit_ = 0;
        return answers_;
    }

    ContactHooks during(const HookMasks& masks) { return {filter, edit, this, masks.filter, masks.edit}; }

    /// Only `World::validate` asks between calls, and nothing was recorded for it: the pairs that there are are right.
    static ContactHooks betweenCalls(RigidState& rigid) {
        const auto hasPair = [](void* context, const NearPair& pair) {
            const auto& state = *static_cast<const RigidState*>(context);
            return state.contacts.hasPair(state.bodies, pair.a.index, pair.b.index);
        };
        return {.filter = hasPair, .context = &rigid};
    }

private:
    static bool filter(void* context, const NearPair& pair) {
        const Buffer<uint64_t>& refused = static_cast<const StandInHooks*>(context)->answers_.refusedPairs;
        return !std::binary_search(refused.begin(), refused.end(), Answers::keyOf(pair));
    }

    static void edit(void* context, const Contact&, ContactEdit& edit) {
        auto& self = *static_cast<StandInHooks*>(context);
        const Buffer<EditAnswer>& edits = self.answers_.edits;
        if (self.nextEdit_ < edits.size() && edits[self.nextEdit_].turn == self.turn_)
            edit = edits[self.nextEdit_++].edit;
        ++self.turn_;
    }

    Answers answers_;
    uint32_t turn_ = 0;
    uint32_t nextEdit_ = 0;
};

}  // namespace keel::detail
