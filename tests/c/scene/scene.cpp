// The scene of scene.c and scene.py, through the C++ API. All three must print the same.
#include <keel/keel.hpp>

#include <cinttypes>
#include <cstdio>

using namespace keel;

namespace {

BodyId addBox(World& world, Vec3 halfExtents, BodyDef def) {
    def.shape = world.addShape(Box{halfExtents}).value();
    return world.addBody(def).value();
}

/// Returns the block that is to be shattered.
BodyId build(World& world) {
    addBox(world, {20, 0.5f, 20}, {.type = BodyType::Static, .position = {0, -0.5, 0}});

    const Fluid water{.waves = {Wave{.amplitude = 0.1f, .wavelength = 4}}};
    addBox(world, {2, 1, 2}, {.type = BodyType::Static, .position = {-6, 1, 0}, .fluid = water});
    addBox(world, {0.5f, 0.25f, 0.5f}, {.position = {-6, 2.5, 0}, .density = 400});

    const BodyId arm = addBox(world, {1, 0.1f, 0.1f}, {.position = {5, 3, 0}});
    const BodyId bob = addBox(world, {0.2f, 0.2f, 0.2f}, {.position = {6, 2, 0}});
    world.addJoint(HingeJoint{.b = arm, .anchor = {4, 3, 0}, .motor = {.speed = 2, .maxForce = 500}}).value();
    world.addJoint(BallJoint{.a = arm, .b = bob, .anchor = {1, 0, 0}, .cone = 0.5f}).value();

    const SoftMesh sheet = makeMesh(SoftGrid{.columns = 8, .rows = 8}).value();
    world
        .addSoftBody({.vertices = sheet.vertices,
                      .indices = sheet.indices,
                      .position = {0, 3, 5},
                      .pinned = {0, 7},
                      .wind = {2, 0, 3}})
        .value();

    return addBox(world, {0.5f, 0.5f, 0.5f}, {.position = {0, 2, 0}, .rotation = axisAngle({1, 0, 1}, 0.4f)});
}

void runAndPrint(World& world, int steps) {
    for (int i = 0; i < steps; ++i)
        world.step().status.value();
    std::printf("step %" PRIu64 ": %" PRIu32 " bodies, hash %016" PRIx64 "\n", world.stepCount(), world.bodyCount(),
                world.hash());
}

}  // namespace

int main() {
    World world;
    const BodyId block = build(world);
    runAndPrint(world, 20);

    Snapshot whole;
    world.snapshot(whole).value();
    for (const std::uint64_t seed : {1, 2, 1}) {
        world.restore(whole).value();
        world.shatter(block, {.count = 6, .seed = seed}).value();
        runAndPrint(world, 40);
    }
}
