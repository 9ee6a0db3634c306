// A bridge of planks, tied by ropes along both sides, carries a crate and snaps under a boulder.
#include <keel/keel.hpp>

#include <cstdio>
#include <vector>

using namespace keel;

namespace {

constexpr int plankCount = 12;
constexpr Vec3 plankHalf{0.2f, 0.03f, 0.6f};  // m
constexpr float pitch = 0.5f;                 // m
constexpr float ropeStrength = 50'000;        // N. A rope has no give, so even the crate's landing jerks it hard.

/// On a parabola that sags 0.6 m between the banks, which are at `place` 0 and `plankCount + 1`.
Pos3 pointAt(int place) {
    const double across = 2.0 * place / (plankCount + 1) - 1;
    return {across * pitch * (plankCount + 1) / 2, 0.6 * (across * across - 1), 0};
}

/// Ties `b`'s two corners that face `toward` (1 or -1 along X) to `a`'s, or to a bank if `a` is null.
void tie(World& world, BodyId a, BodyId b, float toward, std::vector<JointId>& ropes) {
    for (const float z : {-plankHalf.z, plankHalf.z}) {
        const Vec3 onB{toward * plankHalf.x, 0, z};
        const Vec3 onA{-onB.x, 0, z};
        const Pos3 from = a ? world.body(a).toWorld(onA) : pointAt(toward < 0 ? 0 : plankCount + 1) + onA;
        const DistanceJoint rope{.a = a,
                                 .b = b,
                                 .anchor = a ? Pos3(onA) : from,
                                 .anchorB = onB,
                                 .limits = Range{0, length(world.body(b).toWorld(onB) - from)},
                                 .options = {.breakForce = ropeStrength}};
        ropes.push_back(world.addJoint(rope).value());
    }
}

/// Returns the four ropes that hold it to the banks.
std::vector<JointId> buildBridge(World& world) {
    const ShapeId shape = world.addShape(Box{.halfExtents = plankHalf}).value();
    std::vector<JointId> moorings;
    std::vector<JointId> links;
    BodyId last;
    for (int place = 1; place <= plankCount; ++place) {
        const BodyId plank = world
                                 .addBody({.shape = shape,
                                           .position = pointAt(place),
                                           .linearDamping = 1,
                                           .angularDamping = 1,
                                           .mass = 10.0f})
                                 .value();
        tie(world, last, plank, -1, last ? links : moorings);
        last = plank;
    }
    tie(world, {}, last, 1, moorings);
    return moorings;
}

constexpr std::uint64_t boulderStep = 600;

struct Scene {
    std::vector<JointId> moorings;

    explicit Scene(World& world) : moorings(buildBridge(world)) {
        const ShapeId crate = world.addShape(Box{.halfExtents = {0.4f, 0.2f, 0.4f}}).value();
        world.addBody({.shape = crate, .position = {0, -0.3, 0}, .mass = 80.0f}).value();
    }

    void step(World& world) const {
        if (world.stepCount() == boulderStep) {
            const ShapeId boulder = world.addShape(Sphere{0.6f}).value();
            world.addBody({.shape = boulder, .position = {0, 2, 0}, .mass = 3000.0f}).value();
        }
        world.step().status.value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);

    while (world.stepCount() < boulderStep)
        scene.step(world);
    float lift = 0;
    for (const JointId rope : scene.moorings)
        lift += world.jointState(rope).value().force.y;
    std::printf("The banks carry %.0f kg.\n", lift / 9.81);

    std::size_t snapped = 0;
    for (int step = 0; step < 120; ++step) {
        scene.step(world);
        snapped += world.events().jointBreaks.size();
    }
    std::printf("The boulder snaps %zu ropes.\n", snapped);
}
