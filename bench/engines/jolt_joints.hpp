// The joints of Jolt's adapter.
#pragma once

#include "engines/jolt_types.hpp"
#include "engines/setup.hpp"

#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SixDOFConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <span>
#include <vector>

namespace keel::bench {

class JoltJoints {
public:
    void addAll(JPH::PhysicsSystem& system, const Setup& setup, std::span<JPH::Body* const> bodies) {
        if (setup.joints.empty())
            return;
        // Jolt's joints leave collisions on.
        const JPH::Ref<JPH::GroupFilterTable> filter = new JPH::GroupFilterTable(static_cast<JPH::uint>(bodies.size()));
        for (const JointSpec& joint : setup.joints) {
            filter->DisableCollision(static_cast<JPH::uint32>(joint.a), static_cast<JPH::uint32>(joint.b));
            for (const std::size_t body : {joint.a, joint.b})
                bodies[body]->SetCollisionGroup({filter, 0, static_cast<JPH::uint32>(body)});

            const Place place{*bodies[joint.a], *bodies[joint.b], toJolt(joint.anchor), toJolt(joint.axis)};
            JPH::Constraint* made = std::visit([&](const auto& kind) { return create(kind, place); }, joint.kind);
            system.AddConstraint(made);
            const auto* wheel = std::get_if<WheelSpec>(&joint.kind);
            joints_.push_back({.constraint = made, .steers = wheel != nullptr && wheel->steers});
        }
    }

    /// Jolt's turning motors act in the frame of the spinning wheel, so it is steered by moving a narrow limit.
    void control(std::size_t joint, WheelControl control) const {
        constexpr float play = 1e-4f;  // rad. Equal limits would lock the axis at zero.
        auto* wheel = static_cast<JPH::SixDOFConstraint*>(joints_[joint].constraint);
        wheel->SetTargetAngularVelocityCS({control.spin, 0, 0});
        if (joints_[joint].steers)
            wheel->SetRotationLimits({-JPH::JPH_PI, control.steering - play, 0},
                                     {JPH::JPH_PI, control.steering + play, 0});
    }

private:
    struct Place {
        JPH::Body& a;
        JPH::Body& b;
        JPH::RVec3 anchor;
        JPH::Vec3 axis;
    };

    struct Joint {
        JPH::Constraint* constraint = nullptr;  ///< The system owns it.
        bool steers = false;
    };

    static JPH::EMotorState poseMotorState(float frequency) {
        return frequency > 0 ? JPH::EMotorState::Position : JPH::EMotorState::Off;
    }

    static JPH::Constraint* create(const SocketSpec& socket, const Place& place) {
        if (!socket.limits && socket.frequency == 0) {
            JPH::PointConstraintSettings point;
            point.mPoint1 = point.mPoint2 = place.anchor;
            return point.Create(place.a, place.b);
        }
        const SocketSpec::Limits limits = socket.limits.value_or(SocketSpec::Limits{JPH::JPH_PI, JPH::JPH_PI});
        JPH::SwingTwistConstraintSettings settings;
        settings.mPosition1 = settings.mPosition2 = place.anchor;
        settings.mTwistAxis1 = settings.mTwistAxis2 = place.axis;
        settings.mPlaneAxis1 = settings.mPlaneAxis2 = place.axis.GetNormalizedPerpendicular();
        settings.mNormalHalfConeAngle = settings.mPlaneHalfConeAngle = limits.cone;
        settings.mTwistMinAngle = -limits.twist;
        settings.mTwistMaxAngle = limits.twist;
        settings.mSwingMotorSettings = settings.mTwistMotorSettings = {socket.frequency, poseDampingRatio};
        auto* joint = new JPH::SwingTwistConstraint(place.a, place.b, settings);
        joint->SetSwingMotorState(poseMotorState(socket.frequency));
        joint->SetTwistMotorState(poseMotorState(socket.frequency));
        return joint;
    }

    static JPH::Constraint* create(const HingeSpec& hinge, const Place& place) {
        JPH::HingeConstraintSettings settings;
        settings.mPoint1 = settings.mPoint2 = place.anchor;
        settings.mHingeAxis1 = settings.mHingeAxis2 = place.axis;
        settings.mNormalAxis1 = settings.mNormalAxis2 = place.axis.GetNormalizedPerpendicular();
        settings.mMotorSettings = {hinge.frequency, poseDampingRatio};
        if (hinge.limits) {
            settings.mLimitsMin = hinge.limits->min;
            settings.mLimitsMax = hinge.limits->max;
        }
        auto* joint = new JPH::HingeConstraint(place.a, place.b, settings);
        joint->SetMotorState(poseMotorState(hinge.frequency));
        joint->SetTargetAngle(hinge.target);
        return joint;
    }

    /// X is the axle, since only that axis turns without end, and Y the suspension.
    static JPH::Constraint* create(const WheelSpec& wheel, const Place& place) {
        using Axis = JPH::SixDOFConstraintSettings::EAxis;
        JPH::SixDOFConstraintSettings settings;
        settings.mPosition1 = settings.mPosition2 = place.anchor;
        settings.mAxisX1 = settings.mAxisX2 = toJolt(wheel.axle);
        settings.mAxisY1 = settings.mAxisY2 = place.axis;
        settings.mSwingType = JPH::ESwingType::Pyramid;  // A cone's limits can't be off centre.
        for (const Axis fixed : {Axis::TranslationX, Axis::TranslationZ, Axis::RotationY, Axis::RotationZ})
            settings.MakeFixedAxis(fixed);
        settings.SetLimitedAxis(Axis::TranslationY, -wheel.travel, wheel.travel);
        settings.mMotorSettings[Axis::TranslationY].mSpringSettings = {JPH::ESpringMode::StiffnessAndDamping,
                                                                       wheel.stiffness, wheel.damping};
        settings.mMotorSettings[Axis::RotationX].SetTorqueLimit(wheel.maxTorque);
        auto* joint = new JPH::SixDOFConstraint(place.a, place.b, settings);
        joint->SetMotorState(Axis::TranslationY, JPH::EMotorState::Position);
        if (wheel.maxTorque > 0)
            joint->SetMotorState(Axis::RotationX, JPH::EMotorState::Velocity);
        return joint;
    }

    std::vector<Joint> joints_;
};

}  // namespace keel::bench
