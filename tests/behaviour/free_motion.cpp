#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

TEST_CASE("A thrown body follows its parabola, scaled by its gravity") {
    World world;
    const float scale = GENERATE(1.0f, 0.0f, -0.5f);
    const Body ball = add(world, Sphere{}, {.linearVelocity = {3, 10, 0}, .gravityScale = scale});
    run(world, 120);
    CHECK(ball.linearVelocity().y == Approx(10 - 2 * g * scale).margin(1e-3));
    CHECK(ball.position().x == Approx(6).margin(1e-4));
    // Each substep moves at its final velocity, which adds g h t / 2 to the fall.
    CHECK(ball.position().y == Approx(20 - scale * g * (2 + 1.0 / 240)).margin(1e-3));
}

TEST_CASE("Damping decays a velocity exponentially, however strong it is") {
    World world = makeWorld({.gravity = {}, .allowSleep = false});
    const float rate = GENERATE(0.5f, 3.0f, 1e6f);
    const Body box = add(
        world, Box{},
        {.linearVelocity = {2, 0, 0}, .angularVelocity = {0, 4, 0}, .linearDamping = rate, .angularDamping = 2 * rate});
    run(world, 60);
    CHECK(box.linearVelocity().x == Approx(2 * std::exp(-rate)).epsilon(1e-3).margin(1e-9));
    CHECK(box.angularVelocity().y == Approx(4 * std::exp(-2 * rate)).epsilon(1e-3).margin(1e-9));
}

TEST_CASE("A tumbling body keeps its angular momentum and its energy") {
    Random random(GENERATE(range(0U, 8U)));
    World world = makeWorld({.gravity = {}});
    std::vector<ShapeId> shapes = addEveryShape(world, random);
    shapes.push_back(world.addShape(Box{{1, 0.01f, 0.02f}}).value());
    for (const ShapeId shape : shapes) {
        const Body body = world.body(
            world.addBody({.shape = shape, .rotation = random.rotation(), .angularVelocity = random.onSphere(10)})
                .value());
        const Vec3 momentum = body.angularMomentum();
        const float energy = body.kineticEnergy();
        const Pos3 center = body.centerOfMass();
        run(world, 1200);
        CHECK(length(body.angularMomentum() - momentum) < 0.005f * length(momentum));
        CHECK(body.kineticEnergy() == Approx(energy).epsilon(0.01));
        CHECK(body.centerOfMass() == center);
        world.removeBody(body.id()).value();
    }
}

TEST_CASE("A spinning disc wobbles about its momentum at L / I") {
    World world = makeWorld({.gravity = {}});
    const Body disc = add(world, Cylinder{0.5f, 0.02f}, {.angularVelocity = {2, 30, 0}});
    const Vec3 momentum = disc.angularMomentum();
    const float rate = length(momentum) / disc.massProperties().inertia.x;
    run(world, 60);
    CHECK(length(rotate(disc.rotation(), {0, 1, 0}) - rotate(axisAngle(momentum, rate), {0, 1, 0})) < 1e-3f);
}

TEST_CASE("Colliding bodies keep their linear and angular momentum") {
    Random random(GENERATE(range(0U, 10U)));
    World world = makeWorld({.gravity = {}, .allowSleep = false});
    const std::vector<BodyId> bodies = addHeap(world, random, addEveryShape(world, random), 27, 3);
    float scale = 0;
    for (const BodyId id : bodies) {
        const Body body = world.body(id);
        body.setLinearVelocity(Pos3{0, 2.9, 0} - body.position() + random.inCube(0.5f)).value();
        scale += body.mass() * length(body.linearVelocity());
    }
    const auto momentum = [&] {
        std::pair<Vec3, Vec3> sum;
        for (const BodyId id : bodies) {
            const Body body = world.body(id);
            sum.first += body.linearVelocity() * body.mass();
            sum.second += body.angularMomentum() +
                          cross(body.centerOfMass() - Pos3{0, 2.9, 0}, body.linearVelocity() * body.mass());
        }
        return sum;
    };
    const auto before = momentum();
    run(world, 120);
    CHECK(length(momentum().first - before.first) < 1e-5f * scale);
    CHECK(length(momentum().second - before.second) < 0.005f * scale);
}

TEST_CASE("Axis locks keep a heap in its plane") {
    Random random(5);
    World world;
    addFloor(world);
    const AxisLocks flat{.linearZ = true, .angularX = true, .angularY = true};
    std::vector<Body> bodies;
    for (const ShapeId shape : addEveryShape(world, random)) {
        const Pos3 position{random.between(-0.2f, 0.2f), 1.0 + 1.5 * shape.index, random.between(-0.1f, 0.1f)};
        bodies.push_back(world.body(
            world.addBody({.shape = shape, .position = position, .angularVelocity = {1, 2, 3}, .locks = flat})
                .value()));
    }
    const double depth = bodies[4].centerOfMass().z;
    run(world, 300);
    CHECK(bodies[4].centerOfMass().z == depth);
    for (const Body& body : bodies) {
        CHECK(body.rotation().x == 0);
        CHECK(body.rotation().y == 0);
        CHECK(body.rotation().z != 0);
        CHECK(body.position().y > 0);
    }
}

TEST_CASE("A body that may turn about one axis only has its moment about that axis") {
    World world = makeWorld({.gravity = {}});
    const Body rod = add(world, Box{},
                         {.rotation = axisAngle({1, 0, 0}, 60 * degree),
                          .locks = {.angularX = true, .angularZ = true},
                          .inertia = Vec3{5, 2, 10}});
    rod.applyAngularImpulse({7, 8, 9}).value();
    run(world, 10);
    CHECK(rod.angularVelocity().y == Approx(8 / (2 * 0.25 + 10 * 0.75)));
    CHECK(rod.angularVelocity().x == 0);
    CHECK(rod.angularVelocity().z == 0);
}

TEST_CASE("A weighted ball that rocks gains no energy") {
    World world = makeWorld({.allowSleep = false});
    addFloor(world, {.rollingResistance = 0});
    const Body ball = add(world, Sphere{0.2f},
                          {.position = {0, 0.2, 0},
                           .rotation = axisAngle({0, 0, 1}, 0.1f),
                           .material = {.rollingResistance = 0},
                           .centerOfMass = Vec3{0, -0.1f, 0}});
    float widest = 0;
    for (int step = 0; step < 1800; ++step) {
        run(world, 1);
        widest = std::max(widest, 2 * std::asin(std::abs(ball.rotation().z)));
    }
    CHECK(widest < 0.102f);
}

TEST_CASE("A body turns at its angular velocity even with an inertia that no solid has") {
    World world = makeWorld({.gravity = {}});
    const Body box = add(world, Box{}, {.angularVelocity = {0, 10, 0}, .inertia = Vec3{1, 100, 1}});
    run(world, 6);
    CHECK(box.rotation().y == Approx(std::sin(0.5)));
}

TEST_CASE("A slow spin about a principal axis neither grows nor fades") {
    Random random(GENERATE(range(0U, 6U)));
    World world = makeWorld({.gravity = {}});
    const Quat turn = random.rotation();
    const Body plank =
        add(world, Box{{1, 0.1f, 0.4f}}, {.rotation = turn, .angularVelocity = rotate(turn, {0.3f, 0, 0})});
    const float energy = plank.kineticEnergy();
    run(world, 3000);
    CHECK(plank.kineticEnergy() == Approx(energy).epsilon(5e-4));
}
