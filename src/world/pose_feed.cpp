// Handing a renderer the poses that have moved.
#include "world/pose_feed.hpp"

#include "math/checks.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

/// Whether the fraction makes a difference to where it is drawn.
bool isBetweenPoses(const Bodies& bodies, uint32_t body) {
    const Placement& from = bodies.previous[body];
    const Placement& to = bodies.motions[body];
    return from.center != to.center || from.rotation.v != to.rotation.v || from.rotation.w != to.rotation.w;
}

}  // namespace

Pose detail::interpolatedPoseOf(const Bodies& bodies, uint32_t body, float fraction) {
    const Placement& from = bodies.previous[body];
    const Placement& to = bodies.motions[body];
    if (!isBetweenPoses(bodies, body))  // A blend would round differently at each fraction.
        return {toApi(bodies.originOf(body)), toApi(to.rotation)};
    const float share = clamp(fraction, 0.0f, 1.0f);
    const Placement between{from.center + (to.center - from.center) * double{share},
                            blend(from.rotation, to.rotation, share)};
    return {toApi(bodies.originOf(body, between)), toApi(between.rotation)};
}

bool PoseFeed::reserve(size_t slots) {
    if (!listed_.reserve(slots) || !isListed_.reserve(slots))
        return false;
    while (isListed_.size() < slots)
        isListed_.push(false);
    return true;
}

void PoseFeed::note(uint32_t body) {
    all_ = all_ || !reserve(size_t{body} + 1);
    if (!all_ && !std::exchange(isListed_[body], true))
        listed_.push(body);
}

void PoseFeed::note(std::span<const BodyId> bodies) {
    for (size_t i = 0; !all_ && i < bodies.size(); ++i)
        note(bodies[i].index);
}

bool PoseFeed::take(const Bodies& bodies, float fraction) {
    const uint32_t slots = bodies.info.slots.size();
    if (!reserve(slots) || !poses_.reserve(slots))
        return false;
    if (std::exchange(all_, false)) {
        listed_.clear();
        for (uint32_t body = 0; body < isListed_.size(); ++body)
            listed_.push(body);
    }
    poses_.clear();
    uint32_t kept = 0;
    for (const uint32_t body : listed_) {
        const bool live = body < slots && bodies.info[body].live;
        if (live)
            poses_.push({bodies.idOf(body), bodies.info[body].userData, interpolatedPoseOf(bodies, body, fraction)});
        isListed_[body] = live && isBetweenPoses(bodies, body);
        if (isListed_[body])
            listed_[kept++] = body;
    }
    listed_.truncate(kept);
    return true;
}

Result<std::span<const MovedPose>> World::takeMovedPoses(float fraction) {
    return core_->read([&]() -> Result<std::span<const MovedPose>> {
        KEEL_TRY(core_->checkMayChange());
        KEEL_TRY(checkRange("the fraction", fraction, 0, 1));
        PoseFeed& feed = core_->state.poseFeed;
        if (!feed.take(core_->state.rigid.bodies, fraction))
            return outOfMemory("the moved poses");
        return feed.poses();
    });
}

}  // namespace keel
