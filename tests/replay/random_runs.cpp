// Calls of every kind, with the run broken in every way.
#include "replay/timeline.hpp"

using namespace keel;
using namespace keel::test;

namespace {

void wanderThroughSnapshots(const Timeline& timeline) {
    Traveller here(timeline);
    Traveller there(timeline, {.threads = 2, .simd = Simd::Scalar});
    CHECK(wander(here, there, Random(timeline.seed), [] {}) > 50);
}

}  // namespace

TEST_CASE("The random runs make thousands of calls, and events of each kind") {
    std::uint32_t calls = 0;
    std::map<std::string, std::size_t> events;
    for (const std::uint64_t seed : {0U, 1U, 2U}) {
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

TEST_CASE("Through snapshots restored in any order and into any world, a random run is the unbroken one") {
    wanderThroughSnapshots(timelineOf(GENERATE(0U, 1U, 2U)));
}

TEST_CASE("Many more random runs are the unbroken ones", "[.][long]") {
    wanderThroughSnapshots(Timeline(GENERATE(range(100U, 140U)), 700));
}
