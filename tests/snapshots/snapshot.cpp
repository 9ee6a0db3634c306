#include "support/catch.hpp"
#include "support/random_calls.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

namespace {

std::vector<std::uint64_t> play(World& world, RandomCalls& calls, int steps) {
    std::vector<std::uint64_t> record;
    for (int step = 0; step < steps; ++step) {
        calls.playBeforeStep(world);
        record.push_back(world.step().hash);
        for (const ContactEvent& event : world.events().contactBegins)
            record.push_back(event.b.generation);
        record.push_back(world.events().contactEnds.size() + world.events().sensorExits.size());
    }
    return record;
}

}  // namespace

TEST_CASE("A restore undoes additions and removals, and a replay hands out the same ids") {
    World world;
    const Body old = add(world, Box{}, {.position = {1, 2, 3}});
    const ShapeId shape = old.shape();
    Snapshot snapshot;
    world.snapshot(snapshot).value();
    const auto change = [&] {
        world.removeBody(old.id()).value();
        world.removeShape(shape).value();
        return add(world, Sphere{}, {}).id();
    };
    const BodyId added = change();
    world.restore(snapshot).value();
    CHECK(old.position() == Pos3{1, 2, 3});
    CHECK(world.geometryOf(shape)->type() == ShapeType::Box);
    CHECK_FALSE(world.body(added).valid());
    CHECK(change() == added);
}

TEST_CASE("A snapshot outlives its world, and brings its settings along") {
    Snapshot snapshot;
    BodyId ball;
    {
        World world = makeWorld({.gravity = {2, 0, 0}, .stepRate = 10});
        ball = add(world, Sphere{}, {}).id();
        world.snapshot(snapshot).value();
    }
    World other;
    other.restore(snapshot).value();
    run(other, 10);
    CHECK(other.body(ball).linearVelocity().x == Approx(2));
}

TEST_CASE("After random calls, a restored world goes on as the original did") {
    World world;
    World other = makeWorld({.simd = Simd::Scalar});
    RandomCalls calls(world, GENERATE(range(0U, 6U)));
    Snapshot snapshot;
    for (int round = 0; round < 6; ++round) {
        calls.playBeforeStep(world);  // So that forces, new bodies and ended contacts are pending.
        world.snapshot(snapshot).value();
        const RandomCalls saved = calls;
        const std::vector<std::uint64_t> original = play(world, calls, 70);
        for (World* target : {&other, &world}) {
            target->restore(snapshot).value();
            calls = saved;
            REQUIRE((play(*target, calls, 70) == original));
        }
    }
}
