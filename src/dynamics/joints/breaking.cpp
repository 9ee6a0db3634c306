#include "dynamics/joints/breaking.hpp"

namespace keel::detail {

void breakOverloadedJoints(RigidState& state, const Assemblies& assemblies, const Islands& islands,
                           float substepSeconds) {
    if (state.joints.breakableCount == 0)
        return;
    for (const uint32_t assembly : islands.assemblies) {
        for (const uint32_t slot : assemblies.jointsOf(assemblies.all[assembly])) {
            const Joint& joint = state.joints.joints[slot];
            if (sqrt(joint.load.linearB.w) <= joint.breakForce * substepSeconds &&
                sqrt(joint.load.angularB.w) <= joint.breakTorque * substepSeconds)
                continue;
            state.events.jointBreaks.push({state.joints.idOf(slot),
                                           joint.a == none ? BodyId{} : state.bodies.idOf(joint.a),
                                           state.bodies.idOf(joint.b), state.joints.nodes[slot].userData});
            state.removeJoint(slot);
        }
    }
}

}  // namespace keel::detail
