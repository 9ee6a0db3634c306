// Still water, against Archimedes.
#include "fluid/pools.hpp"

#include <algorithm>
#include <functional>

using namespace keel;
using namespace keel::test;

namespace {

/// The height at which a rising `share(height)` reaches `ratio`.
double draughtFor(const std::function<double(double)>& share, double ratio) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < 50; ++i)
        (share((low + high) / 2) < ratio ? low : high) = (low + high) / 2;
    return low;
}

// Volumes under a height h, for round things 1 m across.
double ballUnder(double h) { return halfTurn * h * h * (1.5 - h) / 3; }
double logUnder(double h) { return std::acos(1 - 2 * h) / 4 - (0.5 - h) * std::sqrt(h - h * h); }

constexpr AxisLocks upright{.angularX = true, .angularY = true, .angularZ = true};

}  // namespace

TEST_CASE("Every shape falls asleep at its draught, at density ratios from 0.1 to 0.9") {
    struct Sample {
        const char* name;
        Geometry geometry;  ///< 1 m tall about its origin, once turned.
        Quat rotation;
        std::function<double(double)> share;
    };
    const Quat lying = axisAngle({0, 0, 1}, 90 * degree);
    const Geometry ball = cook(Sphere{0.5f}).value();
    const Geometry slab = cook(Box{{1, 0.5f, 1}}).value();
    const Hull keelDown{.points = {{0, -0.5f, 0}, {2, 0.5f, 2}, {-2, 0.5f, 2}, {2, 0.5f, -2}, {-2, 0.5f, -2}}};
    const Sample samples[] = {
        {"ball", ball, {}, [](double h) { return ballUnder(h) / ballUnder(1); }},
        {"box", slab, {}, [](double h) { return h; }},
        {"drum", cook(Cylinder{1, 0.5f}).value(), {}, [](double h) { return h; }},
        {"log", cook(Cylinder{0.5f, 1}).value(), lying, [](double h) { return logUnder(h) / logUnder(1); }},
        {"capsule", cook(Capsule{0.5f, 1}).value(), lying,
         [](double h) { return (ballUnder(h) + 2 * logUnder(h)) / (ballUnder(1) + 2 * logUnder(1)); }},
        {"hull", cook(keelDown).value(), {}, [](double h) { return h * h * h; }},
        {"compound",
         cook(Compound{{Part{slab}, Part{ball, {2, 0, 0}, lying}, Part{ball, {-2, 0, 0}}}}).value(),
         {},
         [](double h) { return (4 * h + 2 * ballUnder(h)) / (4 + 2 * ballUnder(1)); }}};
    for (const Sample& sample : samples) {
        for (int tenths = 1; tenths <= 9; ++tenths) {
            World world;
            addSea(world);
            const Body body = add(world, sample.geometry,
                                  {.rotation = sample.rotation, .density = 100 * float(tenths), .locks = upright});
            CAPTURE(sample.name, tenths);
            REQUIRE(stepsUntilAsleep(world, 6000) <= 6000);
            CHECK(0.5 - body.position().y == Approx(draughtFor(sample.share, tenths / 10.0)).epsilon(0.005));
            CHECK(body.wetPart().fraction == Approx(tenths / 10.0).epsilon(0.005));
        }
    }
}

TEST_CASE("At a density ratio of 0.4, a cube floats corner up and a square timber on an edge") {
    Random random(7);
    for (int trial = 0; trial < 5; ++trial) {
        World world;
        addSea(world);
        const Quat tilt = axisAngle(random.onSphere(), 20 * degree);
        const Body cube = add(world, Box{}, {.rotation = tilt, .density = 400});
        const Body timber =
            add(world, Box{{0.5f, 0.5f, 3}}, {.position = {20, 0, 0}, .rotation = tilt, .density = 400});
        REQUIRE(stepsUntilAsleep(world, 9000) <= 9000);
        CHECK(cube.position().y == Approx(0.0776).margin(0.001));
        CHECK(std::min({degreesFromPlumb(cube, {1, 1, 1}), degreesFromPlumb(cube, {-1, 1, 1}),
                        degreesFromPlumb(cube, {1, -1, 1}), degreesFromPlumb(cube, {1, 1, -1})}) < 1);
        CHECK(timber.position().y == Approx(0.0747).margin(0.001));
        CHECK(std::min(degreesFromPlumb(timber, {1, 1, 0}), degreesFromPlumb(timber, {1, -1, 0})) < 1);
    }
}

TEST_CASE("An undamped plank set rocking gains no energy in a minute, and loses little") {
    for (const Vec3 spin : {Vec3{1.5f, 0, 0}, Vec3{0, 0, 0.3f}, Vec3{1.5f, 0.2f, 0.3f}}) {
        World world;
        addSea(world, {.damping = 0});
        const Body plank = add(world, Box{{1, 0.1f, 0.4f}}, {.angularVelocity = spin, .density = 500});
        const auto energy = [&] {
            const WetPart wet = plank.wetPart();
            return energyOf(world, {plank.id()}) - 1000.0 * g * wet.volume * wet.center.y;
        };
        const double given = plank.kineticEnergy();
        const auto meanOverTenSeconds = [&] {
            double sum = 0;
            for (int step = 0; step < 600; ++step, sum += energy())
                run(world, 1);
            return sum / 600;
        };
        const double start = energy();
        const double early = meanOverTenSeconds();
        run(world, 2400);
        const double late = meanOverTenSeconds();
        CAPTURE(spin.x, spin.z, (early - start) / given, (late - early) / given);
        CHECK(late <= start);
        CHECK(late <= early);
        CHECK(late > start - 0.03 * given);
    }
}

TEST_CASE("A sunken cube is righted by a low centre of mass, and capsized by a high one") {
    for (const float height : {-0.2f, 0.2f}) {
        World world;
        addSea(world, {.damping = 0});
        const Body cube = add(world, Box{},
                              {.position = {0, -5, 0},
                               .rotation = axisAngle({0, 0, 1}, 10 * degree),
                               .centerOfMass = Vec3{0, height, 0}});
        run(world, 1);
        CHECK(cube.angularMomentum().z * 60 == Approx(height < 0 ? -340.7 : 340.7).epsilon(0.002));
    }
}

TEST_CASE("In a crowd of every shape, each body is lifted by its own wet volume, at its centre") {
    World world = makeWorld({.stepRate = 240, .substeps = 1});
    const Body sea = addSea(world, {.damping = 0}, BodyType::Kinematic);
    sea.setLinearVelocity({0, 0.01f, 0}).value();
    Random random(9);
    std::vector<std::pair<Body, WetPart>> crowd;
    std::vector<Pos3> centers;
    for (int row = 0; row < 30; ++row) {
        Pos3 place{0, 0, 100.0 - 4 * row};  // The first row lies across the water's side.
        for (const ShapeId shape : addEveryShape(world, random)) {
            place = {place.x + 4, random.between(-1, 1), place.z};
            const BodyDef def{
                .shape = shape, .position = place, .rotation = random.rotation(), .centerOfMass = random.inCube(0.2f)};
            const Body body = world.body(world.addBody(def).value());
            crowd.emplace_back(body, body.wetPart());
            centers.push_back(body.centerOfMass());
        }
    }
    run(world, 1);
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const auto& [body, wet] = crowd[i];
        const Vec3 lift{0, 1000 * g * wet.volume, 0};
        const float weight = body.mass() * g;
        CAPTURE(i, wet.fraction);
        CHECK(body.linearVelocity().y * body.mass() * 240 == Approx(lift.y - weight).margin(1e-5 * weight));
        CHECK(length(body.angularMomentum() * 240 - cross(wet.center - centers[i], lift)) < 1e-5f * weight);
    }
}

TEST_CASE("A light raft sinks by its cargo's weight") {
    World world;
    addSea(world);
    const Body raft = add(world, Box{{1, 0.25f, 1}}, {.position = {0, 0.2, 0}, .density = 20});
    add(world, Box{{0.4f, 0.1f, 0.4f}}, {.position = {0, 0.55, 0}, .mass = 760.0f});
    REQUIRE(stepsUntilAsleep(world, 3000) <= 3000);
    CHECK(0.25 - raft.position().y == Approx(0.2).epsilon(0.005));
}

TEST_CASE("A buoy held under pulls on its rope with its lift less its weight") {
    for (const float density : {1.0f, 400.0f}) {
        World world;
        addSea(world);
        const Body buoy = add(world, Box{}, {.position = {0, -3, 0}, .density = density});
        const JointId rope =
            world.addJoint(DistanceJoint{.b = buoy.id(), .anchor = {0, -8, 0}, .limits = Range{0, 5.5f}}).value();
        REQUIRE(stepsUntilAsleep(world, 600) <= 600);
        CHECK(buoy.position().y == Approx(-2.5).margin(0.005));
        CHECK(world.jointState(rope)->force.y == Approx((density - 1000) * g).epsilon(0.002));
    }
}

TEST_CASE("A body's own damping and gravity scale leave Archimedes' balance as it is") {
    World world;
    addSea(world);
    const Body damped = add(world, Box{{1, 0.25f, 1}}, {.density = 300, .linearDamping = 10, .angularDamping = 10});
    const Body heavy = add(world, Box{{1, 0.25f, 1}}, {.position = {5, 0, 0}, .density = 300, .gravityScale = 2});
    REQUIRE(stepsUntilAsleep(world, 3000) <= 3000);
    CHECK(damped.wetPart().fraction == Approx(0.3).epsilon(0.005));
    CHECK(heavy.wetPart().fraction == Approx(0.6).epsilon(0.005));
}

TEST_CASE("Very light bodies and very high damping stay stable") {
    for (const float density : {1e-3f, 0.1f, 1.2f, 10.0f}) {
        for (const float damping : {3.0f, 1e3f, 1e9f}) {
            World world = makeWorld({.allowSleep = false});
            addSea(world, {.damping = damping, .drag = damping > 1e3f ? 1e6f : 0});
            Random random(3);
            std::vector<BodyId> bodies;
            for (const ShapeId shape : addEveryShape(world, random)) {
                const Pos3 place{10.0 * double(bodies.size()), -0.1, 0};
                bodies.push_back(
                    world
                        .addBody({.shape = shape, .position = place, .rotation = random.rotation(), .density = density})
                        .value());
            }
            float fastest = 0;
            for (int step = 0; step < 1800; ++step) {
                run(world, 1);
                for (const BodyId id : bodies)
                    fastest = std::max(fastest, length(world.body(id).linearVelocity()));
            }
            CAPTURE(density, damping);
            CHECK(fastest < 12);  // Ten g over the 0.7 m that the largest has to rise.
            for (const BodyId id : bodies) {
                CHECK(std::abs(world.body(id).linearVelocity().y) < 0.1f);
                CHECK(std::abs(world.body(id).position().y) < 0.7);
            }
        }
    }
}
