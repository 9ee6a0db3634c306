// Calls of every kind, with the run broken in every way.
#include "replay/record_kinds.hpp"
#include "replay/timeline.hpp"

#include <map>
#include <string>
#include <vector>

using namespace keel;
using namespace keel::test;

namespace {

void wanderThroughSaves(const Timeline& timeline) {
    Traveller here(timeline);
    Traveller there(timeline, {.threads = 2, .simd = Simd::Scalar});
    int loads = 0;
    const auto reload = [&] {
        (++loads % 3 == 0 ? there : here).loadFrom(here, {.threads = loads % 2 == 0 ? 1U : 2U});
    };
    CHECK(wander(here, there, Random(timeline.seed), reload) > 40);
    CHECK(loads > 5);
}

/// Returns the file.
std::vector<std::byte> wanderAndPlayBack(const Timeline& timeline) {
    Traveller here(timeline, {.threads = 2});
    Traveller there(timeline);
    Bookmark beforeRecording;
    here.goOn(37);
    here.mark(beforeRecording);
    here.goOn(6);
    here.momentsAfterSteps.clear();
    const Recorder recorder = Recorder::start(here.world).value();
    here.goOn(8);
    here.goTo(beforeRecording);
    Random random(timeline.seed + 1000);
    wander(here, there, random, [] {});
    std::vector<std::byte> file = recorder.save().value();

    // With few snapshots, some of the states that were restored must be simulated again.
    Replay replay = Replay::load(file, {.maxSnapshots = 16, .simd = Simd::Scalar}).value();
    REQUIRE(replay.length() == here.momentsAfterSteps.size());
    const auto requireAsRecorded = [&](const Status& status) {
        if (!status)
            FAIL("With seed " << timeline.seed << ", " << status.error().message);
        const std::size_t moment = here.momentsAfterSteps[static_cast<std::size_t>(replay.position() - 1)];
        if (moment != Traveller::astray)
            timeline.require(replay.world(), moment);
    };
    while (replay.position() < replay.length())
        requireAsRecorded(replay.step());
    for (int seek = 0; seek < 4; ++seek) {
        requireAsRecorded(replay.seek(1 + random.next() % (replay.length() - 1)));
        requireAsRecorded(replay.step());
        replay.world().validate().value();
    }
    return file;
}

}  // namespace

TEST_CASE("The random runs make thousands of calls, and events of each kind") {
    std::uint32_t calls = 0;
    std::map<std::string, std::size_t> events;
    for (const std::uint64_t seed : {0U, 1U}) {
        calls += timelineOf(seed).players.back().acceptedCalls();
        for (const auto& [kind, count] : timelineOf(seed).eventCounts)
            events[kind] += count;
    }
    CHECK(calls > 2000);
    for (const auto& [kind, count] : events) {
        INFO(kind);
        CHECK(count > 0);
    }
}

TEST_CASE("Through saves, and snapshots restored in any order into any world, a random run is the unbroken one") {
    wanderThroughSaves(timelineOf(GENERATE(0U, 1U)));
}

TEST_CASE("A random run that is recorded with its restores plays back as it was, and has every kind of call") {
    requireEveryKindOfRecord(wanderAndPlayBack(timelineOf(1)));
}

TEST_CASE("Many more random runs are the unbroken ones", "[.][long]") {
    const Timeline timeline(GENERATE(range(100U, 130U)), 450);
    wanderThroughSaves(timeline);
    wanderAndPlayBack(timeline);
}
