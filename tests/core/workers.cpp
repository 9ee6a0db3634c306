#include "support/catch.hpp"

#include "core/outbox.hpp"
#include "core/thread_pool.hpp"
#include "core/workers.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

using namespace keel;
using namespace keel::detail;

TEST_CASE("A team does each item of each loop once, and finishes a loop before the next", "[threads]") {
    const uint32_t count = GENERATE(1U, 2U, 5U);
    ThreadPool pool({});
    REQUIRE(pool.start(count));
    const Workers workers{count, pool.scheduler()};
    for (int round = 0; round < 20; ++round) {
        if (round % 10 == 9)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));  // So that the threads must be woken.
        // Loop n covers the first `sizes[n]` items, which must have been through exactly the n loops before it.
        const uint32_t sizes[] = {1000, 999, 64, 9, 8, 3, 1, 1, 0};
        std::vector<uint32_t> visits(1000);
        std::atomic<int> outOfTurn{0};
        workers.runTeam([&](Worker& worker) {
            for (uint32_t loop = 0; loop < std::size(sizes); ++loop) {
                worker.share(sizes[loop], 8, [&](uint32_t begin, uint32_t end) {
                    for (uint32_t i = begin; i < end; ++i)
                        outOfTurn += visits[i]++ == loop ? 0 : 1;
                });
            }
        });
        REQUIRE(outOfTurn == 0);
        for (uint32_t i = 0; i < visits.size(); ++i) {
            if (visits[i] != std::count_if(std::begin(sizes), std::end(sizes), [&](uint32_t size) { return i < size; }))
                FAIL("item " << i << " was visited " << visits[i] << " times");
        }
    }
}

TEST_CASE("An outbox counts what did not fit, and then takes it all", "[threads]") {
    ThreadPool pool({});
    REQUIRE(pool.start(3));
    Outbox<uint32_t> outbox({});
    const auto fill = [&](size_t room) {
        REQUIRE(outbox.reset(room));
        Workers{3, pool.scheduler()}.forEachBlock(500, 10, [&](uint32_t begin, uint32_t end, uint32_t) {
            for (uint32_t i = begin; i < end; ++i)
                outbox.add(i);
        });
    };
    fill(100);
    REQUIRE(outbox.overflowed());
    fill(outbox.wanted());
    const std::span<uint32_t> items = outbox.items();
    std::sort(items.begin(), items.end());
    CHECK(items.size() == 500);
    CHECK(std::adjacent_find(items.begin(), items.end()) == items.end());
}
