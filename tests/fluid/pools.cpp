// Water as a body: its bounds, its changes, its errors and its place in the state.
#include "fluid/pools.hpp"

#include "support/counting_allocator.hpp"

#include <string>

using namespace keel;
using namespace keel::test;

namespace {

/// Two pools that overlap, one with waves and drag, and a heap of every shape that falls across their edges.
std::vector<BodyId> addHarbour(World& world) {
    addFloor(world);
    addPool(world, {-20, -1, -20}, {0.5f, 2, 20}, {.drag = 1, .waves = {Wave{.amplitude = 0.2f, .wavelength = 6}}});
    add(world, Box{{10, 1.5f, 4}},
        {.type = BodyType::Kinematic,
         .position = {10, 0, 0},
         .linearVelocity = {0, 0.1f, 0},
         .fluid = Fluid{.flow = {0, 0, 0.5f}}});
    Random random(11);
    const std::vector<ShapeId> shapes = addEveryShape(world, random);
    std::vector<BodyId> bodies = addHeap(world, random, shapes, 400, 20, {.density = 600});
    bodies.push_back(add(world, Sphere{}, {.position = {-18, 1, 0}, .density = 1}).id());
    return bodies;
}

std::vector<std::uint64_t> hashesOver(World& world, int steps) {
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < steps; ++step)
        hashes.push_back(world.step().hash);
    return hashes;
}

}  // namespace

TEST_CASE("A body half out of a pool's side or bottom gets half the lift") {
    Random random(1);
    for (const Geometry& shape :
         {cook(Sphere{}).value(), cook(Box{}).value(), cook(Capsule{}).value(), cook(Cylinder{}).value()}) {
        for (const Vec3 place : {Vec3{5, -5, 0}, Vec3{0, -10, 0}, Vec3{0, -5, -5}}) {
            World world;
            addPool(world, {-5, -10, -5}, {5, 0, 5}, {.damping = 0});
            const Body body = add(world, shape, {.position = place, .rotation = random.rotation()});
            CHECK(body.wetPart().fraction == Approx(0.5).margin(1e-6));
            run(world, 1);
            CHECK(body.linearVelocity().y * 60 == Approx(-g / 2).epsilon(0.002));
        }
    }
}

TEST_CASE("Pools that abut or overlap wet a body as their union does") {
    Random random(2);
    World whole;
    World tiled;
    addPool(whole, {-4, -4, -4}, {4, 0, 4});
    addPool(tiled, {-4, -4, -4}, {0, 0, 4});
    addPool(tiled, {0, -4, -4}, {4, 0, 0.25f});
    addPool(tiled, {-0.125f, -4, 0}, {4, 0, 4});
    addPool(tiled, {-0.125f, -4, 0}, {4, 0, 4});
    add(tiled, Box{},
        {.type = BodyType::Static,
         .position = {0.5, -0.5, 0},
         .rotation = axisAngle({0, 1, 0}, 0.5f),
         .fluid = Fluid{}});
    for (int trial = 0; trial < 30; ++trial) {
        for (const ShapeId shape : addEveryShape(whole, random)) {
            const BodyDef def{.position = random.inCube(0.3f), .rotation = random.rotation()};
            const Body one = add(whole, whole.geometryOf(shape).value(), def);
            const WetPart expected = one.wetPart();
            const WetPart found = add(tiled, whole.geometryOf(shape).value(), def).wetPart();
            REQUIRE(found.fraction == Approx(expected.fraction).margin(1e-6));
            REQUIRE(length(found.center - expected.center) * expected.fraction < 1e-6f);
        }
    }
}

TEST_CASE("A compound's wet part is the sum of its parts', each in its own frame") {
    Random random(3);
    World world;
    addSea(world);
    for (int trial = 0; trial < 10; ++trial) {
        const Pose pose{random.inCube(0.3f), random.rotation()};
        std::vector<Part> parts;
        float volume = 0;
        Vec3 moment{};
        for (const ShapeId shape : addEveryShape(world, random)) {
            parts.push_back({shape, random.inCube(0.3f), random.rotation()});
            const BodyDef alone{.shape = shape,
                                .position = pose.position + rotate(pose.rotation, parts.back().position),
                                .rotation = pose.rotation * parts.back().rotation};
            const WetPart wet = world.body(world.addBody(alone).value()).wetPart();
            volume += wet.volume;
            moment += (wet.center - Pos3{}) * wet.volume;
        }
        const WetPart wet =
            add(world, Compound{parts}, {.position = pose.position, .rotation = pose.rotation}).wetPart();
        CHECK(wet.volume == Approx(volume).margin(1e-6));
        CHECK(length((wet.center - Pos3{}) * wet.volume - moment) < 1e-6f);
    }
}

TEST_CASE("Where fluids overlap the denser holds the place, so a body floats between oil and water") {
    World world;
    addPool(world, {-5, -5, -5}, {5, 3, 5}, {.density = 800});
    addPool(world, {-5, -5, -5}, {5, 0, 5});
    const Body slab = add(world, Box{{1, 0.5f, 1}}, {.density = 850});
    REQUIRE(stepsUntilAsleep(world, 3000) <= 3000);
    CHECK(slab.position().y == Approx(0.25).margin(0.003));
}

TEST_CASE("Adding, moving, raising, changing or removing water wakes what it covers") {
    World world;
    add(world, Box{{50, 0.5f, 50}}, {.type = BodyType::Static, .position = {0, -3.5, 0}});
    const Body slab = add(world, Box{{1, 0.25f, 1}}, {.position = {0, -2.75, 0}, .density = 500});
    const Body afar = add(world, Box{}, {.position = {40, -2.5, 0}});
    const auto settlesAt = [&](double height) {
        run(world, 2);
        CHECK(slab.awake());
        CHECK(!afar.awake());
        REQUIRE(stepsUntilAsleep(world, 3000) <= 3000);
        CHECK(slab.position().y == Approx(height).margin(0.002));
        CHECK(world.validate());
    };
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    const Body pool = addPool(world, {-5, -10, -5}, {5, 0, 5});
    settlesAt(0);
    pool.setPose({0, -4.5, 0}).value();
    settlesAt(0.5);

    BodyDef def = world.bodyOf(pool.id()).value();
    CHECK(def.fluid == Fluid{});
    def.type = BodyType::Kinematic;
    def.fluid->density = 2000;
    world.setBody(pool.id(), def).value();
    settlesAt(0.625);

    pool.setLinearVelocity({0, 0.005f, 0}).value();
    run(world, 1200);
    CHECK(slab.linearVelocity().y == Approx(0.005).epsilon(0.02));
    pool.setLinearVelocity({}).value();
    settlesAt(0.725);

    SECTION("removed") { world.removeBody(pool.id()).value(); }
    SECTION("disabled") { pool.setEnabled(false).value(); }
    SECTION("filtered out") { pool.setFilter({.mask = 0}).value(); }
    SECTION("drained") {
        def.fluid.reset();
        def.sensor = true;
        world.setBody(pool.id(), def).value();
    }
    settlesAt(-2.75);
    CHECK(slab.wetPart().volume == 0);
}

TEST_CASE("Water tells what enters it, and rays pass through it") {
    World world;
    const Body sea = addSea(world);
    const Body ball = add(world, Sphere{}, {.position = {0, 1, 0}});
    REQUIRE(stepsUntil(world, 30, [&] { return !world.events().sensorEnters.empty(); }) <= 30);
    CHECK(world.events().sensorEnters[0].sensor == sea.id());
    CHECK(ball.wetPart().volume > 0);
    CHECK(!world.castRay({.origin = {5, 1, 0}, .delta = {0, -5, 0}}));
}

TEST_CASE("Bad water gets an error that names it, and changes nothing") {
    World world;
    const Body sea = addSea(world);
    const Body ball = add(world, Sphere{}, {});
    const BodyDef good = world.bodyOf(sea.id()).value();
    const auto refused = [&](const char* name, auto spoil) {
        BodyDef def = good;
        spoil(def);
        CAPTURE(name);
        CHECK(!world.addBody(def));
        const Status status = world.setBody(sea.id(), def);
        REQUIRE(!status);
        CHECK(std::string(status.error().message).find(name) != std::string::npos);
        CHECK(world.bodyOf(sea.id())->fluid == good.fluid);
        CHECK(world.bodyCount() == 2);
    };
    refused("Dynamic", [](BodyDef& def) { def.type = BodyType::Dynamic; });
    refused("not a box", [&](BodyDef& def) { def.shape = ball.shape(); });
    refused("fluid.density", [](BodyDef& def) { def.fluid->density = -1; });
    refused("fluid.damping", [](BodyDef& def) { def.fluid->damping = -1; });
    refused("fluid.drag", [](BodyDef& def) { def.fluid->drag = NAN; });
    refused("fluid.flow", [](BodyDef& def) { def.fluid->flow.x = INFINITY; });
    refused("waves[0].amplitude", [](BodyDef& def) { def.fluid->waves[0].amplitude = -1; });
    refused("waves[7].wavelength", [](BodyDef& def) { def.fluid->waves[7].wavelength = 0; });
    refused("waves[1].direction", [](BodyDef& def) { def.fluid->waves[1].direction = {}; });
    refused("waves[2].speed", [](BodyDef& def) { def.fluid->waves[2].speed = -1.0f; });
    CHECK(!world.waterSurface(ball.id(), {}));
    CHECK(!world.waterSurface({}, {}));
    CHECK(!world.waterSurface(sea.id(), {NAN, 0, 0}));
    CHECK(BodyView{}.wetPart().volume == 0);
}

TEST_CASE("Water gives the same hashes at any lane width and thread count, and after a restore", "[threads]") {
    World first;
    addHarbour(first);
    const std::vector<std::uint64_t> early = hashesOver(first, 20);
    Snapshot snapshot;
    first.snapshot(snapshot).value();
    const std::vector<std::uint64_t> late = hashesOver(first, 20);
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Neon, Simd::Best}) {
        if (!isSupported(simd))
            continue;
        World other = makeWorld({.threads = simd == Simd::Scalar ? 1U : 3U, .simd = simd});
        addHarbour(other);
        CHECK(hashesOver(other, 20) == early);
    }
    addSea(first, {.flow = {9, 0, 0}});
    World fresh;
    for (World* world : {&first, &fresh}) {
        world->restore(snapshot).value();
        CHECK(hashesOver(*world, 20) == late);
    }
}

TEST_CASE("With water, a refused step can be tried again, and a settled one allocates nothing") {
    CountingAllocator memory;
    World world = makeWorld({.allowSleep = false, .allocator = memory.hook()});
    World reference = makeWorld({.allowSleep = false});
    for (World* each : {&world, &reference}) {
        Random random(4);
        addSea(*each);
        addHeap(*each, random, addEveryShape(*each, random), 25, 5, {.density = 50});
    }
    for (const std::uint64_t expected : hashesOver(reference, 300)) {
        for (memory.refuse(); !world.step().status;)
            memory.allowed = memory.allocations + 1;
        REQUIRE(world.hash() == expected);
    }
    memory.refuse();
    run(world, 60);
}

TEST_CASE("Water that is added disabled wets nothing, even in the slot of water that was rolled back") {
    World world;
    const Body crate = add(world, Box{}, {});
    BodyDef pool{.type = BodyType::Static, .shape = world.addShape(Box{{5, 5, 5}}).value(), .fluid = Fluid{}};
    Snapshot dry;
    world.snapshot(dry).value();
    world.addBody(pool).value();
    REQUIRE(crate.wetPart().volume == Approx(1));
    world.restore(dry).value();
    pool.enabled = false;
    world.addBody(pool).value();
    CHECK(crate.wetPart().volume == 0);
}
