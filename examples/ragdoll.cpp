// A ragdoll walks on the spot, its joints' springs following an animated pose. Then it goes limp and falls.
#include <keel/keel.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <vector>

using namespace keel;

namespace {

/// A capsule that runs straight up or down from its joint. The figure faces +Z.
struct Bone {
    std::size_t parent;  // 0 is the pelvis, and the bones count from 1.
    Pos3 joint;
    float reach;  // m along Y
    float radius;
    float bend;  // The animation turns it about X by `bend + stride * sin(phase)`.
    float stride;
    std::optional<Range> hinge{};  // The limits of an elbow or knee.
};

constexpr std::array<Bone, 10> bones{{
    {0, {0, 1.2, 0}, 0.45f, 0.13f, 0.1f, 0},                            // chest
    {1, {0, 1.65, 0}, 0.26f, 0.1f, 0, 0.1f},                            // head
    {1, {0.24, 1.6, 0}, -0.3f, 0.05f, 0, 0.5f},                         // left arm
    {3, {0.24, 1.3, 0}, -0.3f, 0.04f, -0.6f, 0.3f, Range{-2.3f, 0}},    // and forearm
    {1, {-0.24, 1.6, 0}, -0.3f, 0.05f, 0, -0.5f},                       // right arm
    {5, {-0.24, 1.3, 0}, -0.3f, 0.04f, -0.6f, -0.3f, Range{-2.3f, 0}},  // and forearm
    {0, {0.1, 1, 0}, -0.45f, 0.07f, 0, -0.5f},                          // left thigh
    {7, {0.1, 0.55, 0}, -0.45f, 0.06f, 0.5f, -0.4f, Range{0, 2.3f}},    // and shin
    {0, {-0.1, 1, 0}, -0.45f, 0.07f, 0, 0.5f},                          // right thigh
    {9, {-0.1, 0.55, 0}, -0.45f, 0.06f, 0.5f, 0.4f, Range{0, 2.3f}},    // and shin
}};
constexpr Vec3 sideways{1, 0, 0};

struct Ragdoll {
    std::vector<BodyId> parts;
    std::vector<JointId> joints;  // One for each bone.
};

Ragdoll buildRagdoll(World& world) {
    // While it is animated the pelvis is kinematic, so a game can carry it along with moveTo.
    const ShapeId pelvis = world.addShape(Box{.halfExtents = {0.16f, 0.1f, 0.1f}}).value();
    Ragdoll doll;
    doll.parts.push_back(
        world.addBody({.type = BodyType::Kinematic, .shape = pelvis, .position = {0, 1.1, 0}}).value());
    for (const Bone& bone : bones) {
        const ShapeId shape = world.addShape(Capsule{bone.radius, std::abs(bone.reach) / 2 - bone.radius}).value();
        const BodyId a = doll.parts[bone.parent];
        const BodyId b = world.addBody({.shape = shape, .position = bone.joint + Vec3{0, bone.reach / 2, 0}}).value();
        const Vec3 anchor = world.body(a).toLocal(bone.joint);
        const HingeJoint hinge{
            .a = a, .b = b, .anchor = anchor, .axis = sideways, .limits = bone.hinge, .friction = 0.5f};
        const BallJoint ball{
            .a = a, .b = b, .anchor = anchor, .cone = 1.0f, .twist = Range{-0.5f, 0.5f}, .friction = 0.5f};
        doll.parts.push_back(b);
        doll.joints.push_back((bone.hinge ? world.addJoint(hinge) : world.addJoint(ball)).value());
    }
    return doll;
}

float angleOf(const Bone& bone, float phase) { return bone.bend + bone.stride * std::sin(phase); }

template <class Joint, class Target>
void pull(World& world, JointId id, Spring spring, Target target) {
    Joint joint = world.jointOf<Joint>(id).value();
    joint.spring = spring;
    joint.target = target;
    world.setJoint(id, joint).value();
}

void pose(World& world, const Ragdoll& doll, Spring muscle, float phase) {
    for (std::size_t i = 0; i < bones.size(); ++i) {
        if (bones[i].hinge)
            pull<HingeJoint>(world, doll.joints[i], muscle, angleOf(bones[i], phase));
        else
            pull<BallJoint>(world, doll.joints[i], muscle, axisAngle(sideways, angleOf(bones[i], phase)));
    }
}

/// The most that any joint is off the pose, in radians.
float poseError(const World& world, const Ragdoll& doll, float phase) {
    float worst = 0;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const Quat off =
            world.jointState(doll.joints[i]).value().rotation * axisAngle(sideways, -angleOf(bones[i], phase));
        worst = std::max(worst, 2 * std::atan2(length({off.x, off.y, off.z}), std::abs(off.w)));
    }
    return worst;
}

constexpr std::uint64_t walkingSteps = 240;

float phaseAt(std::uint64_t step) { return 0.05f * static_cast<float>(step); }

struct Scene {
    Ragdoll doll;

    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{.halfExtents = {50, 0.5f, 50}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}}).value();
        doll = buildRagdoll(world);
    }

    void step(World& world) const {
        if (world.stepCount() < walkingSteps) {
            pose(world, doll, {.stiffness = 600, .damping = 20}, phaseAt(world.stepCount()));
        } else if (world.stepCount() == walkingSteps) {
            pose(world, doll, Spring{}, 0);
            world.body(doll.parts[0]).setType(BodyType::Dynamic).value();
        }
        world.step().status.value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);

    float worst = 0;
    for (std::uint64_t step = 0; step < walkingSteps; ++step) {
        scene.step(world);
        if (step >= 60)  // It takes a moment to get into the pose.
            worst = std::max(worst, poseError(world, scene.doll, phaseAt(step)));
    }
    std::printf("The ragdoll follows its animation within %.0f degrees.\n", worst * 57.3);

    for (int step = 0; step < 600; ++step)
        scene.step(world);
    const Body chest = world.body(scene.doll.parts[1]);
    std::printf("Limp, it lies %s with its chest at %.1f m.\n", chest.awake() ? "awake" : "asleep", chest.position().y);
}
