// A cannonball is fired at a wall, which shatters where it is hit.
#include <keel/keel.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

using namespace keel;

namespace {

struct Scene {
    BodyId wall;
    Body ball;
    Pos3 impact;
    std::vector<BodyId> pieces;

    explicit Scene(World& world) {
        const ShapeId ground = world.addShape(Box{.halfExtents = {50, 0.5f, 50}}).value();
        const ShapeId panel = world.addShape(Box{.halfExtents = {2, 1.5f, 0.1f}}).value();
        const ShapeId shot = world.addShape(Sphere{.radius = 0.15f}).value();
        world.addBody({.type = BodyType::Static, .shape = ground, .position = {0, -0.5, 0}}).value();
        wall = world.addBody({.shape = panel, .position = {0, 1.5, 0}, .density = 2000}).value();
        const BodyDef fired{.shape = shot, .position = {0.5, 2, 8}, .linearVelocity = {0, 0, -30}, .density = 7800};
        ball = world.body(world.addBody(fired).value());
    }

    void step(World& world) {
        // Breaking the wall just before the ball arrives lets the ball carry on through the pieces.
        const Ray ahead{
            .origin = ball.position(), .delta = ball.linearVelocity() * (2.0f / 60), .filter = {.ignore = ball.id()}};
        const std::optional<Hit> hit = pieces.empty() && ball.awake() ? world.castRay(ahead) : std::nullopt;
        if (hit && hit->body == wall) {
            impact = hit->point;
            pieces = world.shatter(wall, {.count = 60, .seed = 1, .impact = world.body(wall).toLocal(impact)}).value();
        }
        world.step().status.value();
    }
};

}  // namespace

int main() {
    World world;
    Scene scene(world);
    for (int step = 0; step < 120; ++step)
        scene.step(world);
    std::printf("The wall is hit %.1f m up, and breaks into %zu pieces.\n", scene.impact.y, scene.pieces.size());

    float mass = 0;
    for (const BodyId piece : scene.pieces)
        mass += world.body(piece).mass();
    const double z = scene.ball.position().z;
    std::printf("They weigh %.0f kg, and the ball is %.1f m %s the wall.\n", mass, std::abs(z),
                z < 0 ? "behind" : "before");
}
