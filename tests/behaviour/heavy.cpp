// Heavy bodies on light ones, and tall towers: the islands that take more substeps than the world.
#include "support/catch.hpp"
#include "support/machines.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// A 1 m cube of `mass` kg, `drop` m above one of 1 kg that stands on y = 0.
struct Press {
    Body light;
    Body heavy;

    Press(World& world, float mass, double drop, double x = 0)
        : light(add(world, Box{}, {.position = {x, 0.5, 0}, .mass = 1})),
          heavy(add(world, Box{}, {.position = {x, 1.5 + drop, 0}, .mass = mass})) {}
};

/// Of cubes `size` m across, each off centre by up to a hundredth of that. Returns the top one.
Body addCubeTower(World& world, int count, float size, double x = 0) {
    Random random(3);
    BodyId top;
    for (int level = 0; level < count; ++level) {
        const Vec3 place{random.between(-0.01f, 0.01f), 0.5f + static_cast<float>(level),
                         random.between(-0.01f, 0.01f)};
        top = add(world, Box{{size / 2, size / 2, size / 2}}, {.position = Pos3{x, 0, 0} + place * size}).id();
    }
    return world.body(top);
}

/// A 10 kg ball that hangs beside a body.
JointId hangBallFrom(World& world, const Body& body) {
    const Body ball = add(world, Sphere{0.05f}, {.position = body.position() + Vec3{0.6f, -0.3f, 0}, .mass = 10});
    return world.addJoint(BallJoint{.a = body.id(), .b = ball.id(), .anchor = {0.6, 0, 0}}).value();
}

float impulseOn(const World& world, const Body& body) {
    float sum = 0;
    world.forEachContact(body.id(), [&](const Contact& contact) { sum += contact.impulse; }).value();
    return sum;
}

}  // namespace

TEST_CASE("A heavy cube dropped on a light one hardly bounces, rests on it and sleeps") {
    for (const float mass : {20.0f, 100.0f, 1000.0f}) {
        INFO(mass << " kg");
        World world;
        const Body floor = addFloor(world);
        const Press press(world, mass, 0.5);
        REQUIRE(stepsUntil(world, 30, [&] { return press.heavy.position().y < 1.5; }) <= 30);
        double highest = 0;
        const auto isAsleep = [&] {
            highest = std::max(highest, press.heavy.position().y);
            return world.awakeBodyCount() == 0;
        };
        CHECK(stepsUntil(world, 180, isAsleep) <= 180);
        CHECK(highest < 1.56);
        CHECK(press.heavy.position().y == Approx(1.5).margin(0.01));
        CHECK(impulseOn(world, floor) == Approx((mass + 1) * g / 60).epsilon(0.01));
    }
}

TEST_CASE("A heavy cube that slept on a light one does not sink when it wakes") {
    World world;
    addFloor(world);
    const Press press(world, 1000, 0);
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    const double asleep = press.heavy.position().y;
    press.heavy.setLinearVelocity({0.001f, 0, 0}).value();
    run(world, 2);
    CHECK(press.heavy.awake());
    CHECK(press.heavy.position().y == Approx(asleep).margin(0.0002));
}

TEST_CASE("A car rests on light debris") {
    World world;
    addFloor(world);
    for (const double x : {-Car::wheelbase / 2, Car::wheelbase / 2}) {
        for (const double z : {-Car::track / 2, Car::track / 2}) {
            add(world, Box{{0.3f, 0.05f, 0.2f}}, {.position = {x, 0.05, z}, .mass = 1});
            add(world, Box{{0.2f, 0.05f, 0.25f}}, {.position = {x + 0.03, 0.15, z}, .mass = 0.5f});
        }
    }
    const Car car(world, {0, 0.4, 0}, GENERATE(false, true));
    car.drive(world, 0, 2000);
    CHECK(stepsUntilAsleep(world, 180) <= 180);
    for (const BodyId wheel : car.wheels)
        CHECK(world.body(wheel).position().y == Approx(0.2 + Car::radius).margin(0.01));
}

TEST_CASE("A crate of a tonne rests on a bed of loose blocks") {
    World world;
    addFloor(world);
    Random random(4);
    for (const double x : {-0.6, 0.0, 0.6}) {
        for (const double z : {-0.6, 0.0, 0.6}) {
            for (const double y : {0.1, 0.3}) {
                add(world, Box{{0.2f, 0.1f, 0.15f}},
                    {.position = {x, y, z},
                     .rotation = axisAngle({0, 1, 0}, random.between(0, 3)),
                     .mass = random.between(0.5f, 2)});
            }
        }
    }
    const Body crate = add(world, Box{{0.8f, 0.5f, 0.8f}}, {.position = {0.05, 1.2, 0}, .mass = 1000});
    CHECK(stepsUntilAsleep(world, 180) <= 180);
    CHECK(crate.position().y == Approx(0.9).margin(0.01));
}

TEST_CASE("A tower of small cubes stands") {
    World world = makeWorld({.allowSleep = false});
    addFloor(world);
    const Body top = addCubeTower(world, 20, 0.2f);  // At the world's own substeps, 13 of these would buckle.
    const Pos3 start = top.position();
    run(world, 600);
    CHECK(length(Vec3(top.position() - start)) < 0.01f);
}

TEST_CASE("A broad heap of equals keeps the world's substeps") {
    // Sag falls as the square of the substeps, so it would not fall fourfold if the heap took more than 4.
    const auto sagAt = [](std::uint32_t substeps) {
        World world = makeWorld({.substeps = substeps, .allowSleep = false});
        addFloor(world);
        constexpr int base = 20;
        BodyId top;
        for (int row = 0; row < base; ++row) {
            for (int i = 0; i < base - row; ++i)
                top = add(world, Box{}, {.position = {i + row / 2.0, row + 0.5, 0}}).id();
        }
        run(world, 90);
        return base - 0.5 - world.body(top).position().y;
    };
    CHECK(sagAt(4) / sagAt(8) == Approx(4).epsilon(0.1));
}

TEST_CASE("A joint in a burdened island reports its true force, and breaks at it") {
    World world = makeWorld({.allowSleep = false});
    addFloor(world);
    const JointId joint = hangBallFrom(world, Press(world, 500, 0).heavy);
    run(world, 60);
    CHECK(world.jointState(joint)->force.y == Approx(10 * g).epsilon(0.01));
    for (const float share : {1.05f, 0.95f}) {
        BallJoint def = world.jointOf<BallJoint>(joint).value();
        def.options.breakForce = share * 10 * g;
        world.setJoint(joint, def).value();
        run(world, 5);
        CHECK(world.jointCount() == (share > 1 ? 1 : 0));
    }
}

TEST_CASE("When a burden is lifted, what bore it does not jump") {
    World world = makeWorld({.allowSleep = false});
    const Body floor = addFloor(world);
    const Press press(world, 300, 0);
    run(world, 30);
    press.heavy.setPose({0, 50, 0}).value();
    run(world, 5);
    for (int step = 0; step < 40; ++step) {  // Its island returns to the world's substeps in this time.
        run(world, 1);
        CHECK(impulseOn(world, floor) == Approx(g / 60).epsilon(0.1));
        CHECK(press.light.position().y == Approx(0.5).margin(0.002));
    }
}

TEST_CASE("Burdened islands step alike in any lanes, on any threads, and after a restore") {
    const auto build = [](const WorldDef& def) {
        World world = makeWorld(def);
        addFloor(world);
        Random random(8);
        addHeap(world, random, addEveryShape(world, random), 12, 2);
        hangBallFrom(world, Press(world, 300, 0.2, 8).heavy);
        addCubeTower(world, 14, 0.3f, -8);
        return world;
    };
    World reference = build({});
    run(reference, 16);
    Snapshot struck;
    reference.snapshot(struck).value();
    run(reference, 44);

    World restored;
    restored.restore(struck).value();
    run(restored, 44);
    CHECK(restored.hash() == reference.hash());
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Neon, Simd::Best}) {
        if (!isSupported(simd))
            continue;
        World other = build({.threads = 3, .simd = simd});
        run(other, 60);
        CHECK(other.hash() == reference.hash());
    }
}

TEST_CASE("A heavy cube that falls upward is borne by the light ones between it and the ceiling") {
    World world;
    add(world, Box{{5, 0.5f, 5}}, {.type = BodyType::Static, .position = {0, 0.5, 0}});
    for (const double y : {-0.5, -1.5, -2.5})
        add(world, Box{}, {.position = {0, y, 0}, .gravityScale = -1, .mass = 1});
    const Body heavy = add(world, Box{}, {.position = {0, -3.5, 0}, .gravityScale = -1, .mass = 1000});
    run(world, 60);
    CHECK(heavy.position().y == Approx(-3.5).margin(0.02));
}
