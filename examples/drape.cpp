// A cloth falls over a crate, and both go to sleep.
#include <keel/keel.hpp>

#include <cstdio>

using namespace keel;

namespace {

struct Scene {
    SoftBodyId cloth;

    explicit Scene(World& world) {
        const ShapeId slab = world.addShape(Box{.halfExtents = {10, 0.5f, 10}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}}).value();
        world.addBody({.shape = world.addShape(Box{}).value(), .position = {0, 0.5, 0}, .mass = 40.0f}).value();

        const SoftMesh mesh =
            makeMesh(SoftGrid{.columns = 19, .rows = 19, .across = {1.8f, 0, 0}, .down = {0, 0, 1.8f}}).value();
        cloth =
            world.addSoftBody({.vertices = mesh.vertices, .indices = mesh.indices, .position = {0, 1.2, 0}}).value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);
    const SoftBodyView cloth = world.softBody(scene.cloth);

    while (cloth.awake() && world.stepCount() < 1200)
        world.step().status.value();

    const auto heightOf = [&](std::size_t vertex) { return cloth.origin().y + cloth.positions()[vertex].y; };
    std::printf("The cloth is %s, with its middle at %.1f m and its hem at %.1f m.\n",
                cloth.awake() ? "awake" : "asleep", heightOf(cloth.positions().size() / 2), heightOf(9));
}
