// The joints, and what the solver keeps for each.
#include "core/hash.hpp"
#include "dynamics/joints/row_law.hpp"
#include "math/checks.hpp"
#include "world/joint_build.hpp"
#include "world/joint_checks.hpp"
#include "world/saves/sections.hpp"

namespace keel::detail::saving {

/// What a joint has besides its definition.
struct SavedJoint {
    float twist = 0;
    float turns = 0;
    float slip = 0;
    Pos3 worldAnchor{};  ///< A rotation joint to the world takes it from where its body was.
};
KEEL_RECORD(SavedJoint, twist, turns, slip, worldAnchor);

namespace {

void writeJoint(Writer& out, const Joints& joints, uint32_t slot) {
    const JointDef& def = joints.definitions[slot];
    const Joint& joint = joints.joints[slot];
    writeWorded(out, static_cast<uint8_t>(def.index()), nameOfJoint(def));
    noteLabel(out, out.size() - 1, "type");
    std::visit([&](const auto& named) { write(out, named); }, def);
    out.finiteOnly = true;
    write(out, SavedJoint{joint.winding.twist, joint.winding.turns, joint.winding.slip, toApi(joint.ground.center)});
    out.finiteOnly = false;
}

template <size_t kind = 0>
JointDef readJointOfKind(Reader& in, size_t wanted) {
    if constexpr (kind < std::variant_size_v<JointDef>) {
        return wanted == kind ? read<std::variant_alternative_t<kind, JointDef>>(in)
                              : readJointOfKind<kind + 1>(in, wanted);
    } else {
        in.fail(ErrorCode::FileMalformed, "a joint's kind is unknown");
        return {};
    }
}

/// What was filled in from the poses of far bodies may be beyond the limits on what is given.
Status checkFilledJoint(JointDef def, const Bodies& bodies) {
    const auto checkFilled = [](auto& named) -> Status {
        if constexpr (requires { named.frameB; }) {
            if (named.frameB)
                return checkVector("a joint's frameB.anchor", std::exchange(named.frameB->anchor, {}),
                                   8 * furthestPlace);
        } else if constexpr (requires { named.length; }) {
            return checkRange("a joint's length", std::exchange(named.length, std::nullopt).value_or(0), 0, 1e16);
        }
        return {};
    };
    KEEL_TRY(std::visit(checkFilled, def));
    return checkJoint(def, bodies);
}

void readJoint(Reader& in, RigidState& rigid) {
    in.floats = Floats::NotNan;
    JointDef def = readJointDef(in);
    in.floats = Floats::Finite;
    const auto saved = read<SavedJoint>(in);
    in.require(isWithin(fromApi(saved.worldAnchor), furthestPlace) && abs(saved.twist) <= 2 * pi &&
                   saved.turns == ::floorf(saved.turns),
               "a joint's anchor or angle is out of range");
    if (!in.require(checkFilledJoint(def, rigid.bodies)))
        return;
    Joint joint = buildJoint(def, rigid.bodies);
    joint.winding = {saved.twist, saved.turns, saved.slip, joint.winding.ratio};
    if (std::holds_alternative<RotationJoint>(def) && joint.a == none)
        joint.ground.center = fromApi(saved.worldAnchor);
    rigid.joints.add(rigid.bodies, joint, def);
}

void readImpulses(Reader& in, Joints& joints, uint32_t slot) {
    Joint joint = joints.joints[slot];
    read(in, joint.load, joint.modes);
    for (const float mode : joint.modes)
        in.require(mode >= row_mode::atLower && mode <= row_mode::atUpper && mode == ::floorf(mode),
                   "a row's mode is unknown");
    in.require(min(joint.load.linearB.w, joint.load.angularB.w) >= 0, "a square is negative");
    joints.replace(slot, joint, JointDef(joints.definitions[slot]));
}

/// As many edges as the body has, each of another joint, are all its edges.
void readJointEdges(Reader& in, RigidState& rigid, uint32_t body, Buffer<uint32_t>& lastSeenBy) {
    Joints& joints = rigid.joints;
    uint32_t count = 0;
    joints.forEachOf(rigid.bodies, body, [&](uint32_t, uint32_t) { ++count; });
    for (uint32_t* next = &rigid.bodies.nodes[body].firstJointEdge; count != 0; --count) {
        const auto edge = read<uint32_t>(in);
        const uint32_t slot = edge / 2;
        const bool isOwn =
            slot < joints.joints.size() && (edge % 2 == 0 ? joints.joints[slot].a : joints.joints[slot].b) == body;
        if (!in.require(isOwn && std::exchange(lastSeenBy[slot], body) != body,
                        "a body lists a joint that is not its own, or one twice"))
            return;
        *next = edge;
        next = &joints.nodes[slot].nextEdge[edge % 2];
        *next = none;
        joints.topology = stir(joints.topology, edge);
    }
}

}  // namespace

JointDef readJointDef(Reader& in) { return readJointOfKind(in, read<uint8_t>(in)); }

void writeJoints(Writer& out, const WorldState& state) {
    const Joints& joints = state.rigid.joints;
    writeSlots(
        out, {DifferenceKind::Joint, "joints"}, joints.nodes.slots.size(), joints.nodes.freeSlots,
        [&](uint32_t slot) {
            return SlotState{joints.nodes[slot].live, joints.nodes[slot].generation};
        },
        [&](uint32_t slot) { writeJoint(out, joints, slot); });
}

void readJoints(Reader& in, WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const auto append = [&](uint32_t slot, SlotState state) {
        if (!in.requireMemory(rigid.reserveMore({.joints = 1})))
            return;
        if (state.live)
            readJoint(in, rigid);
        else
            rigid.joints.add(rigid.bodies, {}, {});
        if (in.ok())
            rigid.joints.nodes[slot].generation = state.generation;
    };
    readSlots(in, limits::maxBodies, append, [&](uint32_t slot) { rigid.joints.remove(rigid.bodies, slot); });
}

void writeJointCaches(Writer& out, const WorldState& state) {
    const Joints& joints = state.rigid.joints;
    for (uint32_t slot = 0; slot < joints.nodes.slots.size(); ++slot) {
        if (!joints.nodes[slot].live)
            continue;
        const size_t start = out.size();
        writeAs(out, "load", joints.joints[slot].load);
        writeAs(out, "modes", joints.joints[slot].modes);
        noteLabel(out, start, "cache");
        noteOwner(out, start, DifferenceKind::Joint, slot, joints.nodes[slot].generation);
    }
    for (const BodyNode& node : state.rigid.bodies.nodes) {
        for (uint32_t edge = node.firstJointEdge; edge != none; edge = joints.nodes[edge / 2].nextEdge[edge % 2])
            writeAs(out, "jointEdge", edge);
    }
}

void readJointCaches(Reader& in, WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const uint32_t slotCount = rigid.joints.nodes.slots.size();
    for (uint32_t slot = 0; in.ok() && slot < slotCount; ++slot) {
        if (rigid.joints.nodes[slot].live)
            readImpulses(in, rigid.joints, slot);
    }
    Buffer<uint32_t> lastSeenBy(in.allocator());
    in.requireMemory(lastSeenBy.assign(slotCount, none));
    for (uint32_t body = 0; in.ok() && body < rigid.bodies.nodes.size(); ++body)
        readJointEdges(in, rigid, body, lastSeenBy);
}

}  // namespace keel::detail::saving
