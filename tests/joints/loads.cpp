#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <cmath>

using namespace keel;
using namespace keel::test;

TEST_CASE("A pendulum's period is that of theory") {
    World world;
    const float swing = 0.1f;
    const Body bob = add(world, Sphere{0.2f}, {.position = {2 * std::sin(swing), -2 * std::cos(swing), 0}});
    float inertiaOverMass = 4 + 0.4f * 0.04f;
    SECTION("on a ball joint") { world.addJoint(BallJoint{.b = bob.id()}).value(); }
    SECTION("on a hinge") { world.addJoint(HingeJoint{.b = bob.id(), .axis = {0, 0, 1}}).value(); }
    SECTION("on a rod") {
        world.addJoint(DistanceJoint{.b = bob.id()}).value();
        inertiaOverMass = 4;
    }
    std::vector<double> crossings;
    for (int step = 0; step < 1200; ++step) {
        const double before = bob.position().x;
        run(world, 1);
        if (before > 0 && bob.position().x <= 0)
            crossings.push_back((step + before / (before - bob.position().x)) / 60);
    }
    REQUIRE(crossings.size() == 7);
    CHECK((crossings.back() - crossings[0]) / 6 ==
          Approx(360 * degree * std::sqrt(inertiaOverMass / (2 * g)) * (1 + swing * swing / 16)).epsilon(0.005));
}

TEST_CASE("Welds do not bend, and the root reports its load") {
    World world;
    const Body wall = add(world, Box{}, {.type = BodyType::Static, .position = {-0.5, 0, 0}});
    Body last = wall;
    std::vector<JointId> welds;
    const auto weld = [&](const Body& next, double x) {
        welds.push_back(
            world.addJoint(FixedJoint{.a = last.id(), .b = next.id(), .anchor = last.toLocal({x, 0, 0})}).value());
        last = next;
    };
    for (int link = 0; link < 10; ++link)
        weld(add(world, Box{{0.25f, 0.05f, 0.05f}}, {.position = {0.25 + 0.5 * link, 0, 0}, .mass = 1}), 0.5 * link);
    weld(add(world, Sphere{0.2f}, {.position = {5, 0, 0}, .mass = 100}), 5);
    CHECK(stepsUntilAsleep(world, 120) <= 120);
    CHECK(last.position().y == Approx(0).margin(0.05));
    const JointState root = world.jointState(welds[0]).value();
    CHECK(root.force.y == Approx(1079).epsilon(0.005));
    CHECK(root.torque.z == Approx(5150).epsilon(0.005));
}

TEST_CASE("A joint breaks past its threshold, with one event, and not below it") {
    World world;
    const Body weight = add(world, Box{}, {.position = {1, 0, 0}, .mass = 10});
    const bool strong = GENERATE(true, false);
    JointOptions options{.userData = 7};
    (GENERATE(true, false) ? options.breakForce : options.breakTorque) = strong ? 100 : 96;
    const JointId joint = world.addJoint(FixedJoint{.b = weight.id(), .options = options}).value();
    std::vector<JointBreakEvent> breaks;
    for (int step = 0; step < 60; ++step) {
        run(world, 1);
        breaks.insert(breaks.end(), world.events().jointBreaks.begin(), world.events().jointBreaks.end());
    }
    REQUIRE(breaks.size() == (strong ? 0 : 1));
    CHECK(world.jointCount() == (strong ? 1 : 0));
    CHECK((weight.position().y < -4) == !strong);
    if (!strong)
        CHECK((breaks[0].joint == joint && breaks[0].b == weight.id() && !breaks[0].a && breaks[0].userData == 7));
}

TEST_CASE("A four-bar loop turns without coming apart, though its rows are redundant") {
    World world;
    const auto bar = [&](double x, double y, Vec3 half) {
        return add(world, Box{half}, {.position = {x, y, 0}, .filter = {.mask = 0}});
    };
    const Body crank = bar(0, 0.25, {0.05f, 0.25f, 0.05f});
    const Body coupler = bar(1, 0.5, {1, 0.05f, 0.05f});
    const Body rocker = bar(2, -0.25, {0.05f, 0.75f, 0.05f});
    const Vec3 z{0, 0, 1};
    const JointId hinges[] = {
        world.addJoint(HingeJoint{.b = crank.id(), .axis = z, .motor = {3, 1e4f}}).value(),
        world.addJoint(HingeJoint{.a = crank.id(), .b = coupler.id(), .anchor = {0, 0.25, 0}, .axis = z}).value(),
        world.addJoint(HingeJoint{.a = coupler.id(), .b = rocker.id(), .anchor = {1, 0, 0}, .axis = z}).value(),
        world.addJoint(HingeJoint{.b = rocker.id(), .anchor = {2, -1, 0}, .axis = z}).value()};
    for (int step = 0; step < 600; ++step) {
        run(world, 1);
        for (const JointId hinge : hinges)
            REQUIRE(length(world.jointState(hinge)->offset) < 5e-4f);
    }
    CHECK(world.jointState(hinges[0])->angle == Approx(30).epsilon(0.005));
}

TEST_CASE("A net too dense to factor hangs by its edge with its whole weight") {
    constexpr int side = 24;
    World world = makeWorld({.allowSleep = false});
    const ShapeId shape = world.addShape(Sphere{0.2f}).value();
    std::vector<BodyId> beads;
    std::vector<JointId> hooks;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const BodyId bead = beads.emplace_back(
                world.addBody({.shape = shape, .position = {0.5 * column, -0.5 * row, 0}, .mass = 1}).value());
            if (column > 0)
                world.addJoint(BallJoint{.a = bead, .b = beads[beads.size() - 2], .anchor = {-0.25, 0, 0}}).value();
            if (row > 0)
                world.addJoint(BallJoint{.a = bead, .b = beads[beads.size() - 1 - side], .anchor = {0, 0.25, 0}})
                    .value();
            else
                hooks.push_back(world.addJoint(BallJoint{.b = bead, .anchor = {0.5 * column, 0.25, 0}}).value());
        }
    }
    run(world, 300);
    float weight = 0;
    for (const JointId hook : hooks)
        weight += world.jointState(hook)->force.y;
    CHECK(weight == Approx(side * side * g).epsilon(0.01));
    CHECK(world.body(beads.back()).position().y == Approx(-0.5 * (side - 1)).epsilon(0.01));
}

TEST_CASE("Contradictory and redundant joints stay finite and calm") {
    World world = makeWorld({.allowSleep = false});
    const Body box = add(world, Box{}, {});
    const float apart = GENERATE(0.0f, 0.3f, 5.0f);
    const bool weld = GENERATE(true, false);
    for (const float x : {-apart, apart, apart}) {
        if (weld)
            world.addJoint(FixedJoint{.b = box.id(), .anchor = {x, 0, 0}, .frameB = JointFrame{}}).value();
        else
            world.addJoint(BallJoint{.b = box.id(), .anchor = {x + 0.5, 0, 0}, .frameB = JointFrame{{0.5f, 0, 0}}})
                .value();
    }
    run(world, 600);
    CAPTURE(apart, weld);
    CHECK(length(box.position() - Pos3{}) < apart + 1.01f);
    CHECK(length(box.linearVelocity()) < (weld ? 0.01f : 3.2f));  // Ball joints leave it a swing of half a metre.
}

TEST_CASE("A free assembly keeps its momentum") {
    Random random(GENERATE(range(0U, 4U)));
    World world = makeWorld({.gravity = {}});
    std::vector<Body> links;
    for (int i = 0; i < 6; ++i) {
        links.push_back(add(
            world, Box{{0.4f, 0.1f, 0.2f}},
            {.position = {1.0 * i, 0, 0}, .linearVelocity = random.inCube(2), .angularVelocity = random.inCube(2)}));
        if (i > 0)
            world
                .addJoint(BallJoint{.a = links[links.size() - 2].id(),
                                    .b = links.back().id(),
                                    .anchor = {0.5, 0, 0},
                                    .axis = {1, 0, 0},
                                    .cone = 1})
                .value();
    }
    const auto momentum = [&] {
        std::pair<Vec3, Vec3> sum;
        for (const Body& link : links) {
            sum.first += link.linearVelocity() * link.mass();
            sum.second +=
                link.angularMomentum() + cross(link.position() - Pos3{2.5, 0, 0}, link.linearVelocity() * link.mass());
        }
        return sum;
    };
    const auto before = momentum();
    run(world, 300);
    CHECK(length(momentum().first - before.first) < 0.1f);
    CHECK(length(momentum().second - before.second) < 0.02f * length(before.second));
}

TEST_CASE("A joint with no limit bears any load, beside one that can break") {
    World world = makeWorld({.gravity = {}});
    const Body flywheel = add(world, Sphere{}, {.angularVelocity = {0, 1, 0}, .inertia = Vec3{1e21f, 1e21f, 1e21f}});
    world.addJoint(FixedJoint{.b = flywheel.id()}).value();
    const Body idle = add(world, Sphere{}, {.position = {5, 0, 0}});
    world.addJoint(FixedJoint{.b = idle.id(), .anchor = {5, 0, 0}, .options = {.breakForce = 100}}).value();
    run(world, 1);
    CHECK(world.jointCount() == 2);
    CHECK(length(flywheel.angularVelocity()) < 1e-3f);
}
