// Which pairs the game's contact hooks hear of, and asking its filter.
#pragma once

#include "dynamics/bodies.hpp"

#include <keel/contacts.hpp>

namespace keel::detail {

/// A world's own: a restore leaves it alone.
class HookCalls {
public:
    /// While one lives, the world is in the middle of a change in which it may call a hook.
    class MidChange {
    public:
        explicit MidChange(HookCalls& calls) : calls_(calls), before_(std::exchange(calls.midChange_, true)) {}
        ~MidChange() { calls_.midChange_ = before_; }
        MidChange(const MidChange&) = delete;
        MidChange& operator=(const MidChange&) = delete;

    private:
        HookCalls& calls_;
        bool before_;
    };

    /// The mask of a hook that is not set is zero.
    const ContactHooks& hooks() const { return hooks_; }
    void set(const ContactHooks& hooks) {
        hooks_ = hooks;
        hooks_.filterMask = hooks.filter != nullptr ? hooks.filterMask : 0;
        hooks_.editMask = hooks.edit != nullptr ? hooks.editMask : 0;
    }

    bool isMidChange() const { return midChange_; }

    bool edits(const Bodies& bodies, uint32_t first, uint32_t second) const {
        return selects(hooks_.editMask, bodies, first, second);
    }

    bool accepts(const Bodies& bodies, uint32_t first, uint32_t second) const {
        if (!selects(hooks_.filterMask, bodies, first, second))
            return true;
        const uint32_t a = min(first, second);
        const uint32_t b = max(first, second);
        return hooks_.filter(hooks_.context,
                             {bodies.idOf(a), bodies.idOf(b), bodies.info[a].userData, bodies.info[b].userData});
    }

private:
    static bool selects(uint64_t mask, const Bodies& bodies, uint32_t first, uint32_t second) {
        return mask != 0 && ((bodies.info[first].filter.category | bodies.info[second].filter.category) & mask) != 0;
    }

    ContactHooks hooks_{.filterMask = 0, .editMask = 0};
    bool midChange_ = false;
};

}  // namespace keel::detail
