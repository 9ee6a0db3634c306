// The engine's features that the extensions need, against closed forms.
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>
#include <limits>

using namespace keel;
using namespace keel::test;

namespace {

constexpr float infinite = std::numeric_limits<float>::infinity();

/// A box of 2 kg that slides up and down, from y = 0.
struct Lift {
    explicit Lift(const JointAxis& axis, float gravityScale = 1)
        : body(add(world, Box{}, {.gravityScale = gravityScale, .mass = 2, .allowSleep = false})),
          joint(world.addJoint(SixDofJoint{.b = body.id(), .y = axis}).value()) {}

    World world;
    Body body;
    JointId joint;
};

}  // namespace

TEST_CASE("A pair's friction follows the combine rule that prevails") {
    const auto [floorRule, boxRule, expected] = GENERATE(table<Combine, Combine, float>({
        {Combine::Default, Combine::Default, 0.4f},
        {Combine::Default, Combine::WeakAverage, 0.5f},
        {Combine::Multiply, Combine::WeakAverage, 0.16f},
        {Combine::Multiply, Combine::Maximum, 0.8f},
        {Combine::Minimum, Combine::Maximum, 0.2f},
        {Combine::Minimum, Combine::Average, 0.5f},
    }));
    World world;
    addFloor(world, {.friction = 0.8f, .frictionCombine = floorRule});
    const Body box = add(world, Box{{0.5f, 0.1f, 0.5f}},
                         {.position = {0, 0.1, 0},
                          .linearVelocity = {6, 0, 0},
                          .material = {.friction = 0.2f, .frictionCombine = boxRule}});
    run(world, 30);
    CHECK(6 - box.linearVelocity().x == Approx(expected * g / 2).epsilon(0.02));
}

TEST_CASE("A pair's restitution follows its own combine rule") {
    const auto [rule, expected] = GENERATE(table<Combine, float>(
        {{Combine::Default, 0.8f}, {Combine::Multiply, 0.32f}, {Combine::Minimum, 0.4f}, {Combine::Average, 0.6f}}));
    World world = makeWorld({.gravity = {}});
    addFloor(world, {.restitution = 0.8f, .frictionCombine = Combine::Minimum});
    const Body ball = add(world, Sphere{},
                          {.position = {0, 1, 0},
                           .linearVelocity = {0, -5, 0},
                           .material = {.restitution = 0.4f, .restitutionCombine = rule}});
    run(world, 30);
    CHECK(ball.linearVelocity().y == Approx(5 * expected).epsilon(0.01));
}

TEST_CASE("Static friction holds what is at rest, and only that") {
    constexpr Material sticky{.friction = 0.3f, .staticFriction = 0.6f};
    World world;
    addFloor(world, sticky);
    const Body box = add(world, Box{{0.5f, 0.1f, 0.5f}}, {.position = {0, 0.1, 0}, .material = sticky, .mass = 1});
    const auto push = [&](float weights, int steps) {
        const float before = box.linearVelocity().x;
        for (int step = 0; step < steps; ++step) {
            box.applyForce({weights * g, 0, 0}).value();
            run(world, 1);
        }
        return (box.linearVelocity().x - before) * 60 / static_cast<float>(steps) / g;
    };
    push(0, 10);
    push(0.57f, 60);
    CHECK(std::abs(box.position().x) < 1e-3);
    push(0.65f, 10);
    CHECK(push(0.45f, 30) == Approx(0.15).epsilon(0.01));
    CHECK(push(0, 10) == Approx(-0.3).epsilon(0.01));

    push(0, 60);
    const double stopped = box.position().x;
    push(0.57f, 60);
    CHECK(box.position().x == Approx(stopped).margin(1e-3));
}

TEST_CASE("Nothing turns a body about an axis of infinite inertia") {
    World world = makeWorld({.gravity = {}});
    const Quat turned = axisAngle({0, 0, 1}, 0.7f);
    const Body body = add(world, Box{}, {.rotation = turned, .mass = 1, .inertia = Vec3{infinite, 4, infinite}});
    body.applyAngularImpulse(rotate(turned, {3, 2, 5})).value();
    run(world, 100);
    CHECK(length(body.angularVelocity() - rotate(turned, {0, 0.5f, 0})) < 1e-5f);
    CHECK(length(body.angularMomentum() - rotate(turned, {0, 2, 0})) < 1e-4f);
    CHECK(body.kineticEnergy() == Approx(0.5));
    CHECK(body.massProperties().inertia == Vec3{4, infinite, infinite});
    CHECK(world.bodyOf(body.id())->inertia == Vec3{infinite, 4, infinite});
    world.validate().value();
}

TEST_CASE("A fast ball that can turn about one axis only starts to roll as any other") {
    World world;
    addFloor(world, {.rollingResistance = 0});
    const Body ball = add(world, Sphere{0.5f},
                          {.position = {-40, 0.5, 0},
                           .linearVelocity = {14, 0, 0},
                           .material = {.rollingResistance = 0},
                           .mass = 1,
                           .inertia = Vec3{infinite, infinite, 0.1f}});
    run(world, 120);
    CHECK(ball.linearVelocity().x == Approx(10).epsilon(0.01));
    CHECK(ball.angularVelocity().z == Approx(-20).epsilon(0.01));
}

TEST_CASE("A soft limit yields by the load over its stiffness") {
    const float way = GENERATE(1.0f, -1.0f);
    const float stiffness = GENERATE(200.0f, 2e4f, 1e9f);
    const float gap = GENERATE(0.0f, 0.5f);
    Lift lift({.limits = Range{-gap, gap}, .softLimit = SoftLimit{stiffness, 2 * std::sqrt(2 * stiffness)}}, way);
    run(lift.world, 15);
    if (gap > 0)
        CHECK(lift.body.linearVelocity().y == Approx(-way * g / 4));
    run(lift.world, 120);
    CHECK(-way * lift.body.position().y - gap == Approx(2 * g / stiffness).epsilon(0.01).margin(1e-5));
    CHECK(lift.world.jointState(lift.joint)->force.y == Approx(way * 2 * g).epsilon(0.01));
}

TEST_CASE("A soft limit that is made hard, or a hard one soft, takes effect at once") {
    Lift lift({.limits = Range{0, 1}});
    run(lift.world, 10);
    SixDofJoint def = lift.world.jointOf<SixDofJoint>(lift.joint).value();
    def.y.softLimit = SoftLimit{200, 40};
    lift.world.setJoint(lift.joint, def).value();
    run(lift.world, 90);
    CHECK(lift.body.position().y == Approx(-g / 100).epsilon(0.01));
    def.y.softLimit.reset();
    lift.world.setJoint(lift.joint, def).value();
    run(lift.world, 10);
    CHECK(lift.body.position().y == Approx(0).margin(1e-4));
}

TEST_CASE("A soft radial limit is an elastic rope") {
    World world;
    const Body body = add(world, Box{}, {.mass = 2, .allowSleep = false});
    const JointAxis free{.limits = std::nullopt};
    const RadialLimit rope{.range = {0, 1}, .softLimit = SoftLimit{200, 40}};
    world.addJoint(SixDofJoint{.b = body.id(), .x = free, .y = free, .z = free, .linearRadius = rope}).value();
    run(world, 180);
    CHECK(body.position().y == Approx(-1 - g / 100).epsilon(0.001));
}

TEST_CASE("A spring's damping pulls toward its target speed, per mass or not") {
    const bool perMass = GENERATE(false, true);
    Lift lift({.limits = std::nullopt, .spring = {.damping = 2}, .targetSpeed = 3, .springPerMass = perMass}, 0);
    run(lift.world, 60);
    CHECK(lift.body.linearVelocity().y == Approx(3 * (1 - std::exp(perMass ? -2.0 : -1.0))).epsilon(0.003));
}

TEST_CASE("A spring gives no more than its greatest force") {
    SECTION("toward a speed, which it then holds") {
        Lift lift({.limits = std::nullopt, .spring = {.damping = 1e6f}, .targetSpeed = -3, .maxSpringForce = 4}, 0);
        run(lift.world, 60);
        CHECK(lift.body.linearVelocity().y == Approx(-2).epsilon(0.001));
        run(lift.world, 60);
        CHECK(lift.body.linearVelocity().y == Approx(-3).epsilon(0.001));
    }
    SECTION("under a load that is too great, as far as a limit") {
        Lift lift({.limits = Range{-3, 1}, .spring = {.stiffness = 1e7f}, .maxSpringForce = g});
        run(lift.world, 60);
        CHECK(lift.body.linearVelocity().y == Approx(-g / 2).epsilon(0.005));
        run(lift.world, 30);
        CHECK(lift.body.position().y == Approx(-3).margin(1e-3));
    }
    SECTION("and is a plain spring under one that is not") {
        Lift lift({.limits = std::nullopt, .spring = {.stiffness = 200, .damping = 40}, .maxSpringForce = 30});
        run(lift.world, 120);
        CHECK(lift.body.position().y == Approx(-g / 100).epsilon(0.005));
    }
}

TEST_CASE("Soft limits and capped springs give the same bits at any width") {
    const auto hashOn = [](Simd simd) {
        World world = makeWorld({.simd = simd});
        const ShapeId box = world.addShape(Box{{0.2f, 0.2f, 0.2f}}).value();
        Random random(5);
        for (int i = 0; i < 11; ++i) {
            const BodyId body =
                world.addBody({.shape = box, .position = {2.0 * i, 0, 0}, .angularVelocity = random.inCube(9)}).value();
            const JointAxis axis{.limits = Range{-0.2f, 0.3f},
                                 .spring = {.stiffness = 50, .damping = 20},
                                 .targetSpeed = random.between(-2, 2),
                                 .maxSpringForce = random.between(1, 60),
                                 .softLimit = i % 3 == 0 ? std::nullopt : std::optional(SoftLimit{3e3f, 30})};
            world.addJoint(SixDofJoint{.b = body, .anchor = {2.0 * i, 0, 0.5}, .y = axis, .aboutX = axis}).value();
        }
        run(world, 60);
        return world.hash();
    };
    CHECK(hashOn(Simd::Scalar) == hashOn(Simd::Best));
}

TEST_CASE("Bad combine rules, inertias and soft limits are refused by name") {
    World world;
    const Body body = add(world, Box{}, {});
    const auto names = [](const auto& outcome, const char* field) {
        return !outcome && std::string(outcome.error().message).find(field) != std::string::npos;
    };
    const auto withY = [&](const JointAxis& y) { return world.addJoint(SixDofJoint{.b = body.id(), .y = y}); };
    CHECK(names(body.setMaterial({.staticFriction = -1}), "staticFriction"));
    CHECK(names(body.setMaterial({.restitutionCombine = static_cast<Combine>(6)}), "restitutionCombine"));
    CHECK(names(world.addBody({.shape = body.shape(), .inertia = Vec3{1, -infinite, 1}}), "inertia.y"));
    CHECK(names(world.addBody({.shape = body.shape(), .inertia = Vec3{1, 1, std::nanf("")}}), "inertia.z"));
    CHECK(names(withY({.targetSpeed = infinite}), "y.targetSpeed"));
    CHECK(names(withY({.maxSpringForce = -1}), "y.maxSpringForce"));
    CHECK(names(withY({.softLimit = SoftLimit{1, -1}}), "y.softLimit.damping"));
    CHECK(names(
        world.addJoint(SixDofJoint{.b = body.id(), .linearRadius = RadialLimit{.softLimit = SoftLimit{infinite}}}),
        "linearRadius.softLimit.stiffness"));
}
