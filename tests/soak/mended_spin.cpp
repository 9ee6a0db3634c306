// Faults of fast spin that the soak found, each cut down to its cause.
#include "soak/mended.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("A body that tumbles by radians in a substep gains no energy") {
    const float rate = GENERATE(300.0f, 1000.0f, 4000.0f);
    CAPTURE(rate);
    World world = makeWorld({.gravity = {}});
    add(world, Box{{0.011f, 0.005f, 0.016f}}, {.angularVelocity = Vec3{0.6f, 0.5f, 0.62f} * rate});
    CHECK(highestEnergy(world, 60) < 1.01);
}

TEST_CASE("A tumbling plate that is put back out of a wall gains no energy by it") {
    int putBack = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        addFloor(world);
        const Body plate = add(world, Box{{0.42f, 0.1f, 0.27f}},
                               {.position = {0, 0.48, 0},
                                .rotation = random.rotation(),
                                .linearVelocity = {0, -1, 0},
                                .angularVelocity = random.onSphere(95)});
        const double gain = highestEnergy(world, 1);
        // With no push from a contact, only continuous collision can have kept it from falling.
        if (plate.linearVelocity().y == -1 && plate.position().y > 0.48 - 0.9 / 60) {
            ++putBack;
            CHECK(gain < 1.02);
        }
    }
    CHECK(putBack > 5);
}

TEST_CASE("A tumbling plate that strikes the floor gains no energy") {
    constexpr Vec3 half{0.16f, 0.03f, 0.17f};
    double highest = 0;
    for (std::uint32_t seed = 0; seed < 150; ++seed) {
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        addFloor(world);
        add(world, Box{half},
            {.position = {0, length(half), 0},
             .rotation = random.rotation(),
             .linearVelocity = {0, -30 * half.x, 0},
             .angularVelocity = random.onSphere(150),
             .material = {.friction = 1}});
        highest = std::max(highest, highestEnergy(world, 4));
    }
    CHECK(highest < 1.05);
}

TEST_CASE("A crumb that rocks at a low step rate does not work its way through the floor") {
    const bool onMesh = GENERATE(false, true);
    double lowest = 1;
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Random random(seed);
        World world = makeWorld({.stepRate = 30, .substeps = 2});
        if (onMesh)
            addTerrain(world, makeTerrain(2, 4, [](float, float) { return 0.0f; }), true);
        else
            addFloor(world);
        const Body crumb = add(world, Scaled{cook(makeRock(random, 0.008f)).value(), {1, 0.6f, 1}},
                               {.position = {0.5, 0.009, 0}, .angularVelocity = random.onSphere(30)});
        for (int step = 0; step < 30; ++step) {
            run(world, 1);
            lowest = std::min(lowest, crumb.centerOfMass().y);
        }
    }
    CHECK(lowest > 0);
}
