#include "world/joint_reading.hpp"

#include "dynamics/joints/joint_bundle.hpp"

namespace keel::detail {
namespace {

JointPose<float> poseOf(const Joint& joint, const Bodies& bodies) {
    JointPose<float> pose{};
    Double3 anchors[2];
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t body = side == 0 ? joint.a : joint.b;
        const Placement& placement = body == none ? joint.ground : bodies.motions[body];
        const Float3 center = body == none ? Float3{} : bodies.extents[body].localCenter;
        pose.rotation[side] = placement.rotation;
        pose.arm[side] = rotate(placement.rotation, (side == 0 ? joint.anchorA : joint.anchorB).xyz - center);
        anchors[side] = placement.center + convert<double>(pose.arm[side]);
        pose.fromPulley[side] = convert<float>(anchors[side] - (side == 0 ? joint.pulleyA : joint.pulleyB));
    }
    pose.gap = convert<float>(anchors[1] - anchors[0]);
    return pose;
}

/// The same joint with rows for the one translation and the one angle that it reports.
JointLayout reportedLayout(JointLayout layout) {
    const bool extraLinear = layout.has(extraLinearRow) && !layout.hasLinearAxes();
    const bool gear = layout.extraAngular == ExtraAngular::Gear;
    layout.rows = static_cast<uint8_t>(1U << (extraLinear ? extraLinearRow : 0) |
                                       1U << (gear ? extraAngularRow : firstAngularRow));
    layout.angular = AngularRows::SwingTwist;
    return layout;
}

}  // namespace

JointState readJoint(const Joint& joint, const Bodies& bodies, float substepSeconds) {
    const JointPose<float> pose = poseOf(joint, bodies);
    const JointShape<float>& shape = joint.shape;
    const Rotation relative = conjugate(pose.rotation[0] * shape.frameA) * (pose.rotation[1] * shape.frameB);
    const JointLoad& load = joint.load;
    JointState state{.offset = toApi(unrotate(pose.rotation[0] * shape.slideAxes, pose.gap)),
                     .rotation = toApi(shape.frameA * relative * conjugate(shape.frameA)),
                     .swing = SwingTwist<float>(relative).swing,
                     .force = toApi(load.linearB.xyz / substepSeconds),
                     .torque = toApi((load.angularB.xyz - cross(pose.arm[1], load.linearB.xyz)) / substepSeconds)};

    const auto velocityOf = [&](uint32_t body) {
        return body == none ? Spatial<float>{}
                            : Spatial<float>{bodies.motions[body].linear, bodies.motions[body].angular};
    };
    const auto report = [&](uint32_t row, float coordinate, float, const Jacobian<float>& jacobian) {
        const bool linear = row == 0 || row == extraLinearRow;
        (linear ? state.translation : state.angle) = coordinate;
        (linear ? state.translationSpeed : state.angularSpeed) =
            dot(jacobian.side[0], velocityOf(joint.a)) + dot(jacobian.side[1], velocityOf(joint.b));
    };
    JointWinding<float> winding = joint.winding;
    JointRows(reportedLayout(joint.layout), shape, pose, winding, report);
    return state;
}

}  // namespace keel::detail
