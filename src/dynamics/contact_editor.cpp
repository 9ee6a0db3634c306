#include "dynamics/contact_editor.hpp"

#include "dynamics/contact_report.hpp"
#include "math/checks.hpp"

namespace keel::detail {
namespace {

Float3 comingVelocityAt(const Bodies& bodies, uint32_t body, const Pos3& point) {
    const BodyMotion motion = bodies.comingMotion(body);
    return motion.linear + cross(motion.angular, convert<float>(fromApi(point) - motion.center));
}

/// A patch as it stands before the solver.
Contact comingContact(const Bodies& bodies, const Pair& pair, const PatchState& patch) {
    Contact contact = reportContact(bodies, pair, patch, bodies.motions[pair.a], bodies.motions[pair.b]);
    contact.impulse = 0;
    contact.approachSpeed = -huge;
    for (uint32_t i = 0; i < contact.pointCount; ++i) {
        const Pos3& point = contact.points[i].position;
        const Float3 closing = comingVelocityAt(bodies, pair.a, point) - comingVelocityAt(bodies, pair.b, point);
        contact.approachSpeed = max(contact.approachSpeed, dot(closing, fromApi(contact.normal)));
    }
    return contact;
}

}  // namespace

Status ContactEditor::run(RigidState& state) {
    if (state.hookCalls.hooks().editMask == 0)
        return {};
    if (!originals_.reserveAmply(state.contacts.links.size()))
        return outOfMemory("the step's contact edits");
    for (const Link& link : state.contacts.links) {
        if (state.editsContacts(link.a, link.b))
            KEEL_TRY(edit(state, link.patch));
    }
    return {};
}

void ContactEditor::undo(Contacts& contacts) {
    for (const Surface& surface : originals_)
        write(contacts, surface, true);
    originals_.clear();
}

Status ContactEditor::edit(RigidState& state, uint32_t patch) {
    const Patch& stored = state.contacts.patches[patch];
    const Pair& pair = state.contacts.pairs[stored.pair];
    const Rotation& frame = state.bodies.motions[pair.a].rotation;
    // Friction holds the two surfaces together, so B is carried against its own surface's velocity.
    const ContactEdit given{true, stored.friction, stored.restitution, toApi(-rotate(frame, stored.surfaceVelocity))};
    ContactEdit edited = given;
    const ContactHooks& hooks = state.hookCalls.hooks();
    hooks.edit(hooks.context, comingContact(state.bodies, pair, stored), edited);
    if (edited == given)
        return {};

    // Two belts together may run faster than one is allowed to.
    const bool sameVelocity = edited.surfaceVelocity == given.surfaceVelocity;
    KEEL_TRY(checkMaterial("ContactEdit",
                           {edited.friction, edited.restitution, 0, sameVelocity ? Vec3{} : edited.surfaceVelocity}));
    originals_.push({patch, stored.friction, stored.restitution, stored.surfaceVelocity});
    const Float3 velocity = sameVelocity ? stored.surfaceVelocity : -unrotate(frame, fromApi(edited.surfaceVelocity));
    write(state.contacts, {patch, edited.friction, edited.restitution, velocity}, edited.enabled);
    return {};
}

void ContactEditor::write(Contacts& contacts, const Surface& surface, bool enabled) {
    PatchState changed = contacts.patches[surface.patch];
    changed.friction = surface.friction;
    changed.restitution = surface.restitution;
    changed.surfaceVelocity = surface.velocity;
    contacts.overwritePatch(surface.patch, changed);
    contacts.links[contacts.patches[surface.patch].link].disabled = !enabled;
}

}  // namespace keel::detail
