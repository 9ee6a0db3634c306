#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

std::vector<ShapeId> addShotShapes(World& world, Random& random) {
    std::vector<ShapeId> shapes = addEveryShape(world, random);
    shapes.push_back(world.addShape(Sphere{0.02f}).value());
    shapes.push_back(world.addShape(Box{{0.2f, 0.005f, 0.2f}}).value());
    shapes.push_back(world.addShape(Capsule{0.01f, 0.4f}).value());
    return shapes;
}

/// Along X, from some metres before the origin.
Body fireShot(World& world, Random& random, ShapeId shape) {
    return world.body(world
                          .addBody({.shape = shape,
                                    .position = {random.between(-8, -2), 0, 0},
                                    .rotation = random.rotation(),
                                    .linearVelocity = Vec3{random.between(50, 300), 0, 0} + random.inCube(10),
                                    .angularVelocity = random.onSphere(30)})
                          .value());
}

Vec3 momentumOf(const Body& body) { return body.linearVelocity() * body.mass(); }

/// Bodies fly every way in a room, with a sensor across it and a paddle that spins.
void addCrossfire(World& world) {
    Random random(4);
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        for (const float side : {-8.0f, 8.0f})
            add(world, Box{Vec3{8, 8, 8} - axis * 7.9f}, {.type = BodyType::Static, .position = axis * side});
    }
    add(world, Box{{0.05f, 7, 7}}, {.type = BodyType::Static, .position = {1, 0, 0}, .sensor = true});
    add(world, Box{{3, 0.05f, 1}},
        {.type = BodyType::Kinematic, .position = {0, -4, 0}, .angularVelocity = {0, 0, 40}});
    const BodyDef bouncy{.material = {.restitution = 0.5f}};
    for (const BodyId id : addHeap(world, random, addShotShapes(world, random), 192, 8, bouncy))
        world.body(id).setLinearVelocity(random.inCube(80)).value();
}

/// The hash, and the sensors' news, of each step.
template <class Step>
auto recordCrossfire(World& world, int steps, Step step) {
    std::vector<std::pair<std::uint64_t, std::vector<SensorChange>>> record;
    for (int i = 0; i < steps; ++i) {
        step();
        const std::span<const SensorChange> changes = world.events().sensorChanges;
        record.emplace_back(world.hash(), std::vector(changes.begin(), changes.end()));
    }
    return record;
}

}  // namespace

TEST_CASE("Fast bodies do not pass through a thin static wall") {
    Random random(11);
    World world = makeWorld({.gravity = {}});
    if (GENERATE(true, false))
        add(world, Box{{0.01f, 50, 50}}, {.type = BodyType::Static});
    else
        add(world, Mesh{.vertices = {{0, -90, -90}, {0, -90, 90}, {0, 90, 0}}, .indices = {0, 1, 2}},
            {.type = BodyType::Static});
    const std::vector<ShapeId> shapes = addShotShapes(world, random);
    for (std::uint32_t shot = 0; shot < 300; ++shot) {
        const BodyId id = fireShot(world, random, shapes[shot % shapes.size()]).id();
        run(world, 20);
        CAPTURE(shot);
        CHECK(world.body(id).centerOfMass().x < 0);
        world.removeBody(id).value();
    }
}

TEST_CASE("A fast ball keeps the rest of the step in which it lands") {
    World world = makeWorld({.gravity = {}});
    addFloor(world, slippery);
    const Body ball =
        add(world, Sphere{0.1f}, {.position = {0, 1.3, 0}, .linearVelocity = {30, -30, 0}, .material = slippery});
    for (int step = 1; step <= 8; ++step) {
        run(world, 1);
        CHECK(ball.position().x == Approx(0.5 * step).margin(1e-3));
        CHECK(ball.position().y > 0.08);
    }
}

TEST_CASE("A fast ball is not stopped by what it misses, senses or is filtered from") {
    World world = makeWorld({.gravity = {}});
    add(world, Box{}, {.type = BodyType::Static, .position = {3, 0.63, 0}});
    add(world, Box{}, {.type = BodyType::Static, .position = {6, 0, 0}, .sensor = true});
    add(world, Box{}, {.type = BodyType::Static, .position = {9, 0, 0}, .filter = {.mask = 0}});
    const Body ball = add(world, Sphere{0.1f}, {.linearVelocity = {120, 0, 0}});
    run(world, 10);
    CHECK(ball.position().x == Approx(20).margin(1e-3));
    CHECK(ball.linearVelocity() == Vec3{120, 0, 0});
}

TEST_CASE("Fast bodies do not pass through a thin wall that moves or is free, and momentum is kept") {
    const BodyType type = GENERATE(BodyType::Dynamic, BodyType::Kinematic);
    Random random(12);
    World world = makeWorld({.gravity = {}, .allowSleep = false});
    const std::vector<ShapeId> shapes = addShotShapes(world, random);
    const ShapeId sheet = world.addShape(Box{{0.01f, 30, 30}}).value();
    for (std::uint32_t shot = 0; shot < 200; ++shot) {
        const Vec3 wallVelocity{shot % 3 == 0 ? 0 : random.between(-100, 20), 0, 0};
        const Body wall =
            world.body(world.addBody({.type = type, .shape = sheet, .linearVelocity = wallVelocity}).value());
        const Body body = fireShot(world, random, shapes[shot % shapes.size()]);
        const Vec3 momentum = momentumOf(wall) + momentumOf(body);
        run(world, 20);
        CAPTURE(type, shot);
        CHECK(wall.toLocal(body.centerOfMass()).x < 0);
        if (type == BodyType::Dynamic)
            CHECK(length(momentumOf(wall) + momentumOf(body) - momentum) < 5e-5f * length(momentum) + 0.01f);
        world.removeBody(body.id()).value();
        world.removeBody(wall.id()).value();
    }
}

TEST_CASE("A fast ball that strikes another off centre sends it along the line of their centres") {
    World world = makeWorld({.gravity = {}});
    const Material smooth{.friction = 0, .restitution = 1, .rollingResistance = 0};
    const Body target = add(world, Sphere{0.05f}, {.material = smooth});
    const Body shot = add(
        world, Sphere{0.05f},
        {.position = {GENERATE(-0.09, -0.5, -1.3, -1.7), 0.06, 0}, .linearVelocity = {100, 0, 0}, .material = smooth});
    run(world, 1);
    // That line is (0.8, -0.6), and equal masses swap their speeds along it.
    CHECK(length(target.linearVelocity() - Vec3{64, -48, 0}) < 1);
    CHECK(length(shot.linearVelocity() - Vec3{36, 48, 0}) < 1);
    CHECK(length(target.angularVelocity()) * 0.05f < 1);
}

TEST_CASE("A slanting shot's hit is reported where it lands") {
    World world = makeWorld({.gravity = {}});
    addFloor(world);
    add(world, Sphere{0.01f}, {.position = {0, 1.01, 0}, .linearVelocity = {240, -120, 0}});
    run(world, 1);
    REQUIRE(world.events().hits.size() == 1);
    CHECK(length(world.events().hits[0].point - Pos3{2, 0, 0}) < 0.001f);
}

TEST_CASE("Thin rods that hit a wall at speed gain no energy") {
    Random random(13);
    World world = makeWorld({.gravity = {}});
    add(world, Box{{0.01f, 50, 50}}, {.type = BodyType::Static});
    const ShapeId rods[] = {world.addShape(Capsule{0.01f, 0.2f}).value(),
                            world.addShape(Box{{0.3f, 0.01f, 0.01f}}).value()};
    for (std::uint32_t shot = 0; shot < 200; ++shot) {
        const Body rod = fireShot(world, random, rods[shot % 2]);
        const double energy = rod.kineticEnergy();
        run(world, 20);
        CAPTURE(shot);
        CHECK(rod.enabled());
        CHECK(rod.kineticEnergy() < energy);
        world.removeBody(rod.id()).value();
    }
}

TEST_CASE("A cube that lands flat at speed stops without spin, whenever in the step that is") {
    const float speed = GENERATE(30.0f, 200.0f);
    for (int part = 0; part < 20; ++part) {
        CAPTURE(speed, part);
        World world;
        addFloor(world);
        const float height = 0.25f + speed / 60 * static_cast<float>(part) / 10;
        const Body cube =
            add(world, Box{{0.2f, 0.2f, 0.2f}}, {.position = Vec3{0, height, 0}, .linearVelocity = {0, -speed, 0}});
        for (int step = 0; step < 5; ++step) {
            run(world, 1);
            CHECK(length(cube.angularVelocity()) < 0.5f);
            CHECK(cube.linearVelocity().y < 0.05f);
        }
        CHECK(cube.position().y == Approx(0.2).margin(0.005));
    }
}

TEST_CASE("A contact begins no later than its first hit") {
    const float speed = GENERATE(1.0f, 60.0f);
    for (int part = 0; part < 40; ++part) {
        CAPTURE(speed, part);
        World world = makeWorld({.gravity = {}});
        addFloor(world);
        const float gap = speed / 60 * (0.5f + 0.05f * static_cast<float>(part));
        add(world, Sphere{0.1f}, {.position = Vec3{0, 0.1f + gap, 0}, .linearVelocity = {0, -speed, 0}});
        std::size_t begins = 0;
        const auto hasHit = [&] {
            begins += world.events().contactBegins.size();
            return !world.events().hits.empty();
        };
        REQUIRE(stepsUntil(world, 5, hasHit) <= 5);
        CHECK(begins == 1);
    }
}

TEST_CASE("A sensor that is put where a bullet has been reports nothing, even if the step is refused memory") {
    World first = makeWorld({.gravity = {}});
    add(first, Sphere{0.1f}, {.position = {-1, 0, 0}, .linearVelocity = {120, 0, 0}});
    run(first, 1);
    add(first, Box{{0.1f, 1, 1}}, {.type = BodyType::Static, .sensor = true});
    Snapshot start;
    first.snapshot(start).value();

    CountingAllocator memory;
    World starved = makeWorld({.allocator = memory.hook()});
    starved.restore(start).value();
    int refusals = 0;
    for (memory.refuse(); !starved.step().status; memory.allowed = memory.allocations + 1)
        ++refusals;
    CHECK(refusals > 0);
    CHECK(starved.events().sensorChanges.empty());
}

TEST_CASE("Two fast balls meet head on, and never change sides") {
    const float restitution = GENERATE(0.0f, 0.5f, 1.0f);
    World world = makeWorld({.gravity = {}});
    const auto addBall = [&](float side) {
        return add(world, Sphere{0.05f},
                   {.position = {5.25 * side, 0, 0},
                    .linearVelocity = {-100 * side, 0, 0},
                    .material = {.restitution = restitution},
                    .mass = 1});
    };
    const Body left = addBall(-1);
    const Body right = addBall(1);
    run(world, 3);
    CHECK(left.linearVelocity().x == 100);
    run(world, 1);  // They meet at 0.052 s.
    CHECK(left.position().x == Approx(-0.05).margin(0.002));
    REQUIRE(world.events().contactBegins.size() == 1);
    REQUIRE(world.events().hits.size() == 1);
    CHECK(world.events().hits[0].approachSpeed == Approx(200));
    CHECK(world.events().hits[0].impulse == Approx(100 * (1 + restitution)).epsilon(0.001));
    for (int step = 0; step < 10; ++step) {
        CHECK(left.linearVelocity().x == Approx(-100 * restitution).margin(0.05));
        CHECK(right.linearVelocity().x == Approx(100 * restitution).margin(0.05));
        CHECK(left.position().x < right.position().x);
        run(world, 1);
    }
}

TEST_CASE("A bar that only turns hits a ball on its first pass") {
    const float angle = GENERATE(range(0.15f, 6.1f, 0.23f));
    World world = makeWorld({.gravity = {}});
    add(world, Compound{{Part{cook(Box{{0.5f, 0.025f, 0.025f}}).value(), {0.5f, 0, 0}}}},
        {.type = BodyType::Kinematic, .rotation = axisAngle({0, 0, 1}, -angle), .angularVelocity = {0, 0, 60}});
    const Body ball = add(world, Sphere{0.02f}, {.position = {0.8, 0, 0}});
    run(world, static_cast<int>(angle) + 1);  // It turns one radian a step.
    CAPTURE(angle);
    CHECK(ball.linearVelocity().y > 47);
    run(world, 10);
    // It slides outward while it is pushed, but cannot leave with more than the tip's speed both round and out.
    CHECK(length(ball.linearVelocity()) > 47);
    CHECK(length(ball.linearVelocity()) < 85);
}

TEST_CASE("A rod that only spins strikes a post") {
    World world = makeWorld({.gravity = {}});
    add(world, Capsule{0.01f, 1}, {.type = BodyType::Static, .position = {0, 0, -0.8}});
    const Body rod = add(world, Box{{1, 0.02f, 0.02f}},
                         {.rotation = axisAngle({0, 1, 0}, GENERATE(0.1f, 0.5f, 0.9f)), .angularVelocity = {0, 50, 0}});
    run(world, 3);
    // With no bounce the struck point stops: I w = (I + m d²) w', where I = m / 3.
    CHECK(rod.angularVelocity().y == Approx(50 / (1 + 3 * 0.64)).epsilon(0.1));
}

TEST_CASE("A fast ram wakes a sleeping crate and drives it ahead") {
    World world;
    addFloor(world, slippery);
    const Body crate = add(world, Box{{0.1f, 0.1f, 0.1f}}, {.position = {0, 0.1, 0}});
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    const Body ram = add(
        world, Box{{0.02f, 1, 1}},
        {.type = BodyType::Kinematic, .position = {GENERATE(-2.0, -2.7, -3.4), 0, 0}, .linearVelocity = {120, 0, 0}});
    for (int step = 0; step < 8; ++step) {
        run(world, 1);
        CHECK(crate.position().x > ram.position().x + 0.1);
    }
    CHECK(crate.linearVelocity().x == Approx(120).epsilon(0.05));
}

TEST_CASE("A bullet gives its momentum to a sleeping crate, and not to one behind a wall") {
    const bool shielded = GENERATE(false, true);
    World world = makeWorld({.gravity = {}});
    const Body crate = add(world, Box{{0.2f, 0.2f, 0.2f}}, {.mass = 2});
    if (shielded)
        add(world, Box{{0.01f, 1, 1}}, {.type = BodyType::Static, .position = {-0.5, 0, 0}});
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    add(world, Sphere{0.005f}, {.position = {-13, 0, 0}, .linearVelocity = {900, 0, 0}, .mass = 0.01f});
    run(world, 1);
    CHECK(world.events().hits.size() == 1);
    CHECK(crate.awake() == !shielded);
    CHECK(crate.linearVelocity().x == Approx(shielded ? 0 : 9 / 2.01).epsilon(0.001));
}

TEST_CASE("A ball that is struck does not pass through a free plate in the same step") {
    World world = makeWorld({.gravity = {}});
    const Body plate = add(world, Box{{0.01f, 1, 1}}, {.position = {0.5, 0, 0}});
    const Body ball = add(world, Sphere{0.03f}, {.mass = 1});
    const Body shot = add(world, Sphere{0.03f}, {.position = {-0.3, 0, 0}, .linearVelocity = {200, 0, 0}, .mass = 1});
    for (int step = 0; step < 10; ++step) {
        run(world, 1);
        CHECK(shot.position().x < ball.position().x);
        CHECK(ball.position().x < plate.position().x);
    }
    const auto speedOf = [](const Body& body) { return body.linearVelocity().x; };
    CHECK(speedOf(shot) + speedOf(ball) + plate.mass() * speedOf(plate) == Approx(200).epsilon(1e-4));
    CHECK(speedOf(plate) > 2);
}

TEST_CASE("A fast ball glances off a post by the law of reflection") {
    World world = makeWorld({.gravity = {}});
    add(world, Sphere{0.4f}, {.type = BodyType::Static});
    const Body ball = add(world, Sphere{0.1f},
                          {.position = {GENERATE(-3.0, -4.5, -6.1), 0.3, 0},
                           .linearVelocity = {200, 0, 0},
                           .material = {.friction = 0, .restitution = 1}});
    run(world, 4);
    // The normal is (-0.8, 0.6).
    CHECK(length(ball.linearVelocity() - Vec3{200 - 320 * 0.8f, 320 * 0.6f, 0}) < 2);
}

TEST_CASE("A fast ball is not deflected by what it only just misses") {
    const BodyType type = GENERATE(BodyType::Static, BodyType::Dynamic);
    for (int offset = 0; offset < 40; ++offset) {
        World world = makeWorld({.gravity = {}});
        add(world, Box{}, {.type = type, .position = {0.5, 0.602, 0}});
        add(world, Sphere{0.2f}, {.type = type, .position = {2, -0.302, 0}});
        const Body ball =
            add(world, Sphere{0.1f}, {.position = {-2 - 0.004 * offset, 0, 0}, .linearVelocity = {120, 0, 0}});
        run(world, 4);
        CAPTURE(type, offset);
        CHECK(ball.linearVelocity() == Vec3{120, 0, 0});
    }
}

TEST_CASE("Two fast balls whose ways cross at different times do not meet") {
    World world = makeWorld({.gravity = {}});
    const Body one = add(world, Sphere{0.05f}, {.position = {-0.5, 0, 0}, .linearVelocity = {120, 0, 0}});
    add(world, Sphere{0.05f}, {.position = {0, -0.7, 0}, .linearVelocity = {0, 120, 0}});
    run(world, 2);
    CHECK(one.position().x == Approx(3.5));
    CHECK(one.linearVelocity() == Vec3{120, 0, 0});
}

TEST_CASE("A fast body enters and leaves each sensor that it crosses, in order") {
    const BodyType type = GENERATE(BodyType::Dynamic, BodyType::Kinematic);
    const float speed = GENERATE(45.0f, 100.0f, 400.0f);
    for (int offset = 0; offset < 20; ++offset) {
        World world = makeWorld({.gravity = {}});
        std::vector<BodyId> sensors;
        for (const double x : {4.0, 3.0, 2.0})
            sensors.insert(
                sensors.begin(),
                add(world, Box{{0.1f, 1, 1}}, {.type = BodyType::Static, .position = {x, 0, 0}, .sensor = true}).id());
        add(world, Box{}, {.type = BodyType::Static, .position = {3, 0.76, 0}, .sensor = true});
        const Body ball =
            add(world, Sphere{0.25f},
                {.type = type, .position = {-offset / 1200.0 * speed, 0, 0}, .linearVelocity = {speed, 0, 0}});
        std::vector<SensorChange> expected;
        for (const BodyId sensor : sensors)
            expected.insert(expected.end(), {{sensor, ball.id(), true}, {sensor, ball.id(), false}});
        std::vector<SensorChange> changes;
        for (int step = 0; step < 10; ++step) {
            run(world, 1);
            changes.insert(changes.end(), world.events().sensorChanges.begin(), world.events().sensorChanges.end());
        }
        CAPTURE(type, speed, offset);
        CHECK((changes == expected));
        CHECK(ball.linearVelocity() == Vec3{speed, 0, 0});
    }
}

TEST_CASE("A sensor that turns fast finds a sleeping body, and one behind a wall finds no bullet") {
    World world = makeWorld({.gravity = {}});
    const Body sleeper = add(world, Sphere{0.02f}, {.position = {0.7, 0.4, 0}});
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    const Body blade =
        add(world, Box{{1, 0.01f, 0.1f}}, {.type = BodyType::Kinematic, .angularVelocity = {0, 0, 60}, .sensor = true});
    add(world, Box{{0.01f, 1, 1}}, {.type = BodyType::Static, .position = {11, 0, 0}});
    add(world, Box{}, {.type = BodyType::Static, .position = {12, 0, 0}, .sensor = true});
    add(world, Sphere{0.02f}, {.position = {10, 0, 0}, .linearVelocity = {300, 0, 0}});
    run(world, 2);
    REQUIRE(world.events().sensorChanges.size() == 2);
    CHECK(world.events().sensorEnters[0] == SensorEvent{blade.id(), sleeper.id()});
    CHECK(world.events().sensorExits[0] == SensorEvent{blade.id(), sleeper.id()});
}

TEST_CASE("A one-way platform lets a bullet up, and stops one that comes down") {
    World world = makeWorld({.gravity = {}});
    const auto oneWay = [](void*, const Contact& contact, ContactEdit& edit) {
        edit.enabled = contact.normal.y > 0.5f;
    };
    world.setContactHooks({.edit = oneWay}).value();
    add(world, Box{{5, 0.05f, 5}}, {.type = BodyType::Static});
    const Body up = add(world, Sphere{0.05f}, {.position = {-1, -3, 0}, .linearVelocity = {0, 120, 0}});
    const Body down = add(world, Sphere{0.05f}, {.position = {1, 3, 0}, .linearVelocity = {0, -120, 0}});
    run(world, 4);
    CHECK(up.position().y == Approx(5));
    CHECK(down.position().y == Approx(0.1).margin(0.002));
}

TEST_CASE("Crossfire stays in its room, the same with any threads, lanes, rollback or refused memory") {
    constexpr int steps = 25;
    World first;
    addCrossfire(first);
    Snapshot start;
    run(first, 2);
    first.snapshot(start).value();
    const auto expected = recordCrossfire(first, steps, [&] {
        run(first, 1);
        first.validate().value();
    });
    for (std::uint32_t slot = 8; slot < first.bodyCount(); ++slot) {
        const Pos3 place = first.body({slot, 1}).centerOfMass();
        CHECK(std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}) < 7.9);
    }

    World other = makeWorld({.threads = 3, .simd = Simd::Scalar});
    other.restore(start).value();
    CHECK((recordCrossfire(other, steps, [&] { run(other, 1); }) == expected));

    CountingAllocator memory;
    World starved = makeWorld({.allocator = memory.hook()});
    starved.restore(start).value();
    const auto insist = [&] {
        for (memory.refuse(); !starved.step().status; memory.allowed = memory.allocations + 1)
            starved.validate().value();
    };
    CHECK((recordCrossfire(starved, steps, insist) == expected));
}
