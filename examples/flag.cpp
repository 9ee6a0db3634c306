// A flag flies from a pole that is being carried along, and a wind gets up.
#include <keel/keel.hpp>

#include <cstdio>
#include <vector>

using namespace keel;

namespace {

constexpr std::uint32_t columns = 19;
constexpr std::uint32_t rows = 13;
constexpr std::uint64_t calmSteps = 240;
constexpr float gale = 12;  // m/s

struct Scene {
    BodyId pole;
    SoftBodyId flag;

    explicit Scene(World& world) {
        const ShapeId staff = world.addShape(Capsule{.radius = 0.02f, .halfHeight = 1.5f}).value();
        const BodyDef carried{
            .type = BodyType::Kinematic, .shape = staff, .position = {0, 1.5, 0}, .linearVelocity = {0, 0, 0.3f}};
        pole = world.addBody(carried).value();

        const SoftMesh mesh = makeMesh(SoftGrid{columns, rows, {1.5f, 0, 0}, {0, -1, 0}}).value();
        std::vector<Attachment> hoist;
        for (std::uint32_t row = 0; row < rows; ++row)
            hoist.push_back({.vertex = row * columns, .body = pole});
        const SoftBodyDef def{.vertices = mesh.vertices,
                              .indices = mesh.indices,
                              .position = {0.78, 2.5, 0},
                              .thickness = 0.0003f,
                              .attachments = hoist};
        flag = world.addSoftBody(def).value();
    }

    void step(World& world) const {
        if (world.stepCount() == calmSteps)
            world.softBody(flag).setWind({gale, 0, 0}).value();
        world.step().status.value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);
    const SoftBodyView flag = world.softBody(scene.flag);

    for (const float wind : {0.0f, gale}) {
        for (std::uint64_t step = 0; step < calmSteps; ++step)
            scene.step(world);
        // A renderer would draw flag.positions() and flag.normals(), moved by flag.origin().
        const Pos3 fly = flag.origin() + flag.positions()[columns - 1];
        std::printf("In a wind of %.0f m/s the flag reaches %.1f m from its pole.\n", wind, fly.x);
    }
}
