#include "dynamics/sleep.hpp"

#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

bool falls(const BodyDynamics& dynamics, const Float3& gravity) {
    return multiply(gravity, dynamics.inverseMass) * dynamics.gravityScale != Float3{};
}

bool isCalm(const Bodies& bodies, const Island& island, std::span<const uint32_t> members, const Float3& gravity) {
    for (const uint32_t body : members) {
        const AwakeBody& awake = bodies.awake[bodies.awakeIndex[body]];
        if (awake.calmTime < tuning::sleepDelay || (!island.supported && falls(bodies.dynamics[body], gravity)))
            return false;
    }
    return true;
}

}  // namespace

void updateCalm(AwakeBody& awake, const BodyMotion& motion, const BodyExtent& extent, float travel, float seconds) {
    // Being pushed out of an overlap moves a body without giving it velocity, so both are looked at.
    const float speed = max(length(motion.linear) + length(motion.angular) * extent.outerRadius, travel / seconds);
    const bool calm = awake.maySleep && !awake.pushed && speed < tuning::sleepSpeed;
    if (calm && awake.calmTime > 0 && speed < awake.calmSpeed + tuning::sleepSpeedGain) {
        awake.calmTime += seconds;
        return;
    }
    awake.calmTime = calm ? seconds : 0;
    awake.calmSpeed = speed;
}

void sleepCalmIslands(RigidState& state, const Islands& islands, const Float3& gravity, bool allowSleep) {
    const Bodies& bodies = state.bodies;
    for (const Island& island : islands.all) {
        const std::span<const uint32_t> members = islands.bodiesOf(island);
        if (island.driven) {
            state.wake(members[0]);  // One restarted timer holds back the whole island.
            continue;
        }
        const bool kinematic = bodies.awake[bodies.awakeIndex[members[0]]].kinematic;
        if (kinematic ? bodies.isMoving(members[0]) : !allowSleep || !isCalm(bodies, island, members, gravity))
            continue;
        for (const uint32_t body : members)
            state.putToSleep(body);
    }
}

}  // namespace keel::detail
