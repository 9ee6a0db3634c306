#include "dynamics/moving_stops.hpp"

#include "dynamics/continuous.hpp"
#include "dynamics/inverse_inertia.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

/// A strict order, in which kinematic bodies are the heaviest.
struct IsLighter {
    const Bodies& bodies;

    bool operator()(uint32_t one, uint32_t other) const {
        const auto massOf = [&](uint32_t body) { return bodies.isDynamic(body) ? bodies.dynamics[body].mass : huge; };
        return massOf(one) != massOf(other) ? massOf(one) < massOf(other) : one > other;
    }
};

/// The hit's normal points from `other` to `body`.
bool sinksDeep(const Bodies& bodies, uint32_t body, const BodyPath& own, uint32_t other, const BodyPath& theirs,
               SweepHit& hit) {
    const PathPair paths(bodies, body, own, other, theirs);
    // A jointed body is torn from its neighbours when it is stopped, so it is let in further.
    const float depth = deepestDepth(*paths.mover.extent) * (bodies.isJointed(body) ? 1 : 0.5f);
    if (!paths.outrunsContacts() || !sweepPaths(paths.obstacle, paths.mover, depth, hit))
        return false;
    hit.normal = paths.obstacleBody == body ? -hit.normal : hit.normal;
    return true;
}

/// Where a body ends that is at `met` when it hits a carrier, and goes along with that. If the solver has already
/// dealt with the two, it also slides over the carrier for the rest of the step. If not, it must stay to be struck.
Placement rideAlong(const RigidState& state, uint32_t body, const Placement& met, uint32_t carrier,
                    const SweepHit& hit) {
    const Bodies& bodies = state.bodies;
    const Placement then = pathBehind(bodies, carrier).at(hit.fraction);
    const Placement& now = bodies.motions[carrier];
    const Rotation turn = now.rotation * conjugate(then.rotation);
    const Placement carried{now.center + convert<double>(rotate(turn, convert<float>(met.center - then.center))),
                            normalized(turn * met.rotation)};
    const uint32_t pair = state.contacts.pairBetween(state.bodies, body, carrier);
    if (pair == none || state.contacts.pairs[pair].firstPatch == none)
        return carried;
    const Float3 normal = rotate(turn, hit.normal);
    const Float3 rest = convert<float>(bodies.motions[body].center - carried.center);
    const BodyPath slide{&bodies.extents[body], carried, rest - normal * min(dot(rest, normal), 0.0f)};
    SweepHit next;
    sinksDeep(bodies, body, slide, carrier, {&bodies.extents[carrier], now}, next);
    return slide.at(next.fraction);
}

}  // namespace

bool MovingStops::reset(uint32_t awakeCount) {
    stopped_.clear();
    return flights_.reset(awakeCount) && doubted_.reset(awakeCount) && queue_.reserve(awakeCount) &&
           isQueued_.assign(awakeCount, false) && stopped_.reserve(awakeCount);
}

std::span<const uint32_t> MovingStops::run(RigidState& state, const Workers& workers) {
    const Bodies& bodies = state.bodies;
    flights_.finish(bodies);
    const std::span<const uint32_t> fast = flights_.bodies();
    workers.forEachBlock(static_cast<uint32_t>(fast.size()), 16, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (const uint32_t body : fast.subspan(begin, end - begin)) {
            if (bodies.isDynamic(body) && firstMeeting(state, body, none).other != none)
                doubted_.add(body);
        }
    });
    for (const uint32_t body : doubted_.items())
        enqueue(bodies, body);
    while (!queue_.empty()) {
        std::pop_heap(queue_.begin(), queue_.end(), IsLighter{bodies});
        const uint32_t body = queue_.pop();
        if (!stop(state, body))
            continue;
        stopped_.push(body);
        // Others may now run into it.
        const auto isAffected = [&](uint32_t other) {
            return flights_.isFast(bodies, other) && bodies.isDynamic(other) && yieldsTo(bodies, other, body);
        };
        flights_.forEachAlong(state, body, pathBehind(bodies, body), isAffected,
                              [&](uint32_t other) { enqueue(bodies, other); });
    }
    return stopped_;
}

void MovingStops::enqueue(const Bodies& bodies, uint32_t body) {
    if (std::exchange(isQueued_[bodies.awakeIndex[body]], true))
        return;
    queue_.push(body);
    std::push_heap(queue_.begin(), queue_.end(), IsLighter{bodies});
}

bool MovingStops::yieldsTo(const Bodies& bodies, uint32_t body, uint32_t other) const {
    if (!bodies.isDynamic(other))
        return bodies.isAwake(other);
    return !flights_.isFast(bodies, other) || IsLighter{bodies}(body, other);
}

MovingStops::Meeting MovingStops::firstMeeting(const RigidState& state, uint32_t body, uint32_t lighter) const {
    const Bodies& bodies = state.bodies;
    const BodyPath own = pathBehind(bodies, body);
    Meeting first;
    const auto wanted = [&](uint32_t other) {
        return yieldsTo(bodies, body, other) && !bodies.info[other].sensor && !state.editsContacts(body, other) &&
               (lighter == none || IsLighter{bodies}(lighter, other));
    };
    const auto visit = [&](uint32_t other) {
        SweepHit hit;
        if (sinksDeep(bodies, body, own, other, pathBehind(bodies, other), hit) &&
            (hit.fraction < first.hit.fraction || (hit.fraction == first.hit.fraction && other < first.other)))
            first = {other, hit};
    };
    if (lighter == none)
        flights_.forEachNeighbour(state, body, own, wanted, visit);
    else
        flights_.forEachAlong(state, body, own, wanted, visit);
    return first;
}

/// Its carrier may take it into something else. The heavier has the last word, and what stands still has it over all.
bool MovingStops::stop(RigidState& state, uint32_t body) const {
    Bodies& bodies = state.bodies;
    BodyMotion& motion = bodies.motions[body];
    const BodyDynamics& dynamics = bodies.dynamics[body];
    Meeting meeting = firstMeeting(state, body, none);
    if (meeting.other == none)
        return false;
    for (; meeting.other != none; meeting = firstMeeting(state, body, meeting.other)) {
        const Placement met = pathBehind(bodies, body).at(meeting.hit.fraction);
        const Placement end = rideAlong(state, body, met, meeting.other, meeting.hit);
        motion.center =
            met.center + convert<double>(whereFree(convert<float>(end.center - met.center), dynamics.inverseMass));
        if (!bodies.isJointed(body) && dynamics.freeToTurn == splat(1.0f)) {
            motion.angular = spinTurnedBack(dynamics, motion, end.rotation);
            motion.rotation = end.rotation;
        }
    }
    stopAtObstacles(state, body, bodies.previous[body], {}, motion);
    return true;
}

}  // namespace keel::detail
