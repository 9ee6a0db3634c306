#include "support/catch.hpp"
#include "support/random_calls.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <set>

using namespace keel;
using namespace keel::test;

namespace {

struct Tally {
    std::vector<ContactEvent> begins;
    std::vector<ContactEvent> ends;
    std::vector<SensorEvent> enters;
    std::vector<SensorEvent> exits;
    std::vector<SensorChange> changes;
    std::vector<HitEvent> hits;
    std::vector<BodyId> moved;
    std::vector<BodyId> sleepers;
    std::vector<JointBreakEvent> breaks;

    bool operator==(const Tally&) const = default;

    void watch(World& world, int steps) {
        const auto append = [](auto& all, auto more) { all.insert(all.end(), more.begin(), more.end()); };
        for (int step = 0; step < steps; ++step) {
            run(world, 1);
            const Events events = world.events();
            append(begins, events.contactBegins);
            append(ends, events.contactEnds);
            append(enters, events.sensorEnters);
            append(exits, events.sensorExits);
            append(changes, events.sensorChanges);
            append(hits, events.hits);
            append(moved, events.moved);
            append(sleepers, events.fellAsleep);
            append(breaks, events.jointBreaks);
        }
    }
};

/// The pairs that have begun and not ended, as a game would track them.
struct OpenPairs {
    std::set<std::pair<BodyId, BodyId>> open;
    std::size_t closed = 0;

    void note(BodyId a, BodyId b, bool begins) {
        REQUIRE((begins ? open.insert({a, b}).second : open.erase({a, b}) == 1));
        closed += begins ? 0 : 1;
    }

    void follow(const Events& events) {
        for (const ContactEvent& end : events.contactEnds)
            note(end.a, end.b, false);
        for (const SensorChange& change : events.sensorChanges)
            note(change.sensor, change.visitor, change.entered);
        for (const ContactEvent& begin : events.contactBegins)
            note(begin.a, begin.b, true);
        REQUIRE(events.sensorChanges.size() == events.sensorEnters.size() + events.sensorExits.size());
    }
};

std::vector<Contact> contactsOf(const World& world, const Body& body) {
    std::vector<Contact> contacts;
    world.forEachContact(body.id(), [&](const Contact& contact) { contacts.push_back(contact); }).value();
    return contacts;
}

/// Both hooks, with answers that follow from their arguments alone.
const ContactHooks fickleHooks{
    .filter = [](void*, const NearPair& pair) { return (pair.a.index + pair.b.index) % 7 != 3 || pair.a.index == 0; },
    .edit =
        [](void*, const Contact& contact, ContactEdit& edit) {
            edit.enabled = contact.a.index % 5 != 2 || contact.normal.y > 0;
            edit.restitution = contact.b.index % 3 == 0 ? 0.3f : edit.restitution;
        }};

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
    CHECK(tally.sleepers == std::vector{cube.id()});
    CHECK(tally.hits.size() == 1);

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
        CHECK(tally.hits.empty());
    }
    SECTION("bounces") {
        add(world, Sphere{}, {.linearVelocity = {2, 0, 0}, .material = {.restitution = 1}});
        tally.watch(world, 240);
        CHECK(tally.begins.size() == 4);
        CHECK(tally.hits.size() == 4);
    }
    CHECK(tally.ends == tally.begins);
}

TEST_CASE("Leaving a sensor and coming back within a step can be told from passing through it") {
    World world = makeWorld({.gravity = {}});
    const Body sensor = add(world, Box{}, {.type = BodyType::Static, .sensor = true});
    const Body ball = add(world, Sphere{}, {});
    run(world, 1);
    ball.setEnabled(false).value();
    ball.setEnabled(true).value();
    Tally tally;
    tally.watch(world, 1);
    CHECK(tally.changes == std::vector<SensorChange>{{sensor.id(), ball.id(), false}, {sensor.id(), ball.id(), true}});

    const Body bullet = add(world, Sphere{0.1f}, {.position = {-2, 0.45, 0.45}, .linearVelocity = {300, 0, 0}});
    run(world, 1);
    tally = {};
    tally.watch(world, 1);
    CHECK(tally.changes ==
          std::vector<SensorChange>{{sensor.id(), bullet.id(), true}, {sensor.id(), bullet.id(), false}});
}

TEST_CASE("A hit gives the point, the normal, the approach speed and the change of momentum") {
    const float speed = GENERATE(2.0f, 5.0f, 20.0f, 100.0f);
    const float restitution = GENERATE(0.0f, 0.5f);
    CAPTURE(speed, restitution);
    World world = makeWorld({.gravity = {}});
    const Quat tilt = axisAngle({0, 0, 1}, 0.4f);
    const Vec3 normal = rotate(tilt, {0, 1, 0});
    const Pos3 origin{1e6, 0, -1e6};
    const Pos3 target = origin + rotate(tilt, {2, 0.5f, 0});
    const ShapeId slab = world.addShape(Box{{1, 0.5f, 1}}).value();
    const Body wall = add(world, Compound{{Part{slab, {-2, 0, 0}}, Part{slab, {2, 0, 0}}}},
                          {.type = BodyType::Static, .position = origin, .rotation = tilt});
    const Body ball = add(world, Sphere{0.25f},
                          {.position = target + normal * 1.1f,
                           .linearVelocity = normal * -speed,
                           .material = {.restitution = restitution},
                           .mass = 3});
    Tally tally;
    tally.watch(world, 40);
    REQUIRE(tally.hits.size() == 1);
    const HitEvent& hit = tally.hits[0];
    CHECK(std::tuple(hit.a, hit.b, hit.partA, hit.partB) == std::tuple(wall.id(), ball.id(), 1U, noIndex));
    CHECK(length(hit.point - target) < 1e-3f);
    CHECK(length(hit.normal - normal) < 1e-4f);
    CHECK(hit.approachSpeed == Approx(speed).epsilon(1e-3));
    CHECK(hit.impulse == Approx(3 * speed * (1 + restitution)).epsilon(0.01));
}

TEST_CASE("A slanting shot gives one hit, where it lands, whenever in the step that is") {
    for (int tenths = 20; tenths < 30; ++tenths) {
        CAPTURE(tenths);
        World world = makeWorld({.gravity = {}});
        addFloor(world, slippery);
        const Vec3 velocity{200, -100, 0};
        const Pos3 start = Pos3{0, 0.25, 0} - velocity * (static_cast<float>(tenths) / 600);
        add(world, Sphere{0.25f}, {.position = start, .linearVelocity = velocity, .mass = 1});
        Tally tally;
        tally.watch(world, 5);
        REQUIRE(tally.hits.size() == 1);
        CHECK(length(tally.hits[0].point - Pos3{}) < 0.01f);
        CHECK(tally.hits[0].impulse == Approx(100));
    }
}

TEST_CASE("A sleeper that is struck reports it in the step in which it gains speed") {
    World world = makeWorld({.gravity = {}});
    const Body sleeper = add(world, Box{}, {.mass = 2});
    REQUIRE(stepsUntilAsleep(world, 60) <= 60);
    const float speed = GENERATE(3.0f, 8.0f);
    add(world, Sphere{}, {.position = {-2, 0, 0}, .linearVelocity = {speed, 0, 0}, .mass = 1});
    REQUIRE(stepsUntil(world, 60, [&] { return sleeper.linearVelocity().x != 0; }) <= 60);
    const Events events = world.events();
    REQUIRE(events.hits.size() == 1);
    CHECK(events.hits[0].impulse == Approx(2 * sleeper.linearVelocity().x).epsilon(1e-3));
    CHECK(events.hits[0].approachSpeed == Approx(speed));
    CHECK(events.contactBegins.size() == 1);
    CHECK(std::count(events.moved.begin(), events.moved.end(), sleeper.id()) == 1);
}

TEST_CASE("Resting, sliding and rolling are no hits") {
    World world;
    addFloor(world);
    add(world, Box{}, {.position = {0, 0.5, -3}, .linearVelocity = {8, 0, 0}});
    add(world, Sphere{}, {.position = {0, 0.5, 0}, .linearVelocity = {8, 0, 0}});
    add(world, Cylinder{0.5f, 0.5f},
        {.position = {0, 0.5, 3}, .rotation = axisAngle({1, 0, 0}, 90 * degree), .linearVelocity = {8, 0, 0}});
    Tally tally;
    tally.watch(world, 120);
    CHECK(tally.begins.size() == 3);
    CHECK(tally.hits.empty());
}

TEST_CASE("Under 101 kg the floor's impulse is 16.5 N s a step, awake and asleep") {
    World world;
    const Body floor = addFloor(world);
    const Body light = add(world, Box{}, {.position = {0, 0.5, 0}, .mass = 1});
    const Body heavy = add(world, Box{}, {.position = {0, 2, 0}, .mass = 100, .allowSleep = false});
    run(world, 180);
    CHECK(contactsOf(world, floor).at(0).impulse == Approx(101 * g / 60).epsilon(0.003));
    BodyDef def = world.bodyOf(heavy.id()).value();
    def.allowSleep = true;
    world.setBody(heavy.id(), def).value();
    REQUIRE(stepsUntilAsleep(world, 120) <= 120);

    const std::vector<Contact> contacts = contactsOf(world, light);
    REQUIRE(contacts.size() == 2);
    for (const Contact& contact : contacts) {
        const bool below = contact.b == floor.id();
        CHECK(contact.a == light.id());
        CHECK(contact.impulse == Approx((below ? 101 : 100) * g / 60).epsilon(0.003));
        CHECK(contact.normal.y == Approx(below ? -1 : 1));
        CHECK(contact.pointCount == 4);
        for (const ContactPoint& point : contact.points)
            CHECK(light.toLocal(point.position).y == Approx(below ? -0.5 : 0.5).margin(1e-3));
    }
}

TEST_CASE("A body's contacts are those of the last step, without what is only near") {
    World world;
    const Body floor = addFloor(world);
    add(world, Box{}, {.type = BodyType::Static, .position = {4.01, 0.5, 0}});
    const Body ball = add(world, Sphere{}, {.position = {3, 0.5, 0}});
    run(world, 5);
    ball.setPose({0, 9, 0}).value();
    const std::vector<Contact> contacts = contactsOf(world, ball);
    REQUIRE(contacts.size() == 1);
    CHECK(contacts[0].b == floor.id());
    CHECK(length(contacts[0].point - Pos3{3, 0, 0}) < 2e-3f);
    run(world, 1);
    CHECK(contactsOf(world, ball).empty());
    CHECK(world.forEachContact({}, {}).error().code == ErrorCode::InvalidId);
}

TEST_CASE("Random calls keep the world valid, give each begin one end, and list all that moves or falls asleep") {
    World world;
    const unsigned seed = GENERATE(range(10U, 22U));
    world.setContactHooks(seed % 3 == 0 ? fickleHooks : ContactHooks{}).value();
    RandomCalls calls(world, seed);
    OpenPairs pairs;
    std::set<BodyId> known;
    for (int step = 0; step < 600; ++step) {
        calls.playBeforeStep(world);
        if (seed % 2 == 0 && step % 200 == 50)
            world.applyRadialImpulse({.center = {0, 1, 0}, .radius = 6, .impulsePerArea = -2e4f}).value();
        world.validate().value();
        std::vector<std::tuple<Body, Pose, bool>> before;
        std::erase_if(known, [&](BodyId id) { return !world.body(id).valid(); });
        for (const BodyId id : known)
            before.emplace_back(world.body(id), world.body(id).pose(), world.body(id).awake());
        run(world, 1);
        world.validate().value();
        const Events events = world.events();
        pairs.follow(events);
        known.insert(events.moved.begin(), events.moved.end());
        REQUIRE(std::all_of(before.begin(), before.end(), [&](const auto& entry) {
            const auto& [body, pose, wasAwake] = entry;
            const auto moves = std::count(events.moved.begin(), events.moved.end(), body.id());
            const auto sleeps = std::count(events.fellAsleep.begin(), events.fellAsleep.end(), body.id());
            return (moves == 1 || (moves == 0 && body.pose() == pose && !wasAwake)) &&
                   sleeps == (moves == 1 && !body.awake() && body.enabled() ? 1 : 0);
        }));
    }
    CHECK(pairs.closed > 20);
    for (const auto& [a, b] : pairs.open) {
        world.removeBody(a);
        world.removeBody(b);
    }
    const auto left = pairs.open;
    run(world, 1);
    pairs.follow(world.events());
    CHECK(std::none_of(left.begin(), left.end(), [&](const auto& pair) { return pairs.open.contains(pair); }));
}

TEST_CASE("Events are the same for any number of threads, and after a restore", "[threads]") {
    World world;
    world.setContactHooks(fickleHooks).value();
    const RandomCalls start(world, 4);
    Random random(4);
    // Enough bodies for each stage to be shared out.
    addHeap(world, random, addEveryShape(world, random), 288, 6, {.linearVelocity = {0, -6, 0}});
    add(world, Box{{3, 0.2f, 3}}, {.type = BodyType::Static, .position = {0, 2, 0}, .sensor = true});
    run(world, 10);
    Snapshot snapshot;
    world.snapshot(snapshot).value();
    const auto play = [&](World& player) {
        RandomCalls calls = start;
        std::vector<Tally> steps(30);
        for (Tally& tally : steps) {
            calls.playBeforeStep(player);
            tally.watch(player, 1);
        }
        return steps;
    };
    const std::vector<Tally> expected = play(world);
    CHECK(expected.back().hits.size() > 5);
    for (const std::uint32_t threads : {1U, 2U, 4U}) {
        World other = makeWorld({.threads = threads});
        other.setContactHooks(fickleHooks).value();
        World& player = threads == 1 ? world : other;
        player.restore(snapshot).value();
        CHECK((play(player) == expected));
    }
}

TEST_CASE("Events have their bodies' userData, also once a body has gone and its slot is reused") {
    World world;
    const Body crate = add(world, Box{}, {.position = {0, 0.5, 0}, .userData = 11});
    const Body floor = addFloor(world);
    floor.setUserData(22).value();
    const Body zone =
        add(world, Sphere{}, {.type = BodyType::Static, .position = {0, 1, 0}, .sensor = true, .userData = 33});
    Tally start;
    start.watch(world, 2);
    const std::vector<ContactEvent> touch{{floor.id(), crate.id(), 22, 11}};
    const std::vector<SensorEvent> visit{{zone.id(), crate.id(), 33, 11}};
    CHECK((start.begins == touch && start.enters == visit));

    world.removeBody(crate.id()).value();
    REQUIRE(add(world, Box{}, {.position = {0, 50, 0}, .userData = 44}).id().index == crate.id().index);
    World loaded = World::load(world.save().value()).value();
    for (World* each : {&world, &loaded}) {
        Tally end;
        end.watch(*each, 1);
        CHECK((end.ends == touch && end.exits == visit));
        CHECK(end.changes == std::vector<SensorChange>{{zone.id(), crate.id(), false, 33, 11}});
    }
    const World reloaded = World::load(world.save().value()).value();
    CHECK(std::ranges::equal(reloaded.events().contactEnds, touch));
    CHECK(std::ranges::equal(reloaded.events().sensorExits, visit));
}

TEST_CASE("A body that crosses a sensor within a step has its userData in both events") {
    World world = makeWorld({.gravity = {}});
    const Body gate = add(world, Box{{0.05f, 1, 1}}, {.type = BodyType::Static, .sensor = true, .userData = 1});
    const Body shot = add(world, Sphere{0.05f}, {.position = {-3, 0, 0}, .linearVelocity = {400, 0, 0}, .userData = 2});
    Tally tally;
    tally.watch(world, 3);
    CHECK(tally.changes ==
          std::vector<SensorChange>{{gate.id(), shot.id(), true, 1, 2}, {gate.id(), shot.id(), false, 1, 2}});
}
