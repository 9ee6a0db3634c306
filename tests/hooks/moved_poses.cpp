#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/random_calls.hpp"
#include "support/scenes.hpp"

#include <map>

using namespace keel;
using namespace keel::test;

TEST_CASE("A renderer that takes the moved poses has every body right, whatever a frame held") {
    const std::uint64_t seed = GENERATE(1U, 2U);
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    RandomCalls calls(world, seed);
    Random random(seed);
    std::map<BodyId, Pose> drawn;
    Snapshot earlier;
    RandomCalls earlierCalls = calls;
    world.snapshot(earlier).value();
    int emptyFrames = 0;
    int longFrames = 0;
    for (int frame = 0; frame < 250; ++frame) {
        if (frame % 60 == 30) {
            world.snapshot(earlier).value();
            earlierCalls = calls;
        } else if (frame % 60 == 40) {
            world.restore(earlier).value();
            calls = earlierCalls;
        }
        if (random.below(4) == 0)
            calls.playBeforeStep(world);
        const double seconds = random.between(0, random.below(3) == 0 ? 0.1f : 0.015f);
        const AdvanceInfo info = world.advance(seconds, [&] { calls.playBeforeStep(world); });
        emptyFrames += info.steps == 0 ? 1 : 0;
        longFrames += info.steps > 2 ? 1 : 0;

        memory.refuse();
        Result<std::span<const MovedPose>> moved = world.takeMovedPoses(info.fraction);
        memory.allow();
        if (!moved) {
            REQUIRE(moved.error().code == ErrorCode::OutOfMemory);
            moved = world.takeMovedPoses(info.fraction);
        }
        for (const MovedPose& item : *moved) {
            REQUIRE(item.userData == world.body(item.body).userData());
            drawn[item.body] = item.pose;
        }
        world.forEachBody(
            [&](BodyId id) { REQUIRE((drawn.at(id) == world.body(id).interpolatedPose(info.fraction))); });
    }
    CHECK((emptyFrames > 30 && longFrames > 30));
}

TEST_CASE("Only what has moved is handed over") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    const Body floor = addFloor(world);
    const Body lift = add(world, Box{}, {.type = BodyType::Kinematic, .position = {5, 1, 0}});
    add(world, Box{}, {.position = {0, 0.6, 0}});
    const auto count = [&] { return world.takeMovedPoses().value().size(); };
    CHECK(count() == 3);
    CHECK(count() == 0);
    run(world, 1);
    CHECK(count() == 1);
    CHECK(count() == 1);  // It is still between two steps.
    run(world, 100);
    CHECK((world.awakeBodyCount() == 0 && count() == 1 && count() == 0));

    // It starts and stops within the frame, so the last step's events know nothing of it.
    lift.moveTo({5, 2, 0}).value();
    run(world, 4);
    REQUIRE(world.events().moved.empty());
    const std::span<const MovedPose> moved = world.takeMovedPoses(0.5f).value();
    CHECK((moved.size() == 1 && moved[0].pose.position == Pos3{5, 2, 0}));

    floor.setPose({0, -3, 0}).value();
    CHECK(count() == 1);
    CHECK(!world.takeMovedPoses(1.5f));
}

TEST_CASE("A body whose note was refused memory is still handed over") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook(), .bodyCapacity = 8});
    const Body floor = addFloor(world);
    world.takeMovedPoses().value();
    memory.refuse();
    const BodyId added = world.addBody({.type = BodyType::Static, .shape = floor.shape()}).value();
    CHECK(world.takeMovedPoses().error().code == ErrorCode::OutOfMemory);
    memory.allow();
    CHECK((world.takeMovedPoses().value().back().body == added));
    CHECK(world.validate());
}
