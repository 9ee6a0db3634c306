#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/random_calls.hpp"
#include "support/sheets.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <tuple>

using namespace keel;
using namespace keel::test;

namespace {

/// Also counts blocks, refusals and the peak.
struct Auditor {
    CountingAllocator counter;
    std::uint64_t blocks = 0;
    std::uint64_t peak = 0;
    std::uint64_t refusals = 0;

    Allocator hook() {
        const auto allocate = [](void* context, std::size_t size, std::size_t alignment) {
            auto& self = *static_cast<Auditor*>(context);
            void* block = self.counter.hook().allocate(&self.counter, size, alignment);
            ++(block != nullptr ? self.blocks : self.refusals);
            self.peak = std::max<std::uint64_t>(self.peak, self.counter.liveBytes);
            return block;
        };
        const auto deallocate = [](void* context, void* block, std::size_t size, std::size_t alignment) {
            auto& self = *static_cast<Auditor*>(context);
            self.counter.hook().deallocate(&self.counter, block, size, alignment);
            --self.blocks;
        };
        return {allocate, deallocate, this};
    }

    void check(const MemoryStats& stats) const {
        REQUIRE(std::tuple(stats.bytes, stats.blocks, stats.peakBytes, stats.allocations, stats.refusals) ==
                std::tuple(counter.liveBytes, blocks, peak, counter.allocations, refusals));
        REQUIRE(stats.bytes == stats.shapeBytes + stats.bodyBytes + stats.contactBytes + stats.jointBytes +
                                   stats.softBodyBytes + stats.scratchBytes + stats.snapshotBytes + stats.otherBytes);
    }
};

/// Keeps each thread's open zones, and counts each path of zones that was opened.
struct ZoneLog {
    std::mutex mutex;
    std::map<std::thread::id, std::vector<std::pair<std::string, std::uint64_t>>> open;
    std::map<std::string, int> paths;
    std::uint64_t lastToken = 1ULL << 40;
    int faults = 0;

    Profiler hook() {
        const auto begin = [](void* context, const char* name) {
            auto& self = *static_cast<ZoneLog*>(context);
            const std::lock_guard lock(self.mutex);
            auto& stack = self.open[std::this_thread::get_id()];
            stack.emplace_back((stack.empty() ? "" : stack.back().first + " > ") + name, ++self.lastToken);
            ++self.paths[stack.back().first];
            return self.lastToken;
        };
        const auto end = [](void* context, std::uint64_t token) {
            auto& self = *static_cast<ZoneLog*>(context);
            const std::lock_guard lock(self.mutex);
            auto& stack = self.open[std::this_thread::get_id()];
            if (stack.empty() || stack.back().second != token)
                ++self.faults;
            else
                stack.pop_back();
        };
        return {begin, end, this};
    }

    bool isBalanced() const {
        return faults == 0 && std::all_of(open.begin(), open.end(), [](auto& each) { return each.second.empty(); });
    }
};

void runEachOnItsOwnThread(void* /*context*/, std::uint32_t count, Scheduler::Task task, void* data) {
    std::vector<std::thread> threads;
    for (std::uint32_t i = 0; i < count; ++i)
        threads.emplace_back(task, data, i);
    for (std::thread& thread : threads)
        thread.join();
}

}  // namespace

TEST_CASE("Memory statistics agree with the allocator's own count") {
    Auditor auditor;
    World world = makeWorld({.threads = 2, .allocator = auditor.hook()});
    auditor.check(world.memoryStats());
    CHECK(world.definition().allocator.context == &auditor);
    RandomCalls calls(world, 6);
    Snapshot snapshot;
    for (int step = 0; step < 80; ++step) {
        calls.playBeforeStep(world);
        if (step % 7 == 1)
            auditor.counter.refuse();
        world.step();
        if (step % 20 == 1)
            snapshot = {};
        world.snapshot(snapshot);
        auditor.counter.allow();
        auditor.check(world.memoryStats());
    }
    CHECK(auditor.refusals > 0);
}

TEST_CASE("Memory is entered under what it is for") {
    World world;
    const auto grows = [&](std::uint64_t MemoryStats::*use, auto action) {
        const MemoryStats before = world.memoryStats();
        action();
        const MemoryStats after = world.memoryStats();
        return static_cast<double>(after.*use - before.*use) / static_cast<double>(after.bytes - before.bytes);
    };
    Random random(1);
    ShapeId rock;
    BodyId body;
    Snapshot snapshot;
    CHECK(grows(&MemoryStats::shapeBytes, [&] { rock = world.addShape(makeRock(random, 1)).value(); }) == 1);
    CHECK(grows(&MemoryStats::bodyBytes, [&] { body = world.addBody({.shape = rock}).value(); }) > 0.9);
    CHECK(grows(&MemoryStats::jointBytes, [&] { world.addJoint(BallJoint{.b = body}).value(); }) > 0.9);
    CHECK(grows(&MemoryStats::softBodyBytes, [&] { add(world, level(8, 1, {.position = {0, 9, 0}})); }) == 1);
    CHECK(grows(&MemoryStats::scratchBytes, [&] { run(world, 1); }) > 0.8);
    addFloor(world);
    CHECK(grows(&MemoryStats::contactBytes, [&] { run(world, 1); }) > 0);
    CHECK(grows(&MemoryStats::snapshotBytes, [&] { world.snapshot(snapshot).value(); }) == 1);
    snapshot = {};
    CHECK(world.memoryStats().snapshotBytes == 0);
}

TEST_CASE("Snapshots and geometry outlive their world, and the last to go frees all", "[threads]") {
    Auditor auditor;
    Snapshot snapshot;
    Geometry geometry;
    World other;
    {
        World world = makeWorld({.allocator = auditor.hook()});
        geometry = world.geometryOf(addFloor(world).shape()).value();
        add(world, level(4, 1, {.position = {0, 1, 0}}));
        world.snapshot(snapshot).value();
    }
    other.restore(snapshot).value();
    add(other, Box{}, {.position = {0, 3, 0}});
    run(other, 5);
    other.snapshot(snapshot).value();  // It grows through the first world's allocator.
    other = World();
    snapshot = {};
    CHECK(auditor.counter.liveBytes > 0);
    std::thread([&] { geometry = {}; }).join();
    CHECK((auditor.counter.liveBytes == 0 && auditor.blocks == 0));
}

TEST_CASE("The counters count a known scene") {
    World world;
    addFloor(world);
    for (int i = 0; i < 3; ++i)
        add(world, Box{}, {.position = {0, 0.5 + i, 0}});
    const Body bob = add(world, Sphere{}, {.position = {9, 5, 0}});
    world.addJoint(BallJoint{.b = bob.id(), .anchor = {9, 6, 0}}).value();
    const Body bullet = add(world, Sphere{0.05f}, {.position = {0, 50, 0}, .linearVelocity = {300, 0, 0}});
    const SoftBody sheet = add(world, level(4, 1, {.position = {-20, 30, 0}}));
    CHECK((world.counters() == StepCounters{}));
    run(world, 1);
    const auto fields = [](const StepCounters& c) {
        return std::vector{c.searchedBodies, c.newPairs,   c.pairs,       c.activePairs, c.islands,
                           c.largestIsland,  c.bodies,     c.patches,     c.joints,      c.fastBodies,
                           c.fellAsleep,     c.softBodies, c.softVertices};
    };
    CHECK(fields(world.counters()) == std::vector<std::uint32_t>{6, 3, 3, 3, 3, 3, 5, 3, 1, 1, 0, 1, 16});

    world.removeBody(bullet.id()).value();
    world.removeSoftBody(sheet.id()).value();
    std::uint32_t sleepers = 0;
    for (int step = 0; step < 120; ++step) {
        run(world, 1);
        sleepers += world.counters().fellAsleep;
    }
    CHECK(sleepers == 4);
    CHECK(fields(world.counters()) == fields({.pairs = 3}));
}

TEST_CASE("Zones nest and balance on every thread, and change no result", "[threads]") {
    ZoneLog log;
    CountingAllocator memory;
    World profiled = makeWorld(
        {.threads = 2, .allocator = memory.hook(), .scheduler = {runEachOnItsOwnThread}, .profiler = log.hook()});
    World plain;
    for (World* world : {&profiled, &plain}) {
        Random random(1);
        addFloor(*world);
        addHeap(*world, random, addEveryShape(*world, random), 300, 10);
        run(*world, 4);
    }
    CHECK((profiled.hash() == plain.hash() && profiled.counters() == plain.counters()));
    CHECK(log.isBalanced());
    CHECK(log.paths["keel: step"] == 4);
    for (const char* stage : {"broadphase", "narrowphase", "soft contacts", "islands", "solver", "soft solver",
                              "events", "continuous", "sleep", "hash"})
        CHECK(log.paths[std::string("keel: step > keel: ") + stage] == 4);
    CHECK(log.paths["keel: continuous task"] == 2 * 4);
    CHECK(log.paths["keel: broadphase task"] >= 2);
    CHECK(profiled.profile().solver > 0);

    std::vector<std::optional<Hit>> hits(200);
    profiled.castRays(std::vector(200, Ray{.delta = {0, 1, 0}}), hits).value();
    CHECK((log.paths["keel: rays"] == 1 && log.paths["keel: rays task"] == 2));

    Snapshot snapshot;
    profiled.snapshot(snapshot).value();
    profiled.restore(snapshot).value();
    CHECK((log.paths["keel: snapshot"] == 1 && log.paths["keel: restore"] == 1));

    add(profiled, Box{{7, 7, 7}}, {});
    memory.refuse();
    CHECK(!profiled.step().status);
    CHECK(log.isBalanced());
    CHECK(!World::create({.profiler = {.beginZone = log.hook().beginZone}}));
}
