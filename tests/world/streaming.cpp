#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <string>

using namespace keel;
using namespace keel::test;

namespace {

void checkBatchRefused(const Status& status, ErrorCode code, const std::string& words) {
    REQUIRE(!status);
    CHECK(status.error().code == code);
    CHECK(std::string(status.error().message).substr(0, words.size()) == words);
}

/// Bodies of every kind, each in a cell of its own in a slab from `x` onward.
std::vector<BodyDef> mixedBatch(Random& random, const std::vector<ShapeId>& shapes, std::uint32_t count, double x) {
    std::vector<BodyDef> defs;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t row = i / 8;
        defs.push_back({.type = i % 3 == 0 ? BodyType::Static : BodyType::Dynamic,
                        .shape = shapes[i % shapes.size()],
                        .position = {x + 1.4 * row, 0.8, 1.4 * (i % 8)},
                        .rotation = random.rotation(),
                        .enabled = i % 11 != 0,
                        .awake = i % 5 != 0});
    }
    return defs;
}

/// A cube asleep on a shelf 2 m above the floor.
struct Shelved {
    World world;
    Body floor = addFloor(world);
    Body shelf = add(world, Box{{1, 0.1f, 1}}, {.type = BodyType::Static, .position = {0, 1.9, 0}});
    Body cube = add(world, Box{}, {.position = {0, 2.5, 0}});

    Shelved() { REQUIRE(stepsUntilAsleep(world, 100) < 100); }
};

}  // namespace

TEST_CASE("Batches give the same ids and the same future as single calls") {
    const std::uint32_t second =
        GENERATE(2U, 8U, 130U);  // Inserted into the tree, grafted on, or built into a new one.
    World worlds[2];
    std::vector<BodyId> ids[2];
    for (const bool batched : {false, true}) {
        World& world = worlds[batched];
        Random random(1);
        addFloor(world);
        const std::vector<ShapeId> shapes = addEveryShape(world, random);
        const auto addAll = [&](const std::vector<BodyDef>& defs) {
            std::vector<BodyId> added(defs.size());
            if (batched)
                world.addBodies(defs, added).value();
            for (std::size_t i = 0; i < defs.size(); ++i)
                ids[batched].push_back(batched ? added[i] : world.addBody(defs[i]).value());
            world.validate().value();
        };
        addAll(mixedBatch(random, shapes, 120, -25));
        run(world, 20);
        const std::span<const BodyId> gone = std::span(ids[batched]).subspan(10, 6);
        if (batched)
            world.removeBodies(gone).value();
        for (const BodyId id : batched ? gone.first(0) : gone)
            world.removeBody(id).value();
        addAll(mixedBatch(random, shapes, second, 0));
        run(world, 20);
        world.validate().value();
    }
    CHECK(ids[0] == ids[1]);
    CHECK(worlds[1].bodyCount() == 115 + second);
    CHECK(worlds[0].hash() == worlds[1].hash());
}

TEST_CASE("A batch with one bad item is refused whole, and the error names the item") {
    World world;
    const ShapeId cube = world.addShape(Box{}).value();
    const BodyId first = world.addBody({.shape = cube}).value();
    const BodyId second = world.addBody({.shape = cube, .position = {2, 0, 0}}).value();
    const BodyId stale = world.addBody({.shape = cube}).value();
    world.removeBody(stale).value();
    const std::uint64_t hash = world.hash();

    std::vector<BodyDef> defs(3, {.shape = cube});
    std::vector<BodyId> ids(3);
    checkBatchRefused(world.addBodies(defs, std::span(ids).first(2)), ErrorCode::InvalidArgument, "ids has 2 items");
    defs[2].position.y = NAN;
    checkBatchRefused(world.addBodies(defs, ids), ErrorCode::InvalidArgument, "defs[2]: BodyDef.position");
    defs[1].shape = {};
    checkBatchRefused(world.addBodies(defs, ids), ErrorCode::InvalidId, "defs[1]: BodyDef.shape");
    checkBatchRefused(world.removeBodies(std::vector{first, second, stale}), ErrorCode::InvalidId, "ids[2] (index 2");
    checkBatchRefused(world.removeBodies(std::vector{first, BodyId{}}), ErrorCode::InvalidId, "ids[1] is a null id");
    checkBatchRefused(world.removeBodies(std::vector{second, first, second}), ErrorCode::InvalidArgument,
                      "ids[2] repeats ids[0]");
    CHECK(world.addBodies({}));
    CHECK(world.removeBodies({}));

    CHECK(ids == std::vector<BodyId>(3));
    CHECK(world.hash() == hash);
    CHECK(world.bodyCount() == 2);
    world.validate().value();
    world.removeBodies(std::vector{first, second}).value();
    CHECK(world.removeShape(cube));
}

TEST_CASE("A batch that is refused memory adds nothing") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    Random random(2);
    addFloor(world);
    std::vector<BodyDef> defs = mixedBatch(random, addEveryShape(world, random), 40, 0);
    const ShapeId ground = world.addShape(bumpyBowl(random)).value();
    defs.push_back({.type = BodyType::Static, .shape = ground, .position = {-30, 0, 0}});
    defs.insert(defs.end(), 3, {.type = BodyType::Static, .shape = world.addShape(Box{}).value(), .fluid = Fluid{}});
    const std::uint64_t hash = world.hash();
    int refusals = 0;
    for (;; ++refusals) {
        memory.allowed = memory.allocations + static_cast<std::size_t>(refusals);
        const Status status = world.addBodies(defs);
        if (status)
            break;
        REQUIRE(status.error().code == ErrorCode::OutOfMemory);
        REQUIRE(world.bodyCount() == 1);
        REQUIRE(world.hash() == hash);
    }
    CHECK(refusals > 3);
    CHECK(world.bodyCount() == 45);
    world.validate().value();
}

TEST_CASE("Removing a support wakes what it held, unless told not to") {
    const bool wakes = GENERATE(true, false);
    Shelved scene;
    scene.world.removeBodies(std::vector{scene.shelf.id()}, {.wakeNeighbors = wakes}).value();
    scene.world.validate().value();
    CHECK(scene.cube.awake() == wakes);
    run(scene.world, 60);
    CHECK(scene.cube.position().y == Approx(wakes ? 0.5 : 2.5).margin(0.01));
}

TEST_CASE("A removed body's joints go with it, and wake the other end unless told not to") {
    const bool wakes = GENERATE(true, false);
    World world;
    const Body hook = add(world, Sphere{0.1f}, {.type = BodyType::Static, .position = {0, 5, 0}});
    const Body lamp = add(world, Sphere{0.1f}, {.position = {0, 4, 0}});
    world.addJoint(BallJoint{.a = hook.id(), .b = lamp.id()}).value();
    REQUIRE(stepsUntilAsleep(world, 100) < 100);
    world.removeBodies(std::vector{hook.id()}, {.wakeNeighbors = wakes}).value();
    run(world, 2);
    CHECK(world.jointCount() == 0);
    CHECK(lamp.awake() == wakes);
    world.validate().value();
}

TEST_CASE("A support can be swapped under a sleeper, which then rests on the new one") {
    const bool wakes = GENERATE(true, false);
    Shelved scene;
    World& world = scene.world;
    const BodyDef shelf = world.bodyOf(scene.shelf.id()).value();
    BodyId id = scene.shelf.id();
    world.removeBodies({&id, 1}, {.wakeNeighbors = false}).value();
    world.addBodies({&shelf, 1}, {&id, 1}, {.wakeNeighbors = wakes}).value();
    run(world, 3);
    world.validate().value();
    CHECK(scene.cube.awake() == wakes);
    CHECK(scene.cube.position().y == Approx(2.5).margin(0.002));
    world.removeBody(id).value();
    CHECK(scene.cube.awake());
}
