#include "dynamics/joints/breaking.hpp"

namespace keel::detail {
namespace {

/// A vast impulse has an infinite square, which must not break a joint that has no limit.
bool exceeds(float squaredImpulse, float limit, float seconds) {
    return limit < huge && sqrt(squaredImpulse) > limit * seconds;
}

}  // namespace

void breakOverloadedJoints(RigidState& state, const Assemblies& assemblies, const Islands& islands,
                           float substepSeconds) {
    if (state.joints.breakableCount == 0)
        return;
    for (const uint32_t assembly : islands.assemblies) {
        for (const uint32_t slot : assemblies.jointsOf(assemblies.all[assembly])) {
            const Joint& joint = state.joints.joints[slot];
            if (!exceeds(joint.load.linearB.w, joint.breakForce, substepSeconds) &&
                !exceeds(joint.load.angularB.w, joint.breakTorque, substepSeconds))
                continue;
            state.events.jointBreaks.push({state.joints.idOf(slot),
                                           joint.a == none ? BodyId{} : state.bodies.idOf(joint.a),
                                           state.bodies.idOf(joint.b), state.joints.nodes[slot].userData});
            state.removeJoint(slot);
        }
    }
}

}  // namespace keel::detail
