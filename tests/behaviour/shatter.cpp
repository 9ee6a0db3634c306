#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

namespace keel::test {
namespace {

/// Of several bodies together; the angular momentum is about a fixed point.
struct Momenta {
    float mass = 0;
    Vec3 linear{};
    Vec3 angular{};
};

Momenta momentaOf(const World& world, const std::vector<BodyId>& bodies, Pos3 about) {
    Momenta sum;
    for (const BodyId id : bodies) {
        const BodyView body = world.body(id);
        const Vec3 linear = body.linearVelocity() * body.mass();
        sum.mass += body.mass();
        sum.linear += linear;
        sum.angular += body.angularMomentum() + cross(body.centerOfMass() - about, linear);
    }
    return sum;
}

void checkSameMomenta(const Momenta& got, const Momenta& expected, float share) {
    CHECK(got.mass == Approx(expected.mass).epsilon(share));
    CHECK(length(got.linear - expected.linear) < share * length(expected.linear));
    CHECK(length(got.angular - expected.angular) < share * length(expected.angular));
}

}  // namespace

TEST_CASE("Shattering keeps mass and momenta, with overrides and when pieces break again") {
    Random random(1);
    for (std::uint32_t i = 0; i < 32; ++i) {
        CAPTURE(i);
        World world;
        BodyDef def{.position = {1e5, 3, -2},
                    .rotation = random.rotation(),
                    .linearVelocity = random.onSphere(3),
                    .angularVelocity = random.onSphere(8),
                    .density = 2400};
        if ((i & 1) != 0)
            def.mass = 70;
        if ((i & 2) != 0)
            def.centerOfMass = random.inCube(0.2f);
        if ((i & 4) != 0)
            def.inertia = Vec3{30, 20, 40};
        const Body body =
            (i & 8) != 0 ? add(world, makeRock(random, 0.7f), def) : add(world, Box{{1, 0.2f, 0.5f}}, def);
        const Momenta before = momentaOf(world, {body.id()}, def.position);

        std::vector<BodyId> pieces = world.shatter(body.id(), {.count = 1 + i, .seed = i}).value();
        CHECK(!body.valid());
        CHECK(world.bodyCount() == 1 + i);
        checkSameMomenta(momentaOf(world, pieces, def.position), before, 2e-5f);

        const std::vector<BodyId> smaller = world.shatter(pieces.back(), {.count = 5}).value();
        pieces.pop_back();
        pieces.insert(pieces.end(), smaller.begin(), smaller.end());
        checkSameMomenta(momentaOf(world, pieces, def.position), before, 2e-5f);
        world.validate().value();
    }
}

TEST_CASE("A foil keeps its mass, though cooking smooths its pieces") {
    Random random(2);
    std::vector<Vec3> points(60);
    for (Vec3& point : points) {
        point = random.onSphere();
        point.y *= 1e-4f;
    }
    World world;
    const Body foil = add(world, Hull{points}, {});
    const float mass = foil.mass();
    CHECK(momentaOf(world, world.shatter(foil.id(), {.count = 20}).value(), {}).mass == Approx(mass).epsilon(2e-5));
}

TEST_CASE("Shattered pieces are fracture's, with the body's fields and the velocity of their place") {
    for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic, BodyType::Static}) {
        World world;
        const BodyDef def{.type = type,
                          .position = {1, 2, 3},
                          .rotation = axisAngle({1, 2, 3}, 1),
                          .linearVelocity = {1, 0, 0},
                          .angularVelocity = {0, 2, 1},
                          .density = 500,
                          .material = {.friction = 0.9f},
                          .linearDamping = 0.25f,
                          .userData = 42,
                          .filter = {.category = 4}};
        const Body twin = add(world, Box{}, def);
        const FractureOptions options{.count = 7, .seed = 3, .impact = Vec3{0.5f, 0, 0}};
        const std::vector<Piece> pieces = fracture(Box{}, options).value();
        const std::vector<BodyId> ids = world.shatter(add(world, Box{}, def).id(), options).value();
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const BodyDef got = world.bodyOf(ids.at(i)).value();
            CHECK(length(got.position - twin.toWorld(pieces[i].position - Pos3{})) < 1e-6f);
            CHECK(length(got.linearVelocity - twin.velocityAt(got.position)) < 1e-5f);
            CHECK(got.angularVelocity == twin.angularVelocity());
            CHECK((got.type == type && got.density == 500 && got.material.friction == 0.9f));
            CHECK((got.linearDamping == 0.25f && got.userData == 42 && got.filter == def.filter));
            CHECK(world.geometryOf(got.shape)->volume() == world.geometryOf(*world.addShape(pieces[i]))->volume());
        }
    }
}

TEST_CASE("A force applied before shattering acts on the pieces") {
    World world = makeWorld({.gravity = {}});
    const Body body = add(world, Box{}, {.rotation = axisAngle({1, 1, 0}, 1), .filter = {.group = -1}});
    body.applyForce({6000, 0, 0}, {0, 0.5, 0}).value();
    const std::vector<BodyId> pieces = world.shatter(body.id()).value();
    run(world, 2);
    checkSameMomenta(momentaOf(world, pieces, {}), {1000, {100, 0, 0}, {0, 0, -50}}, 1e-3f);
}

TEST_CASE("A slab broken where it lies rests within 2 mm and sleeps") {
    for (const std::uint32_t count : {6U, 12U}) {
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            CAPTURE(count, seed);
            World world;
            addFloor(world);
            const float half = seed < 10 ? 0.1f : 0.3f;
            const Body slab = add(world, Box{{1, half, 0.75f}}, {.position = {0, half, 0}});
            REQUIRE(stepsUntilAsleep(world, 120) <= 120);
            const std::vector<BodyId> pieces = world.shatter(slab.id(), {.count = count, .seed = seed}).value();
            std::vector<Pos3> starts(count);
            for (std::uint32_t i = 0; i < count; ++i)
                starts[i] = world.body(pieces[i]).position();
            CHECK(world.awakeBodyCount() == count);
            CHECK(stepsUntilAsleep(world, 180) <= 180);
            for (std::uint32_t i = 0; i < count; ++i)
                CHECK(length(world.body(pieces[i]).position() - starts[i]) < 0.002f);
        }
    }
}

TEST_CASE("A restore undoes a shattering, and a replay gives the same ids and hashes") {
    World world;
    addFloor(world);
    const Body crate = add(world, Box{}, {.position = {0, 1, 0}, .angularVelocity = {1, 0, 2}});
    run(world, 20);
    Snapshot before;
    world.snapshot(before).value();
    const std::uint64_t hashBefore = world.hash();
    const std::vector<BodyId> pieces = world.shatter(crate.id(), {.count = 10}).value();
    const ShapeId pieceShape = world.body(pieces[0]).shape();
    run(world, 30);
    const std::uint64_t hashAfter = world.hash();

    world.restore(before).value();
    CHECK((crate.valid() && world.bodyCount() == 2 && world.hash() == hashBefore));
    CHECK(!world.geometryOf(pieceShape));
    CHECK(world.shatter(crate.id(), {.count = 10}).value() == pieces);
    run(world, 30);
    CHECK(world.hash() == hashAfter);
}

TEST_CASE("A piece's shape goes with its last body") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    const ShapeId cube = world.addShape(Box{}).value();
    const auto breakAndSweepUp = [&] {
        for (const BodyId piece : world.shatter(world.addBody({.shape = cube}).value()).value())
            world.removeBody(piece).value();
        return memory.liveBytes;
    };
    const std::size_t settled = breakAndSweepUp();
    CHECK(breakAndSweepUp() == settled);

    const std::vector<BodyId> pieces = world.shatter(world.addBody({.shape = cube}).value()).value();
    const ShapeId shared = world.body(pieces[0]).shape();
    world.body(pieces[0]).setMaterial(slippery).value();
    const Body copy = world.body(world.addBody({.shape = shared}).value());
    world.removeBody(pieces[0]).value();
    Snapshot kept;
    world.snapshot(kept).value();
    CHECK(world.geometryOf(shared));
    copy.setShape(cube).value();
    CHECK(!world.geometryOf(shared));

    world.restore(kept).value();
    CHECK(world.geometryOf(shared));
    world.removeBody(copy.id()).value();
    CHECK(!world.geometryOf(shared));
    world.validate().value();
}

TEST_CASE("A shattering that is refused memory at any point changes nothing") {
    const auto build = [](World& world) {
        addFloor(world);
        const BodyId crate = add(world, Box{}, {.position = {0, 0.5, 0}}).id();
        run(world, 2);
        return crate;
    };
    World untroubled;
    const std::vector<BodyId> expected = untroubled.shatter(build(untroubled), {.count = 3}).value();
    run(untroubled, 3);

    std::size_t granted = 0;
    for (bool done = false; !done; ++granted) {
        CountingAllocator memory;
        {
            World world = makeWorld({.allocator = memory.hook()});
            const BodyId crate = build(world);
            const std::uint64_t hash = world.hash();
            memory.allowed = memory.allocations + granted;
            Result<std::vector<BodyId>> pieces = world.shatter(crate, {.count = 3});
            memory.allow();
            done = pieces.has_value();
            if (!done) {
                REQUIRE(pieces.error().code == ErrorCode::OutOfMemory);
                REQUIRE((world.hash() == hash && world.bodyCount() == 2 && world.validate()));
                pieces = world.shatter(crate, {.count = 3});
            }
            run(world, 3);
            REQUIRE((*pieces == expected && world.hash() == untroubled.hash()));
        }
        REQUIRE(memory.liveBytes == 0);
    }
    CHECK(granted > 30);
}

TEST_CASE("The pieces of a steered body end where it would have, and stay there") {
    World world;
    const Body platform = add(world, Box{{2, 0.5f, 1}}, {.type = BodyType::Kinematic, .position = {0, 5, 0}});
    const Pose target{{0.5, 5.2, 0}, axisAngle({0, 1, 0}, GENERATE(0.0f, 1.0f))};
    platform.moveTo(target.position, target.rotation).value();
    const bool arrived = GENERATE(false, true);
    run(world, arrived ? 1 : 0);
    const Pose before = platform.pose();
    const std::vector<BodyId> pieces = world.shatter(platform.id(), {.count = 6}).value();
    std::vector<Pos3> places;
    for (const BodyId id : pieces) {
        const Body piece = world.body(id);
        places.push_back(target.position +
                         rotate(target.rotation * inverse(before.rotation), piece.position() - before.position));
        CHECK((arrived || length(piece.position() + piece.linearVelocity() / 60 - places.back()) < 1e-5f));
    }
    World loaded = World::load(world.save().value()).value();

    run(world, 10);
    run(loaded, 10);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Body piece = world.body(pieces[i]);
        CHECK(length(piece.position() - places[i]) < 1e-5f);
        CHECK(length(rotate(piece.rotation(), {1, 0, 0}) - rotate(target.rotation, {1, 0, 0})) < 1e-5f);
    }
    CHECK((world.awakeBodyCount() == 0 && loaded.hash() == world.hash() && world.validate()));
}

TEST_CASE("The pieces of a kinematic body that was given a velocity keep it") {
    World world;
    const Body platform = add(world, Box{}, {.type = BodyType::Kinematic, .linearVelocity = {1, 0, 0}});
    const std::vector<BodyId> pieces = world.shatter(platform.id()).value();
    run(world, 10);
    for (const BodyId piece : pieces)
        CHECK(world.body(piece).linearVelocity() == Vec3{1, 0, 0});
}

TEST_CASE("A refused shattering is reported once, and leaves the body") {
    int reports = 0;
    World world = makeWorld({.onError = {[](void* count, const Error&) { ++*static_cast<int*>(count); }, &reports}});
    const Body ball = add(world, Sphere{}, {});
    const Body speck = add(world, Box{}, {.mass = 2 * limits::minMass});
    const Body pool = add(world, Box{}, {.type = BodyType::Static, .fluid = Fluid{}});
    const std::uint64_t hash = world.hash();
    CHECK(world.shatter(pool.id()).error().code == ErrorCode::InvalidArgument);
    CHECK(world.shatter({}).error().code == ErrorCode::InvalidId);
    CHECK(world.shatter(ball.id()).error().code == ErrorCode::InvalidArgument);
    CHECK(world.shatter(speck.id(), {.count = 0}).error().code == ErrorCode::InvalidArgument);
    CHECK(world.shatter(speck.id()).error().code == ErrorCode::LimitExceeded);
    CHECK(world.addShape(Piece{}).error().code == ErrorCode::DegenerateGeometry);
    CHECK(reports == 6);
    CHECK((world.hash() == hash && world.bodyCount() == 3));
}

}  // namespace keel::test
