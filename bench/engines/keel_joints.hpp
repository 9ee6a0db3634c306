// The joints of Keel's adapter.
#pragma once

#include "engines/joint_specs.hpp"

#include <keel/math.hpp>
#include <keel/world.hpp>

namespace keel::bench {

/// What every kind of joint takes from its spec. `a` is still where it starts.
template <class Definition>
Definition placedJoint(const JointSpec& joint, const BodyView& a, BodyId b) {
    return {.a = a.id(), .b = b, .anchor = a.toLocal(joint.anchor), .axis = rotate(inverse(a.rotation()), joint.axis)};
}

inline Spring poseSpring(float frequency) {
    return frequency > 0 ? Spring{.frequency = frequency, .dampingRatio = poseDampingRatio} : Spring{};
}

inline BallJoint keelJoint(const SocketSpec& socket, const JointSpec& joint, const BodyView& a, BodyId b) {
    auto def = placedJoint<BallJoint>(joint, a, b);
    def.spring = poseSpring(socket.frequency);
    if (socket.limits) {
        def.cone = socket.limits->cone;
        def.twist = Range{-socket.limits->twist, socket.limits->twist};
    }
    return def;
}

inline HingeJoint keelJoint(const HingeSpec& hinge, const JointSpec& joint, const BodyView& a, BodyId b) {
    auto def = placedJoint<HingeJoint>(joint, a, b);
    def.limits = hinge.limits;
    def.spring = poseSpring(hinge.frequency);
    def.target = hinge.target;
    return def;
}

inline WheelJoint keelJoint(const WheelSpec& wheel, const JointSpec& joint, const BodyView& a, BodyId b) {
    auto def = placedJoint<WheelJoint>(joint, a, b);
    def.axle = rotate(inverse(a.rotation()), wheel.axle);
    def.limits = Range{-wheel.travel, wheel.travel};
    def.spring = {.stiffness = wheel.stiffness, .damping = wheel.damping};
    def.motor.maxForce = wheel.maxTorque;
    return def;
}

}  // namespace keel::bench
