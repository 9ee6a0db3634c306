#include "support/catch.hpp"
#include "support/machines.hpp"
#include "support/scenes.hpp"

using namespace keel;
using namespace keel::test;

namespace {

float worstExcess(const World& world, const Ragdoll& doll) {
    float worst = 0;
    for (const JointId ball : doll.balls) {
        const JointState state = world.jointState(ball).value();
        worst = std::max(
            {worst, state.swing - Ragdoll::cone, state.angle - Ragdoll::twist.max, Ragdoll::twist.min - state.angle});
    }
    for (const JointId hinge : doll.hinges) {
        const JointState state = world.jointState(hinge).value();
        worst = std::max({worst, state.swing, state.angle - Ragdoll::bend.max, Ragdoll::bend.min - state.angle});
    }
    return worst;
}

}  // namespace

TEST_CASE("Ragdolls thrown hard at walls and stairs gain no energy, keep their limits, and sleep") {
    const std::uint32_t seed = GENERATE(range(0U, 20U));
    Random random(seed);
    World world;
    addFloor(world);
    add(world, Box{{0.1f, 5, 20}}, {.type = BodyType::Static, .position = {6, 5, 0}});
    for (int stair = 0; seed % 2 == 1 && stair < 12; ++stair)
        add(world, Box{{0.15f, 0.1f, 20}},
            {.type = BodyType::Static, .position = {2.4 + 0.3 * stair, 0.1 + 0.2 * stair, 0}});
    const Vec3 aside = random.inCube(2);
    const Ragdoll doll(world, {0, 0.6, 0}, Vec3{random.between(10, 20), 0, 0} + aside);
    world.body(doll.parts[random.below(11)]).applyImpulse(random.onSphere(20)).value();

    double weight = 0;
    for (const BodyId part : doll.parts)
        weight += world.body(part).mass() * g;
    // In metres of height. A contact is a stiff spring that gives back part of an impact over the next few steps, so
    // each step is compared with the ten before it.
    std::vector<double> energies(10, energyOf(world, doll.parts) / weight);
    double gain = 0;
    float excess = 0;
    const int steps = stepsUntil(world, 900, [&] {
        const double energy = energyOf(world, doll.parts) / weight;
        gain = std::max(gain, energy - *std::max_element(energies.end() - 10, energies.end()));
        energies.push_back(energy);
        excess = std::max(excess, worstExcess(world, doll));
        return world.awakeBodyCount() == 0;
    });
    CAPTURE(seed);
    CHECK(*std::max_element(energies.begin(), energies.end()) <= energies[0]);
    CHECK(gain < 0.02);  // What lifting it out of the deepest overlap that is allowed, the contact margin, would give.
    CHECK(excess / degree <= 2);
    CHECK(steps <= 900);
    for (const BodyId part : doll.parts)
        CHECK(world.body(part).position().x < 6);
}
