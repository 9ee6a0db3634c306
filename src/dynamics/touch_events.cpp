#include "dynamics/touch_events.hpp"

namespace keel::detail {

void logTouchChanges(RigidState& state) {
    Contacts& contacts = state.contacts;
    for (const Link& link : contacts.links) {
        if (!link.recount)
            continue;
        const uint32_t pair = contacts.patches[link.patch].pair;
        bool touching = false;
        for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none; patch = contacts.patches[patch].next) {
            Link& sibling = contacts.links[contacts.patches[patch].link];
            touching = touching || sibling.touching;
            sibling.recount = false;
        }
        state.setTouching(pair, touching);
    }
}

}  // namespace keel::detail
