#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("A body's mass comes from its shape, or from its overrides") {
    World world;
    const Box brick{{0.5f, 1, 1.5f}};
    const MassProperties plain = add(world, brick, {.density = 2}).massProperties();
    CHECK(plain.mass == Approx(12));
    CHECK(length(plain.inertia - Vec3{5, 10, 13}) < 1e-5f);

    const Body heavier = add(world, brick, {.position = {1, 2, 3}, .mass = 24, .centerOfMass = Vec3{0, -1, 0}});
    CHECK(length(heavier.massProperties().inertia - Vec3{10, 20, 26}) < 1e-5f);
    CHECK(heavier.position() == Pos3{1, 2, 3});
    CHECK(heavier.centerOfMass() == Pos3{1, 1, 3});

    const Quat turn = axisAngle({1, 2, 3}, 1);
    const Body custom = add(world, brick, {.inertia = Vec3{8, 2, 4}, .inertiaRotation = turn});
    custom.applyAngularImpulse(rotate(turn, {8, 8, 8})).value();
    CHECK(length(custom.angularVelocity() - rotate(turn, {1, 4, 2})) < 1e-5f);

    CHECK(add(world, brick, {.type = BodyType::Kinematic}).mass() == 0);
}

TEST_CASE("A force lasts one step, and an impulse acts at once") {
    World world = makeWorld({.gravity = {}});
    const Body ball = add(world, Sphere{}, {.position = {5, 0, 0}, .mass = 2, .inertia = Vec3{4, 4, 4}});
    SECTION("force") {
        ball.applyForce({0, 60, 0}).value();
        ball.applyForce({0, 60, 0}, {7, 0, 0}).value();
        ball.applyTorque({0, 0, 120}).value();
        run(world, 3);
    }
    SECTION("force, kept through a change") {
        ball.applyForce({0, 120, 0}, {7, 0, 0}).value();
        ball.setMaterial(slippery).value();
        run(world, 3);
    }
    SECTION("impulse") {
        ball.applyImpulse({0, 1, 0}).value();
        ball.applyImpulse({0, 1, 0}, {7, 0, 0}).value();
        ball.applyAngularImpulse({0, 0, 2}).value();
    }
    CHECK(length(ball.linearVelocity() - Vec3{0, 1, 0}) < 1e-5f);
    CHECK(length(ball.angularVelocity() - Vec3{0, 0, 1}) < 1e-5f);
    CHECK(length(ball.velocityAt(ball.position() + Vec3{1, 0, 0}) - Vec3{0, 2, 0}) < 1e-5f);
}

TEST_CASE("Points go between a body's frame and the world's") {
    World world;
    const Body body = add(
        world, Box{},
        {.position = {1e7, 2, 3}, .rotation = axisAngle({0, 1, 0}, 90 * degree), .centerOfMass = Vec3{0.1f, 0.2f, 0}});
    CHECK(length(body.toWorld({1, 0, 0}) - Pos3{1e7, 2, 2}) < 1e-6f);
    CHECK(length(body.toLocal({1e7 + 0.25, 3, 3}) - Vec3{0, 1, 0.25f}) < 1e-6f);
}

TEST_CASE("A kinematic body reaches its target in one step, carries its load, and stops") {
    World world;
    const Body platform = add(world, Box{{3, 0.5f, 3}}, {.type = BodyType::Kinematic});
    const Body crate = add(world, Box{}, {.position = {0, 1, 0}});
    for (int step = 1; step <= 120; ++step) {
        const Pose target{{step / 240.0, step / 240.0, 0}, axisAngle({0, 1, 0}, static_cast<float>(step) / 240)};
        platform.moveTo(target.position, target.rotation).value();
        run(world, 1);
        REQUIRE(length(platform.position() - target.position) < 1e-6f);
        REQUIRE(platform.rotation().y == Approx(target.rotation.y).margin(1e-6));
    }
    CHECK(platform.linearVelocity().x == Approx(0.25f));
    CHECK(length(crate.linearVelocity() - platform.linearVelocity()) < 0.01f);
    run(world, 5);
    CHECK(platform.position().x == Approx(0.5));
    CHECK_FALSE(platform.awake());
}

TEST_CASE("A disabled body is neither moved nor met, and goes on when enabled") {
    World world;
    const Body box = add(world, Box{}, {.linearVelocity = {1, 0, 0}, .enabled = false});
    const Body ball = add(world, Sphere{}, {.position = {0, 1.5, 0}});
    run(world, 60);
    CHECK(box.position() == Pos3{});
    CHECK(ball.position().y < -3);
    CHECK_FALSE(world.castRay({.origin = {-2, 0, 0}, .delta = {4, 0, 0}}));
    box.setEnabled(true).value();
    run(world, 60);
    CHECK(box.position().x == Approx(1));
}

TEST_CASE("A body keeps its id through a change of type, shape or material") {
    World world;
    addFloor(world);
    const Body body = add(world, Box{}, {.type = BodyType::Static, .position = {0, 3, 0}, .userData = 42});
    run(world, 10);
    CHECK(body.position().y == 3);

    body.setType(BodyType::Dynamic).value();
    stepsUntilAsleep(world, 200);
    CHECK(body.position().y == Approx(0.5).margin(0.001));

    const ShapeId old = body.shape();
    body.setShape(world.addShape(Box{{0.5f, 0.25f, 0.5f}}).value()).value();
    CHECK(body.mass() == Approx(500));
    CHECK(world.removeShape(old));
    stepsUntilAsleep(world, 200);
    CHECK(body.position().y == Approx(0.25).margin(0.001));

    body.setMaterial(slippery).value();
    body.setLinearVelocity({1, 0, 0}).value();
    run(world, 60);
    CHECK(body.linearVelocity().x == Approx(1));
    CHECK(body.userData() == 42);
}

TEST_CASE("Setting a body to what it already is changes nothing") {
    Random random(8);
    World world;
    addFloor(world);
    const std::vector<BodyId> bodies = addHeap(world, random, addEveryShape(world, random), 14, 2);
    run(world, 50);
    const std::uint64_t hash = world.hash();
    for (const BodyId id : bodies)
        world.setBody(id, world.bodyOf(id).value()).value();
    CHECK(world.hash() == hash);
}

TEST_CASE("Filters decide which bodies meet") {
    const auto meets = [](const Filter& lower, const Filter& upper) {
        World world;
        add(world, Box{}, {.type = BodyType::Static, .filter = lower});
        const Body box = add(world, Box{}, {.position = {0, 1.1, 0}, .filter = upper});
        run(world, 60);
        return box.position().y > 0.9;
    };
    CHECK(meets({.category = 2, .mask = 4}, {.category = 4, .mask = 2}));
    CHECK_FALSE(meets({.category = 2, .mask = 4}, {.category = 4, .mask = 1}));
    CHECK_FALSE(meets({.category = 2, .mask = 1}, {.category = 4, .mask = 2}));
    CHECK(meets({.mask = 0, .group = 3}, {.group = 3}));
    CHECK_FALSE(meets({.group = -3}, {.group = -3}));
    CHECK(meets({.group = -3}, {.group = -4}));
}

TEST_CASE("A filter that comes to pass takes effect between bodies that lie still") {
    World world = makeWorld({.gravity = {}});
    add(world, Box{}, {.type = BodyType::Static});
    const Body box = add(world, Box{}, {.position = {0, 0.9, 0}, .filter = {.mask = 0}});
    stepsUntilAsleep(world, 60);
    box.setFilter({}).value();
    run(world, 60);
    CHECK(box.position().y > 0.999);
}

TEST_CASE("Handles and geometry outlast a move of their world") {
    World first;
    const Body body = add(first, Sphere{2}, {.position = {1, 2, 3}});
    World second = std::move(first);
    CHECK(body.position() == Pos3{1, 2, 3});
    const Geometry geometry = second.geometryOf(body.shape()).value();
    second = World();
    CHECK(geometry.bounds().max.x == 2);
}

TEST_CASE("The hash tells apart every part of a body's state") {
    std::vector<std::uint64_t> hashes;
    for (const BodyDef& def : {BodyDef{}, BodyDef{.position = {1e-9, 0, 0}}, BodyDef{.position = {0, 0, 1e-9}},
                               BodyDef{.rotation = {1e-9f, 0, 0, 1}}, BodyDef{.linearVelocity = {0, 1e-9f, 0}},
                               BodyDef{.angularVelocity = {0, 0, 1e-9f}}, BodyDef{.awake = false}}) {
        World world;
        add(world, Box{}, def);
        CHECK(std::count(hashes.begin(), hashes.end(), world.hash()) == 0);
        hashes.push_back(world.hash());
    }
}

TEST_CASE("A kinematic body does not fly on at the speed that took it to a target") {
    World world;
    const Body door = add(world, Box{}, {.type = BodyType::Kinematic});
    const Quat turn = axisAngle({0, 1, 0}, 0.1f);
    door.moveTo({0.1, 0, 0}, turn).value();
    run(world, 1);
    SECTION("its spin is set") { door.setAngularVelocity({}).value(); }
    SECTION("its velocity is set") { door.setLinearVelocity({}).value(); }
    SECTION("its material is set") { door.setMaterial(slippery).value(); }
    SECTION("it is disabled for a while") {
        door.setEnabled(false).value();
        door.setEnabled(true).value();
    }
    SECTION("it is put back while underway") {
        door.moveTo({1, 0, 0}).value();
        door.setPose({0.1, 0, 0}).value();
    }
    run(world, 10);
    CHECK(door.pose() == Pose{{0.1, 0, 0}, turn});
}

TEST_CASE("A resting body is not kicked by a change of mass, nor reported for a change of shape") {
    World world = makeWorld({.allowSleep = false});
    addFloor(world);
    add(world, Box{{2, 2, 2}}, {.type = BodyType::Static, .sensor = true});
    const Body crate = add(world, Box{}, {.position = {0, 0.5, 0}});
    run(world, 30);
    BodyDef def = world.bodyOf(crate.id()).value();
    def.density = 1;
    def.shape = world.addShape(Cylinder{}).value();
    world.setBody(crate.id(), def).value();
    run(world, 1);
    CHECK(length(crate.linearVelocity()) < 0.02f);
    CHECK(world.events().contactEnds.empty());
    CHECK(world.events().sensorExits.empty());
}
