// A ball rolls down an endless road, which is laid in front of it and taken up behind, a stretch at a time.
#include <keel/keel.hpp>

#include <cstdio>
#include <deque>
#include <vector>

using namespace keel;

namespace {

constexpr int stretchLength = 6;  // m, in tiles of 1 m.
constexpr Material smooth{.rollingResistance = 0};

struct Scene {
    ShapeId tile;
    BodyId ball;
    std::deque<std::vector<BodyId>> stretches;
    int laid = 0;

    explicit Scene(World& world) : tile(world.addShape(Box{}).value()) {
        ball = world
                   .addBody({.shape = world.addShape(Sphere{}).value(),
                             .position = {3, 0.5, 0},
                             .linearVelocity = {8, 0, 0},
                             .angularVelocity = {0, 0, -16},
                             .material = smooth})
                   .value();
        stream(world);
    }

    // One place's bodies go in as one batch. Its loose ones are added asleep, and cost nothing until they are touched.
    void layStretch(World& world) {
        const double start = stretchLength * laid++;
        std::vector<BodyDef> defs;
        for (int along = 0; along < stretchLength; ++along) {
            for (const double across : {-2, -1, 0, 1, 2})
                defs.push_back({.type = BodyType::Static,
                                .shape = tile,
                                .position = {start + along, -0.5, across},
                                .material = smooth});
        }
        for (const double side : {-2, 2})
            defs.push_back({.shape = tile, .position = {start + 2, 0.5, side}, .density = 200, .awake = false});
        world.addBodies(defs, stretches.emplace_back(defs.size())).value();
    }

    void stream(World& world) {
        while (stretchLength * laid < world.body(ball).position().x + 12)
            layStretch(world);
        for (; stretches.size() > 4; stretches.pop_front())
            world.removeBodies(stretches.front(), {.wakeNeighbors = false}).value();
    }

    void step(World& world) {
        stream(world);
        world.step().status.value();
    }
};

}  // namespace

int main() {
    World world;
    Scene scene(world);
    for (int step = 0; step < 600; ++step)
        scene.step(world);
    const BodyView ball = world.body(scene.ball);
    std::printf("After 10 s the ball is at %.0f m, and does %.1f m/s.\n", ball.position().x, ball.linearVelocity().x);
    std::printf("%d stretches have been laid. The world holds %u bodies, of which %u is awake.\n", scene.laid,
                world.bodyCount(), world.awakeBodyCount());
}
