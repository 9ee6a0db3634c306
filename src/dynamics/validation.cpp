#include "dynamics/validation.hpp"

#include "core/error.hpp"

namespace keel::detail {
namespace {

Status require(bool holds, const char* kind, uint32_t index, const char* rule) {
    if (holds)
        return {};
    return makeError(ErrorCode::InvalidOperation, "{} {} breaks the rule that {}; this is a fault in Keel", kind, index,
                     rule);
}

/// Where either box has moved, the next step's search is still to come.
bool hasAllItsPairs(const RigidState& state, uint32_t body) {
    const Broadphase& broadphase = state.broadphase;
    bool complete = true;
    const auto check = [&](uint32_t other) {
        if (other != body && !broadphase.proxies[other].moved && state.mayMeet(body, other))
            complete = complete && state.contacts.hasPair(state.bodies, body, other);
    };
    if (!broadphase.proxies[body].moved) {
        broadphase.awake.forEachOverlap(broadphase.proxies[body].box, check);
        broadphase.resting.forEachOverlap(broadphase.proxies[body].box, check);
    }
    return complete;
}

Status validateEdges(const RigidState& state, uint32_t body) {
    const Contacts& contacts = state.contacts;
    uint32_t pairCount = 0;
    uint64_t taken = 0;
    bool clash = false;
    contacts.forEachPairOf(state.bodies, body, [&](uint32_t pair, uint32_t) {
        pairCount += contacts.pairs[pair].a == body || contacts.pairs[pair].b == body ? 1U : 0U;
        for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none; patch = contacts.patches[patch].next) {
            const uint8_t colour = contacts.patches[patch].colour;
            const uint64_t bit =
                colour != colours::overflow && state.bodies.isDynamic(body) ? uint64_t{1} << colour : 0;
            clash = clash || (taken & bit) != 0;
            taken |= bit;
        }
    });
    KEEL_TRY(require(pairCount == state.bodies.nodes[body].pairCount, "body", body, "it counts its pairs"));
    return require(!clash && taken == state.bodies.nodes[body].colours, "body", body, "its patches differ in colour");
}

Status validateBody(const RigidState& state, uint32_t body, Rules rules) {
    const Bodies& bodies = state.bodies;
    const bool awake = bodies.isAwake(body);
    const bool enabled = bodies.info[body].enabled;
    const auto rule = [&](bool holds, const char* text) { return require(holds, "body", body, text); };
    KEEL_TRY(rule(!awake || bodies.awake[bodies.awakeIndex[body]].body == body, "the awake list knows it"));
    KEEL_TRY(rule(awake || !enabled || !bodies.isMoving(body), "a sleeper is still"));
    KEEL_TRY(rule(bodies.hashes[body] == hashOfBody(body, bodies.motions[body], awake), "its hash is current"));
    KEEL_TRY(rule(state.broadphase.awake.contains(body) == awake &&
                      state.broadphase.resting.contains(body) == (enabled && !awake),
                  "it is in the right tree"));
    KEEL_TRY(validateEdges(state, body));
    bool together = true;
    state.joints.forEachOf(bodies, body, [&](uint32_t slot, uint32_t other) {
        const bool tied =
            other != none && state.joints.isActive(bodies, slot) && bodies.isDynamic(body) && bodies.isDynamic(other);
        together = together && state.joints.nodes[slot].live && (!tied || bodies.isAwake(other) == awake);
    });
    KEEL_TRY(rule(together, "jointed bodies sleep together"));
    if (!enabled)
        return rule(bodies.nodes[body].pairCount == 0, "a disabled body has no pairs");
    if (rules == Rules::OfStructure)
        return {};
    const Aabb inTree = (awake ? state.broadphase.awake : state.broadphase.resting).boxOf(body);
    KEEL_TRY(rule(contains(inTree, tightBox(bodies.extents[body], bodies.motions[body])), "its box holds it"));
    return rule(hasAllItsPairs(state, body), "it has a pair with each neighbour");
}

Status validatePair(const RigidState& state, uint32_t index, uint32_t& linkCount) {
    const Bodies& bodies = state.bodies;
    const Contacts& contacts = state.contacts;
    const Pair& pair = contacts.pairs[index];
    const uint32_t active = contacts.pairNodes[index].activeIndex;
    const auto rule = [&](bool holds, const char* text) { return require(holds, "pair", index, text); };
    KEEL_TRY(rule(state.mayMeet(pair.a, pair.b), "its bodies may meet"));
    KEEL_TRY(rule((active != none) == (bodies.isAwake(pair.a) || bodies.isAwake(pair.b) || pair.slack == Pair::stale),
                  "it is active if awake or stale"));
    KEEL_TRY(rule(active == none || contacts.activePairs[active] == index, "the active list knows it"));
    KEEL_TRY(rule(pair.sensor || !pair.touching || pair.firstPatch != none || pair.slack == Pair::stale,
                  "touching takes a patch, once it has been collided"));
    for (uint32_t patch = pair.firstPatch; patch != none; patch = contacts.patches[patch].next) {
        const uint32_t link = contacts.patches[patch].link;
        KEEL_TRY(rule(contacts.patches[patch].pair == index, "its patches know it"));
        KEEL_TRY(rule(!bodies.isDynamic(pair.a) || bodies.isAwake(pair.a) == bodies.isAwake(pair.b),
                      "touching bodies sleep together"));
        KEEL_TRY(
            rule(link == none ? !bodies.isAwake(pair.b) : bodies.isAwake(pair.b) && contacts.links[link].patch == patch,
                 "its patches are linked while awake"));
        linkCount += link != none ? 1U : 0U;
    }
    return {};
}

}  // namespace

Status validate(const RigidState& state, Rules rules) {
    KEEL_TRY(require(state.broadphase.awake.isConsistent(), "tree", 0, "its nodes hold their children"));
    KEEL_TRY(require(state.broadphase.resting.isConsistent(), "tree", 1, "its nodes hold their children"));
    uint64_t ofJoints = 0;
    for (uint32_t slot = 0; slot < state.joints.joints.size(); ++slot) {
        const uint64_t fresh = hashOfJoint(slot, state.joints.joints[slot]);
        KEEL_TRY(require(fresh == state.joints.hashes[slot], "joint", slot, "its hash is current"));
        ofJoints += fresh;
    }
    KEEL_TRY(require(ofJoints == state.joints.hash, "hash", 0, "it is the sum of the joints'"));
    uint64_t hash = 0;
    for (uint32_t body = 0; body < state.bodies.info.slots.size(); ++body) {
        if (state.bodies.info[body].live)
            KEEL_TRY(validateBody(state, body, rules));
        hash += state.bodies.hashes[body];
    }
    KEEL_TRY(require(hash == state.bodies.hash, "hash", 0, "it is the sum of the bodies'"));
    uint32_t linkCount = 0;
    for (uint32_t pair = 0; pair < state.contacts.pairs.slots.size(); ++pair) {
        if (state.contacts.pairs[pair].a != none)
            KEEL_TRY(validatePair(state, pair, linkCount));
    }
    return require(linkCount == state.contacts.links.size(), "link", linkCount, "each has a patch");
}

}  // namespace keel::detail
