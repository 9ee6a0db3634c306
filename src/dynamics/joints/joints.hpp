// The joints' state, and each body's list of its joints.
#pragma once

#include "core/hash.hpp"
#include "dynamics/joints/joint.hpp"

#include <keel/joints.hpp>

#include <array>
#include <variant>

namespace keel::detail {

using JointDef = std::variant<BallJoint, HingeJoint, SliderJoint, FixedJoint, DistanceJoint, RotationJoint, WheelJoint,
                              GearJoint, PulleyJoint, SixDofJoint>;

struct JointNode {
    uint32_t generation = 0;
    bool live = false;
    uint32_t nextEdge[2] = {none, none};  ///< In A's list and in B's: twice a joint, plus 1 where the body is its B.
    uint64_t userData = 0;
};

/// Zero for the joint of a free slot.
KEEL_INLINE uint64_t hashOfJoint(uint32_t slot, const Joint& joint) {
    if (joint.b == none)
        return 0;
    const auto halvesOf = [](const auto& four) { return std::bit_cast<std::array<uint64_t, 2>>(four); };
    // The impulse on A follows from that on B.
    const auto linear = halvesOf(joint.load.linearB);
    const auto angular = halvesOf(joint.load.angularB);
    uint64_t even = stir(stir(stir(2, slot), linear[0]), angular[0]);
    uint64_t odd = stir(stir(stir(2, uint64_t{joint.a} << 32 | joint.b), linear[1]), angular[1]);
    if (joint.layout.countsTurns || joint.layout.extraAngular == ExtraAngular::Gear) {
        even = stir(even, halvesOf(joint.winding)[0]);
        odd = stir(odd, halvesOf(joint.winding)[1]);
    }
    return stir(stir(even, 0), odd);
}

struct Joints {
    Pool<JointNode> nodes;
    Buffer<Joint> joints;
    Buffer<JointDef> definitions;  ///< Filled in, to be given back.
    Buffer<uint64_t> hashes;       ///< Zero in a free slot.
    uint64_t hash = 0;             ///< Their sum, so that a joint at rest is never hashed again.

    /// A hash of every change so far to which joints tie which bodies, and how. Work that depends only on that is kept
    /// for as long as this stays the same, across restores too.
    uint64_t topology = 0;
    uint32_t breakableCount = 0;

    RowChanges edits;    ///< Of the nodes and definitions.
    RowChanges changes;  ///< Of the joints and hashes. `rehash` notes one.

    [[nodiscard]] bool reserve(size_t count) {
        return nodes.reserve(count) && joints.reserveAmply(count) && definitions.reserveAmply(count) &&
               hashes.reserveAmply(count);
    }

    uint32_t add(Bodies& bodies, const Joint& joint, const JointDef& def);
    /// `joint` must tie the same bodies.
    void replace(uint32_t slot, const Joint& joint, const JointDef& def);
    void remove(Bodies& bodies, uint32_t slot);
    /// After a change to a body's type, or to whether it is enabled.
    void noteChanged(const Bodies& bodies, uint32_t body);

    /// Brings the hash up to date with one joint's impulses and count of turns.
    void rehash(uint32_t slot) {
        changes.note(slot);
        hash += renewHashes({&slot, 1});
    }
    /// For workers, which may not note changes or share `hash`: renews `hashes`, and returns what `hash` must gain.
    uint64_t renewHashes(std::span<const uint32_t> slots);

    /// The joint's slot, or `none` if the id is null or stale.
    uint32_t find(JointId id) const {
        return id.index < nodes.slots.size() && nodes[id.index].live && nodes[id.index].generation == id.generation
                   ? id.index
                   : none;
    }
    JointId idOf(uint32_t slot) const { return {slot, nodes[slot].generation}; }

    /// Whether it has anything to do: it has rows, its bodies are enabled, and one is dynamic.
    bool isActive(const Bodies& bodies, uint32_t slot) const;
    /// Whether a joint stops the two from colliding.
    bool keepApart(const Bodies& bodies, uint32_t first, uint32_t second) const;

    /// Calls `visit(slot, otherBody)` for each of a body's joints; the other is `none` for the world. It may remove
    /// the joint that it is given.
    template <class Visit>
    void forEachOf(const Bodies& bodies, uint32_t body, Visit&& visit) const {
        for (uint32_t edge = bodies.nodes[body].firstJointEdge; edge != none;) {
            const uint32_t slot = edge / 2;
            const uint32_t other = edge % 2 == 0 ? joints[slot].b : joints[slot].a;
            edge = nodes[slot].nextEdge[edge % 2];
            visit(slot, other);
        }
    }

    static void forEachBuffer(auto&& visit, auto&... all) {
        auto&& edited = byRow(visit, all.edits...);
        edited(all.nodes.slots...);
        edited(all.definitions...);
        auto&& changed = byRow(visit, all.changes...);
        changed(all.joints...);
        changed(all.hashes...);
        visit(all.nodes.freeSlots...);
        visit(all.hash...);
        visit(all.topology...);
        visit(all.breakableCount...);
    }

private:
    void note(uint64_t high, uint32_t low);
};

inline bool isBreakable(const Joint& joint) { return joint.breakForce < huge || joint.breakTorque < huge; }

}  // namespace keel::detail
