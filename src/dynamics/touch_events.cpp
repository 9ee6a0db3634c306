#include "dynamics/touch_events.hpp"

#include "core/pipeline.hpp"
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

}  // namespace

void ContactLog::run(RigidState& state, float seconds, const Workers& workers) {
    const Contacts& contacts = state.contacts;
    flagged_.clear();
    struck_.clear();
    for (const Link& link : contacts.links) {
        if (link.struck || link.recount)
            flagged_.push(link.patch);
    }
    pipeline(
        flagged_, [&](uint32_t patch) { prefetch(&contacts.patches[patch].pair); },
        [&](uint32_t patch) {
            const Link& link = contacts.links[contacts.patches[patch].link];
            prefetch(&contacts.pairs[contacts.patches[patch].pair]);
            prefetch(&state.bodies.info[link.a]);
            prefetch(&state.bodies.info[link.b]);
        },
        [&](uint32_t patch) { readFlags(state, patch); });
    logHits(state, seconds, workers);
}

/// The first patch of a pair to have a flag takes it from all the others.
void ContactLog::readFlags(RigidState& state, uint32_t flagged) {
    Contacts& contacts = state.contacts;
    const uint32_t pair = contacts.patches[flagged].pair;
    const Link own = contacts.links[contacts.patches[flagged].link];
    if (!own.struck && !own.recount)
        return;
    bool touching = false;
    for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none; patch = contacts.patches[patch].next) {
        Link& link = contacts.links[contacts.patches[patch].link];
        if (own.struck && link.struck)
            struck_.push({pair, patch});
        touching = touching || link.touching;
        link.struck = link.struck && !own.struck;
        link.recount = link.recount && !own.recount;
    }
    if (own.recount)
        state.setTouching(pair, touching);
}

void ContactLog::logHits(RigidState& state, float seconds, const Workers& workers) {
    const Contacts& contacts = state.contacts;
    Buffer<HitEvent>& hits = state.events.hits;
    hits.resizeWithinRoom(struck_.size());
    workers.forEachBlock(struck_.size(), 16, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (uint32_t i = begin; i < end; ++i)
            hits[i] = hitOf(state.bodies, contacts.pairs[struck_[i].pair], contacts.patches[struck_[i].patch], seconds);
    });
    uint32_t count = 0;
    for (uint32_t i = 0, firstOfPair = 0; i < struck_.size(); ++i) {
        if (i == 0 || struck_[i].pair != struck_[i - 1].pair)
            firstOfPair = count;
        if (!mergeHit({hits.data() + firstOfPair, count - firstOfPair}, hits[i]) && count++ != i)
            hits[count - 1] = hits[i];
    }
    hits.truncate(count);
}

void logSleepers(RigidState& state) {
    for (const BodyId id : state.events.moved) {
        if (!state.bodies.isAwake(id.index) && state.bodies.info[id.index].enabled)
            state.events.fellAsleep.push(id);
    }
}

}  // namespace keel::detail
