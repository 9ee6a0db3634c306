#include "dynamics/rigid_state.hpp"

namespace keel::detail {

RigidCounts RigidState::roomFor(const RigidCounts& more) const {
    const size_t pairs = contacts.pairs.sizeAfterAdding(more.pairs);
    return {.joints = joints.nodes.sizeAfterAdding(more.joints),
            .bodies = bodies.info.sizeAfterAdding(more.bodies),
            .pairs = pairs,
            .triangleCaches = contacts.triangleCaches.sizeAfterAdding(more.triangleCaches),
            .patches = contacts.patches.sizeAfterAdding(more.patches),
            .events = events.pending.size() + more.events + pairs,
            .waters = waters.sizeAfterAdding(more.waters)};
}

bool RigidState::reserve(const RigidCounts& room) {
    return joints.reserve(room.joints) && bodies.reserve(room.bodies) && broadphase.reserve(room.bodies) &&
           contacts.reserve(room.pairs, room.triangleCaches, room.patches) &&
           events.pending.reserveAmply(room.events) && waters.reserve(room.waters);
}

/// Where most rows are awake, one note of them all is cheaper, and so is one copy.
void RigidState::noteAwake() {
    constexpr uint32_t mostToNoteSingly = 4;  // One row in this many.
    if (bodies.awake.size() > bodies.info.slots.size() / mostToNoteSingly) {
        bodies.changes.noteAll();
    } else {
        for (const AwakeBody& awake : bodies.awake)
            bodies.changes.note(awake.body);
    }
    if (contacts.activePairs.size() > contacts.pairs.slots.size() / mostToNoteSingly) {
        contacts.pairChanges.noteAll();
        contacts.cacheChanges.noteAll();
        contacts.patchChanges.noteAll();
    } else {
        for (const uint32_t pair : contacts.activePairs)
            contacts.noteChange(pair);
    }
}

void RigidState::wake(uint32_t body) {
    if (bodies.isAwake(body)) {
        bodies.awake[bodies.awakeIndex[body]].calm.restart();
        return;
    }
    if (!bodies.info[body].enabled || !(bodies.isDynamic(body) || bodies.isMoving(body)))
        return;
    // The awake list doubles as the queue of a search along the patches and joints.
    uint32_t next = bodies.awake.size();
    addToAwake(body);
    for (; next < bodies.awake.size(); ++next) {
        const uint32_t woken = bodies.awake[next].body;
        contacts.forEachPairOf(bodies, woken, [&](uint32_t pair, uint32_t other) {
            contacts.activate(pair);
            if (contacts.pairs[pair].firstPatch == none)
                return;
            contacts.link(bodies, pair);
            addIfAsleep(other);
        });
        joints.forEachOf(bodies, woken, [&](uint32_t, uint32_t other) { addIfAsleep(other); });
    }
}

void RigidState::wakeNeighbours(uint32_t body) {
    ++bodies.changeNode(body).revision;
    contacts.forEachPairOf(bodies, body, [&](uint32_t pair, uint32_t other) {
        if (contacts.pairs[pair].firstPatch != none || bodies.info[body].water != none)
            wake(other);
    });
    joints.forEachOf(bodies, body, [&](uint32_t, uint32_t other) {
        if (other != none)
            wake(other);
    });
    // A body added asleep has no pairs until the next step.
    wakeRestingIn(broadphase.proxies[body].box,
                  [&](uint32_t other) { return broadphase.proxies[other].bornAsleep && other != body; });
}

void RigidState::putToSleep(uint32_t body) {
    removeFromAwake(body);
    broadphase.setAwake(body, false);
    bodies.motions[body].linear = {};
    bodies.motions[body].angular = {};
    bodies.previous[body] = bodies.motions[body];
    bodies.rehash(body);
    contacts.forEachPairOf(bodies, body, [&](uint32_t pair, uint32_t other) {
        if (contacts.pairs[pair].b == body)
            contacts.unlink(pair);
        if (!bodies.isAwake(other) && contacts.pairs[pair].slack != Pair::stale)
            contacts.deactivate(pair);
    });
}

void RigidState::enable(uint32_t body) {
    bodies.noteEdit(body);
    bodies.info[body].enabled = true;
    joints.noteChanged(bodies, body);
    broadphase.add(body, boxAtRest(body));
    if (bodies.isJointed(body))
        wakeNeighbours(body);
}

void RigidState::disable(uint32_t body, bool wakesNeighbours) {
    if (!bodies.info[body].enabled)
        return;
    bodies.stopSteering(body);
    forgetImpulses(body);
    if (wakesNeighbours)
        wakeNeighbours(body);
    contacts.forEachPairOf(bodies, body, [&](uint32_t pair, uint32_t) { endPair(pair); });
    if (bodies.isAwake(body))
        removeFromAwake(body);
    broadphase.remove(body);
    bodies.noteEdit(body);
    bodies.info[body].enabled = false;
    joints.noteChanged(bodies, body);
    bodies.dynamics[body].force = {};
    bodies.dynamics[body].torque = {};
    bodies.previous[body] = bodies.motions[body];
    bodies.rehash(body);
}

void RigidState::refresh(uint32_t body) {
    if (!bodies.info[body].enabled)
        return;
    wakeNeighbours(body);
    contacts.forEachPairOf(bodies, body, [&](uint32_t pair, uint32_t) {
        contacts.pairs[pair].slack = Pair::stale;
        contacts.pairs[pair].cache = {};
        contacts.activate(pair);
    });
    broadphase.move(body, boxAtRest(body));
}

void RigidState::refilter(uint32_t body) {
    const HookCalls::MidChange midChange(hookCalls);
    contacts.forEachPairOf(bodies, body, [&](uint32_t pair, uint32_t other) {
        if (mayMeet(body, other))
            return;
        const bool inWater = bodies.info[body].water != none || bodies.info[other].water != none;
        if (inWater || contacts.pairs[pair].firstPatch != none) {
            wake(body);
            wake(other);
        }
        endPair(pair);
    });
    broadphase.searchAgain(body);
}

void RigidState::forgetImpulses(uint32_t body) {
    joints.forEachOf(bodies, body, [&](uint32_t slot, uint32_t) {
        joints.joints[slot].load = {};
        joints.rehash(slot);
    });
    contacts.forEachPairOf(bodies, body, [&](uint32_t pair, uint32_t) {
        contacts.noteChange(pair);
        // A stale pair's new patches inherit the other impulses only in proportion to these.
        for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none; patch = contacts.patches[patch].next) {
            for (float& impulse : contacts.patches[patch].normalImpulses)
                impulse = 0;
        }
    });
}

void RigidState::wakeEnds(const Joint& joint) {
    if (joint.a != none)
        wake(joint.a);
    wake(joint.b);
}

void RigidState::noteJoint(const Joint& joint) {
    wakeEnds(joint);
    if (joint.a == none || !bodies.info[joint.a].enabled || !bodies.info[joint.b].enabled)
        return;
    refilter(bodies.nodes[joint.a].pairCount < bodies.nodes[joint.b].pairCount ? joint.a : joint.b);
}

void RigidState::removeJoint(uint32_t slot) {
    const Joint joint = joints.joints[slot];
    joints.remove(bodies, slot);
    noteJoint(joint);
}

void RigidState::setTouching(uint32_t pair, bool touching) {
    Pair& ends = contacts.pairs[pair];
    if (std::exchange(ends.touching, touching) == touching)
        return;
    if (!ends.sensor)
        return noteEvent(ends.a, ends.b, touching ? PairEventKind::ContactBegin : PairEventKind::ContactEnd);
    const bool aSenses = bodies.info[ends.a].sensor;
    noteEvent(aSenses ? ends.a : ends.b, aSenses ? ends.b : ends.a,
              touching ? PairEventKind::SensorEnter : PairEventKind::SensorExit);
}

void RigidState::noteEvent(uint32_t first, uint32_t second, PairEventKind kind) {
    events.pending.push(
        {bodies.idOf(first), bodies.idOf(second), kind, bodies.info[first].userData, bodies.info[second].userData});
}

void RigidState::endPair(uint32_t pair) {
    setTouching(pair, false);
    contacts.removePair(bodies, pair);
}

void RigidState::addIfAsleep(uint32_t body) {
    if (body != none && !bodies.isAwake(body) && bodies.isDynamic(body) && bodies.info[body].enabled)
        addToAwake(body);
}

void RigidState::addToAwake(uint32_t body) {
    bodies.awakeIndex[body] = bodies.awake.push({.body = body,
                                                 .generation = bodies.info[body].generation,
                                                 .kinematic = !bodies.isDynamic(body),
                                                 .maySleep = bodies.recipes[body].allowSleep});
    broadphase.setAwake(body, true);
    bodies.rehash(body);
}

void RigidState::removeFromAwake(uint32_t body) {
    const uint32_t index = bodies.awakeIndex[body];
    const uint32_t last = bodies.awake.swapRemove(index).body;
    bodies.changes.note(last);
    bodies.awakeIndex[last] = index;
    bodies.awakeIndex[body] = none;
}

Aabb RigidState::boxAtRest(uint32_t body) const {
    const Aabb tight = tightBox(bodies.extents[body], bodies.motions[body]);
    return bodies.info[body].type == BodyType::Static ? tight : paddedBox(tight, bodies.extents[body], {});
}

}  // namespace keel::detail
