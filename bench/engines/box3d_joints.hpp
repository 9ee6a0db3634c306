// The joints of Box3D's adapter.
#pragma once

#include "engines/box3d_types.hpp"
#include "engines/joint_specs.hpp"

#include <cmath>
#include <limits>
#include <vector>

namespace keel::bench {

class Box3dJoints {
public:
    void add(b3WorldId world, const JointSpec& joint, b3BodyId a, b3BodyId b) {
        const Place place{world, a, b, toBox3d(joint.anchor), toBox3d(joint.axis)};
        ids_.push_back(std::visit([&](const auto& kind) { return create(kind, place); }, joint.kind));
    }

    void control(std::size_t joint, WheelControl control) const {
        b3WheelJoint_SetTargetSteeringAngle(ids_[joint], control.steering);
        b3WheelJoint_SetSpinMotorSpeed(ids_[joint], control.spin);
    }

private:
    struct Place {
        b3WorldId world;
        b3BodyId a;
        b3BodyId b;
        b3Pos anchor;
        b3Vec3 axis;

        /// Gives both bodies the frame that has this rotation in the world.
        void fill(b3JointDef& def, b3Quat rotation) const {
            def.bodyIdA = a;
            def.bodyIdB = b;
            def.localFrameA = {b3Body_GetLocalPoint(a, anchor), b3InvMulQuat(b3Body_GetRotation(a), rotation)};
            def.localFrameB = {b3Body_GetLocalPoint(b, anchor), b3InvMulQuat(b3Body_GetRotation(b), rotation)};
        }

        b3Quat zAlongAxis() const { return b3ComputeQuatBetweenUnitVectors({0, 0, 1}, axis); }

        /// 1/kg, for a push along the axis at the anchor.
        float mobilityOf(b3BodyId body) const {
            const b3Vec3 lever = b3Cross(b3SubPos(anchor, b3Body_GetWorldCenter(body)), axis);
            return b3Body_GetInverseMass(body) +
                   b3Dot(lever, b3MulMV(b3Body_GetWorldInverseRotationalInertia(body), lever));
        }
    };

    template <class Def>
    static void setPoseSpring(Def& def, float frequency) {
        def.enableSpring = frequency > 0;
        def.hertz = frequency;
        def.dampingRatio = poseDampingRatio;
    }

    static b3JointId create(const SocketSpec& socket, const Place& place) {
        b3SphericalJointDef def = b3DefaultSphericalJointDef();
        place.fill(def.base, place.zAlongAxis());
        setPoseSpring(def, socket.frequency);
        if (socket.limits) {
            def.enableConeLimit = def.enableTwistLimit = true;
            def.coneAngle = socket.limits->cone;
            def.lowerTwistAngle = -socket.limits->twist;
            def.upperTwistAngle = socket.limits->twist;
        }
        return b3CreateSphericalJoint(place.world, &def);
    }

    static b3JointId create(const HingeSpec& hinge, const Place& place) {
        b3RevoluteJointDef def = b3DefaultRevoluteJointDef();
        place.fill(def.base, place.zAlongAxis());
        setPoseSpring(def, hinge.frequency);
        def.targetAngle = hinge.target;
        if (hinge.limits) {
            def.enableLimit = true;
            def.lowerAngle = hinge.limits->min;
            def.upperAngle = hinge.limits->max;
        }
        return b3CreateRevoluteJoint(place.world, &def);
    }

    static b3JointId create(const WheelSpec& wheel, const Place& place) {
        constexpr float steeringHertz = 60;  // Box3D steers through a spring. This is a quarter of its substep rate.
        const b3Vec3 axle = toBox3d(wheel.axle);
        const b3Matrix3 frame{place.axis, b3Cross(axle, place.axis), axle};
        b3WheelJointDef def = b3DefaultWheelJointDef();
        place.fill(def.base, b3MakeQuatFromMatrix(&frame));

        const float mobility = place.mobilityOf(place.a) + place.mobilityOf(place.b);
        const float angularFrequency = std::sqrt(wheel.stiffness * mobility);
        def.enableSuspensionSpring = def.enableSuspensionLimit = true;
        def.suspensionHertz = angularFrequency / (2 * B3_PI);
        def.suspensionDampingRatio = wheel.damping * mobility / (2 * angularFrequency);
        def.lowerSuspensionLimit = -wheel.travel;
        def.upperSuspensionLimit = wheel.travel;
        def.enableSpinMotor = wheel.maxTorque > 0;
        def.maxSpinTorque = wheel.maxTorque;
        def.enableSteering = wheel.steers;
        def.steeringHertz = steeringHertz;
        def.maxSteeringTorque = std::numeric_limits<float>::max();
        return b3CreateWheelJoint(place.world, &def);
    }

    std::vector<b3JointId> ids_;
};

}  // namespace keel::bench
