#include "dynamics/touch_events.hpp"

#include "dynamics/contact_report.hpp"

namespace keel::detail {
namespace {

/// The cosine of 8°. Patches of the same two parts whose normals are this near make one hit.
constexpr float sameBlow = 0.99f;

HitEvent hitOf(const Bodies& bodies, const Pair& pair, const Patch& patch, float seconds) {
    const Contact contact = reportContact(bodies, pair, patch, bodies.motions[pair.a], bodies.motions[pair.b]);
    // A fast body has its patch from afar, so B's point is carried on until the gap has closed.
    const float gap = max(contact.separation, 0.0f);
    const Float3 onward =
        fromApi(contact.normal) * gap + bodies.motions[pair.b].linear * min(gap / contact.approachSpeed, seconds);
    return {.a = contact.a,
            .b = contact.b,
            .point = toApi(fromApi(contact.point) + convert<double>(onward)),
            .normal = contact.normal,
            .impulse = contact.impulse,
            .approachSpeed = contact.approachSpeed,
            .partA = contact.partA,
            .partB = contact.partB};
}

/// Adds a hit to the first of the same pair's `earlier` ones that is part of the same blow, if there is one.
bool mergeHit(std::span<HitEvent> earlier, const HitEvent& hit) {
    for (HitEvent& sum : earlier) {
        if (sum.partA != hit.partA || sum.partB != hit.partB ||
            dot(fromApi(sum.normal), fromApi(hit.normal)) < sameBlow)
            continue;
        sum.impulse += hit.impulse;
        sum.approachSpeed = max(sum.approachSpeed, hit.approachSpeed);
        const double share = hit.impulse / sum.impulse;
        sum.point = toApi(fromApi(sum.point) + (fromApi(hit.point) - fromApi(sum.point)) * share);
        return true;
    }
    return false;
}

void logHits(RigidState& state, const Pair& pair, float seconds) {
    Contacts& contacts = state.contacts;
    Buffer<HitEvent>& hits = state.events.hits;
    const uint32_t first = hits.size();
    for (uint32_t patch = pair.firstPatch; patch != none; patch = contacts.patches[patch].next) {
        Link& link = contacts.links[contacts.patches[patch].link];
        if (!link.struck)
            continue;
        link.struck = false;
        const HitEvent hit = hitOf(state.bodies, pair, contacts.patches[patch], seconds);
        if (!mergeHit({hits.data() + first, hits.size() - first}, hit))
            hits.push(hit);
    }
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

void logContacts(RigidState& state, float seconds) {
    const Pool<Patch>& patches = state.contacts.patches;
    for (const Link& link : state.contacts.links) {
        if (link.struck)
            logHits(state, state.contacts.pairs[patches[link.patch].pair], seconds);
        if (link.recount)
            recountTouches(state, patches[link.patch].pair);
    }
}

void logMoved(RigidState& state) {
    for (const AwakeBody& awake : state.bodies.awake)
        state.events.moved.push({awake.body, awake.generation});
}

void logSleepers(RigidState& state) {
    for (const BodyId id : state.events.moved) {
        if (!state.bodies.isAwake(id.index) && state.bodies.info[id.index].enabled)
            state.events.fellAsleep.push(id);
    }
}

}  // namespace keel::detail
