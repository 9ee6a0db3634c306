// A character among things that move, and the controller's calls.
#include "kit/player.hpp"
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"

#include <cfenv>
#include <cmath>

using namespace keel;
using namespace keel::test;

namespace {

/// 0.2 m thick, with its top at y = 0.
Body addDeck(World& world, double x = 0) {
    return add(world, Box{{4, 0.1f, 4}}, {.type = BodyType::Kinematic, .position = {x, -0.1, 0}});
}

double heightAbove(const Body& deck, const Character& character) {
    return character.position.y - deck.position().y - 0.1;
}

}  // namespace

TEST_CASE("A character rides a lift, also when that is steered after it or is two bodies") {
    const bool isSteeredLate = GENERATE(false, true);
    World world;
    const Body decks[] = {addDeck(world, -4), addDeck(world, 4)};
    Player player(world, {.position = {-1, 0, 0}});
    // 5 m at a peak of 3 m/s, and so 3.6 m/s².
    for (int step = 1; step <= 400; ++step) {
        const auto steer = [&] {
            for (const Body& deck : decks)
                deck.moveTo({deck.position().x, 2.4 - 2.5 * std::cos(1.2 * step / 60), 0}).value();
        };
        if (!isSteeredLate)
            steer();
        moveCharacter(world, player, {{0.3f, 0, 0}}).value();
        steer();
        run(world, 1);
        REQUIRE(player.grounded);
        REQUIRE(heightAbove(decks[0], player) == Approx(0).margin(isSteeredLate ? 2e-3 : 1e-4));
    }
    CHECK(player.position.x == Approx(1).margin(0.01));
}

TEST_CASE("A jump on a moving lift is the same as one on the ground") {
    const Vec3 lift = GENERATE(Vec3{0, -3, 0}, Vec3{0, 3, 0}, Vec3{6, -8, 2});
    const float jumpSpeed = GENERATE(1.0f, 3.0f);
    World world;
    const Body deck = addDeck(world);
    deck.setLinearVelocity(lift).value();
    Player player(world);
    player.play({}, 10);
    double peak = 0;
    int steps = 1;
    for (player.play({.jumpSpeed = jumpSpeed}); !player.grounded && steps < 100; player.play({}), ++steps) {
        peak = std::max(peak, heightAbove(deck, player));
        REQUIRE(heightAbove(deck, player) > 0);
    }
    CHECK(peak == Approx(jumpSpeed * jumpSpeed / (2 * g)).margin(1e-3));
    CHECK(steps == Approx(120 * jumpSpeed / g).margin(1));
    CHECK(length(deck.toLocal(player.position) - Vec3{0, 0.1f, 0}) < 1e-3f);
}

TEST_CASE("A character turns with a turntable, goes with a belt, and is swept off by a wall") {
    World world;
    const Body deck = addDeck(world);
    Player player(world, {.position = {3, 0, 0}});
    SECTION("turntable") {
        deck.setAngularVelocity({0, 1.5f, 0}).value();
        double turned = 0;
        for (int step = 0; step < 600; ++step) {
            player.play({});
            turned += player.groundTurn;
        }
        CHECK(length(deck.toLocal(player.position) - Vec3{3, 0.1f, 0}) < 1e-3f);
        CHECK(turned == Approx(15));
        CHECK(length(player.groundVelocity) == Approx(4.5).epsilon(1e-3));
    }
    SECTION("belt") {
        deck.setMaterial({.surfaceVelocity = {-2, 0, 0}}).value();
        player.play({{0, 0, 1}}, 60);
        CHECK(length(player.position - Pos3{1, 0, 1}) < 1e-3f);
    }
    SECTION("wall") {
        deck.setLinearVelocity({2, 0, 0}).value();
        add(world, Box{{0.01f, 1, 5}}, {.type = BodyType::Static, .position = {3.51, 1, 0}});
        player.play({}, 60);
        CHECK(player.position.x == Approx(3.2).margin(1e-3));
    }
}

TEST_CASE("A piston pushes a character, but never through a wall") {
    World world;
    addFloor(world);
    add(world, Box{{0.01f, 2, 5}}, {.type = BodyType::Static, .position = {2.01, 2, 0}});
    const Body piston = add(world, Box{{1, 2, 5}}, {BodyType::Kinematic, {}, {-1.5, 2, 0}, {}, {2, 0, 0}});
    Player player(world);
    player.play({}, 45);
    CHECK(player.position.x == Approx(piston.position().x + 1.3).margin(1e-3));
    CHECK_FALSE(player.squeezed);
    player.play({}, 25);
    CHECK(player.squeezed);
    CHECK(player.position.x == Approx(1.7).margin(1e-3));
}

TEST_CASE("A character inside a half-buried body is not let out through the ground") {
    World world;
    const Heightfield ground{
        .columns = 41, .rows = 41, .cellSize = 0.25f, .heights = std::vector(std::size_t{41} * 41, 0.0f)};
    add(world, ground, {.type = BodyType::Static, .position = {-5, 0, -5}});
    const BodyType type = GENERATE(BodyType::Static, BodyType::Kinematic);
    // The shortest way out is through a side that faces 60 degrees down.
    add(world, Box{{4, 20, 20}}, {.type = type, .position = {1.8, 3.12, 0}, .rotation = {0, 0, 0.5f, 0.8660254f}});
    Player player(world);
    for (int step = 0; step < 10; ++step) {
        player.play({});
        CHECK(player.position.y > -1e-3);
    }
    CHECK(player.grounded);
    CHECK_FALSE(player.squeezed);
}

TEST_CASE("A character pushes a crate no harder than it can") {
    // Friction is 4.9 N for each kilogram, against 500 N.
    const float mass = GENERATE(20.0f, 90.0f, 120.0f);
    World world;
    addFloor(world);
    const Body crate = add(world, Box{}, {.position = {0.8, 0.5, 0}, .mass = mass});
    Player player(world);
    player.play({{2, 0, 0}}, 120);
    const float speed = std::clamp(2 * (500 / mass - g / 2), 0.0f, 2.0f);
    CHECK(crate.linearVelocity().x == Approx(speed).margin(0.1));
    CHECK(crate.position().x - player.position.x == Approx(0.8).margin(0.04));
    CHECK(crate.position().y == Approx(0.5).margin(2e-3));
}

TEST_CASE("A character weighs on a raft, and is not moved by a ball that leans on it") {
    World world;
    SECTION("raft") {
        add(world, Box{{9, 2, 9}}, {.type = BodyType::Static, .position = {0, -2, 0}, .fluid = Fluid{}});
        const Body raft = add(world, Box{{1, 0.2f, 1}}, {.density = 500});
        Player player(world, {.position = {0, 0.7, 0}});
        player.play({}, 400);
        CHECK(raft.wetPart().volume == Approx(0.8 + 0.08).margin(2e-3));
        CHECK(player.ground.body == raft.id());
        CHECK(player.position.y == Approx(0.18).margin(2e-3));
    }
    SECTION("ball") {
        addFloor(world);
        const Body ball = add(world, Sphere{0.4f}, {.position = {1, 0.4, 0}, .mass = 2.0f});
        Player player(world);
        for (int step = 0; step < 120; ++step) {
            ball.applyForce({-10, 0, 0}).value();
            player.play({});
        }
        CHECK(ball.position().x == Approx(0.69).margin(2e-3));
        CHECK(length(player.position - Pos3{}) < 1e-4f);
        player.play({{-1, 0, 0}}, 60);
        CHECK(player.position.x == Approx(-1).margin(1e-3));
    }
}

TEST_CASE("A character rides a dynamic deck, and takes its share of the momentum") {
    World world;
    addFloor(world, slippery);
    const Body sledge =
        add(world, Box{{3, 0.1f, 3}}, {.position = {0, 0.1, 0}, .linearVelocity = {3, 0, 0}, .mass = 160.0f});
    Player player(world, {.position = {0, 0.2, 0}});
    player.play({}, 60);
    CHECK(sledge.linearVelocity().x == Approx(3 * 160 / 240.0).epsilon(2e-3));
    CHECK(player.velocity.x == Approx(sledge.linearVelocity().x).epsilon(1e-3));
    CHECK(player.position.x == Approx(sledge.position().x).margin(0.05));
}

TEST_CASE("A character that clambers over loose things flings neither them nor itself") {
    Random random(1);
    World world;
    addFloor(world);
    const std::vector<BodyId> heap =
        addHeap(world, random, addEveryShape(world, random), 32, 4, {.density = GENERATE(100.0f, 1000.0f)});
    run(world, 120);
    Player player(world, {.position = {4, 0, 0}});
    constexpr float speed = 3;
    Vec3 velocity{};
    int onTop = 0;
    for (int step = 0; step < 900; ++step) {
        if (step % 45 == 0)
            velocity = normalized(world.body(heap[random.below(32)]).position() - player.position) * speed;
        player.play({velocity, step % 100 == 0 ? 3.0f : 0.0f});
        onTop += player.grounded && world.body(player.ground.body).type() == BodyType::Dynamic ? 1 : 0;
        // A ball that a wall strikes leaves at up to twice the wall's speed.
        REQUIRE(std::hypot(player.velocity.x, player.velocity.z) < 2 * speed);
        for (const BodyId id : heap) {
            REQUIRE(length(world.body(id).linearVelocity()) < 2 * speed);
            REQUIRE(world.body(id).centerOfMass().y > 0);
        }
    }
    CHECK(onTop > 50);
}

TEST_CASE("Two characters block each other without pushing or trembling") {
    World world;
    addFloor(world);
    Player first(world, {.position = {-1, 0, 0}});
    Player second(world, {.position = {1.03, 0, 0}});
    const Vec3 speeds = GENERATE(Vec3{4, -4, 0}, Vec3{4, 0, 0}, Vec3{0, -4, 0});
    for (int step = 0; step < 60; ++step) {
        const double before[] = {first.position.x, second.position.x};
        moveCharacter(world, first, {{speeds.x, 0, 0}}).value();
        second.play({{speeds.y, 0, 0}});
        REQUIRE(first.position.x > before[0] - 1e-4);
        REQUIRE(second.position.x < before[1] + 1e-4);
    }
    CHECK(second.position.x - first.position.x == Approx(0.59).margin(1e-3));
}

TEST_CASE("A character triggers sensors, and walks through what its filter does not meet") {
    World world;
    addFloor(world);
    const auto addGate = [&](double x, bool sensor, Filter filter) {
        return add(world, Box{{0.1f, 1, 2}},
                   {.type = BodyType::Static, .position = {x, 1, 0}, .sensor = sensor, .filter = filter});
    };
    const Body sensor = addGate(1, true, {});
    addGate(2, false, {.category = 4});
    addGate(3, false, {.mask = 1});
    addGate(4, false, {.group = -1});
    const Body wall = addGate(5, false, {});
    Player player(world, {.filter = {.category = 2, .mask = 3, .group = -1}, .userData = 7});
    std::vector<SensorEvent> enters;
    std::vector<SensorEvent> exits;
    for (int step = 0; step < 90; ++step) {
        player.play({{4, 0, 0}});
        const Events events = world.events();
        enters.insert(enters.end(), events.sensorEnters.begin(), events.sensorEnters.end());
        exits.insert(exits.end(), events.sensorExits.begin(), events.sensorExits.end());
    }
    CHECK(enters == std::vector{SensorEvent{sensor.id(), player.body, 0, 7}});
    CHECK(exits == enters);
    CHECK(player.wall.body == wall.id());
    CHECK(player.position.x == Approx(4.6).margin(1e-3));
    CHECK(world.body(player.body).userData() == 7);
}

TEST_CASE("A character rolls back with the world, whatever the host's rounding") {
    static_assert(std::is_trivially_copyable_v<Character>);
    Random random(4);
    World world;
    addTerrain(world, bumpyBowl(random), true);
    addDeck(world).setAngularVelocity({0, 1, 0}).value();
    addHeap(world, random, addEveryShape(world, random), 9, 3, {.density = 100});
    Player player(world, {.position = {2.5, 1, 0}});
    std::vector<CharacterInput> inputs;
    for (int i = 0; i < 12; ++i)
        inputs.push_back({random.inCube(4), i % 3 == 1 ? 3.0f : 0.0f, i % 4 == 3});
    const auto playOn = [&](World& where, Character character) {
        std::vector<uint64_t> hashes;
        for (size_t step = 0; step < 180; ++step) {
            moveCharacter(where, character, inputs[step / 15]).value();
            hashes.push_back(where.step().hash);
        }
        return hashes;
    };
    player.play({.crouch = true}, 40);
    Snapshot saved;
    world.snapshot(saved).value();
    const std::vector<uint64_t> unbroken = playOn(world, player);
    World other;
    for (World* where : {&world, &other}) {
        where->restore(saved).value();
        std::fesetround(FE_TOWARDZERO);
        const std::vector<uint64_t> replay = playOn(*where, player);
        std::fesetround(FE_TONEAREST);
        CHECK(replay == unbroken);
    }
}

TEST_CASE("Bad character input is refused by name, and changes nothing") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    addFloor(world);
    Player player(world);
    player.play({{1, 0, 0}}, 2);
    const uint64_t hash = world.hash();
    const Pos3 position = player.position;
    const auto refused = [&](const auto& outcome, const char* field) {
        REQUIRE_FALSE(outcome);
        CHECK_THAT(outcome.error().message, Catch::Matchers::StartsWith(field));
        CHECK(world.hash() == hash);
        CHECK(world.bodyCount() == 2);
        CHECK(player.position == position);
    };
    refused(addCharacter(world, {.position = {0, NAN, 0}}), "CharacterDef.position");
    refused(addCharacter(world, {.size = {.radius = 0}}), "CharacterSize.radius");
    refused(addCharacter(world, {.size = {.radius = 1}}), "CharacterSize.height");
    refused(addCharacter(world, {.size = {.height = NAN}}), "CharacterSize.height");
    refused(addCharacter(world, {.size = {.crouchHeight = 0.5f}}), "CharacterSize.crouchHeight");
    refused(addCharacter(world, {.size = {.crouchHeight = 2.0f}}), "CharacterSize.crouchHeight");
    refused(addCharacter(world, {.tuning = {.stepHeight = -1}}), "CharacterTuning.stepHeight");
    refused(addCharacter(world, {.tuning = {.maxSlope = 45}}), "CharacterTuning.maxSlope");
    refused(moveCharacter(world, player, {{NAN, 0, 0}}), "CharacterInput.velocity");
    refused(moveCharacter(world, player, {.jumpSpeed = -1}), "CharacterInput.jumpSpeed");
    refused(placeCharacter(world, player, {1e30, 0, 0}), "the position");
    Character changed = player;
    changed.tuning.mass = NAN;
    refused(moveCharacter(world, changed), "CharacterTuning.mass");
    changed = {};
    refused(moveCharacter(world, changed), "Character.body");
    refused(removeCharacter(world, changed), "Character.body");

    for (size_t granted = 0;; ++granted) {
        memory.allowed = memory.allocations + granted;
        const Result<Character> added = addCharacter(world);
        if (added) {
            changed = *added;
            break;
        }
        refused(added, "the allocator refused");
    }
    memory.allow();
    const ShapeId shape = world.body(changed.body).shape();
    removeCharacter(world, changed).value();
    CHECK(world.bodyCount() == 2);
    CHECK_FALSE(world.geometryOf(shape));
}

TEST_CASE("A character is removed whole, though another body has taken its shape") {
    World world;
    Character hero = addCharacter(world).value();
    const BodyId corpse = world.addBody({.shape = world.body(hero.body).shape()}).value();
    CHECK(removeCharacter(world, hero));
    CHECK_FALSE(hero.body);
    CHECK((world.bodyCount() == 1 && world.shapeCount() == 1 && world.contains(world.body(corpse).shape())));
}
