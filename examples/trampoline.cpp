// A 60 kg jumper is dropped on a trampoline.
#include <keel/keel.hpp>

#include <cstdio>
#include <vector>

using namespace keel;

namespace {

struct Scene {
    BodyId jumper;

    explicit Scene(World& world) {
        constexpr std::uint32_t side = 15;
        const SoftMesh mesh = makeMesh(SoftGrid{side, side, {3, 0, 0}, {0, 0, 3}}).value();
        std::vector<std::uint32_t> frame;
        for (std::uint32_t i = 0; i < side; ++i)
            frame.insert(frame.end(), {i, side * (side - 1) + i, side * i, side * i + side - 1});

        // The default damping is a cloth's, and would soak up most of each landing.
        const SoftBodyDef bed{.vertices = mesh.vertices,
                              .indices = mesh.indices,
                              .position = {0, 1, 0},
                              .pinned = frame,
                              .stretchStiffness = 40000.0f,
                              .damping = 0.05f};
        world.addSoftBody(bed).value();
        const ShapeId ball = world.addShape(Sphere{0.3f}).value();
        jumper = world.addBody({.shape = ball, .position = {0, 2.8, 0}, .mass = 60.0f}).value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);
    const BodyView jumper = world.body(scene.jumper);

    for (int turns = 0; turns < 4 && world.stepCount() < 600;) {
        const bool rising = jumper.linearVelocity().y > 0;
        world.step().status.value();
        if (rising == (jumper.linearVelocity().y > 0))
            continue;
        std::printf("The jumper %s to %.1f m.\n", rising ? "rises" : "sinks", jumper.position().y - 0.3);
        ++turns;
    }
}
