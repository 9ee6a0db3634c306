#include "measure/joint_gaps.hpp"

#include "measure/space.hpp"

namespace keel::bench {

double gapOf(const Setup& setup, const JointSpec& joint, const Pose& a, const Pose& b) {
    const auto anchorOn = [&](const BodySpec& body, const Pose& pose) {
        return toWorld(pose, toLocal({body.position, body.rotation}, joint.anchor));
    };
    Double3 gap = anchorOn(setup.bodies[joint.b], b) - anchorOn(setup.bodies[joint.a], a);
    if (std::holds_alternative<WheelSpec>(joint.kind))
        gap = cross(gap, turned(a.rotation, turnedBack(setup.bodies[joint.a].rotation, joint.axis)));
    return isFinite(gap) ? length(gap) : infinity;
}

JointGaps jointGaps(const Setup& setup, const Simulation& simulation) {
    JointGaps gaps;
    for (const JointSpec& joint : setup.joints) {
        const double gap = gapOf(setup, joint, simulation.pose(joint.a), simulation.pose(joint.b));
        gaps.widest = std::max(gaps.widest, gap);
        gaps.sum += gap;
    }
    return gaps;
}

}  // namespace keel::bench
