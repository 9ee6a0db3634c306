// Reads a floor, drops a 1 m cube on it, and succeeds if the cube rests at 0.5 m.
#include <keel/io.hpp>
#include <keel/keel.hpp>

#include <cstdio>

int main() {
    using namespace keel;
    const std::string_view obj = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n";
    const io::MeshData data = io::readObj(std::as_bytes(std::span(obj))).value();

    World world;
    const ShapeId floor = world.addShape(Mesh{.vertices = data.vertices, .indices = data.indices}).value();
    world.addBody({.type = BodyType::Static, .shape = floor}).value();
    const BodyId cube = world.addBody({.shape = world.addShape(Box{}).value(), .position = {0, 2, 0}}).value();
    for (int step = 0; step < 180; ++step)
        world.step();

    const double height = world.body(cube).position().y;
    std::printf("the cube rests at %.3f m\n", height);
    return height > 0.49 && height < 0.51 ? 0 : 1;
}
