#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

namespace {

struct Tally {
    std::vector<ContactEvent> begins;
    std::vector<ContactEvent> ends;
    std::vector<SensorEvent> enters;
    std::vector<SensorEvent> exits;

    void watch(World& world, int steps) {
        for (int step = 0; step < steps; ++step) {
            run(world, 1);
            const Events events = world.events();
            begins.insert(begins.end(), events.contactBegins.begin(), events.contactBegins.end());
            ends.insert(ends.end(), events.contactEnds.begin(), events.contactEnds.end());
            enters.insert(enters.end(), events.sensorEnters.begin(), events.sensorEnters.end());
            exits.insert(exits.end(), events.sensorExits.begin(), events.sensorExits.end());
        }
    }
};

}  // namespace

TEST_CASE("Sleep ends neither a contact nor a visit, and removal ends both") {
    World world;
    const Body floor = addFloor(world);
    const Body sensor = add(world, Box{{2, 2, 2}}, {.type = BodyType::Static, .sensor = true});
    const Body cube = add(world, Box{{0.25f, 0.25f, 0.25f}}, {.position = {0, 3, 0}});
    Tally tally;
    tally.watch(world, 180);
    REQUIRE_FALSE(cube.awake());
    cube.wake().value();
    tally.watch(world, 10);
    CHECK(tally.begins == std::vector<ContactEvent>{{floor.id(), cube.id()}});
    CHECK(tally.enters == std::vector<SensorEvent>{{sensor.id(), cube.id()}});
    CHECK(tally.ends.empty());
    CHECK(tally.exits.empty());

    world.removeBody(cube.id()).value();
    tally.watch(world, 3);
    CHECK(tally.ends == tally.begins);
    CHECK(tally.exits == tally.enters);
}

TEST_CASE("A sensor feels a body's true shape pass, and does not slow it") {
    World world = makeWorld({.gravity = {}});
    add(world, Sphere{1}, {.type = BodyType::Static, .sensor = true});
    const BodyType type = GENERATE(BodyType::Dynamic, BodyType::Kinematic);
    const Body through = add(world, Sphere{0.1f}, {.type = type, .position = {-3, 0, 0}, .linearVelocity = {3, 0, 0}});
    add(world, Sphere{0.1f}, {.type = type, .position = {-3, 0.8, 0.8}, .linearVelocity = {3, 0, 0}});
    Tally tally;
    tally.watch(world, 120);
    REQUIRE(tally.enters.size() == 1);
    CHECK(tally.enters[0].visitor == through.id());
    CHECK(tally.exits == tally.enters);
    CHECK(through.linearVelocity() == Vec3{3, 0, 0});
}

TEST_CASE("A sensor put over a sleeper reports it without waking it") {
    World world;
    addFloor(world);
    const Body cube = add(world, Box{}, {.position = {0, 0.5, 0}});
    stepsUntilAsleep(world, 60);
    const Body sensor = add(world, Box{}, {.type = BodyType::Static, .position = {0, 1, 0}, .sensor = true});
    Tally tally;
    tally.watch(world, 1);
    CHECK(tally.enters.size() == 1);
    sensor.setPose({0, 9, 0}).value();
    tally.watch(world, 1);
    CHECK(tally.exits.size() == 1);
    CHECK_FALSE(cube.awake());
}

TEST_CASE("A near miss reports nothing, and each bounce begins and ends") {
    World world = makeWorld({.gravity = {}});
    add(world, Box{}, {.type = BodyType::Static, .position = {-2, 0, 0}});
    add(world, Box{}, {.type = BodyType::Static, .position = {2, 0, 0}});
    Tally tally;
    SECTION("miss") {
        add(world, Sphere{}, {.position = {-4, 1.008, 0}, .linearVelocity = {2, 0, 0}});
        tally.watch(world, 240);
        CHECK(tally.begins.empty());
    }
    SECTION("bounces") {
        add(world, Sphere{}, {.linearVelocity = {2, 0, 0}, .material = {.restitution = 1}});
        tally.watch(world, 240);
        CHECK(tally.begins.size() == 4);
    }
    CHECK(tally.ends == tally.begins);
}
