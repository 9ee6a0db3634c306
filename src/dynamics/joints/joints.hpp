// The joints' state, and each body's list of its joints.
#pragma once

#include "dynamics/joints/joint.hpp"

#include <keel/joints.hpp>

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

struct Joints {
    Pool<JointNode> nodes;
    Buffer<Joint> joints;
    Buffer<JointDef> definitions;  ///< Filled in, to be given back.

    /// A hash of every change so far to which joints tie which bodies, and how. Work that depends only on that is kept
    /// for as long as this stays the same, across restores too.
    uint64_t topology = 0;
    uint32_t breakableCount = 0;

    [[nodiscard]] bool reserve(size_t count) {
        return nodes.reserve(count) && joints.reserveAmply(count) && definitions.reserveAmply(count);
    }

    uint32_t add(Bodies& bodies, const Joint& joint, const JointDef& def);
    /// `joint` must tie the same bodies.
    void replace(uint32_t slot, const Joint& joint, const JointDef& def);
    void remove(Bodies& bodies, uint32_t slot);
    /// After a change to a body's type, or to whether it is enabled.
    void noteChanged(const Bodies& bodies, uint32_t body);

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
        Pool<JointNode>::forEachBuffer(visit, all.nodes...);
        visit(all.joints...);
        visit(all.definitions...);
        visit(all.topology...);
        visit(all.breakableCount...);
    }

private:
    void note(uint64_t high, uint32_t low);
};

inline bool isBreakable(const Joint& joint) { return joint.breakForce < huge || joint.breakTorque < huge; }

}  // namespace keel::detail
