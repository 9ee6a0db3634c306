// Faults that the soak found in joints which repeat or contradict each other, each cut down to its cause.
#include "soak/mended.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// Three ball joints in a line make a hinge, with limits and friction three times over.
void addTriplyJointedPair(World& world, std::uint32_t seed) {
    Random random(seed);
    const Pos3 place{0, 10.0 * seed, 0};
    const Body a =
        add(world, Box{{0.03f, 0.01f, 0.025f}}, {.position = place, .angularVelocity = random.onSphere(300)});
    const Body b = add(world, Box{{0.01f, 0.03f, 0.01f}}, {.position = place + Vec3{0.06f, 0, 0}});
    for (const double along : {0.015, 0.03, 0.05}) {
        const BallJoint def{.a = a.id(),
                            .b = b.id(),
                            .anchor = {along, 0, 0},
                            .axis = random.onSphere(),
                            .cone = random.between(0.2f, 0.5f),
                            .twist = Range{random.between(-0.4f, 0), random.between(0, 0.4f)},
                            .friction = 0.005f};
        world.addJoint(def).value();
    }
}

}  // namespace

TEST_CASE("Bodies that are jointed several times over gain no energy as they whirl") {
    double highest = 0;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        World world = makeWorld({.gravity = {}});
        addTriplyJointedPair(world, seed);
        highest = std::max(highest, highestEnergy(world, 20));
    }
    CHECK(highest < 1.05);
}

TEST_CASE("A body in a loop that cannot close does not hop about") {
    World world = makeWorld({.gravity = {}, .allowSleep = false});
    const Body bead = add(world, Sphere{0.02f}, {.position = {0.05, 0, 0}});
    world.addJoint(SliderJoint{.b = bead.id(), .anchor = bead.position(), .axis = {1, 0, 0}}).value();
    world.addJoint(DistanceJoint{.b = bead.id(), .anchor = {0, 0.45, 0}, .length = 0.42f}).value();
    float furthest = 0;
    float fastest = 0;
    for (int step = 0; step < 120; ++step) {
        run(world, 1);
        furthest = std::max(furthest, length(bead.position() - Pos3{}));
        fastest = std::max(fastest, length(bead.linearVelocity()));
    }
    CHECK(furthest < 0.06f);
    CHECK(fastest < 0.1f);
}

TEST_CASE("A joint that an axis lock contradicts does not fling its body") {
    double highest = 0;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        World world = makeWorld({.gravity = {}});
        const Body body = add(world, Box{{0.3f, 0.4f, 0.5f}},
                              {.rotation = random.rotation(),
                               .angularVelocity = {0, 0, 1},
                               .locks = {.linearZ = true, .angularX = true}});
        const Vec3 anchor = random.onSphere();
        world.addJoint(HingeJoint{.b = body.id(), .anchor = anchor, .axis = Vec3{0, 0, 1} + random.onSphere(0.01f)})
            .value();
        body.setPose(body.position() + random.onSphere(0.01f), axisAngle({1, 0, 0}, 0.01f) * body.rotation()).value();
        highest = std::max(highest, highestEnergy(world, 20));
    }
    CHECK(highest < 1.05);
}

TEST_CASE("A body with axis locks is turned back inside its hinge's limits at once") {
    World world = makeWorld({.gravity = {}});
    const Body body = add(world, Box{}, {.locks = {.linearZ = true, .angularX = true, .angularY = true}});
    const JointId hinge =
        world.addJoint(HingeJoint{.b = body.id(), .axis = {0, 0, 1}, .limits = Range{-0.1f, 0.1f}}).value();
    body.setPose({}, axisAngle({0, 0, 1}, 0.3f)).value();
    run(world, 1);
    CHECK(world.jointState(hinge)->angle == Approx(0.1).margin(0.002));
}

TEST_CASE("Loops that share lanes give the same bits as each does alone") {
    const auto hashOn = [](Simd simd) {
        World world = makeWorld({.gravity = {}, .simd = simd});
        for (std::uint32_t seed = 0; seed < 40; ++seed)
            addTriplyJointedPair(world, seed);
        run(world, 30);
        return world.hash();
    };
    CHECK(hashOn(Simd::Best) == hashOn(Simd::Scalar));
}
