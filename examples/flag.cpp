// A flag flies from a pole that is being carried along, and a wind gets up.
#include <keel/keel.hpp>

#include <cstdio>

using namespace keel;

int main() {
    World world;
    const ShapeId staff = world.addShape(Capsule{.radius = 0.02f, .halfHeight = 1.5f}).value();
    const BodyId pole =
        world
            .addBody(
                {.type = BodyType::Kinematic, .shape = staff, .position = {0, 1.5, 0}, .linearVelocity = {0, 0, 0.3f}})
            .value();

    constexpr std::uint32_t columns = 19;
    constexpr std::uint32_t rows = 13;
    const SoftMesh mesh = makeMesh(SoftGrid{columns, rows, {1.5f, 0, 0}, {0, -1, 0}}).value();
    std::vector<Attachment> hoist;
    for (std::uint32_t row = 0; row < rows; ++row)
        hoist.push_back({.vertex = row * columns, .body = pole});
    const SoftBody flag = world.softBody(world
                                             .addSoftBody({.vertices = mesh.vertices,
                                                           .indices = mesh.indices,
                                                           .position = {0.78, 2.5, 0},
                                                           .thickness = 0.0003f,
                                                           .attachments = hoist})
                                             .value());

    for (const float wind : {0.0f, 12.0f}) {
        flag.setWind({wind, 0, 0}).value();
        for (int step = 0; step < 240; ++step)
            world.step().status.value();
        // A renderer would draw flag.positions() and flag.normals(), moved by flag.origin().
        const Pos3 fly = flag.origin() + flag.positions()[columns - 1];
        std::printf("In a wind of %.0f m/s the flag reaches %.1f m from its pole.\n", wind, fly.x);
    }
}
