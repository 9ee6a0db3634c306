#include "support/catch.hpp"
#include "support/sheets.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <tuple>

using namespace keel;
using namespace keel::test;

namespace {

template <class Id>
std::vector<Id> listedBy(const World& world, std::uint32_t (World::*forEach)(VisitCallback<Id>) const) {
    std::vector<Id> ids;
    const std::uint32_t count = (world.*forEach)([&](Id id) { ids.push_back(id); });
    CHECK(count == ids.size());
    return ids;
}

/// Adds and removes at random, and compares the listing with a set.
template <class Id>
void checkListing(World& world, std::uint32_t (World::*forEach)(VisitCallback<Id>) const, Status (World::*remove)(Id),
                  auto add) {
    Random random(5);
    const std::vector<Id> before = listedBy(world, forEach);
    std::set<Id> added;
    for (int turn = 0; turn < 60; ++turn) {
        if (added.empty() || random.below(5) < 3) {
            added.insert(add());
        } else {
            const Id gone = *std::next(added.begin(), random.below(static_cast<std::uint32_t>(added.size())));
            (world.*remove)(gone).value();
            added.erase(gone);
        }
        std::set<Id> all = added;
        all.insert(before.begin(), before.end());
        REQUIRE(listedBy(world, forEach) == std::vector(all.begin(), all.end()));
    }
}

}  // namespace

TEST_CASE("A world lists just its live ids, in order") {
    World world;
    const ShapeId cube = world.addShape(Box{}).value();
    const BodyId first = world.addBody({.shape = cube, .enabled = false}).value();
    checkListing(world, &World::forEachShape, &World::removeShape, [&] { return world.addShape(Sphere{}).value(); });
    checkListing(world, &World::forEachBody, &World::removeBody,
                 [&] { return world.addBody({.shape = cube}).value(); });
    checkListing(world, &World::forEachJoint, &World::removeJoint,
                 [&] { return world.addJoint(BallJoint{.b = first}).value(); });
    checkListing(world, &World::forEachSoftBody, &World::removeSoftBody, [&] { return add(world, level(3, 1)).id(); });
    CHECK(world.forEachShape({}) == world.shapeCount());
}

TEST_CASE("A listing's callback may change the world") {
    World world;
    Snapshot empty;
    world.snapshot(empty).value();
    const ShapeId cube = world.addShape(Box{}).value();
    world.addBody({.shape = cube}).value();
    for (std::uint32_t count : {1U, 2U, 4U})
        CHECK(world.forEachBody([&] { world.addBody({.shape = cube}).value(); }) == count);
    CHECK(world.forEachBody([&](BodyId id) { world.removeBody({id.index + 1, 1}).value(); }) == 4);
    CHECK(world.forEachBody([&] { world.restore(empty).value(); }) == 1);
}

TEST_CASE("A joint tells its kind, bodies and options") {
    World world;
    const BodyId a = add(world, Box{}, {}).id();
    const BodyId b = add(world, Box{}, {.position = {2, 0, 0}}).id();
    const auto check = [&]<class Def>(Def def, JointType type) {
        def.a = a;
        def.b = b;
        def.options.userData = 40 + static_cast<unsigned>(type);
        const JointInfo info = world.jointInfo(world.addJoint(def).value()).value();
        CHECK((info.type == type && info.a == a && info.b == b && info.options.userData == def.options.userData));
    };
    check(BallJoint{}, JointType::Ball);
    check(HingeJoint{}, JointType::Hinge);
    check(SliderJoint{}, JointType::Slider);
    check(FixedJoint{}, JointType::Fixed);
    check(DistanceJoint{}, JointType::Distance);
    check(RotationJoint{}, JointType::Rotation);
    check(WheelJoint{}, JointType::Wheel);
    check(GearJoint{}, JointType::Gear);
    check(PulleyJoint{.pulleyA = {0, 3, 0}, .pulleyB = {2, 3, 0}}, JointType::Pulley);
    check(SixDofJoint{}, JointType::SixDof);
    CHECK(world.jointInfo({99, 1}).error().code == ErrorCode::InvalidId);
}

TEST_CASE("A world gives back its definition") {
    const auto inTurn = [](void*, std::uint32_t, Scheduler::Task, void*) {};
    const bool scheduled = GENERATE(false, true);
    World world = makeWorld({.stepRate = 144,
                             .substeps = 7,
                             .threads = 2,
                             .allowSleep = false,
                             .scheduler = scheduled ? Scheduler{inTurn} : Scheduler{},
                             .simd = Simd::Scalar,
                             .maxStepsPerAdvance = 3});
    world.setGravity({1, 2, 3}).value();
    const WorldDef def = world.definition();
    CHECK((def.gravity == Vec3{1, 2, 3} && def.stepRate == 144 && def.substeps == 7 && def.threads == 2));
    CHECK((!def.allowSleep && def.simd == Simd::Scalar && def.maxStepsPerAdvance == 3));
    CHECK((def.scheduler.run != nullptr) == scheduled);
    CHECK((def.allocator.allocate == nullptr));
}

TEST_CASE("A body tells whether it is a sensor or water") {
    World world;
    const Body solid = add(world, Box{}, {});
    const Body sensor = add(world, Box{}, {.sensor = true});
    const Body water = add(world, Box{}, {.type = BodyType::Static, .fluid = Fluid{}});
    CHECK((!solid.sensor() && !solid.water() && sensor.sensor() && !sensor.water()));
    CHECK((water.sensor() && water.water()));
    world.removeBody(water.id()).value();
    CHECK((!water.sensor() && !water.water()));
}

TEST_CASE("Geometry gives back its dimensions and its parts") {
    const auto sizeOf = [](const Geometry& shape) {
        return std::tuple(shape.radius(), shape.halfHeight(), shape.halfExtents(), shape.partCount());
    };
    const Geometry ball = cook(Sphere{2}).value();
    const Geometry box = cook(Box{{1, 2, 3}}).value();
    CHECK((sizeOf(ball) == std::tuple(2, 0, Vec3{}, 0U)));
    CHECK((sizeOf(box) == std::tuple(0, 0, Vec3{1, 2, 3}, 0U)));
    CHECK((sizeOf(cook(Capsule{2, 3}).value()) == std::tuple(2, 3, Vec3{}, 0U)));
    CHECK((sizeOf(cook(Cylinder{2, 3}).value()) == std::tuple(2, 3, Vec3{}, 0U)));
    CHECK((sizeOf(Geometry{}) == std::tuple(0, 0, Vec3{}, 0U)));

    const Geometry sheet =
        cook(Mesh{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}, .twoSided = true}).value();
    const Geometry inner =
        cook(Compound{{Part{.shape = ball, .position = {1, 0, 0}, .density = 5}, Part{box}}}).value();
    const Quat quarter = axisAngle({0, 0, 1}, 90 * degree);
    const Geometry outer = cook(Compound{{Part{sheet}, Part{inner, {0, 0, 4}, quarter, slippery}}}).value();
    REQUIRE(outer.partCount() == 3);
    const CookedPart part = outer.part(1);
    CHECK((part.geometry.identity() == ball.identity() && part.geometry.identity() != box.identity()));
    CHECK((part.source == 1 && part.density == 5.0f && part.material->friction == 0));
    CHECK(length(part.position - Vec3{0, 1, 4}) < 1e-6f);
    CHECK(length(rotate(part.rotation, {1, 0, 0}) - Vec3{0, 1, 0}) < 1e-6f);
    CHECK((!outer.part(0).material && !outer.part(0).density && !outer.part(3).geometry.valid()));
    CHECK((outer.twoSided() && !inner.twoSided()));
}

TEST_CASE("A world tells whether an id is live, and reports no error for asking") {
    int errors = 0;
    World world = makeWorld({.onError = {[](void* count, const Error&) { ++*static_cast<int*>(count); }, &errors}});
    const ShapeId shape = world.addShape(Sphere{}).value();
    const BodyId body = world.addBody({.shape = shape}).value();
    const JointId joint = world.addJoint(BallJoint{.b = body, .options = {.breakForce = 1.0f}}).value();
    const SoftMesh mesh = makeMesh(SoftGrid{.columns = 2, .rows = 2}).value();
    const SoftBodyId cloth =
        world.addSoftBody({.vertices = mesh.vertices, .indices = mesh.indices, .position = {9, 0, 0}}).value();
    CHECK((world.contains(shape) && world.contains(body) && world.contains(joint) && world.contains(cloth)));

    run(world, 2);
    CHECK_FALSE(world.contains(joint));  // The ball's weight has broken it.
    world.removeBody(body).value();
    world.removeShape(shape).value();
    world.removeSoftBody(cloth).value();
    add(world, Sphere{}, {});  // Takes the slots again.
    CHECK_FALSE((world.contains(shape) || world.contains(body) || world.contains(cloth)));
    CHECK_FALSE((world.contains(ShapeId{}) || world.contains(BodyId{}) || world.contains(JointId{}) ||
                 world.contains(SoftBodyId{})));
    CHECK(errors == 0);
}

TEST_CASE("A world gives back the game's own contact hooks, and a replay's world none") {
    struct Game {
        World world;
        void* seenInHook = nullptr;
    } game;
    const auto edit = [](void* context, const Contact&, ContactEdit&) {
        Game& self = *static_cast<Game*>(context);
        self.seenInHook = self.world.contactHooks().context;
    };
    World& world = game.world;
    const Recorder recorder = Recorder::start(world).value();
    addFloor(world);
    add(world, Box{}, {.position = {0, 0.5, 0}});
    world.setContactHooks({.edit = edit, .context = &game, .filterMask = 6}).value();
    run(world, 1);
    const ContactHooks hooks = world.contactHooks();
    CHECK((hooks.edit != nullptr && hooks.filter == nullptr && hooks.context == &game && hooks.filterMask == 6));
    CHECK(game.seenInHook == &game);
    CHECK(World::load(world.save().value(), {.contactHooks = hooks})->contactHooks().context == &game);

    Replay replay = Replay::load(recorder.save().value()).value();
    replay.playToEnd().value();
    CHECK(replay.world().contactHooks().context == nullptr);
}

TEST_CASE("A listing stops when its visitor returns false") {
    World world;
    for (int i = 0; i < 3; ++i) {
        world.addJoint(BallJoint{.b = add(world, Sphere{}, {}).id()}).value();
        add(world, level(2, 1));
    }
    int calls = 0;
    const auto takeTwo = [&] { return ++calls % 2 != 0; };
    CHECK(world.forEachShape(takeTwo) == 2);
    CHECK(world.forEachBody(takeTwo) == 2);
    CHECK(world.forEachJoint(takeTwo) == 2);
    CHECK(world.forEachSoftBody(takeTwo) == 2);
    CHECK(calls == 8);
}

TEST_CASE("A body's joints are those of the world's that name it, however many") {
    World world;
    Random random(3);
    const BodyId hub = add(world, Box{}, {.type = GENERATE(BodyType::Static, BodyType::Dynamic)}).id();
    const std::uint32_t spokes = GENERATE(4U, 64U, 65U, 200U);
    std::vector<JointId> fillers;
    for (std::uint32_t i = 0; i < spokes; ++i) {
        const BodyId end = add(world, Sphere{}, {}).id();
        fillers.push_back(world.addJoint(BallJoint{.b = end}).value());
        if (random.below(3) == 0)  // The slots are then out of order.
            world.removeJoint(std::exchange(fillers[i / 2], {}));
        world.addJoint(i % 2 == 0 ? BallJoint{hub, end} : BallJoint{end, hub}).value();
    }
    std::vector<JointId> expected;
    world.forEachJoint([&](JointId id) {
        if (const JointInfo info = world.jointInfo(id).value(); info.a == hub || info.b == hub)
            expected.push_back(id);
    });
    std::vector<JointId> listed;
    CHECK(world.forEachJoint(hub, [&](JointId id) { listed.push_back(id); }).value() == spokes);
    CHECK(listed == expected);
    CHECK(world.forEachJoint(hub, [] { return false; }).value() == 1);

    const auto removeTwo = [&](JointId id) {
        REQUIRE(id == expected.front());
        world.removeJoint(id).value();
        world.removeJoint(expected[1]).value();
        expected.erase(expected.begin(), expected.begin() + 2);
        return expected.size() > 3;
    };
    world.forEachJoint(hub, removeTwo).value();
    CHECK(world.forEachJoint(hub, {}).value() == 2 + spokes % 2);
    CHECK(world.forEachJoint(hub, [&] { world.removeBody(hub).value(); }).value() == 1);
    CHECK(world.forEachJoint(hub, {}).error().code == ErrorCode::InvalidId);
}

TEST_CASE("A body's bounds are those of its corners, or of its ends, far from the origin too") {
    World world;
    Random random(8);
    const auto checkBounds = [](const Body& body, Vec3 half) {
        const WorldBounds bounds = body.bounds();
        CHECK(length(bounds.max - body.position() - half) < 1e-5f);
        CHECK(length(bounds.min - body.position() + half) < 1e-5f);
    };
    const auto reachOf = [](Quat turn, Vec3 arm) {
        const Vec3 turned = rotate(turn, arm);
        return Vec3{std::abs(turned.x), std::abs(turned.y), std::abs(turned.z)};
    };
    for (int i = 0; i < 20; ++i) {
        const Quat turn = random.rotation();
        const BodyDef def{
            .position = Pos3{5e7, 0.25, -3e6} + random.inCube(9), .rotation = turn, .centerOfMass = Vec3{0.1f, 0, 0}};
        checkBounds(add(world, Sphere{0.7f}, def), {0.7f, 0.7f, 0.7f});
        checkBounds(add(world, Capsule{0.2f, 1}, def), reachOf(turn, {0, 1, 0}) + Vec3{0.2f, 0.2f, 0.2f});
        checkBounds(add(world, Box{{1, 2, 3}}, def),
                    reachOf(turn, {1, 0, 0}) + reachOf(turn, {0, 2, 0}) + reachOf(turn, {0, 0, 3}));

        const Hull rock{{{1, 1, 1}, {2, 1, 1}, {1, 3, 1}, {1, 1, 4}}};
        const Body body = add(world, rock, def);
        for (const Vec3 corner : rock.points) {
            for (const Vec3 room : {body.bounds().max - body.toWorld(corner), body.toWorld(corner) - body.bounds().min})
                CHECK(std::min({room.x, room.y, room.z}) > -1e-5f);
        }
    }
    CHECK((world.body({}).bounds().min == Pos3{} && world.body({}).bounds().max == Pos3{}));
}
