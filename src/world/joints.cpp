// Adding, changing and removing a world's joints.
#include "dynamics/joints/row_law.hpp"
#include "world/joint_build.hpp"
#include "world/joint_checks.hpp"
#include "world/joint_reading.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

/// Runs `action(state, slot)`, or refuses a null or stale id.
template <class Action>
auto onJoint(WorldState& state, JointId id, Action&& action) -> decltype(action(state, 0U)) {
    const uint32_t slot = state.rigid.joints.find(id);
    if (slot == none)
        return invalidId("the joint", id);
    return action(state, slot);
}

/// The same as a const API call.
template <class Action>
auto withJoint(WorldCore& world, JointId id, Action&& action) {
    return world.read([&] { return onJoint(world.state, id, action); });
}

/// The same as a change.
template <class Action>
Status withJoint(WorldCore& world, const LoggedCall& call, JointId id, Action&& action) {
    return world.change(call, [&] { return onJoint(world.state, id, action); });
}

Status checkKind(const JointDef& stored, const JointDef& asked) {
    if (stored.index() == asked.index())
        return {};
    return makeError(ErrorCode::InvalidOperation,
                     "the joint is a {}, not a {}; use its own kind, or remove it and add another", nameOfJoint(stored),
                     nameOfJoint(asked));
}

Result<JointId> addDefinedJoint(WorldCore& world, JointDef def) {
    return world.change(logged<&calls::addJoint>(def), [&]() -> Result<JointId> {
        RigidState& rigid = world.state.rigid;
        KEEL_TRY(checkJoint(def, rigid.bodies));
        if (rigid.joints.nodes.liveCount() >= limits::maxBodies)
            return makeError(ErrorCode::LimitExceeded, "the world already has {} joints; remove some",
                             limits::maxBodies);
        if (!rigid.reserveMore({.joints = 1}))
            return outOfMemory("a joint");
        const Joint joint = buildJoint(def, rigid.bodies);
        const uint32_t slot = rigid.joints.add(rigid.bodies, joint, def);
        rigid.noteJoint(joint);
        return rigid.joints.idOf(slot);
    });
}

/// Whether a definition asks for its frame on B to be taken afresh, which makes its angle zero.
bool takesNewFrame(const JointDef& def) {
    const auto isUnset = [](const auto& named) {
        if constexpr (requires { named.frameB; })
            return !named.frameB;
        else
            return false;
    };
    return std::visit(isUnset, def);
}

/// A row whose limits or motor have changed starts from its motor's speed: its old mode could now mean a vast impulse.
void carryOver(const Joint& old, Joint& joint, bool keepTurns) {
    joint.load = old.load;
    if (keepTurns)
        joint.winding = {old.winding.twist, old.winding.turns, old.winding.slip, joint.winding.ratio};
    for (uint32_t row = 0; row < maxJointRows; ++row) {
        const RowLaw<float>& was = old.laws[row];
        const RowLaw<float>& is = joint.laws[row];
        const bool same =
            was.lower == is.lower && was.upper == is.upper && was.speed == is.speed && was.maxForce == is.maxForce;
        joint.modes[row] = same ? old.modes[row] : row_mode::atMotor;
    }
}

Status changeJoint(WorldCore& world, JointId id, JointDef def) {
    return withJoint(world, logged<&calls::setJoint>(id, def), id, [&](WorldState& state, uint32_t slot) -> Status {
        RigidState& rigid = state.rigid;
        KEEL_TRY(checkKind(rigid.joints.definitions[slot], def));
        KEEL_TRY(checkJoint(def, rigid.bodies));
        const bool keepTurns = !takesNewFrame(def);
        Joint joint = buildJoint(def, rigid.bodies);
        const Joint& old = rigid.joints.joints[slot];
        if (joint.a != old.a || joint.b != old.b)
            return makeError(ErrorCode::InvalidArgument,
                             "{}.a and b differ from the joint's; remove it and add another", nameOfJoint(def));
        carryOver(old, joint, keepTurns);
        const bool sameCollision = joint.collide == old.collide;
        rigid.joints.replace(slot, joint, def);
        if (sameCollision)
            rigid.wakeEnds(joint);
        else
            rigid.noteJoint(joint);
        return {};
    });
}

}  // namespace

Result<JointId> calls::addJoint(World& world, const JointDef& def) {
    return std::visit([&](const auto& named) { return world.addJoint(named); }, def);
}

Status calls::setJoint(World& world, JointId id, const JointDef& def) {
    return std::visit([&](const auto& named) { return world.setJoint(id, named); }, def);
}

template <JointDefinition Def>
Result<JointId> World::addJoint(const Def& def) {
    return addDefinedJoint(*core_, def);
}

template <JointDefinition Def>
Status World::setJoint(JointId id, const Def& def) {
    return changeJoint(*core_, id, def);
}

template <JointDefinition Def>
Result<Def> World::jointOf(JointId id) const {
    return withJoint(*core_, id, [](const WorldState& state, uint32_t slot) -> Result<Def> {
        const JointDef& stored = state.rigid.joints.definitions[slot];
        KEEL_TRY(checkKind(stored, Def{}));
        return *std::get_if<Def>(&stored);
    });
}

#define KEEL_JOINT_CALLS(Def)                                                                                          \
    template KEEL_API Result<JointId> World::addJoint(const Def&);                                                     \
    template KEEL_API Status World::setJoint(JointId, const Def&);                                                     \
    template KEEL_API Result<Def> World::jointOf<Def>(JointId) const

KEEL_JOINT_CALLS(BallJoint);
KEEL_JOINT_CALLS(HingeJoint);
KEEL_JOINT_CALLS(SliderJoint);
KEEL_JOINT_CALLS(FixedJoint);
KEEL_JOINT_CALLS(DistanceJoint);
KEEL_JOINT_CALLS(RotationJoint);
KEEL_JOINT_CALLS(WheelJoint);
KEEL_JOINT_CALLS(GearJoint);
KEEL_JOINT_CALLS(PulleyJoint);
KEEL_JOINT_CALLS(SixDofJoint);
#undef KEEL_JOINT_CALLS

Status World::removeJoint(JointId id) {
    return withJoint(*core_, logged<&World::removeJoint>(id), id, [](WorldState& state, uint32_t slot) {
        state.rigid.removeJoint(slot);
        return Status{};
    });
}

Result<JointState> World::jointState(JointId id) const {
    return withJoint(*core_, id, [](const WorldState& state, uint32_t slot) -> Result<JointState> {
        return readJoint(state.rigid.joints.joints[slot], state.rigid.bodies, state.settings.substepSeconds());
    });
}

Result<JointInfo> World::jointInfo(JointId id) const {
    static_assert(std::is_same_v<std::variant_alternative_t<size_t{static_cast<uint8_t>(JointType::SixDof)}, JointDef>,
                                 SixDofJoint>);
    return withJoint(*core_, id, [](const WorldState& state, uint32_t slot) -> Result<JointInfo> {
        const JointDef& def = state.rigid.joints.definitions[slot];
        const auto type = static_cast<JointType>(def.index());
        return std::visit([&](const auto& named) { return JointInfo{type, named.a, named.b, named.options}; }, def);
    });
}

uint32_t World::jointCount() const { return core_->state.rigid.joints.nodes.liveCount(); }

}  // namespace keel
