#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <string>

using namespace keel;
using namespace keel::test;

namespace {

/// The area of a lone body's shadow along `direction`, by counting the rays that hit it. It is within 1 m of `middle`.
float shadowByRays(const World& world, Pos3 middle, Vec3 direction) {
    constexpr int side = 160;
    constexpr float cell = 1.2f / side;
    const Vec3 across = normalized(cross(direction, {0.3f, 0.5f, 0.8f}));
    const Vec3 up = cross(direction, across);
    const auto offset = [](int index) { return cell * (static_cast<float>(index) - side / 2.0f); };
    float area = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Pos3 origin = middle + (across * offset(column) + up * offset(row) - direction);
            area += world.castRay({.origin = origin, .delta = direction * 2}) ? cell * cell : 0;
        }
    }
    return area;
}

}  // namespace

TEST_CASE("A blast pushes a convex body by the area that it shows, with no moment about the blast's centre") {
    Random random(5);
    World world;
    const std::vector<ShapeId> shapes = addEveryShape(world, random);
    for (const ShapeId shape : std::span(shapes).first(5)) {
        const Pos3 center{1e5, 0, 0};
        const BodyDef def{.shape = shape, .position = center + random.onSphere(2), .rotation = random.rotation()};
        const Body body = world.body(world.addBody(def).value());
        world.applyRadialImpulse({.center = center, .radius = 5, .impulsePerArea = 100, .falloff = 0}).value();
        const Vec3 momentum = body.linearVelocity() * body.mass();
        CHECK(length(momentum) == Approx(100 * shadowByRays(world, def.position, normalized(momentum))).epsilon(0.01));
        CHECK(dot(normalized(momentum), def.position - center) > 1.9f);
        CHECK(length(body.angularMomentum() + cross(body.centerOfMass() - center, momentum)) <
              1e-4f * length(momentum));
        world.removeBody(body.id()).value();
    }
}

TEST_CASE("A blast fades with the distance to the nearest point, and wakes only what it pushes") {
    World world = makeWorld({.gravity = {}});
    const auto cubeAt = [&](Pos3 position, const Filter& filter = {}) {
        return add(world, Box{}, {.position = position, .filter = filter, .mass = 10, .awake = false});
    };
    const Body inner = cubeAt({1.5, 0, 0});
    const Body outer = cubeAt({-3.5, 0, 0});
    const Body offCentre = cubeAt({0.3, 0, 2});
    const Body beyond = cubeAt({3.5, 3.5, 0});
    const Body masked = cubeAt({0, 2, 0}, {.category = 2});
    const Body ignored = cubeAt({0, -2, 0});
    const float sign = GENERATE(1.0f, -1.0f);
    world
        .applyRadialImpulse(
            {.radius = 4, .impulsePerArea = 50 * sign, .falloff = 0.5f, .filter = {.mask = 1, .ignore = ignored.id()}})
        .value();
    CHECK(length(inner.linearVelocity() - Vec3{5 * sign, 0, 0}) < 1e-4f);
    CHECK(length(outer.linearVelocity() - Vec3{-2.5f * sign, 0, 0}) < 1e-4f);
    CHECK(offCentre.angularMomentum().y == Approx(0.3 * 50 * sign));
    CHECK((inner.awake() && !beyond.awake() && !masked.awake() && !ignored.awake()));
    world.validate().value();
}

TEST_CASE("A blast strikes only the parts and the area in its reach, and throws a body that it is inside") {
    World world;
    const RadialImpulse blast{.radius = 2, .impulsePerArea = 10, .falloff = 0};
    const auto momentumAfterBlast = [&](const Body& body) {
        world.applyRadialImpulse(blast).value();
        return body.linearVelocity() * body.mass();
    };
    const ShapeId cube = world.addShape(Box{}).value();
    const Compound dumbbell{{Part{cube, {-3, 0, 0}, axisAngle({1, 0, 0}, 90 * degree)}, Part{cube, {3, 0, 0}}}};
    CHECK(length(momentumAfterBlast(add(world, dumbbell, {.position = {3, 1, 0}})) - Vec3{0, 10, 0}) < 1e-3f);
    CHECK(momentumAfterBlast(add(world, Box{{20, 0.5f, 20}}, {.position = {0, 1.5, 0}})).y == Approx(10 * 3.14159 * 3));
    CHECK(length(momentumAfterBlast(add(world, Box{}, {.position = {0, 0, 0.3}})) - Vec3{0, 0, 10}) < 1e-3f);
    CHECK(length(momentumAfterBlast(add(world, Sphere{1}, {}))) == Approx(10 * 3.14159));
}

TEST_CASE("A bad blast is refused by name, and moves nothing") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    add(world, Box{}, {.position = {1, 0, 0}});
    add(world, Box{}, {.position = {-1, 0, 0}, .mass = 1e-6f});
    const std::uint64_t hash = world.hash();
    memory.refuse();
    CHECK(world.applyRadialImpulse({.impulsePerArea = 1e-6f}).error().code == ErrorCode::OutOfMemory);
    memory.allow();
    const std::pair<RadialImpulse, const char*> cases[] = {
        {{.center = {NAN, 0, 0}}, "center"}, {{.radius = 0}, "radius is 0"},
        {{.radius = INFINITY}, "radius"},    {{.impulsePerArea = NAN}, "impulsePerArea"},
        {{.falloff = 2}, "falloff is 2"},    {{.impulsePerArea = 10}, "impulsePerArea is 10, which"}};
    for (const auto& [blast, text] : cases) {
        const std::string message = world.applyRadialImpulse(blast).error().message;
        CHECK(message.starts_with(std::string("RadialImpulse.") + text));
    }
    CHECK(world.hash() == hash);
}
