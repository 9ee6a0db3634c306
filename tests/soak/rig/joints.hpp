#pragma once

#include "soak/rig/scene.hpp"

namespace keel::soak {

/// Calls `visit` with the definition of a live joint, whatever its kind.
template <class Visit>
void withJointDef(const World& world, JointId id, Visit&& visit) {
    const auto tryKind = [&]<class Def>(JointType type, Def) {
        if (world.jointInfo(id)->type == type)
            visit(world.jointOf<Def>(id).value());
    };
    tryKind(JointType::Ball, BallJoint{});
    tryKind(JointType::Hinge, HingeJoint{});
    tryKind(JointType::Slider, SliderJoint{});
    tryKind(JointType::Fixed, FixedJoint{});
    tryKind(JointType::Distance, DistanceJoint{});
    tryKind(JointType::Rotation, RotationJoint{});
    tryKind(JointType::Wheel, WheelJoint{});
    tryKind(JointType::Gear, GearJoint{});
    tryKind(JointType::Pulley, PulleyJoint{});
    tryKind(JointType::SixDof, SixDofJoint{});
}

/// Ties some body, as it lies, to its nearest neighbour or to the world.
void addAnyJoint(Scene& scene);
/// Gives a joint another motor, which has a speed only if the scene is driving.
void changeMotor(Scene& scene, JointId id);

}  // namespace keel::soak
