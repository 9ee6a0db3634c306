#include "c/call.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_DEFAULT(JointFrame)
KEEL_DEFINE_DEFAULT(JointAxis)
KEEL_DEFINE_DEFAULT(RadialLimit)

/// Defines `keelInitNAME`, `keelWorldAddNAME`, `keelWorldNAMEOf` and `keelWorldSetNAME`.
#define KEEL_DEFINE_JOINT(Name)                                                                                        \
    KEEL_DEFINE_INIT(Name)                                                                                             \
    KeelStatus keelWorldAdd##Name(KeelWorld* world, const Keel##Name* def, KeelJointId* id, KeelError* error) {        \
        return callFor(ifWanted(id), error, &World::addJoint<Name>, world, def);                                       \
    }                                                                                                                  \
    KeelStatus keelWorld##Name##Of(const KeelWorld* world, KeelJointId id, Keel##Name* def, size_t defSize,            \
                                   KeelError* error) {                                                                 \
        return callFor(into(def, defSize), error, &World::jointOf<Name>, world, id);                                   \
    }                                                                                                                  \
    KeelStatus keelWorldSet##Name(KeelWorld* world, KeelJointId id, const Keel##Name* def, KeelError* error) {         \
        const auto current = [&] { return world->native->jointOf<Name>(asNative(id)); };                               \
        return call(error, &World::setJoint<Name>, world, id, replacing(def, current));                                \
    }

KEEL_DEFINE_JOINT(BallJoint)
KEEL_DEFINE_JOINT(HingeJoint)
KEEL_DEFINE_JOINT(SliderJoint)
KEEL_DEFINE_JOINT(FixedJoint)
KEEL_DEFINE_JOINT(DistanceJoint)
KEEL_DEFINE_JOINT(RotationJoint)
KEEL_DEFINE_JOINT(WheelJoint)
KEEL_DEFINE_JOINT(GearJoint)
KEEL_DEFINE_JOINT(PulleyJoint)
KEEL_DEFINE_JOINT(SixDofJoint)

const char* keelJointTypeName(KeelJointType type) { return nameInC<JointType>(type); }

KeelStatus keelWorldRemoveJoint(KeelWorld* world, KeelJointId id, KeelError* error) {
    return call(error, &World::removeJoint, world, id);
}

KeelStatus keelWorldJointState(const KeelWorld* world, KeelJointId id, KeelJointState* state, size_t stateSize,
                               KeelError* error) {
    return callFor(into(state, stateSize), error, &World::jointState, world, id);
}

KeelStatus keelWorldJointInfo(const KeelWorld* world, KeelJointId id, KeelJointInfo* info, size_t infoSize,
                              KeelError* error) {
    return callFor(into(info, infoSize), error, &World::jointInfo, world, id);
}

KeelBool keelJointValid(const KeelWorld* world, KeelJointId id) {
    return asC<KeelBool>(world != nullptr && world->native->contains(asNative(id)));
}

uint32_t keelWorldJointCount(const KeelWorld* world) { return get<uint32_t>(world, &World::jointCount); }

KeelStatus keelWorldListJoints(const KeelWorld* world, KeelJointId* ids, size_t capacity, size_t* count,
                               KeelError* error) {
    return listIds(world, &World::forEachJoint, idList(ids, capacity, count), error);
}

KeelStatus keelWorldListJointsOfBody(const KeelWorld* world, KeelBodyId body, KeelJointId* ids, size_t capacity,
                                     size_t* count, KeelError* error) {
    const auto forEach = [](const World* native, BodyId id, VisitCallback<JointId> visit) {
        return native->forEachJoint(id, visit);
    };
    return listVisited(world, forEach, idList(ids, capacity, count), error, body);
}
