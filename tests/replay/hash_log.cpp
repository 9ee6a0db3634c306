#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <map>
#include <string>

using namespace keel;
using namespace keel::test;

TEST_CASE("A hash log holds the latest steps that no rollback has undone, and allocates only at first") {
    CountingAllocator memory;
    const std::uint32_t capacity = GENERATE(1U, 2U, 7U);
    HashLog log = HashLog::create(capacity, memory.hook()).value();
    memory.refuse();
    std::map<std::uint64_t, std::uint64_t> model;
    Random random(capacity);
    std::uint64_t step = 1000;
    for (int turn = 0; turn < 500; ++turn) {
        step = random.below(6) == 0 ? step - random.below(9) : step + 1 + random.below(2);
        model.erase(model.lower_bound(step), model.end());
        log.add(step, model[step] = random.next());
        if (model.size() > capacity)
            model.erase(model.begin());
        const auto isSame = [](const StepHash& a, const auto& b) { return a == StepHash{b.first, b.second}; };
        REQUIRE(std::equal(log.entries().begin(), log.entries().end(), model.begin(), model.end(), isSame));
        const std::uint64_t asked = step - random.below(12);
        REQUIRE((log.hashOf(asked) == (model.contains(asked) ? std::optional(model[asked]) : std::nullopt)));
    }
    log.clear();
    CHECK(log.entries().empty());
}

TEST_CASE("Comparing hashes names the first step that differs") {
    HashLog logs[2];
    for (int side = 0; side < 2; ++side) {
        World world;
        const Body ball = add(world, Sphere{}, {});
        for (int step = 0; step < 30 + 10 * side; ++step) {
            if (side == 1 && step == 17)
                ball.applyImpulse({1e-3f, 0, 0}).value();
            logs[side].add(world.step());
        }
    }
    const HashComparison all = logs[0].compare(logs[1]);
    CHECK(all.compared == 30);
    REQUIRE(all.mismatch);
    CHECK(all.mismatch->step == 18);
    CHECK(all.mismatch->ours == *logs[0].hashOf(18));
    CHECK(all.mismatch->theirs == *logs[1].hashOf(18));
    CHECK(all.lastAgreed.value_or(0) == 17);
    CHECK(all.status().error().code == ErrorCode::Desync);
    CHECK(std::string(all.status().error().message).find("differ at step 18") != std::string::npos);

    SECTION("but not beyond the step that is given") {
        const HashComparison settled = logs[0].compare(logs[1], 17);
        CHECK(settled.compared == 17);
        CHECK(settled.status());
    }
    SECTION("from a few of a peer's, in any order") {
        const std::span<const StepHash> theirs = logs[1].entries();
        const StepHash some[] = {theirs[25], theirs[35], theirs[9], theirs[20], theirs[2]};
        const HashComparison sampled = logs[0].compare(some);
        CHECK(sampled.compared == 4);
        CHECK(sampled.mismatch->step == 21);
        CHECK(sampled.lastAgreed.value_or(0) == 10);
    }
    SECTION("from a stored sequence") {
        const std::uint64_t stored[] = {*logs[1].hashOf(19), *logs[1].hashOf(20)};
        const HashComparison late = logs[0].compare(19, stored);
        CHECK(late.mismatch->step == 19);
        CHECK_FALSE(late.lastAgreed);
        CHECK_FALSE(logs[1].compare(19, stored).mismatch);
        CHECK(logs[0].compare(31, stored).compared == 0);
    }
}

TEST_CASE("A hash log refuses a bad capacity and a lack of memory, and leaves out a refused step") {
    CHECK(HashLog::create(0).error().code == ErrorCode::InvalidArgument);
    CHECK(HashLog::create(UINT32_MAX).error().code == ErrorCode::LimitExceeded);
    CountingAllocator memory;
    for (const std::size_t allowed : {0U, 1U}) {
        memory.allowed = memory.allocations + allowed;
        CHECK(HashLog::create(8, memory.hook()).error().code == ErrorCode::OutOfMemory);
        CHECK(memory.liveBytes == 0);
    }
    HashLog log;
    log.add({.index = 5, .hash = 1, .status = Error{}});
    CHECK(log.entries().empty());
}
