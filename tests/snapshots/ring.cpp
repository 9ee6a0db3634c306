// A snapshot that is used again copies only what has changed. With assertions on, each copy also checks itself.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/random_calls.hpp"
#include "support/scenes.hpp"

#include <array>

using namespace keel;
using namespace keel::test;

namespace {

/// Stacks of two crates asleep on a floor, far from the origin, so that most of a world's rows do not change.
std::vector<BodyId> addSleepers(World& world, int side) {
    const ShapeId cube = world.addShape(Box{}).value();
    add(world, Box{.halfExtents = {100, 0.5f, 100}}, {.type = BodyType::Static, .position = {300, -0.5, 0}});
    std::vector<BodyId> sleepers;
    for (int i = 0; i < 2 * side * side; ++i) {
        const int stack = i / 2;
        const int row = stack / side;
        const Pos3 position{280 + 1.5 * (stack % side), 0.5 + i % 2, 1.5 * row};
        sleepers.push_back(world.addBody({.shape = cube, .position = position, .awake = false}).value());
    }
    return sleepers;
}

/// Plays among the sleepers too: they are woken, thrown, tied and removed.
struct TownPlayer {
    std::uint64_t playAndStep(World& world) {
        calls.playBeforeStep(world);
        const std::uint32_t index = random.below(static_cast<std::uint32_t>(sleepers.size() - 1));
        const Body body = world.body(sleepers[index]);
        const std::uint32_t choice = random.below(40);
        if (choice == 0)
            body.setLinearVelocity(random.inCube(4));
        else if (choice == 1)
            world.removeBody(body.id());
        else if (choice == 2)
            world.addJoint(BallJoint{.a = body.id(), .b = sleepers[index + 1]});
        else if (choice == 3)
            body.setUserData(index);
        return world.step().hash;
    }

    RandomCalls calls;
    Random random;
    std::vector<BodyId> sleepers;
};

}  // namespace

TEST_CASE("In a world that mostly sleeps, a ring of snapshots restores in any order") {
    const std::uint64_t seed = GENERATE(range(0U, 3U));
    World world;
    std::vector<TownPlayer> players{{RandomCalls(world, seed), Random(seed), addSleepers(world, 18)}};
    std::vector<std::uint64_t> hashes;
    constexpr std::uint64_t steps = 240;
    Snapshot start;
    world.snapshot(start).value();
    for (TownPlayer player = players[0]; world.stepCount() < steps; players.push_back(player))
        hashes.push_back(player.playAndStep(world));

    world.restore(start).value();
    std::array<Snapshot, 8> ring;
    Random random(seed + 100);
    for (int turn = 0; world.stepCount() < steps; ++turn) {
        Snapshot& slot = ring[random.below(ring.size())];
        if (turn % 7 == 6 && !slot.empty())
            world.restore(slot).value();
        else
            world.snapshot(slot).value();
        const std::uint64_t step = world.stepCount();
        REQUIRE(TownPlayer(players[step]).playAndStep(world) == hashes[step]);
    }
    CHECK(world.validate());
}

TEST_CASE("A snapshot that two worlds fill in turn holds the last") {
    World worlds[2];
    BodyId balls[2];
    for (int i = 0; i < 2; ++i) {
        addSleepers(worlds[i], 4);
        balls[i] = add(worlds[i], Sphere{}, {.position = {10.0 * i, 0, 0}}).id();
        worlds[i].body(BodyId{3, 1}).setUserData(100U + static_cast<unsigned>(i)).value();
    }
    Snapshot snapshot;
    for (int turn = 0; turn < 6; ++turn) {
        World& world = worlds[turn % 2];
        world.step();
        world.snapshot(snapshot).value();
        const std::uint64_t hash = world.hash();
        world.step();
        world.restore(snapshot).value();
        CHECK(world.hash() == hash);
        CHECK(world.body(balls[turn % 2]).position().x == 10.0 * (turn % 2));
        CHECK(world.body(BodyId{3, 1}).userData() == 100U + static_cast<unsigned>(turn % 2));
    }
}

TEST_CASE("A warm ring of snapshots allocates nothing") {
    CountingAllocator memory;
    World world = makeWorld({.allowSleep = false, .allocator = memory.hook()});
    addSleepers(world, 5);
    std::array<Snapshot, 8> ring;
    const auto lap = [&] {
        for (Snapshot& slot : ring) {
            world.step().status.value();
            world.snapshot(slot).value();
        }
        world.restore(ring[2]).value();
    };
    lap();
    lap();
    memory.refuse();
    for (int i = 0; i < 5; ++i)
        lap();
    CHECK(world.stepCount() == 21);
}

TEST_CASE("The hash covers joints: which there are, their impulses and their turns") {
    const auto hashWith = [](auto addJoint, int steps) {
        World world;
        const Body body = add(world, Box{}, {.locks = {true, true, true, true, true, true}});
        addJoint(world, body);
        run(world, steps);
        return world.hash();
    };
    const auto nothing = [](World&, const Body&) {};
    const auto pin = [](World& world, const Body& body) { world.addJoint(BallJoint{.b = body.id()}).value(); };
    CHECK(hashWith(pin, 0) != hashWith(nothing, 0));
    CHECK(
        hashWith([](World& world, const Body& body) { world.removeJoint(*world.addJoint(BallJoint{.b = body.id()})); },
                 0) == hashWith(nothing, 0));

    // Two worlds whose bodies are put in the same state, while only one's joint has borne a load.
    World loaded;
    World idle;
    for (World* world : {&loaded, &idle}) {
        const Body body = add(*world, Box{}, {.gravityScale = world == &loaded ? 1.0f : 0.0f});
        pin(*world, body);
        world->step();
        body.setPose({}, {}).value();
        body.setLinearVelocity({}).value();
        body.setAngularVelocity({}).value();
    }
    CHECK(loaded.hash() != idle.hash());
}
