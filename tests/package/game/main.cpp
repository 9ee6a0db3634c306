// Drops a 1 m cube on a floor, and succeeds if it rests at 0.5 m.
#include <keel/keel.hpp>

#include <cstdio>

int main() {
    using namespace keel;
    World world = World::create({.threads = 2}).value();
    const ShapeId floor = world.addShape(Box{{5, 0.5f, 5}}).value();
    world.addBody({.type = BodyType::Static, .shape = floor, .position = {0, -0.5, 0}}).value();
    const BodyId cube = world.addBody({.shape = world.addShape(Box{}).value(), .position = {0, 2, 0}}).value();
    for (int step = 0; step < 180; ++step)
        world.step();

    const double height = world.body(cube).position().y;
    std::printf("the cube rests at %.3f m\n", height);
    return height > 0.49 && height < 0.51 ? 0 : 1;
}
