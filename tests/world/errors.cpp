#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <string>

using namespace keel;
using namespace keel::test;

namespace {

template <class Outcome>
bool names(const Outcome& outcome, const char* text) {
    return !outcome && std::string(outcome.error().message).find(text) != std::string::npos;
}

}  // namespace

TEST_CASE("A bad world definition is refused by name") {
    CHECK(names(World::create({.gravity = {0, NAN, 0}}), "WorldDef.gravity"));
    CHECK(names(World::create({.stepRate = 0}), "WorldDef.stepRate is 0"));
    CHECK(names(World::create({.substeps = 0}), "WorldDef.substeps"));
    CHECK(names(World::create({.threads = 0}), "WorldDef.threads"));
    CHECK(names(World::create({.threads = 65}), "WorldDef.threads is 65"));
    CHECK(names(World::create({.simd = isSupported(Simd::Neon) ? Simd::Sse2 : Simd::Neon}), "WorldDef.simd"));
}

TEST_CASE("A bad body definition is refused by name, changes nothing, and reaches the callback") {
    int reported = 0;
    World world = makeWorld({.onError = {[](void* count, const Error&) { ++*static_cast<int*>(count); }, &reported}});
    const Body body = add(world, Box{}, {});
    const ShapeId shape = body.shape();
    const ShapeId mesh =
        world.addShape(Mesh{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}}).value();
    const std::uint64_t hash = world.hash();
    const std::pair<BodyDef, const char*> cases[] = {
        {{}, "BodyDef.shape is a null id"},
        {{.shape = {7, 1}}, "BodyDef.shape (index 7"},
        {{.shape = mesh}, "cannot be Dynamic"},
        {{.shape = shape, .position = {1e30, 0, 0}}, "BodyDef.position is (1e+30"},
        {{.shape = shape, .rotation = {0, 0, 0, 0}}, "BodyDef.rotation"},
        {{.shape = shape, .linearVelocity = {INFINITY, 0, 0}}, "BodyDef.linearVelocity"},
        {{.shape = shape, .angularVelocity = {0, NAN, 0}}, "BodyDef.angularVelocity"},
        {{.shape = shape, .density = -1}, "BodyDef.density is -1"},
        {{.shape = shape, .material = {.restitution = 2}}, "BodyDef.material.restitution is 2"},
        {{.shape = shape, .material = {.friction = -1}}, "BodyDef.material.friction"},
        {{.shape = shape, .linearDamping = -1}, "BodyDef.linearDamping"},
        {{.shape = shape, .gravityScale = NAN}, "BodyDef.gravityScale"},
        {{.shape = shape, .mass = 0}, "BodyDef.mass is 0"},
        {{.shape = shape, .inertia = Vec3{1, 0, 1}}, "BodyDef.inertia.y"},
    };
    for (const auto& [def, text] : cases) {
        CAPTURE(text);
        CHECK(names(world.addBody(def), text));
        CHECK(names(world.setBody(body.id(), def), text));
    }
    CHECK(reported == 2 * static_cast<int>(std::size(cases)));
    CHECK(names(world.addShape(Sphere{-1}), "radius"));
    CHECK(reported == 2 * static_cast<int>(std::size(cases)) + 1);
    CHECK(world.hash() == hash);
    CHECK(world.bodyCount() == 1);
}

TEST_CASE("A stale or null id is an error, and its handle reads as zeros") {
    World world;
    const Body removed = add(world, Box{}, {.position = {1, 2, 3}, .userData = 5});
    world.removeBody(removed.id()).value();
    const Body successor = add(world, Box{}, {.position = {4, 5, 6}});
    REQUIRE(successor.id().index == removed.id().index);

    for (const Body& body : {removed, world.body({}), world.body({999, 1}), Body{}}) {
        CHECK_FALSE(body.valid());
        CHECK(body.position() == Pos3{});
        CHECK(body.mass() == 0);
        CHECK(body.userData() == 0);
        CHECK(body.setPose({}).error().code == ErrorCode::InvalidId);
        CHECK(body.applyForce({1, 0, 0}).error().code == ErrorCode::InvalidId);
        CHECK(world.removeBody(body.id()).error().code == ErrorCode::InvalidId);
        CHECK(world.bodyOf(body.id()).error().code == ErrorCode::InvalidId);
    }
    CHECK(successor.position() == Pos3{4, 5, 6});
}

TEST_CASE("A shape can be removed only when no body has it") {
    World world;
    const Body body = add(world, Box{}, {});
    const ShapeId shape = body.shape();
    CHECK(names(world.removeShape(shape), "in use by 1"));
    world.removeBody(body.id()).value();
    CHECK(world.removeShape(shape));
    CHECK(names(world.removeShape(shape), "stale"));
    CHECK(world.addShape(Compound{{Part{shape}}}).error().code == ErrorCode::InvalidId);
    CHECK(names(world.addShape(Geometry{}), "null"));
}

TEST_CASE("A call that does not suit the body's type says which type it needs") {
    World world;
    CHECK(names(add(world, Box{}, {.type = BodyType::Static}).setLinearVelocity({1, 0, 0}), "dynamic or kinematic"));
    CHECK(names(add(world, Box{}, {.type = BodyType::Kinematic}).applyImpulse({1, 0, 0}), "needs a dynamic"));
    CHECK(names(add(world, Box{}, {}).moveTo({}), "needs a kinematic"));
    CHECK(names(world.restore(Snapshot{}), "empty"));
}

TEST_CASE("An array borrows an lvalue and owns the rest") {
    const std::vector<Vec3> kept(3);
    CHECK(Hull{.points = kept}.points.data() == kept.data());
    const Hull original{.points = std::vector<Vec3>{{1, 2, 3}}};
    const Array<Vec3> copy = [](Hull hull) { return hull.points; }(original);
    CHECK(copy.data() != original.points.data());
    CHECK(copy[0] == Vec3{1, 2, 3});
}

TEST_CASE("The error of a temporary result is a copy, which a reference keeps alive") {
    World world;
    STATIC_REQUIRE(std::is_same_v<decltype(world.addBody({}).error()), Error>);
    STATIC_REQUIRE(std::is_same_v<decltype(world.removeBody({}).error()), Error>);
    STATIC_REQUIRE(std::is_same_v<decltype(std::declval<Status&>().error()), const Error&>);
    const Error& ofResult = world.bodyOf({}).error();
    const Error& ofStatus = world.setGravity({NAN, 0, 0}).error();
    CHECK((ofResult.code == ErrorCode::InvalidId && ofStatus.code == ErrorCode::InvalidArgument));
}
