// Each of the soak's checks finds the fault that it is there for.
#include "soak/rig/refusals.hpp"
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"

#include "world/saves/sections.hpp"
#include "world/world_core.hpp"

using namespace keel;
using namespace keel::soak;

namespace {

/// Its first calm spell begins at step 100.
constexpr Plan plain{.seed = 1, .smallest = 0.5f, .lightest = 50, .heaviest = 100, .halfRoom = 2.5f, .bodies = 4};
constexpr Plan withCloth{.seed = 2, .lightest = 50, .heaviest = 50, .halfRoom = 4, .bodies = 2, .softBodies = 1};

/// Does something before one step, and so that the scene does not hear of it.
Meddler atStep(std::uint64_t step, const Meddler& meddle) {
    return [=](Scene& scene) {
        if (scene.world.stepCount() + 1 == step)
            meddle(scene);
    };
}

Body someDynamicBody(Scene& scene) {
    for (const BodyId id : scene.bodies) {
        if (const Body body = scene.world.body(id); body.enabled() && body.type() == BodyType::Dynamic)
            return body;
    }
    FAIL("the scene has no dynamic body");
    return {};
}

void checkFinds(FaultKind kind, const Plan& plan, std::uint64_t step, const Meddler& plant) {
    CHECK(runTrial(plan, {.steps = step}).faults.empty());
    const Trial trial = runTrial(plan, {.steps = step, .meddle = atStep(step, plant)});
    REQUIRE(trial.faults.size() == 1);
    CAPTURE(trial.faults[0].what);
    CHECK(trial.faults[0].kind == kind);
    CHECK(trial.faults[0].step == step);
}

detail::WorldState& stateOf(Scene& scene) { return detail::SaveAccess::coreOf(scene.world).state; }

}  // namespace

TEST_CASE("The soak finds a velocity that is NaN") {
    checkFinds(FaultKind::NotFinite, plain, 3, [](Scene& scene) {
        const Body body = someDynamicBody(scene);
        body.wake().value();
        stateOf(scene).rigid.bodies.dynamics[body.id().index].gravityScale = std::numeric_limits<float>::quiet_NaN();
    });
}

TEST_CASE("The soak finds a state that breaks the validator's rules") {
    checkFinds(FaultKind::Invalid, plain, 3, [](Scene& scene) { ++stateOf(scene).rigid.joints.hash; });
}

TEST_CASE("The soak finds a body or a soft body outside the room") {
    checkFinds(FaultKind::Escape, plain, 3, [](Scene& scene) { someDynamicBody(scene).setPose({0, -4.5, 0}).value(); });
    checkFinds(FaultKind::Escape, withCloth, 1, [](Scene& scene) {
        scene.world.softBody(scene.softBodies.at(0)).translate({10, 0, 0}).value();
    });
}

TEST_CASE("The soak finds speed, spin or height that nothing prompted") {
    checkFinds(FaultKind::Energy, plain, 249, [](Scene& scene) {
        const Body body = someDynamicBody(scene);
        body.setLinearVelocity(body.linearVelocity() + Vec3{0, 1.5f, 0}).value();
    });
    checkFinds(FaultKind::Energy, plain, 249, [](Scene& scene) {
        const Body body = someDynamicBody(scene);
        body.setPose(body.position() + Vec3{0, 0.1f, 0}).value();
    });
    checkFinds(FaultKind::Energy, withCloth, 249, [](Scene& scene) {
        const SoftBody cloth = scene.world.softBody(scene.softBodies.at(0));
        cloth.applyImpulse(Vec3{0, 6, 0} * cloth.mass()).value();
    });
}

TEST_CASE("The soak finds a twin that differs by a hair") {
    const Trial trial = runTrial(plain, {.steps = 12});
    CHECK(!runTwin(plain, trial.hashes));
    const Finding found = runTwin(plain, trial.hashes, atStep(7, [](Scene& scene) {
                                      const Body body = someDynamicBody(scene);
                                      body.setPose(body.position() + Vec3{1e-9f, 0, 0}).value();
                                  }));
    REQUIRE(found);
    CHECK(found->kind == FaultKind::Desync);
    CHECK(found->step == 7);
}

TEST_CASE("The soak finds a refused call that has changed something, or has leaked") {
    constexpr Plan bare{.bodies = 2};
    const bool leaks = GENERATE(false, true);
    const Meddler sloppyCall = [&](Scene& scene) {
        scene.call("sloppy", [&] {
            const Result<ShapeId> added = scene.world.addShape(Sphere{});
            if (!added && leaks)
                static_cast<test::CountingAllocator*>(scene.world.definition().allocator.context)->liveBytes += 8;
            else if (!added)
                someDynamicBody(scene).setLinearVelocity({1, 2, 3}).value();
            return added;
        });
    };
    const Refusals refusals = refuseEachAllocation(bare, 1, 1, sloppyCall);
    REQUIRE(!refusals.faults.empty());
    for (const Fault& fault : refusals.faults)
        CHECK_THAT(fault.what, containsText(leaks ? "sloppy: 8 bytes were not given back" : "sloppy: the hashes part"));
}
