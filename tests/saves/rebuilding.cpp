// Loading a save of another simulation version, whose caches are built afresh.
#include "saves/checks.hpp"

#include <set>

using namespace keel;
using namespace keel::test;

namespace {

World rebuilt(const World& world) { return loaded(fromOtherSimulation(world.save().value())); }

/// The pairs that the events so far say are touching. It fails on a begin or an end that makes no sense.
struct TouchLedger {
    std::set<std::pair<BodyId, BodyId>> pairs;

    void hear(const Events& events) {
        for (const ContactEvent& end : events.contactEnds)
            REQUIRE(pairs.erase({end.a, end.b}) == 1);
        for (const ContactEvent& begin : events.contactBegins)
            REQUIRE(pairs.insert({begin.a, begin.b}).second);
        for (const SensorChange& change : events.sensorChanges)
            REQUIRE((change.entered ? pairs.insert({change.sensor, change.visitor}).second
                                    : pairs.erase({change.sensor, change.visitor}) == 1));
    }
};

}  // namespace

TEST_CASE("A save of another simulation version has the same definition", "[rebuilding]") {
    const World world = saved::makeSettled();
    const File file = world.save().value();
    CHECK(inspectSave(file)->resumesExactly);
    CHECK_FALSE(inspectSave(fromOtherSimulation(file))->resumesExactly);

    const File again = rebuilt(world).save().value();
    const auto sectionOf = [](const File& bytes, detail::saving::Tag tag) {
        return detail::saving::Container::open(bytes, {"KEELSAVE", "save", saveFormatVersion})->find(tag).value();
    };
    for (const detail::saving::Tag tag :
         std::initializer_list<detail::saving::Tag>{"WRLD", "SHAP", "BODY", "WATR", "JOIN", "SOFT", "EVNT"})
        CHECK(same(sectionOf(file, tag), sectionOf(again, tag)));
    CHECK_FALSE(same(sectionOf(file, "pair"), sectionOf(again, "pair")));
}

TEST_CASE("The caches of another simulation version are not read", "[rebuilding]") {
    File file = saved::makeSettled().save().value();
    std::fill(file.end() - 100, file.end(), std::byte{0xFF});
    detail::saving::seal(file);
    CHECK(World::load(file).error().code == ErrorCode::FileMalformed);
    CHECK(World::load(file, {.rebuildCaches = true}));
    CHECK(World::load(fromOtherSimulation(file)));
}

TEST_CASE("Rebuilding wakes nothing and tells of no contact twice", "[rebuilding]") {
    World world;
    saved::addBodies(world);
    world.removeBody({4, 1}).value();
    world.removeBody({6, 1}).value();
    const SoftBodyId cloth = add(world, level(3, 0.5f, {.position = {2, 0.3, 0}})).id();
    const BodyId mat = add(world, Box{}, {.type = BodyType::Static, .position = {2, 0, 0}, .sensor = true}).id();
    run(world, 150);
    REQUIRE(world.awakeBodyCount() == 0);
    REQUIRE(!world.softBody(cloth).awake());

    World copy = rebuilt(world);
    for (int step = 0; step < 3; ++step) {
        REQUIRE(copy.validate());
        CHECK(copy.step().hash == world.hash());
        CHECK(sameEvents(copy.events(), {}));
    }

    // The ends are still owed, also before the first step.
    const bool stepped = GENERATE(false, true);
    World owing = stepped ? std::move(copy) : rebuilt(world);
    for (World* each : {&world, &owing}) {
        each->removeBody({1, 1}).value();
        each->removeBody({3, 1}).value();
        each->removeBody(mat).value();
        run(*each, 1);
        CHECK(each->events().contactEnds.size() == 2);
        CHECK(each->events().sensorExits.size() == 1);
        CHECK(each->events().softSensorExits.size() == 1);
        CHECK(each->body({2, 1}).awake());
    }
}

TEST_CASE("Begins and ends stay paired through any number of rebuilds", "[rebuilding]") {
    World world = saved::makeAll();
    TouchLedger ledger;
    for (int step = 0; step < 90; ++step) {
        if (step % 4 == 0)
            world = rebuilt(world);
        run(world, 1);
        ledger.hear(world.events());
        REQUIRE(world.validate());
    }
    CHECK(ledger.pairs.size() > 8);
    for (std::uint32_t index = 0; index < 64; ++index) {
        for (const std::uint32_t generation : {1U, 2U, 3U})
            world.removeBody({index, generation});
    }
    run(world, 1);
    ledger.hear(world.events());
    CHECK(ledger.pairs.empty());
}

TEST_CASE("What the last step or a call left for the next step survives a rebuild", "[rebuilding]") {
    World world = makeWorld({.gravity = {}});
    SECTION("a sensor that was crossed") {
        add(world, Box{{0.05f, 1, 1}}, {.type = BodyType::Static, .position = {0.5, 0, 0}, .sensor = true});
        add(world, Sphere{0.1f}, {.linearVelocity = {GENERATE(50.0f, 500.0f), 0, 0}});
        run(world, 1);
        REQUIRE(world.events().sensorChanges.empty());
        World copy = rebuilt(world);
        run(copy, 1);
        CHECK(copy.events().sensorChanges.size() == 2);
    }
    SECTION("a wall in a bullet's way") {
        add(world, Box{{0.01f, 1, 1}}, {.type = BodyType::Static, .position = {2.5, 0, 0}});
        const BodyId bullet = add(world, Sphere{0.05f}, {.linearVelocity = {100, 0, 0}}).id();
        run(world, 1);
        World copy = rebuilt(world);
        run(copy, 3);
        CHECK(copy.body(bullet).position().x < 2.5);
    }
    SECTION("a wall that was put against a sleeper") {
        const BodyId sleeper = add(world, Box{}, {.awake = false}).id();
        run(world, 1);
        add(world, Box{}, {.type = BodyType::Static, .position = {0.9, 0, 0}});
        World copy = rebuilt(world);
        run(copy, 1);
        CHECK(copy.body(sleeper).awake());
        CHECK(copy.events().contactBegins.size() == 1);
    }
    SECTION("a change of gravity under sleeping cloth") {
        const SoftBodyId cloth = add(world, level(3, 1)).id();
        run(world, 90);
        world.setGravity({0, -1, 0}).value();
        REQUIRE(!world.softBody(cloth).awake());
        World copy = rebuilt(world);
        run(copy, 1);
        CHECK(copy.softBody(cloth).awake());
    }
}
