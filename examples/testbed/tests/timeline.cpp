#include "tests/using.hpp"

using namespace keel;
using namespace keel::testbed;

TEST_CASE("Going back restores a scene's own state, so that it plays out the same again") {
    const std::string scene = GENERATE("one_way_platform", "character", "shatter");
    CAPTURE(scene);
    Timeline timeline(openStage(scene));
    const std::size_t steps = scene == "shatter" ? 30 : 300;
    std::vector<std::uint64_t> hashes;
    for (std::size_t step = 0; step < steps; ++step) {
        hashes.push_back(timeline.world().hash());
        timeline.step();
    }
    timeline.seek(3);
    for (std::size_t step = 3; step < steps; ++step) {
        REQUIRE(timeline.world().hash() == hashes[step]);
        timeline.step();
    }
}

TEST_CASE("A seek finds any step of a run that the user disturbed") {
    Viewer viewer("car");
    std::vector<std::uint64_t> hashes{viewer.world().hash()};
    const auto play = [&](const Devices& devices, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            hold(viewer, devices, 1);
            hashes.push_back(viewer.world().hash());
        }
    };
    play({.controls = {.forward = 1}}, 13);
    play({.primary = true}, 1);
    play({.pointer = {0.1f, 0.3f}, .primary = true}, 22);
    REQUIRE(viewer.grab());
    play({.commands = {Command::Shoot}}, 1);
    play({.pointer = {-0.5f, -0.5f}, .commands = {Command::PlaceWalker}}, 1);
    play({.controls = {.right = -1}}, 22);

    for (const std::uint64_t step : {25, 0, 60, 37, 38, 14, 59, 20, 45}) {
        viewer.seek(step);
        CHECK(viewer.world().hash() == hashes[step]);
    }

    // Playing on from the middle of the drag lets go, and forgets what came after.
    viewer.seek(25);
    CHECK(viewer.world().jointCount() == 5);
    viewer.run(2);
    CHECK(viewer.world().jointCount() == 4);
    CHECK(viewer.timeline().last() == 27);
    CHECK(viewer.error == "");
}

TEST_CASE("The timeline keeps to its budget by dropping the oldest steps") {
    constexpr std::uint64_t budget = 100'000;
    Timeline timeline(openStage("hello"), budget);
    const std::uint64_t oneSnapshot = timeline.world().memoryStats().snapshotBytes;
    for (int step = 0; step < 3000; ++step)
        timeline.step();
    CHECK(timeline.world().memoryStats().snapshotBytes < 2 * budget + 2 * oneSnapshot);
    CHECK(timeline.first() > 0);
    timeline.seek(0);
    CHECK(timeline.world().stepCount() == timeline.first());
    timeline.seek(5000);
    CHECK(timeline.world().stepCount() == 3000);
}
