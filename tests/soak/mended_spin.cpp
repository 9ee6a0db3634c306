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
