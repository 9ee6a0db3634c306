#include "dynamics/sleep.hpp"

#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

/// Whether a motor that heads for a target rotation is still on its way.
bool isSeeking(const Joint& joint, const Bodies& bodies) {
    const RowLaw<float>& law = joint.laws[firstAngularRow + 1];
    const Float3 spin =
        bodies.motions[joint.b].angular - (joint.a == none ? Float3{} : bodies.motions[joint.a].angular);
    return max(law.flags, joint.laws[firstAngularRow].flags) >= RowLaw<float>::servo &&
           length(spin) > max(law.speed, joint.laws[firstAngularRow].speed) / 2;
}

/// Notes whether a body's joints tie it to something that is not dynamic, and whether they drive it.
void surveyJoints(const RigidState& state, uint32_t body, bool& held, bool& driven) {
    const Bodies& bodies = state.bodies;
    state.joints.forEachOf(bodies, body, [&](uint32_t slot, uint32_t other) {
        if (!state.joints.isActive(bodies, slot))
            return;
        const Joint& joint = state.joints.joints[slot];
        const bool grounded = other == none || !bodies.isDynamic(other);
        held = held || grounded || joint.layout.extraLinear == ExtraLinear::Pulley;
        driven = driven || joint.running || isSeeking(joint, bodies) ||
                 (grounded && other != none && bodies.isMoving(other));
    });
}

bool isCalm(const RigidState& state, const Island& island, std::span<const uint32_t> members, const Float3& gravity) {
    const Bodies& bodies = state.bodies;
    bool driven = false;
    uint32_t pushed = 0;
    bool pulled = false;
    bool held = island.supported;
    for (const uint32_t body : members) {
        const Calm& calm = bodies.awake[bodies.awakeIndex[body]].calm;
        if (calm.time < tuning::sleepDelay || calm.pushReach > tuning::sleepDistance / 3)
            return false;
        pushed += calm.pushTime > tuning::longestPush ? 1U : 0U;
        const BodyDynamics& dynamics = bodies.dynamics[body];
        const bool freeToFall = multiply(gravity, dynamics.inverseMass) != Float3{};
        pulled = pulled || (freeToFall && dynamics.gravityScale != 0);
        held = held || !freeToFall;
        surveyJoints(state, body, held, driven);
    }
    // In a large heap some body is always being nudged, so a faint push counts only if half the bodies feel one.
    return !driven && 2 * pushed < members.size() && (held || !pulled);
}

/// A gain is set against the mean of those before it, not the last: a tremor that goes round in circles is no push.
void updatePush(Calm& calm, const Float3& linearGain, const Float3& angularGain, float seconds) {
    const float persistence = dot(linearGain, calm.linearGain) + dot(angularGain, calm.angularGain);
    calm.pushTime = persistence > squared(tuning::sleepAcceleration * seconds) ? calm.pushTime + seconds : 0;
    calm.pushReach = sqrt(max(persistence, 0.0f)) / seconds * squared(calm.pushTime) / 2;
    const float share = seconds / (calm.pushTime + seconds);
    calm.linearGain += (linearGain - calm.linearGain) * share;
    calm.angularGain += (angularGain - calm.angularGain) * share;
}

}  // namespace

float rimOf(const BodyExtent& extent, const Rotation& rotation, const Float3& axis) {
    const Float3 own = unrotate(rotation, axis);
    const Float3 far = abs(extent.boxCenter) + extent.boxHalf + splat(extent.rounding);
    const Float3 squares = splat(lengthSquared(far)) - multiply(far, far);
    const float size = lengthSquared(own);
    return size > 1e-12f ? min(sqrt(dot(multiply(own, own), squares) / size), extent.outerRadius) : extent.outerRadius;
}

void updateCalm(AwakeBody& awake, const BodyMotion& start, const BodyMotion& motion, const BodyExtent& extent,
                float seconds) {
    Calm& calm = awake.calm;

    const float rim = rimOf(extent, motion.rotation, motion.angular);
    updatePush(calm, motion.linear - start.linear, (motion.angular - start.angular) * rim, seconds);
    calm.travel += convert<float>(motion.center - start.center);
    calm.turn += (motion.rotation * conjugate(start.rotation)).v * 2;
    calm.time += seconds;

    const float wander = length(calm.travel) + length(calm.turn) * rimOf(extent, motion.rotation, calm.turn);
    const float speed = length(motion.linear) + length(motion.angular) * rim;
    const bool still = wander < min(tuning::sleepDistance, 0.1f * extent.outerRadius) && speed < tuning::sleepSpeed;
    if (!still || !awake.maySleep || awake.pushed)
        calm.restart();
}

void dampRocking(Rocking& rocking, BodyMotion& motion, float radius, float seconds) {
    const float rimSpeed = length(motion.angular) * radius;
    if (rimSpeed > tuning::mostRockingSpeed) {
        rocking = {};
        return;
    }
    rocking.sinceReversal += seconds;
    if (rimSpeed > tuning::leastRockingSpeed && dot(motion.angular, std::exchange(rocking.axis, motion.angular)) < 0)
        rocking.sinceReversal = 0;
    if (rocking.sinceReversal < tuning::longestSwing)
        motion.angular = motion.angular * (1 / (1 + tuning::rockingDamping * seconds));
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
        if (kinematic ? bodies.isMoving(members[0]) : !allowSleep || !isCalm(state, island, members, gravity))
            continue;
        for (const uint32_t body : members)
            state.putToSleep(body);
    }
}

}  // namespace keel::detail
