#include "soak/rig/plan.hpp"

#include "soak/rig/dice.hpp"
#include "soak/rig/text.hpp"

#include <algorithm>

namespace keel::soak {
namespace {

float middlingVolume(const Plan& plan) {
    const float size = std::sqrt(plan.smallest * plan.largest);
    return 0.2f * size * size * size;
}

void chooseScales(Plan& plan, Dice& dice) {
    const float sizeRatio = dice.oneIn(8) ? dice.spread(10, 100) : dice.spread(1, 10);
    plan.smallest =
        dice.oneIn(10) ? dice.among({leastSize, mostSize / sizeRatio}) : dice.spread(leastSize, mostSize / sizeRatio);
    plan.largest = plan.smallest * sizeRatio;

    const float massRatio = dice.oneIn(5) ? mostMassRatio : dice.spread(1, mostMassRatio);
    plan.lightest = dice.spread(100, 3000) * middlingVolume(plan) / std::sqrt(massRatio);
    plan.heaviest = plan.lightest * massRatio;
    plan.massFollowsSize = !dice.oneIn(3);
}

void chooseContents(Plan& plan, Dice& dice) {
    // Only a crowd has enough work to be split between threads.
    plan.bodies = dice.oneIn(40) ? 150 + dice.below(100) : 4 + dice.below(24);
    plan.joints = dice.oneIn(3) ? 0 : 1 + dice.below(plan.bodies * 2 / 3);
    plan.softBodies = dice.oneIn(3) ? 1 + dice.below(2) : 0;
    plan.scenery = dice.oneIn(2);
    plan.water = dice.oneIn(3);
    plan.driven = dice.oneIn(2);
}

void chooseRoom(Plan& plan, Dice& dice) {
    std::uint32_t side = plan.softBodies > 0 ? 5 : 4;
    while (side * side * side < 4 * plan.bodies)
        ++side;
    plan.halfRoom = plan.largest * static_cast<float>(side) / 2;
    plan.walls = dice.among({Walls::Boxes, Walls::Boxes, Walls::Compound, Walls::Mesh});
    if (dice.oneIn(4))
        plan.middle = dice.onSphere(dice.spread(1e3f, 1e6f));
}

}  // namespace

float Plan::speed() const { return std::sqrt(2 * 9.81f * halfRoom); }
float Plan::density() const { return std::sqrt(lightest * heaviest) / middlingVolume(*this); }

std::string Plan::describe() const {
    constexpr const char* wallNames[] = {"boxes", "a compound", "a mesh"};
    return text("%u bodies of %.3g to %.3g m and %.3g to %.3g kg, %u joints, %u soft; a room %.3g m wide of %s at "
                "(%.0f, %.0f, %.0f); %.0f Hz, %u substeps%s%s%s%s",
                bodies, smallest, largest, lightest, heaviest, joints, softBodies, 2 * halfRoom,
                wallNames[static_cast<int>(walls)], middle.x, middle.y, middle.z, stepRate, substeps,
                scenery ? "; scenery" : "", water ? "; water" : "", driven ? "; driven" : "",
                allowSleep ? "" : "; no sleep");
}

Plan planOf(std::uint64_t seed) {
    Dice dice(seed);
    Plan plan{.seed = seed};
    chooseScales(plan, dice);
    chooseContents(plan, dice);
    chooseRoom(plan, dice);
    if (dice.oneIn(5)) {
        plan.stepRate = dice.among({30.0f, 60.0f, 120.0f});
        plan.substeps = dice.among({2U, 4U, 8U});
    }
    plan.allowSleep = !dice.oneIn(4);
    return plan;
}

}  // namespace keel::soak
