#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <functional>

using namespace keel;
using namespace keel::test;

TEST_CASE("Forces and hashes do not depend on the frame rate") {
    const auto play = [](double frame) {
        World world;
        const Body ball = add(world, Sphere{}, {});
        std::vector<std::uint64_t> hashes;
        while (hashes.size() < 60)
            world
                .advance(
                    frame,
                    [&] {
                        ball.applyForce({500, 0, 0});
                    },
                    [&](const StepInfo& info) { hashes.push_back(info.hash); })
                .status.value();
        hashes.resize(60);
        return hashes;
    };
    CHECK(play(1.0 / 144) == play(1.0 / 23));
}

TEST_CASE("Frames of one step run one step each") {
    World world;
    const double frame = GENERATE(1.0 / 60, double{1.0f / 60});
    for (int i = 0; i < 1000; ++i)
        REQUIRE(world.advance(frame).steps == 1);
}

TEST_CASE("Time beyond the cap is dropped, and said to be") {
    World world = makeWorld({.stepRate = 100, .maxStepsPerAdvance = 5});
    const AdvanceInfo info = world.advance(1.0025);
    CHECK(info.steps == 5);
    CHECK(info.droppedSeconds == Approx(0.95));
    CHECK(info.fraction == Approx(0.25));
    CHECK(world.advance(0).steps == 0);
}

TEST_CASE("An interpolated pose moves smoothly, one step behind") {
    World world = makeWorld({.gravity = {}});
    const Body ball = add(world, Sphere{}, {.linearVelocity = {3, 0, 0}, .angularVelocity = {0, 1, 0}});
    world.advance(1.0 / 60);
    double time = 0;
    for (int frame = 0; frame < 100; ++frame) {
        time += 0.007;
        const Pose pose = ball.interpolatedPose(world.advance(0.007).fraction);
        REQUIRE(pose.position.x == Approx(3 * time).margin(1e-5));
        REQUIRE(pose.rotation.y == Approx(std::sin(time / 2)).margin(1e-5));
    }
    ball.setPose({9, 9, 9}).value();
    CHECK(ball.interpolatedPose(0.5f).position == Pos3{9, 9, 9});
}

TEST_CASE("Advance refuses a bad time, and a call from its own callback") {
    World world;
    CHECK_FALSE(world.advance(-1).status);
    CHECK_FALSE(world.advance(NAN).status);
    Status inner;
    CHECK(world.advance(1.0 / 60, [&] { inner = world.advance(1).status; }).steps == 1);
    CHECK(inner.error().code == ErrorCode::InvalidOperation);
    CHECK(world.stepCount() == 1);
}

TEST_CASE("A null pointer or an empty std::function is no callback") {
    World world;
    void (*const nothing)() = nullptr;
    std::function<void(const StepInfo&)> afterStep;
    CHECK(world.advance(1.0 / 60, nothing, afterStep).steps == 1);

    std::uint64_t seen = 0;
    afterStep = [&](const StepInfo& info) { seen = info.index; };
    world.advance(1.0 / 60, nothing, afterStep).status.value();
    CHECK(seen == 2);
}
