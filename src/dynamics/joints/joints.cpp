#include "dynamics/joints/joints.hpp"

namespace keel::detail {

uint32_t Joints::add(Bodies& bodies, const Joint& joint, const JointDef& def) {
    const uint32_t slot = nodes.nextSlot();
    const bool reused = slot < nodes.slots.size();
    nodes.add({.generation = nextGeneration(reused ? nodes[slot].generation : 0), .live = true});
    if (!reused) {
        joints.push({});
        definitions.push({});
        hashes.push(0);
    }
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t body = side == 0 ? joint.a : joint.b;
        note(body, 2 * slot + side);
        if (body == none)
            continue;
        nodes[slot].nextEdge[side] = std::exchange(bodies.changeNode(body).firstJointEdge, 2 * slot + side);
        noteChanged(bodies, body);
    }
    replace(slot, joint, def);
    return slot;
}

void Joints::replace(uint32_t slot, const Joint& joint, const JointDef& def) {
    if (joint.layout.key() != joints[slot].layout.key())
        note(joint.layout.key(), slot);
    breakableCount += (isBreakable(joint) ? 1U : 0U) - (isBreakable(joints[slot]) ? 1U : 0U);
    joints[slot] = joint;
    definitions[slot] = def;
    nodes[slot].userData = std::visit([](const auto& named) { return named.options.userData; }, def);
    edits.note(slot);
    rehash(slot);
}

void Joints::remove(Bodies& bodies, uint32_t slot) {
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t body = side == 0 ? joints[slot].a : joints[slot].b;
        if (body == none)
            continue;
        uint32_t* edge = &bodies.changeNode(body).firstJointEdge;
        uint32_t before = slot;
        while (*edge != 2 * slot + side) {
            before = *edge / 2;
            edge = &nodes[before].nextEdge[*edge % 2];
        }
        edits.note(before);
        *edge = nodes[slot].nextEdge[side];
    }
    replace(slot, {}, {});
    nodes[slot].live = false;
    nodes.remove(slot);
}

void Joints::noteChanged(const Bodies& bodies, uint32_t body) {
    if (bodies.isJointed(body))
        note(static_cast<uint32_t>(bodies.info[body].type) * 2 + (bodies.info[body].enabled ? 1U : 0U), body);
}

uint64_t Joints::renewHashes(std::span<const uint32_t> slots) {
    uint64_t gain = 0;
    for (const uint32_t slot : slots) {
        const uint64_t fresh = hashOfJoint(slot, joints[slot]);
        gain += fresh - std::exchange(hashes[slot], fresh);
    }
    return gain;
}

bool Joints::isActive(const Bodies& bodies, uint32_t slot) const {
    const Joint& joint = joints[slot];
    if (joint.layout.rows == 0 || !bodies.info[joint.b].enabled)
        return false;
    if (joint.a == none)
        return bodies.isDynamic(joint.b);
    return bodies.info[joint.a].enabled && (bodies.isDynamic(joint.a) || bodies.isDynamic(joint.b));
}

bool Joints::keepApart(const Bodies& bodies, uint32_t first, uint32_t second) const {
    if (!bodies.isJointed(first) || !bodies.isJointed(second))
        return false;
    if (!bodies.isDynamic(first))  // The ground may have a great many joints.
        std::swap(first, second);
    bool apart = false;
    forEachOf(bodies, first,
              [&](uint32_t slot, uint32_t other) { apart = apart || (other == second && !joints[slot].collide); });
    return apart;
}

void Joints::note(uint64_t high, uint32_t low) { topology = stir(topology + 1, high << 32 | low); }

}  // namespace keel::detail
