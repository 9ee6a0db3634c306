// A cannonball is fired at a wall, which shatters where it is hit.
#include <keel/keel.hpp>

#include <cmath>
#include <cstdio>
#include <vector>

int main() {
    using namespace keel;

    World world;
    const ShapeId ground = world.addShape(Box{.halfExtents = {50, 0.5f, 50}}).value();
    const ShapeId panel = world.addShape(Box{.halfExtents = {2, 1.5f, 0.1f}}).value();
    const ShapeId shot = world.addShape(Sphere{.radius = 0.15f}).value();
    world.addBody({.type = BodyType::Static, .shape = ground, .position = {0, -0.5, 0}}).value();
    const BodyId wall = world.addBody({.shape = panel, .position = {0, 1.5, 0}, .density = 2000}).value();
    const Body ball = world.body(
        world.addBody({.shape = shot, .position = {0.5, 2, 8}, .linearVelocity = {0, 0, -30}, .density = 7800})
            .value());

    std::vector<BodyId> pieces;
    for (int step = 0; step < 120; ++step) {
        // Breaking the wall just before the ball arrives lets the ball carry on through the pieces.
        const std::optional<Hit> hit = world.castRay(
            {.origin = ball.position(), .delta = ball.linearVelocity() * (2.0f / 60), .filter = {.ignore = ball.id()}});
        if (hit && hit->body == wall) {
            const Vec3 impact = world.body(wall).toLocal(hit->point);
            pieces = world.shatter(wall, {.count = 60, .seed = 1, .impact = impact}).value();
            std::printf("The wall is hit %.1f m up, and breaks into %zu pieces.\n", hit->point.y, pieces.size());
        }
        world.step().status.value();
    }

    float mass = 0;
    for (const BodyId piece : pieces)
        mass += world.body(piece).mass();
    std::printf("They weigh %.0f kg, and the ball is %.1f m %s the wall.\n", mass, std::abs(ball.position().z),
                ball.position().z < 0 ? "behind" : "before");
}
