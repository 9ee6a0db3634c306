#include "dynamics/sensor_crossings.hpp"

#include <algorithm>

namespace keel::detail {
namespace {

bool overlapAt(const BodyPath& obstacle, const BodyPath& mover, float fraction) {
    const Placement a = obstacle.at(fraction);
    const Placement b = mover.at(fraction);
    const Float3x3 rotation = toMatrix(conjugate(a.rotation) * b.rotation);
    const Float3 offset = unrotate(a.rotation, convert<float>(b.center - a.center));
    return overlap(*obstacle.extent->shape, *mover.extent->shape,
                   {rotation, offset + obstacle.extent->localCenter - rotation * mover.extent->localCenter});
}

BodyPath backwards(const BodyPath& path) { return {path.extent, path.at(1), -path.travel, -path.turn}; }

/// When two bodies came to overlap, if they began apart. A triangle counts from either side.
std::optional<float> crossingTime(const BodyPath& obstacle, const BodyPath& mover) {
    const float depth = grazingDepth(*mover.extent);
    SweepHit hit;
    const bool forward = sweepPaths(obstacle, mover, depth, hit);
    const bool backward = !forward && obstacle.extent->shape->hasTriangles &&
                          sweepPaths(backwards(obstacle), backwards(mover), depth, hit);
    if (!(forward || backward) || overlapAt(obstacle, mover, 0))
        return {};
    return forward ? hit.fraction : 1 - hit.fraction;
}

}  // namespace

bool SensorCrossings::report(RigidState& state, const Workers& workers) {
    state.events.hasCrossings = state.events.hasCrossings || findAndLog(state, workers);
    return state.events.hasCrossings;
}

bool SensorCrossings::findAndLog(RigidState& state, const Workers& workers) {
    if (state.bodies.sensorCount == 0)
        return true;
    if (!gatherFlights(state.bodies, workers))
        return false;
    const std::span<const uint32_t> fast = flights_.bodies();
    const auto searchAll = [&] {
        workers.forEachBlock(static_cast<uint32_t>(fast.size()), 128, [&](uint32_t begin, uint32_t end, uint32_t) {
            for (uint32_t i = begin; i < end; ++i)
                searchAround(state, fast[i]);
        });
    };
    if (!found_.fill(0, searchAll))
        return false;
    if (found_.wanted() == 0)
        return true;
    if (!state.reserveMore({.events = 2 * found_.wanted()}))
        return false;

    const std::span<Crossing> crossings = found_.items();
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& one, const Crossing& other) {
        if (one.fraction != other.fraction)
            return one.fraction < other.fraction;
        return one.visitor != other.visitor ? one.visitor < other.visitor : one.sensor < other.sensor;
    });
    for (const auto& [fraction, sensor, visitor] : crossings) {
        if (fraction == wasInside) {
            state.setTouching(state.contacts.pairBetween(state.bodies, sensor, visitor), false);
            continue;
        }
        for (const PairEventKind kind : {PairEventKind::SensorEnter, PairEventKind::SensorExit})
            state.noteEvent(sensor, visitor, kind);
    }
    return true;
}

bool SensorCrossings::gatherFlights(const Bodies& bodies, const Workers& workers) {
    if (!flights_.reset(bodies.awake.size()))
        return false;
    workers.forEachBlock(bodies.awake.size(), lightGrain, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (uint32_t i = begin; i < end; ++i) {
            const uint32_t body = bodies.awake[i].body;
            const BodyExtent& extent = bodies.extents[body];
            if (furthestTravel(bodies.previous[body], bodies.motions[body], extent) <= fastTravelOf(extent))
                continue;
            // `MotionUpdate` has seen to it that a short way lies in the body's box.
            const BodyPath path = pathBehind(bodies, body);
            if (path.isLong())
                flights_.addFar(i, path.sweptBox());
            else
                flights_.addNear(i);
        }
    });
    flights_.finish(bodies);
    return true;
}

void SensorCrossings::searchAround(const RigidState& state, uint32_t body) {
    const Bodies& bodies = state.bodies;
    const BodyPath own = pathBehind(bodies, body);
    // One that has just been put there was not in the way.
    const auto wanted = [&](uint32_t other) {
        return bodies.info[other].sensor != bodies.info[body].sensor &&
               (flights_.isFast(bodies, other) ? body < other
                                               : bodies.isAwake(other) || !state.broadphase.proxies[other].moved);
    };
    flights_.forEachNeighbour(state, body, own, wanted, [&](uint32_t other) {
        const BodyPath theirs = pathBehind(bodies, other);
        const PathPair paths(bodies, body, own, other, theirs);
        const uint32_t pair = state.contacts.pairBetween(state.bodies, body, other);
        const std::optional<float> fraction =
            pair != none && state.contacts.pairs[pair].touching ? wasInside : crossingTime(paths.obstacle, paths.mover);
        const bool senses = bodies.info[body].sensor;
        if (fraction && !overlapAt(paths.obstacle, paths.mover, 1))
            found_.add({*fraction, senses ? body : other, senses ? other : body});
    });
}

}  // namespace keel::detail
