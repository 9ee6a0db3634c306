// A race is fair only if every adapter builds the same world.
#include "engines/installed.hpp"
#include "scenes/hills.hpp"
#include "scenes/parts.hpp"
#include "support/catch.hpp"

namespace keel::bench {

TEST_CASE("Every engine has the same hills, as a mesh and as a heightfield") {
    const Hills hills;
    std::array<Setup, 2> setups;
    hills.addAsMesh(setups[0]);
    hills.addAsHeightfield(setups[1]);
    for (const Engine& engine : installedEngines()) {
        for (const Setup& setup : setups) {
            INFO(engine.name << ", shape kind " << setup.shapes.front().index());
            const auto simulation = engine.build(setup);
            Random random(1);
            for (int i = 0; i < 200; ++i) {
                const Pos3 origin = hills.lifted({random.between(-49, 49), 1, random.between(-49, 49)});
                const std::optional<float> fraction = simulation->castRay({origin, {0, -2, 0}});
                REQUIRE(fraction);
                REQUIRE(std::abs(2 * *fraction - 1) < 0.005f);  // The peers round heights to a few millimetres.
            }
        }
    }
}

TEST_CASE("Every engine drops a body undamped, and leaves a sleeper asleep") {
    Setup setup{.allowSleep = true, .shapes = {BoxSpec{}}};
    setup.addBody({.linearVelocity = {10, 0, 0}, .angularVelocity = {0, 2, 0}});
    setup.addBody({.motion = Motion::Asleep, .position = {0, 10, 0}});
    for (const Engine& engine : installedEngines()) {
        INFO(engine.name);
        const auto simulation = engine.build(setup);
        for (int step = 0; step < stepsPerSecond; ++step)
            simulation->step();
        CHECK(length(Double3(simulation->velocity(0).linear) - Double3{10, -9.81, 0}) < 1e-3);
        CHECK(length(Double3(simulation->velocity(0).angular) - Double3{0, 2, 0}) < 1e-3);
        CHECK(simulation->pose(1).position.y == 10);
        CHECK(simulation->awakeCount() == 1);
        CHECK(simulation->heapUse().peakBytes > 0);
    }
}

TEST_CASE("Every engine with buoyancy bobs a slab about its draught") {
    Setup setup{.shapes = {BoxSpec{{1, 0.25f, 1}}}, .water = WaterSpec{.width = 10, .bottom = 0, .surface = 5}};
    setup.addBody({.position = {0, 5.05, 0}, .density = 300});
    for (const Engine& engine : installedEngines()) {
        if (!engine.floats)
            continue;
        INFO(engine.name);
        const auto simulation = engine.build(setup);
        double sum = 0;
        for (int step = 0; step < 600; ++step) {
            simulation->step();
            sum += simulation->pose(0).position.y;
        }
        CHECK(sum / 600 == Approx(5.1).margin(0.002));
    }
}

}  // namespace keel::bench
