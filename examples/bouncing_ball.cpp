// An inflated ball bounces, and keeps its volume.
#include <keel/keel.hpp>

#include <cstdio>

using namespace keel;

namespace {

struct Scene {
    SoftBodyId ball;

    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{.halfExtents = {10, 0.5f, 10}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}}).value();

        const SoftMesh mesh = makeMesh(SoftSphere{.radius = 0.25f}).value();
        const SoftBodyDef def{.vertices = mesh.vertices,
                              .indices = mesh.indices,
                              .position = {0, 2.25, 0},
                              .density = 1000,
                              .pressure = 5000,
                              .material = {.restitution = 0.8f}};
        ball = world.addSoftBody(def).value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);
    const SoftBodyView ball = world.softBody(scene.ball);
    const float volume = ball.volume();

    for (int bounces = 0; bounces < 3 && world.stepCount() < 600;) {
        const bool rising = ball.linearVelocity().y > 0;
        world.step().status.value();
        if (rising && ball.linearVelocity().y <= 0)
            std::printf("Bounce %d: %.1f m high, with %.1f%% of its volume.\n", ++bounces, ball.centerOfMass().y - 0.25,
                        100 * ball.volume() / volume);
    }
}
