#include "dynamics/motion_update.hpp"

#include "core/pipeline.hpp"
#include "dynamics/continuous.hpp"
#include "dynamics/sleep.hpp"

#include <keel/limits.hpp>

namespace keel::detail {
namespace {

bool isInRange(const BodyMotion& motion) {
    return isWithin(motion.center, limits::maxCoordinate) && isWithin(motion.linear, limits::maxSpeed) &&
           isWithin(motion.angular, limits::maxAngularSpeed) && isFinite(motion.rotation.w);
}

/// A fast body whose way is short finds what lies along it, ahead and behind, by its pairs. Returns what its next box
/// must hold for that, given its last.
Aabb shortWays(const Bodies& bodies, uint32_t body, const Aabb& tight, const Aabb& lastBox, float seconds) {
    const BodyPath ahead = pathAhead(bodies, body, seconds);
    const Aabb ways = ahead.isLong() ? tight : ahead.sweptBox(tight);
    const BodyPath back = BodyPath::between(bodies.extents[body], bodies.motions[body], bodies.previous[body]);
    const Aabb behind = back.sweptBox(tight);
    return back.isLong() || contains(lastBox, behind) ? ways : merged(ways, behind);
}

/// Whether a body needs a new box, which is then put in `renewed`.
KEEL_INLINE bool renewBox(const RigidState& state, uint32_t body, const BodyMotion& motion, bool wentFar, float seconds,
                          Aabb& renewed) {
    const Bodies& bodies = state.bodies;
    const BodyExtent& extent = bodies.extents[body];
    const Aabb& box = state.broadphase.proxies[body].box;
    const Float3 travel = motion.linear * seconds;
    const Aabb tight = tightBox(extent, motion);
    // A jointed body needs its pairs a step early, to look ahead.
    const Aabb usual = bodies.isJointed(body) ? merged(tight, Aabb{tight.low + travel, tight.high + travel}) : tight;
    const Aabb needed = wentFar ? merged(usual, shortWays(bodies, body, tight, box, seconds)) : usual;
    if (contains(box, needed))
        return false;
    renewed = merged(paddedBox(usual, extent, travel), needed);
    return true;
}

/// A limb that is put back has been driven in by its assembly, against a push that grew with the depth. Repeated in the
/// next step, that push would throw the whole assembly. No other body shares these patches.
void forgetSupport(RigidState& state, uint32_t body) {
    Contacts& contacts = state.contacts;
    contacts.forEachPairOf(state.bodies, body, [&](uint32_t pair, uint32_t other) {
        if (state.bodies.isDynamic(other))
            return;
        for (uint32_t patch = contacts.pairs[pair].firstPatch; patch != none; patch = contacts.patches[patch].next)
            contacts.patches[patch].scaleImpulses(0);
    });
}

}  // namespace

bool MotionUpdate::reserve(RigidState& state) {
    const uint32_t count = state.bodies.awake.size();
    return stops_.reset(count) && outcomes_.resize(count) && boxes_.resize(count) && leavers_.reserve(count) &&
           runaways_.reserve(count) && state.events.moved.reserve(state.bodies.info.slots.size()) &&
           state.events.outOfRange.reserve(count);
}

KEEL_INLINE MotionUpdate::Outcome MotionUpdate::update(RigidState& state, uint32_t index, const SolvedBody& solved,
                                                       const StepSettings& settings) {
    Bodies& bodies = state.bodies;
    AwakeBody& awake = bodies.awake[index];
    const uint32_t body = awake.body;
    const BodyExtent& extent = bodies.extents[body];
    const BodyMotion start = bodies.motions[body];
    bodies.previous[body] = start;
    state.events.moved[index] = {body, awake.generation};
    BodyMotion motion{
        {start.center + convert<double>(solved.travel.xyz), solved.rotation}, solved.linear.xyz, solved.angular.xyz};
    if (awake.steering == Steering::Underway) {
        awake.steering = Steering::Arrived;
        static_cast<Placement&>(motion) = bodies.targets[body];
    }
    if (!isInRange(motion))
        return Outcome::OutOfRange;

    const float travel = furthestTravel(start, motion, extent);
    const bool wentFar = travel > fastTravelOf(extent);
    if (travel > extent.safeTravel || isThinAndUnsafe(extent, travel, sag_)) {
        const Double3 unstopped = motion.center;
        stopAtObstacles(state, body, start, settings.gravity * bodies.dynamics[body].gravityScale, motion);
        if (bodies.isJointed(body) && motion.center != unstopped)
            forgetSupport(state, body);
    }
    if (settings.allowSleep && awake.maySleep && !awake.pushed && bodies.nodes[body].colours != 0)
        dampRocking(awake.rocking, motion, rimOf(extent, motion.rotation, motion.angular), settings.seconds);
    bodies.motions[body] = motion;

    if (settings.allowSleep)
        updateCalm(awake, start, motion, extent, settings.seconds);
    if (std::exchange(awake.pushed, false))
        bodies.dynamics[body].force = bodies.dynamics[body].torque = {};

    if ((wentFar || (anyFast_ && isFastAhead(start, extent, settings.seconds))) && !bodies.info[body].sensor)
        stops_.add(state, index);
    return renewBox(state, body, motion, wentFar, settings.seconds, boxes_[index]) ? Outcome::LeftBox : Outcome::InBox;
}

void MotionUpdate::run(RigidState& state, std::span<const SolvedBody> solved, const StepSettings& settings,
                       bool anyFast, const Workers& workers) {
    anyFast_ = anyFast;
    sag_ = length(settings.gravity) * squared(settings.substepSeconds());
    state.events.moved.resizeWithinRoom(outcomes_.size());
    workers.forEachBlock(outcomes_.size(), 64, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (uint32_t i = begin; i < end; ++i)
            outcomes_[i] = update(state, i, solved[i], settings);
    });
    for (const uint32_t body : stops_.run(state, workers)) {
        const uint32_t index = state.bodies.awakeIndex[body];
        state.bodies.awake[index].calm.restart();
        const bool left = renewBox(state, body, state.bodies.motions[body], true, settings.seconds, boxes_[index]);
        outcomes_[index] = left ? Outcome::LeftBox : Outcome::InBox;
    }
    moveBoxes(state);
}

void MotionUpdate::moveBoxes(RigidState& state) {
    const auto bodyAt = [&](uint32_t index) { return state.events.moved[index].index; };
    leavers_.clear();
    for (uint32_t i = 0; i < outcomes_.size(); ++i) {
        if (outcomes_[i] == Outcome::LeftBox)
            leavers_.push(i);
        else if (outcomes_[i] == Outcome::OutOfRange)
            runaways_.push(bodyAt(i));
    }
    Broadphase& broadphase = state.broadphase;
    const auto fetch = [&](uint32_t index) {
        prefetch(&boxes_[index]);
        prefetch(&broadphase.proxies[bodyAt(index)]);
        broadphase.awake.prefetchLeaf(bodyAt(index));
    };
    pipeline(leavers_, fetch, [&](uint32_t index) { broadphase.move(bodyAt(index), boxes_[index]); });
}

void MotionUpdate::retireRunaways(RigidState& state) {
    for (const uint32_t body : runaways_) {
        state.bodies.motions[body].linear = state.bodies.motions[body].angular = {};
        state.disable(body);
        state.events.outOfRange.push(state.bodies.idOf(body));
    }
    runaways_.clear();
}

Aabb boxInMotion(const RigidState& state, uint32_t body, float seconds) {
    Aabb box = state.broadphase.proxies[body].box;
    renewBox(state, body, state.bodies.motions[body], true, seconds, box);
    return box;
}

}  // namespace keel::detail
