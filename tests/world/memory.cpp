#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/random_calls.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// What a refusal must leave alone. A refused step may already have woken bodies, so the hash will not do.
auto outline(const World& world) {
    std::vector<Pose> poses;
    for (std::uint32_t slot = 0; slot < world.bodyCount(); ++slot)
        poses.push_back(world.body({slot, 1}).pose());
    return std::pair(world.stepCount(), poses);
}

}  // namespace

TEST_CASE("A step and a rollback allocate nothing once capacities have settled") {
    CountingAllocator memory;
    {
        Random random(7);
        World world = makeWorld({.threads = GENERATE(1U, 2U), .allowSleep = false, .allocator = memory.hook()});
        addTerrain(world, bumpyBowl(random), true);
        addHeap(world, random, addEveryShape(world, random), 125, 5);
        Snapshot snapshot;
        run(world, 100);
        world.snapshot(snapshot).value();
        run(world, 100);
        memory.refuse();
        world.restore(snapshot).value();
        world.snapshot(snapshot).value();
        run(world, 100);
        CHECK(memory.liveBytes > 0);
    }
    CHECK(memory.liveBytes == 0);
}

TEST_CASE("Whichever allocation is refused, the world stays valid and nothing leaks") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    RandomCalls calls(world, 3);
    Snapshot snapshot;
    int refusals = 0;
    // Each call is tried with no allocation allowed, then one, and so on until it succeeds.
    const auto insist = [&](auto call) {
        const auto before = outline(world);
        for (memory.refuse(); !call(); ++refusals) {
            REQUIRE((outline(world) == before));
            world.validate().value();
            memory.allowed = memory.allocations + 1;
        }
    };
    const ShapeId cube = world.addShape(Box{{0.2f, 0.2f, 0.2f}}).value();
    for (int step = 0; step < 150; ++step) {
        memory.refuse();
        calls.playBeforeStep(world);
        insist([&] { return world.addBody({.shape = cube, .position = {step % 5 - 2.0, 1, step % 7 - 3.0}}); });
        insist([&] { return world.step().status; });
    }
    memory.allow();
    world.snapshot(snapshot).value();
    CHECK(refusals > 100);

    world = makeWorld({.allocator = memory.hook()});
    insist([&] { return world.restore(snapshot); });
    CHECK(world.bodyCount() > 150);
    world = World();
    snapshot = Snapshot();
    CHECK(memory.liveBytes == 0);
}

TEST_CASE("A world or snapshot that is refused memory is not made") {
    CountingAllocator memory;
    const WorldDef def{.threads = 3, .allocator = memory.hook(), .bodyCapacity = 10, .pairCapacity = 10};
    for (std::size_t allowed = 0; allowed < 25; ++allowed) {
        memory.allowed = memory.allocations + allowed;
        REQUIRE(World::create(def).error().code == ErrorCode::OutOfMemory);
        REQUIRE(memory.liveBytes == 0);
    }
    memory.allow();
    World world = makeWorld(def);
    addFloor(world);
    memory.allowed = memory.allocations + 3;
    Snapshot snapshot;
    CHECK(world.snapshot(snapshot).error().code == ErrorCode::OutOfMemory);
    CHECK(snapshot.empty());
}

TEST_CASE("Two worlds that are members need no set-up, share nothing, and give all their memory back") {
    CountingAllocator serverMemory;
    CountingAllocator clientMemory;
    {
        struct Game {
            World server;
            World client;
        } game{makeWorld({.allocator = serverMemory.hook()}), makeWorld({.allocator = clientMemory.hook()})};
        const auto hangLamp = [](World& world) {
            const Body lamp = add(world, Sphere{0.1f}, {.position = {0, 4, 0}});
            return std::pair(lamp, world.addJoint(BallJoint{.b = lamp.id(), .anchor = {0, 5, 0}}).value());
        };
        const Body clientLamp = hangLamp(game.client).first;
        const std::size_t clientAllocations = clientMemory.allocations;
        const auto [lamp, joint] = hangLamp(game.server);

        game.server.removeBody(lamp.id()).value();
        const Body successor = add(game.server, Sphere{0.1f}, {.position = {0, 4, 0}});
        REQUIRE(successor.id().index == lamp.id().index);
        CHECK(game.server.jointState(joint).error().code == ErrorCode::InvalidId);
        CHECK(lamp.applyImpulse({0, 1000, 0}).error().code == ErrorCode::InvalidId);
        CHECK(game.server.removeBody(lamp.id()).error().code == ErrorCode::InvalidId);
        run(game.server, 100);
        CHECK(successor.linearVelocity().y == Approx(-g * 100 / 60).epsilon(1e-4));
        CHECK(clientMemory.allocations == clientAllocations);

        run(game.client, 100);
        CHECK(clientLamp.position().y == Approx(4).margin(1e-3));
        CHECK((serverMemory.liveBytes > 0 && clientMemory.liveBytes > 0));
    }
    CHECK(serverMemory.liveBytes == 0);
    CHECK(clientMemory.liveBytes == 0);
}
