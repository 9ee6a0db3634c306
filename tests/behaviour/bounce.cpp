#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// How high the ball's underside gets between bounces, after a drop through 2 m.
std::vector<double> peaks(float radius, float restitution, std::size_t count) {
    World world;
    addFloor(world);
    const Body ball =
        add(world, Sphere{radius}, {.position = {0, 2.0 + radius, 0}, .material = {.restitution = restitution}});
    std::vector<double> heights;
    float lastSpeed = 0;
    stepsUntil(world, 3000, [&] {
        const float speed = ball.linearVelocity().y;
        if (lastSpeed > 0 && speed <= 0)
            heights.push_back(ball.position().y - radius);
        lastSpeed = speed;
        return heights.size() == count;
    });
    REQUIRE(heights.size() == count);
    return heights;
}

}  // namespace

TEST_CASE("A bounce with restitution 1 gains no energy") {
    const std::vector<double> heights = peaks(GENERATE(0.5f, 0.014f), 1, 20);
    double trend = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        CHECK(heights[i] == Approx(2).epsilon(0.02));
        trend += (i < 10 ? -heights[i] : heights[i]) / 10;
    }
    CHECK(trend < 0.002);  // A peak falls between steps, which hides up to g dt² / 2 = 1.4 mm of it.
}

TEST_CASE("A bounce with restitution 0.5 gives back a quarter of the height") {
    CHECK(peaks(GENERATE(0.5f, 0.014f), 0.5f, 1)[0] == Approx(0.5).epsilon(0.02));
}

TEST_CASE("A box that lands flat bounces straight up, and comes to rest in the end") {
    World world;
    addFloor(world);
    const Body box = add(world, Box{}, {.position = {0, 2.5, 0}, .material = {.restitution = 0.7f}});
    stepsUntil(world, 100, [&] { return box.linearVelocity().y > 1; });
    stepsUntil(world, 100, [&] { return box.linearVelocity().y < 0; });
    CHECK(box.position().y - 0.5 == Approx(0.7 * 0.7 * 2).epsilon(0.02));
    CHECK(length(box.angularVelocity()) < 0.1f);
    CHECK(stepsUntilAsleep(world, 600) <= 600);
}

TEST_CASE("Two balls part at e times their approach, and keep their momentum") {
    const float restitution = GENERATE(0.0f, 0.5f, 1.0f);
    World world = makeWorld({.gravity = {}});
    const Body light =
        add(world, Sphere{}, {.linearVelocity = {4, 0, 0}, .material = {.restitution = restitution}, .mass = 1});
    const Body heavy = add(world, Sphere{}, {.position = {2.01, 0, 0}, .mass = 3});
    run(world, 60);
    CHECK(light.linearVelocity().x + 3 * heavy.linearVelocity().x == Approx(4).epsilon(1e-5));
    CHECK(heavy.linearVelocity().x - light.linearVelocity().x == Approx(4 * restitution).margin(0.02));
}

TEST_CASE("Boxes that meet face to face with no restitution go on together") {
    const float mass = GENERATE(1.0f, 100.0f);
    const float speed = GENERATE(3.0f, 5.0f);
    for (int phase = 0; phase < 12; ++phase) {  // When in a step they meet.
        World world = makeWorld({.gravity = {}});
        const Pos3 start{-1.5 - speed / 60.0 * phase / 12, 0, 0};
        const Body ram = add(world, Box{}, {.position = start, .linearVelocity = {speed, 0, 0}, .mass = mass});
        const Body struck = add(world, Box{}, {.mass = 1.0f});
        run(world, 60);
        for (const Body& body : {ram, struck})
            CHECK(body.linearVelocity().x == Approx(speed * mass / (mass + 1)).epsilon(0.01));
    }
}
