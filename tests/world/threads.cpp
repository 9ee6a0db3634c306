#include "hash_sequence/mixed_scene.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cfenv>
#include <thread>

using namespace keel;
using namespace keel::test;

namespace {

std::uint64_t hashAfter(int steps, const WorldDef& def) {
    World world = makeWorld(def);
    const MixedScene scene(world);
    for (int step = 0; step < steps; ++step)
        scene.step(world).status.value();
    return world.hash();
}

void runBackwards(void* calls, std::uint32_t count, Scheduler::Task task, void* data) {
    ++*static_cast<int*>(calls);
    while (count > 0)
        task(data, --count);
}

/// Each task gets a new thread, which rounds the wrong way.
void runOnNewThreads(void* /*context*/, std::uint32_t count, Scheduler::Task task, void* data) {
    std::vector<std::thread> threads;
    for (std::uint32_t index = 0; index < count; ++index) {
        threads.emplace_back([=] {
            std::fesetround(FE_UPWARD);
            task(data, index);
        });
    }
    for (std::thread& thread : threads)
        thread.join();
}

}  // namespace

TEST_CASE("Any scheduler gives the results of one thread", "[threads]") {
    const std::uint64_t expected = hashAfter(60, {});
    int calls = 0;
    CHECK(hashAfter(60, {.threads = 3}) == expected);
    CHECK(hashAfter(60, {.threads = 5, .scheduler = {runBackwards, &calls}}) == expected);
    CHECK(hashAfter(60, {.threads = 2, .scheduler = {runOnNewThreads}}) == expected);
    CHECK(calls >= 60);
}

TEST_CASE("Workers that share an island reorder its bodies, and change no result", "[threads]") {
    const auto play = [](const WorldDef& def) {
        Random random(4);
        World world = makeWorld(def);
        add(world, Box{{20, 0.5f, 20}},
            {.type = BodyType::Kinematic, .position = {0, -0.5, 0}, .linearVelocity = {0, 0.1f, 0}});
        add(world, Box{{3, 1, 20}}, {.type = BodyType::Static, .fluid = Fluid{}});
        const ShapeId cube = world.addShape(Box{{0.25f, 0.25f, 0.25f}}).value();
        BodyId last;
        for (int i = 0; i < 500; ++i) {
            const int cell = i * 37 % 500;                                     // Neighbours are added far apart.
            const Pos3 place{cell % 25 * 0.505 - 6, 0.25, cell / 25 * 0.505};  // NOLINT(bugprone-integer-division)
            const BodyId body =
                world.addBody({.shape = cube, .position = place, .density = random.between(20, 900)}).value();
            if (i % 50 == 1)
                world.addJoint(DistanceJoint{.a = last, .b = body}).value();
            last = body;
        }
        run(world, 2);
        REQUIRE(world.counters().islands == 2);
        REQUIRE(world.counters().patches > 1200);
        run(world, 6);
        return world.hash();
    };
    const std::uint64_t expected = play({});
    int calls = 0;
    CHECK(play({.threads = 2}) == expected);
    CHECK(play({.threads = 11, .scheduler = {runBackwards, &calls}}) == expected);
}

TEST_CASE("The host's rounding mode changes no result, and is given back") {
    const auto play = [](int rounding) {
        Random random(9);
        World world;
        addFloor(world);
        addHeap(world, random, addEveryShape(world, random), 14, 2);
        std::fesetround(rounding);
        run(world, 100);
        const int after = std::fegetround();
        std::fesetround(FE_TONEAREST);
        CHECK(after == rounding);
        return world.hash();
    };
    CHECK(play(FE_TOWARDZERO) == play(FE_TONEAREST));
}

TEST_CASE("Many threads may read one world, and worlds may share geometry", "[threads]") {
    Random random(1);
    const Geometry ground = cook(toMesh(bumpyBowl(random))).value();
    World shared;
    add(shared, ground, {.type = BodyType::Static});
    std::uint64_t hashes[3] = {};
    std::vector<std::thread> threads;
    for (std::uint64_t& hash : hashes) {
        threads.emplace_back([&] {
            Snapshot snapshot;
            std::as_const(shared).snapshot(snapshot).value();
            World own;
            own.restore(snapshot).value();
            add(own, Box{},
                {.position =
                     shared.castRay({.origin = {6, 9, 6}, .delta = {0, -20, 0}}).value().point + Vec3{0, 1, 0}});
            run(own, 60);
            hash = own.hash();
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    CHECK(hashes[0] == hashes[1]);
    CHECK(hashes[0] == hashes[2]);
}
