// Which bodies water wakes, acts on, and lets sleep.
#include "fluid/buoyancy.hpp"
#include "fluid/soak.hpp"

namespace keel::detail {
namespace {

/// Water holds an island up when lift and weight agree within this share of the weight.
constexpr float floatingBalance = 0.002f;
/// A body afloat is at rest while no point of it moves by this share of its radius in a second, or at
/// `mostFloatingSpeed` m/s. Swings in water are slow, so the rule for contacts would stop them part of the way.
constexpr float floatingRestRate = 0.001f;
constexpr float mostFloatingSpeed = 0.005f;

struct LoneBasin {
    const Basin& basin;

    static uint32_t first() { return 0; }
    static uint32_t after(uint32_t /*place*/) { return none; }
    const Basin& at(uint32_t /*place*/) const { return basin; }
};

}  // namespace

float fastestPointSpeed(const Bodies& bodies, uint32_t body) {
    const BodyExtent& extent = bodies.extents[body];
    const BodyMotion& motion = bodies.motions[body];
    return length(motion.linear) + length(motion.angular) * (length(extent.boxCenter) + extent.outerRadius);
}

void wakeInMovingWater(RigidState& state, const Float3& gravity, double time) {
    const Bodies& bodies = state.bodies;
    for (const Water& water : state.waters.slots) {
        if (water.body == none || bodies.nodes[water.body].pairCount == 0)
            continue;
        const Basin basin = Basin::coming(state, water.body, gravity, time);
        if (!basin.flowing && basin.trainCount == 0)
            continue;
        state.contacts.forEachPairOf(bodies, water.body, [&](uint32_t, uint32_t body) {
            if (!bodies.isAwake(body) && bodies.isDynamic(body) &&
                soakOf(bodies.extents[body], bodies.motions[body], LoneBasin{basin}).stirred)
                state.wake(body);
        });
    }
}

bool Buoyancy::plan(const RigidState& state, Islands& islands) {
    const Bodies& bodies = state.bodies;
    bathers_.clear();
    dips_.clear();
    size_t pairCount = 0;
    for (const Water& water : state.waters.slots)
        pairCount += water.body != none ? bodies.nodes[water.body].pairCount : 0;
    if (pairCount == 0)
        return true;
    if (!basins_.resize(state.waters.slots.size()) || !dips_.reserveAmply(pairCount) ||
        !bathers_.reserveAmply(pairCount) || !unballasted_.resize(pairCount) ||
        !batherAt_.assign(islands.bodies.size(), none))
        return false;

    // Not only those that touch, since a body may enter during the step. A is the one that is not dynamic.
    const std::span<const uint32_t> active = state.contacts.activePairs;
    for (size_t i = 0; i < active.size(); ++i) {
        prefetch(&state.contacts.pairs[active[min(i + 16, active.size() - 1)]].sensor);
        const Pair& pair = state.contacts.pairs[active[i]];
        if (!pair.sensor || bodies.info[pair.a].water == none || !bodies.isDynamic(pair.b) || !bodies.isAwake(pair.b))
            continue;
        uint32_t& firstDip = batherAt_[islands.placeOf[pair.b]];
        firstDip = dips_.push({bodies.info[pair.a].water, firstDip});
    }
    // Each list's head gives way to its bather, and those are laid out in the solver's order.
    for (Island& island : islands.all) {
        for (uint32_t place = island.firstBody; place < island.firstBody + island.bodyCount; ++place) {
            if (uint32_t& entry = batherAt_[place]; entry != none) {
                entry = bathers_.push({.body = islands.bodyAt[place], .firstDip = entry});
                island.immersed = true;
            }
        }
        island.tracksRotations |= island.immersed;
    }
    return true;
}

void Buoyancy::judgeRest(Bodies& bodies, Islands& islands) const {
    if (bathers_.empty())
        return;
    for (Island& island : islands.all) {
        if (island.immersed)
            judgeRest(bodies, islands, island);
    }
}

void Buoyancy::judgeRest(Bodies& bodies, const Islands& islands, Island& island) const {
    float weight = 0;  // Both in kg.
    float lift = 0;
    for (const uint32_t body : islands.bodiesOf(island)) {
        const float own = bodies.dynamics[body].mass * bodies.dynamics[body].gravityScale;
        const uint32_t number = batherAt_[islands.placeOf[body]];
        const float displaced = number != none ? bathers_[number].displaced : 0;
        if (multiply(down_, bodies.dynamics[body].inverseMass) != Float3{}) {
            weight += own;
            lift += displaced;
        }
        island.driven = island.driven || (number != none && bathers_[number].stirred);
        const bool afloat = displaced > (island.supported ? 0.9f * max(own, 0.0f) : 0);
        if (afloat && fastestPointSpeed(bodies, body) >
                          min(floatingRestRate * bodies.extents[body].outerRadius, mostFloatingSpeed))
            bodies.awake[bodies.awakeIndex[body]].calm.restart();
    }
    island.supported = island.supported || (lift > 0 && abs(lift - weight) <= floatingBalance * weight);
}

}  // namespace keel::detail
