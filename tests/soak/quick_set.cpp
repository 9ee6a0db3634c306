// The part of the soak that runs with every test.
#include "soak/rig/refusals.hpp"
#include "support/catch.hpp"

using namespace keel;
using namespace keel::soak;

namespace {

void checkNone(const std::vector<Fault>& faults) {
    for (const Fault& fault : faults)
        FAIL_CHECK("step " << fault.step << ": " << nameOf(fault.kind) << ": " << fault.what);
}

}  // namespace

TEST_CASE("The first seeds of the soak have no fault, and between them have every kind of thing") {
    Tally total;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const Plan plan = planOf(seed);
        INFO("seed " << seed << ": " << plan.describe());
        Trial trial = runTrial(plan, {.steps = 130});
        if (const Finding found = runTwin(plan, std::span(trial.hashes).first(std::min<std::size_t>(30, trial.hashes.size()))))
            trial.faults.push_back(*found);
        checkNone(trial.faults);
        for (const auto& [name, count] : trial.tally)
            total[name] += count;
    }
    for (const char* name :
         {"addShape(Sphere)", "addShape(Box)", "addShape(Capsule)", "addShape(Cylinder)", "addShape(Hull)",
          "addShape(Mesh)", "addShape(Heightfield)", "addShape(Compound)", "addShape(Scaled)", "addShape(Piece)",
          "addJoint(Ball)", "addJoint(Hinge)", "addJoint(Slider)", "addJoint(Fixed)", "addJoint(Distance)",
          "addJoint(Rotation)", "addJoint(Wheel)", "addJoint(Gear)", "addJoint(Pulley)", "addJoint(SixDof)",
          "addSoftBody(cloth)", "addSoftBody(inflated)", "setBody(water)", "shatter", "broken joints"}) {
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
