// Drops a crate on a slab.
#include <keel/keel.hpp>

#include <cstdio>

int main() {
    using namespace keel;

    World world;  // 60 steps a second, gravity 9.81 down Y, one thread
    const ShapeId slab = world.addShape(Box{.halfExtents = {50, 0.5f, 50}}).value();
    const ShapeId cube = world.addShape(Box{}).value();  // A 1 m cube
    world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}}).value();
    const BodyId crate = world.addBody({.shape = cube, .position = {0, 4, 0}}).value();

    for (int step = 0; step < 180; ++step)
        world.step().status.value();  // value() prints an error and aborts; a game would test it instead

    const Body body = world.body(crate);
    std::printf("After 3 s the crate is %s at a height of %.2f m.\n", body.awake() ? "awake" : "asleep",
                body.position().y);
}
