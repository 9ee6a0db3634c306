// Listing a body's contacts, and the hooks that rule them.
#include "dynamics/contact_report.hpp"
#include "dynamics/tuning.hpp"
#include "world/query_volume.hpp"

namespace keel {

using namespace detail;

namespace {

/// Where the patches need B to be. If the game has changed either body since the last step, that is where B was in
/// A's frame when they were made.
Placement placementForPatches(const Bodies& bodies, const Pair& pair) {
    if (pair.slack != Pair::stale)
        return bodies.motions[pair.b];
    const Placement& a = bodies.motions[pair.a];
    return {a.center + convert<double>(rotate(a.rotation, pair.offset)), a.rotation * pair.rotation};
}

/// The solver's verdict is kept in the link, which sleep drops. Without it, a patch that bore no load is told by its
/// gap: a wide one never touched, and a deep overlap was disabled.
bool isTouchingPatch(const Contacts& contacts, const Patch& patch, float separation) {
    if (patch.link != none && !contacts.links[patch.link].recount)
        return contacts.links[patch.link].touching;
    return patch.stepImpulse > 0 || abs(separation) < tuning::partGap;
}

uint32_t visitContacts(const WorldCore& world, uint32_t body, VisitCallback<const Contact&> visit) {
    QueryScope scope(world);
    const RigidState& state = world.state.rigid;
    const Bodies& bodies = state.bodies;
    const Contacts& contacts = state.contacts;
    contacts.forEachPairOf(bodies, body, [&](uint32_t index, uint32_t) {
        const Pair& pair = contacts.pairs[index];
        if (!pair.touching || scope.stopped())
            return;
        const Placement b = placementForPatches(bodies, pair);
        for (uint32_t patch = pair.firstPatch; patch != none; patch = contacts.patches[patch].next) {
            const Contact contact = reportContact(bodies, pair, contacts.patches[patch], bodies.motions[pair.a], b);
            if (isTouchingPatch(contacts, contacts.patches[patch], contact.separation))
                scope.deliver(visit, pair.a == body ? contact : reversed(contact));
        }
    });
    return scope.delivered();
}

}  // namespace

Result<uint32_t> World::forEachContact(BodyId id, VisitCallback<const Contact&> visit) const {
    const Result<uint32_t> body = core_->read([&]() -> Result<uint32_t> {
        KEEL_TRY(core_->checkBetweenChanges("forEachContact"));
        const uint32_t found = core_->state.rigid.bodies.find(id);
        if (found == none)
            return invalidId("the body", id);
        return found;
    });
    KEEL_TRY(body);
    return visitContacts(*core_, *body, visit);
}

ContactHooks World::contactHooks() const { return core_->contactHooks; }

Status World::setContactHooks(const ContactHooks& hooks) {
    return core_->change(loggedHooks(), [&] {
        RigidState& rigid = core_->state.rigid;
        core_->contactHooks = hooks;
        const uint64_t before = rigid.hookCalls.hooks().filterMask;
        rigid.hookCalls.set(core_->log != nullptr ? core_->log->listenTo(hooks) : hooks);
        const uint64_t renewed = before | rigid.hookCalls.hooks().filterMask;
        for (uint32_t body = 0; renewed != 0 && body < rigid.bodies.info.slots.size(); ++body) {
            const BodyInfo& info = rigid.bodies.info[body];
            if (info.live && info.enabled && (info.filter.category & renewed) != 0)
                rigid.refilter(body);
        }
        return Status{};
    });
}

}  // namespace keel
