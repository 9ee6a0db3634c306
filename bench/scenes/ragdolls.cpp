#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

#include <keel/math.hpp>

#include <numbers>

namespace keel::bench {
namespace {

constexpr float muscleFrequency = 2;  // Hz
constexpr float quarterTurn = std::numbers::pi_v<float> / 2;

/// A capsule of a figure 1.8 m tall that faces +Z with its arms out, and the joint to its parent. The origin is in the
/// pelvis.
struct DollPart {
    CapsuleSpec shape{};
    Vec3 centre{};
    bool level = false;  ///< Lies along X.
    std::size_t parent = 0;
    Vec3 anchor{};
    Vec3 axis{};
    decltype(JointSpec::kind) joint{};
};

SocketSpec dollSocket(float cone, float twist) { return {SocketSpec::Limits{cone, twist}, muscleFrequency}; }

/// The pelvis is first, and has no joint.
std::vector<DollPart> dollParts() {
    constexpr std::size_t pelvis = 0;
    constexpr std::size_t chest = 1;
    constexpr HingeSpec bend{.limits = Range{0, 2.3f}, .frequency = muscleFrequency, .target = 0.4f};
    std::vector<DollPart> parts{
        {{0.11f, 0.07f}, {0, 0, 0}, true},
        {{0.14f, 0.09f}, {0, 0.31f, 0}, false, pelvis, {0, 0.1f, 0}, {0, 1, 0}, dollSocket(0.5f, 0.4f)},
        {{0.1f, 0.03f}, {0, 0.68f, 0}, false, chest, {0, 0.55f, 0}, {0, 1, 0}, dollSocket(0.6f, 0.7f)}};
    for (const float side : {-1.0f, 1.0f}) {
        const Vec3 out{side, 0, 0};
        const auto alongArm = [&](float x) { return Vec3{side * x, 0.45f, 0}; };
        const auto alongLeg = [&](float y) { return Vec3{side * 0.1f, y, 0}; };
        parts.push_back({{0.05f, 0.1f}, alongArm(0.33f), true, chest, alongArm(0.18f), out, dollSocket(1.4f, 0.8f)});
        parts.push_back(
            {{0.045f, 0.13f}, alongArm(0.65f), true, parts.size() - 1, alongArm(0.48f), {0, -side, 0}, bend});
        parts.push_back(
            {{0.075f, 0.15f}, alongLeg(-0.3f), false, pelvis, alongLeg(-0.08f), {0, -1, 0}, dollSocket(1, 0.4f)});
        parts.push_back({{0.06f, 0.18f}, alongLeg(-0.76f), false, parts.size() - 1, alongLeg(-0.52f), {1, 0, 0}, bend});
    }
    return parts;
}

/// Part `i` has shape `firstShape + i`.
void addDoll(Setup& setup, const std::vector<DollPart>& parts, std::size_t firstShape, const Pose& pose) {
    const std::size_t first = setup.bodies.size();
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const DollPart& part = parts[i];
        setup.addBody({.shape = firstShape + i,
                       .position = pose.position + rotate(pose.rotation, part.centre),
                       .rotation = pose.rotation * axisAngle({0, 0, 1}, part.level ? quarterTurn : 0)});
        if (i > 0)
            setup.joints.push_back({.a = first + part.parent,
                                    .b = first + i,
                                    .anchor = pose.position + rotate(pose.rotation, part.anchor),
                                    .axis = rotate(pose.rotation, part.axis),
                                    .kind = part.joint});
    }
}

Setup withoutLimits(Setup setup) {
    for (JointSpec& joint : setup.joints) {
        if (auto* socket = std::get_if<SocketSpec>(&joint.kind))
            socket->limits.reset();
        else
            std::get<HingeSpec>(joint.kind).limits.reset();
    }
    return setup;
}

}  // namespace

Scene ragdolls() {
    Scene scene{.ground = flatGround()};
    addFloor(scene.setup, 60);
    const std::vector<DollPart> parts = dollParts();
    const std::size_t firstShape = scene.setup.shapes.size();
    for (const DollPart& part : parts)
        scene.setup.addShape(part.shape);

    Random random(7);
    for (const Pos3 heap : Lattice{.alongX = 5, .alongZ = 5, .pitch = 5}.points()) {
        for (int layer = 1; layer <= 4; ++layer) {
            const Quat heading = axisAngle({0, 1, 0}, random.between(0, 4 * quarterTurn));
            const Quat lying = axisAngle({1, 0, 0}, quarterTurn + random.between(-0.25f, 0.25f));
            addDoll(scene.setup, parts, firstShape, {{heap.x, 0.9 * layer, heap.z}, heading * lying});
        }
    }
    scene.twin = {"free", "ragdolls_free, the same without limits", withoutLimits(scene.setup)};
    return scene;
}

}  // namespace keel::bench
