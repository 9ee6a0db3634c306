#include "dynamics/touch_events.hpp"

#include "dynamics/contact_report.hpp"

namespace keel::detail {
namespace {

void logHit(RigidState& state, const Patch& patch) {
    const Bodies& bodies = state.bodies;
    const Pair& pair = state.contacts.pairs[patch.pair];
    const Contact contact = reportContact(bodies, pair, patch, bodies.previous[pair.a], bodies.previous[pair.b]);
    state.events.hits.push({contact.a, contact.b, contact.point, contact.normal, contact.impulse, contact.approachSpeed,
                            contact.partA, contact.partB});
}

void recountTouches(RigidState& state, uint32_t pair) {
    Contacts& contacts = state.contacts;
    bool touching = false;
    for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none; patch = contacts.patches[patch].next) {
        Link& link = contacts.links[contacts.patches[patch].link];
        touching = touching || link.touching;
        link.recount = false;
    }
    state.setTouching(pair, touching);
}

}  // namespace

void logContacts(RigidState& state) {
    const Pool<Patch>& patches = state.contacts.patches;
    for (const Link& link : state.contacts.links) {
        if (link.struck)
            logHit(state, patches[link.patch]);
        if (link.recount)
            recountTouches(state, patches[link.patch].pair);
    }
}

void logMoved(RigidState& state) {
    for (const AwakeBody& awake : state.bodies.awake)
        state.events.moved.push(state.bodies.idOf(awake.body));
}

void logSleepers(RigidState& state) {
    for (const BodyId id : state.events.moved) {
        if (!state.bodies.isAwake(id.index) && state.bodies.info[id.index].enabled)
            state.events.fellAsleep.push(id);
    }
}

}  // namespace keel::detail
