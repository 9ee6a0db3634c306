// The part of the soak that runs with every test.
#include "soak/rig/joints.hpp"
#include "soak/rig/refusals.hpp"
#include "support/catch.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::soak;

namespace {

void checkNone(const std::vector<Fault>& faults) {
    for (const Fault& fault : faults)
        FAIL_CHECK("step " << fault.step << ": " << nameOf(fault.kind) << ": " << fault.what);
}

/// The soak's assemblies are seldom alike, and so seldom share lanes. These are built alike, and move differently.
std::uint64_t hashOfLikeAssemblies(std::uint64_t seed, Simd simd) {
    Scene scene({.seed = seed, .smallest = 0.3f, .largest = 0.3f, .lightest = 10, .heaviest = 10});
    createWorld(scene, {.simd = simd});
    test::addFloor(scene.world);
    test::Random random(static_cast<std::uint32_t>(seed));
    for (int copy = 0; copy < 9; ++copy) {
        scene.dice = Dice(seed);
        scene.bodies.clear();
        for (const Vec3 offset : {Vec3{0, 0.3f, 0}, Vec3{0.5f, 0.4f, 0}, Vec3{0.3f, 0.8f, 0.2f}}) {
            const BodyDef def{.position = Pos3{4.0 * copy, 0, 0} + offset,
                              .linearVelocity = random.inCube(5),
                              .angularVelocity = random.inCube(40),
                              .locks = {.angularX = copy % 4 == 3}};
            scene.bodies.push_back(test::add(scene.world, Box{{0.2f, 0.05f, 0.1f}}, def).id());
        }
        for (std::uint64_t joint = 0; joint < 2 + seed % 3; ++joint)
            addAnyJoint(scene);
    }
    test::run(scene.world, 20);
    return scene.world.hash();
}

}  // namespace

TEST_CASE("Random assemblies give the same bits when they share lanes") {
    const std::uint64_t seed = GENERATE(range(0U, 40U));
    CAPTURE(seed);
    CHECK(hashOfLikeAssemblies(seed, Simd::Best) == hashOfLikeAssemblies(seed, Simd::Scalar));
}

TEST_CASE("The first seeds of the soak have no fault, and between them have every kind of thing") {
    Tally total;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const Plan plan = planOf(seed);
        INFO("seed " << seed << ": " << plan.describe());
        Trial trial = runTrial(plan, {.steps = 130});
        if (const Finding found =
                runTwin(plan, std::span(trial.hashes).first(std::min<std::size_t>(30, trial.hashes.size()))))
            trial.faults.push_back(*found);
        checkNone(trial.faults);
        for (const auto& [name, count] : trial.tally)
            total[name] += count;
    }
    for (const char* name :
         {"addShape(Sphere)",   "addShape(Box)",         "addShape(Capsule)",     "addShape(Cylinder)",
          "addShape(Hull)",     "addShape(Mesh)",        "addShape(Heightfield)", "addShape(Compound)",
          "addShape(Scaled)",   "addShape(Piece)",       "addJoint(Ball)",        "addJoint(Hinge)",
          "addJoint(Slider)",   "addJoint(Fixed)",       "addJoint(Distance)",    "addJoint(Rotation)",
          "addJoint(Wheel)",    "addJoint(Gear)",        "addJoint(Pulley)",      "addJoint(SixDof)",
          "addSoftBody(cloth)", "addSoftBody(inflated)", "setBody(water)",        "shatter",
          "broken joints"}) {
        CAPTURE(name);
        CHECK(total[name] > 0);
    }
    CHECK(total["steps with the energy watched"] > total["steps"] / 2);
}

TEST_CASE("A scene of the soak is the same whichever allocation is refused") {
    constexpr Plan mixed{.seed = 3,
                         .smallest = 0.5f,
                         .lightest = 50,
                         .heaviest = 100,
                         .halfRoom = 2.5f,
                         .walls = Walls::Compound,
                         .scenery = true,
                         .water = true,
                         .bodies = 5,
                         .joints = 3,
                         .softBodies = 1};
    const Refusals refusals = refuseEachAllocation(mixed, 6, 3);
    CHECK(refusals.runs > 100);
    checkNone(refusals.faults);
}
