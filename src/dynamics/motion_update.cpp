#include "dynamics/motion_update.hpp"

#include "dynamics/continuous.hpp"
#include "dynamics/sleep.hpp"

#include <keel/limits.hpp>

namespace keel::detail {
namespace {

bool isInRange(const BodyMotion& motion) {
    return isWithin(motion.center, limits::maxCoordinate) && isWithin(motion.linear, limits::maxSpeed) &&
           isWithin(motion.angular, limits::maxAngularSpeed) && isFinite(motion.rotation.w);
}

/// No point of the body's outline moved further than this, m.
float furthestTravel(const BodyExtent& extent, const Rotation& start, const SolvedBody& solved) {
    const float chord = sqrt(lengthSquared(solved.rotation.v - start.v) + squared(solved.rotation.w - start.w));
    return length(solved.travel.xyz) + 2 * chord * extent.coreReach;
}

}  // namespace

bool MotionUpdate::reserve(RigidState& state) {
    const uint32_t count = state.bodies.awake.size();
    return outcomes_.resize(count) && boxes_.resize(count) && runaways_.reserve(count) &&
           state.events.outOfRange.reserve(count);
}

void MotionUpdate::run(RigidState& state, std::span<const SolvedBody> solved, const StepSettings& settings,
                       const Workers& workers) {
    workers.forEachBlock(outcomes_.size(), 128, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (uint32_t i = begin; i < end; ++i)
            outcomes_[i] = update(state, i, solved[i], settings);
    });
    for (uint32_t i = 0; i < outcomes_.size(); ++i) {
        if (outcomes_[i] == Outcome::LeftBox)
            state.broadphase.move(state.bodies.awake[i].body, boxes_[i]);
        else if (outcomes_[i] == Outcome::OutOfRange)
            runaways_.push(state.bodies.awake[i].body);
    }
}

MotionUpdate::Outcome MotionUpdate::update(RigidState& state, uint32_t index, const SolvedBody& solved,
                                           const StepSettings& settings) {
    Bodies& bodies = state.bodies;
    AwakeBody& awake = bodies.awake[index];
    const uint32_t body = awake.body;
    const BodyExtent& extent = bodies.extents[body];
    const BodyMotion start = bodies.motions[body];
    bodies.previous[body] = start;
    BodyMotion motion{
        {start.center + convert<double>(solved.travel.xyz), solved.rotation}, solved.linear.xyz, solved.angular.xyz};
    if (awake.steering == Steering::Underway) {
        awake.steering = Steering::Arrived;
        static_cast<Placement&>(motion) = bodies.targets[body];
    }
    if (!isInRange(motion))
        return Outcome::OutOfRange;

    if (furthestTravel(extent, start.rotation, solved) > extent.safeTravel)
        stopAtObstacles(state, body, start, settings.gravity * bodies.dynamics[body].gravityScale, motion);
    if (settings.allowSleep && awake.maySleep && !awake.pushed && bodies.nodes[body].colours != 0)
        dampRocking(awake.rocking, motion, extent.outerRadius, settings.seconds);
    bodies.motions[body] = motion;

    if (settings.allowSleep)
        updateCalm(awake, start, motion, extent.outerRadius, settings.seconds);
    if (std::exchange(awake.pushed, false))
        bodies.dynamics[body].force = bodies.dynamics[body].torque = {};

    const Float3 travel = motion.linear * settings.seconds;
    Aabb tight = tightBox(extent, motion);
    if (bodies.isJointed(body))  // It needs its pairs a step early, to look ahead.
        tight = merged(tight, Aabb{tight.low + travel, tight.high + travel});
    if (contains(state.broadphase.proxies[body].box, tight))
        return Outcome::InBox;
    boxes_[index] = paddedBox(tight, extent, travel);
    return Outcome::LeftBox;
}

void MotionUpdate::retireRunaways(RigidState& state) {
    for (const uint32_t body : runaways_) {
        state.bodies.motions[body].linear = state.bodies.motions[body].angular = {};
        state.disable(body);
        state.events.outOfRange.push(state.bodies.idOf(body));
    }
    runaways_.clear();
}

void stopArrivals(Bodies& bodies) {
    for (const AwakeBody& awake : bodies.awake) {
        if (awake.steering == Steering::Arrived)
            bodies.stopSteering(awake.body);
    }
}

}  // namespace keel::detail
