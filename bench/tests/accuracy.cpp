// The bench's accuracy scenes, held to their targets.
#include "support/catch.hpp"

#include "engines/keel_engine.hpp"
#include "scenes/accuracy.hpp"

using namespace keel::bench;

TEST_CASE("A tower 141 km out moves as one at the origin does") { CHECK(towerFar(keelEngine()).difference <= 0.001); }

TEST_CASE("The top of a tower of 30 cubes moves at most 5 cm") { CHECK(tower30(keelEngine()) <= 0.05); }

TEST_CASE("A cube sinks at most 1 cm into one 100 or 1,000 times lighter") {
    CHECK(heavyOnLight(keelEngine(), 100) <= 0.01);
    CHECK(heavyOnLight(keelEngine(), 1000) <= 0.01);
}

TEST_CASE("A box and a ball slide over a flat mesh undisturbed") {
    const Slide slide = slideMesh(keelEngine());
    CHECK(slide.box <= 0.02);
    CHECK(slide.ball <= 0.02);
}

TEST_CASE("A box and a ball slide over separate flush boxes undisturbed") {
    const Slide slide = slideTiles(keelEngine());
    CHECK(slide.box <= 0.02);
    CHECK(slide.ball <= 0.02);
}

TEST_CASE("No shot passes through a thin wall, fixed or free") {
    CHECK(shots(keelEngine()) == 0);
    CHECK(shotsDynamicWall(keelEngine()) == 0);
}

TEST_CASE("A brick spun about its middle axis flips, and keeps its momentum and energy for a minute") {
    const FreeSpin spin = freeSpin(keelEngine());
    CHECK(spin.flips > 0);
    CHECK(spin.momentumError <= 0.01);
    CHECK(spin.energyError <= 0.01);
}

TEST_CASE("An elastic ball keeps its height for 30 s") { CHECK(bounce(keelEngine()) <= 0.01); }

TEST_CASE("Boxes, rocks and planks dropped on bumpy ground sleep within 8 s, none lost") {
    const Settle settled = settle(keelEngine());
    CHECK(settled.secondsToSleep <= 8);
    CHECK(settled.lost == 0);
}

TEST_CASE("A chain of 1 kg links stretches at most 1% under a swinging load") {
    for (const float load : {10.0f, 100.0f, 1000.0f}) {
        INFO(load << " kg");
        CHECK(chainStretch(keelEngine(), load) <= 0.01);
    }
}
