// What goes wrong with rollback in other engines.
#include "support/catch.hpp"
#include "support/observation.hpp"

#include <algorithm>
#include <array>

using namespace keel;
using namespace keel::test;

namespace {

/// A kinematic ram at 2 m/s, before 100 crates in ten rows. One in five is a compound, and the far rows are asleep.
void addRamAndCrates(World& world) {
    addFloor(world);
    add(world, Box{{0.2f, 0.5f, 3.2f}},
        {.type = BodyType::Kinematic, .position = {-4, 0.51, 0}, .linearVelocity = {2, 0, 0}});
    const ShapeId crate = world.addShape(Box{{0.25f, 0.25f, 0.25f}}).value();
    const ShapeId knob = world.addShape(Sphere{0.15f}).value();
    const ShapeId lidded = world.addShape(Compound{{Part{crate}, Part{knob, {0.1f, 0.3f, 0}}}}).value();
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const int row = i / 10;
        const Pos3 position{-3 + 0.8 * row, 0.25, -2.9 + 0.62 * (i % 10) + random.between(0, 0.1f)};
        world.addBody({.shape = (i + row) % 5 == 0 ? lidded : crate, .position = position, .awake = row < 4}).value();
    }
}

/// The hash, the events and what queries find, in their order.
std::array<std::uint64_t, 3> stepAndLook(World& world) {
    run(world, 1);
    return {world.hash(), digestOf(world.events()), digestOfQueries(world)};
}

/// Takes a snapshot after each `stride`th of the first 200 steps, and runs to step 600 from each.
void requireOneFuture(std::size_t stride) {
    World world;
    addRamAndCrates(world);
    std::vector<std::array<std::uint64_t, 3>> unbroken;
    std::vector<Snapshot> snapshots;
    std::uint32_t fewestAwake = 100;
    for (std::size_t step = 1; step <= 600; ++step) {
        unbroken.push_back(stepAndLook(world));
        if (step <= 200 && (step - 1) % stride == 0)
            world.snapshot(snapshots.emplace_back()).value();
        fewestAwake = std::min(fewestAwake, world.awakeBodyCount());
    }
    REQUIRE(fewestAwake < 50);
    REQUIRE(world.awakeBodyCount() > 50);

    for (const Snapshot& snapshot : snapshots) {
        World fresh;
        for (World* target : {&world, &fresh}) {
            target->restore(snapshot).value();
            const std::uint64_t start = target->stepCount();
            for (auto step = static_cast<std::size_t>(start); step < 600; ++step) {
                if (stepAndLook(*target) != unbroken[step])
                    FAIL("From step " << start << ", step " << step + 1 << " differs");
            }
        }
    }
}

}  // namespace

TEST_CASE("A restored world has the unbroken run's future, in hashes, events and the order of queries") {
    requireOneFuture(99);
}

TEST_CASE("It has that future from each of the first 200 steps", "[.][long]") { requireOneFuture(1); }

TEST_CASE("After a rollback over spawning, removing and shattering, the same calls give the same ids and hashes") {
    World world;
    Random random(2);
    addFloor(world);
    const ShapeId cube = world.addShape(Box{{0.4f, 0.4f, 0.4f}}).value();
    const std::vector<BodyId> old = addHeap(world, random, {cube}, 18, 3);
    world.removeBodies(std::span(old).last(2)).value();  // So that there are slots to reuse.
    run(world, 100);
    Snapshot snapshot;
    world.snapshot(snapshot).value();
    const Observation atSnapshot = observe(world);

    const auto playTo110 = [&] {
        std::vector<BodyId> made;
        std::vector<std::uint64_t> hashes;
        while (world.stepCount() < 110) {
            for (int i = 0; i < 3 && world.stepCount() == 103; ++i)
                made.push_back(world.addBody({.shape = cube, .position = {i - 1.0, 3, 0}}).value());
            if (world.stepCount() == 105)
                world.removeBody(old[4]).value();
            if (world.stepCount() == 107) {
                for (const BodyId piece : world.shatter(old[7], {.count = 6}).value())
                    made.push_back(piece);
            }
            hashes.push_back(world.step().hash);
        }
        return std::pair(made, hashes);
    };
    const auto first = playTo110();
    REQUIRE(first.first.size() == 9);

    world.restore(snapshot).value();
    for (const BodyId id : first.first)
        CHECK_FALSE(world.body(id).valid());
    CHECK(world.body(old[4]).valid());
    CHECK(world.body(old[7]).valid());
    CHECK(observe(world).differenceFrom(atSnapshot).empty());
    CHECK((playTo110() == first));
}
