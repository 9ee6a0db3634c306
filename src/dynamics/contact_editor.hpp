// Between the narrowphase and the islands: the game's editor changes contacts, for one step.
#pragma once

#include "dynamics/rigid_state.hpp"

#include <keel/result.hpp>

namespace keel::detail {

/// Patches outlast a step, so what the editor changes is noted here and put back.
class ContactEditor {
public:
    explicit ContactEditor(const Allocator& allocator) : originals_(allocator) {}

    /// Calls the editor for the links that it asked for. An error if memory was refused or an edit is invalid.
    /// Whatever the outcome, `undo` must follow before any patch is removed.
    Status run(RigidState& state);
    void undo(Contacts& contacts);

private:
    struct Surface {
        uint32_t patch;
        float friction;
        float restitution;
        Float3 velocity;  ///< As `PatchState::surfaceVelocity`.
    };

    Status edit(RigidState& state, uint32_t patch);
    static void write(Contacts& contacts, const Surface& surface, bool enabled);

    Buffer<Surface> originals_;
};

}  // namespace keel::detail
