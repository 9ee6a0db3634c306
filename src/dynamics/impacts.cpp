#include "dynamics/impacts.hpp"

#include <algorithm>
#include <functional>

namespace keel::detail {
namespace {

/// A body keeps its way through one that has less than this share of its mass.
constexpr float lightShare = 0.25f;

bool deflects(const Bodies& bodies, uint32_t other, uint32_t body) {
    return bodies.isDynamic(body) &&
           (!bodies.isDynamic(other) || bodies.dynamics[other].mass > lightShare * bodies.dynamics[body].mass);
}

/// The solver keeps the inertia with which a body starts the step. A slender one that is struck after it has turned by
/// an angle gains about that squared, times the ratio of its moments, as a share of the blow's energy.
bool turnsTooFar(const Bodies& bodies, uint32_t body, float seconds) {
    constexpr float mostGain = 0.1f;
    const Float3& inverse = bodies.dynamics[body].inverseInertia;
    return !bodies.isJointed(body) && inverse.z > 0 &&
           lengthSquared(bodies.motions[body].angular * seconds) * (inverse.x - inverse.z) > mostGain * inverse.z;
}

/// A body that would sink in is swept again to where it first touches, which gives the true normal on a curve.
bool findImpact(const BodyPath& obstacle, const BodyPath& mover, SweepHit& hit) {
    if (!sweepPaths(obstacle, mover, shallowDepth(*mover.extent), hit))
        return false;
    if (obstacle.extent->shape->isConvex() && mover.extent->shape->isConvex())
        sweepPaths(obstacle, mover, grazingDepth(*mover.extent), hit);
    return true;
}

}  // namespace

bool Impacts::find(RigidState& state, float seconds, const Workers& workers) {
    seconds_ = seconds;
    impacts_.clear();
    if (!gatherFlights(state, workers))
        return false;
    const std::span<const uint32_t> fast = flights_.bodies();
    const auto sweepAll = [&] {
        workers.forEachBlock(static_cast<uint32_t>(fast.size()), 16, [&](uint32_t begin, uint32_t end, uint32_t) {
            for (uint32_t i = begin; i < end; ++i)
                sweepAround(state, fast[i]);
        });
    };
    return found_.fill(4 * fast.size(), sweepAll) &&
           (found_.wanted() == 0 || (keepUnshielded(state) && providePairs(state)));
}

bool Impacts::gatherFlights(const RigidState& state, const Workers& workers) {
    const Bodies& bodies = state.bodies;
    if (!flights_.reset(bodies.awake.size()))
        return false;
    const auto gather = [&](uint32_t begin, uint32_t end) {
        bool anyKinematic = false;
        for (uint32_t i = begin; i < end; ++i) {
            const uint32_t body = bodies.awake[i].body;
            anyKinematic = anyKinematic || bodies.awake[i].kinematic;
            if (isFastAhead(bodies.motions[body], bodies.extents[body], seconds_) && !bodies.info[body].sensor)
                flights_.add(state, i, pathAhead(bodies, body, seconds_));
        }
        return anyKinematic;
    };
    anyKinematicMoves_ = workers.reduce(bodies.awake.size(), lightGrain, gather, std::logical_or{});
    flights_.finish(bodies);
    return true;
}

void Impacts::sweepAround(const RigidState& state, uint32_t body) {
    const Bodies& bodies = state.bodies;
    const BodyPath own = pathAhead(bodies, body, seconds_);
    const bool looksAheadItself = bodies.isJointed(body) && !flights_.isFar(bodies, body);
    // Of two fast bodies, the lower finds the impact.
    const auto wanted = [&](uint32_t other) {
        if (flights_.isFast(bodies, other))
            return body < other;
        return !bodies.info[other].sensor && !(looksAheadItself && !bodies.isAwake(other) && !bodies.isDynamic(other));
    };
    flights_.forEachNeighbour(state, body, own, wanted, [&](uint32_t other) {
        const BodyPath theirs = pathAhead(bodies, other, seconds_);
        const PathPair paths(bodies, body, own, other, theirs);
        SweepHit hit;
        if (!paths.outrunsContacts() || !findImpact(paths.obstacle, paths.mover, hit))
            return;
        // A pair whose boxes have parted is about to go, and would not be there if a refused step were tried again.
        const Buffer<Proxy>& proxies = state.broadphase.proxies;
        if (flights_.isFar(bodies, body) || flights_.isFar(bodies, other) ||
            overlaps(proxies[body].box, proxies[other].box))
            found_.add({hit.fraction, paths.obstacleBody, paths.moverBody, none});
    });
}

/// A bullet that strikes a wall does not go on to what is behind it. A contact that the game may turn off shields
/// nothing, and is never left out, since nothing else would stop the pair.
bool Impacts::keepUnshielded(const RigidState& state) {
    const Bodies& bodies = state.bodies;
    const std::span<Impact> found = found_.items();
    if (!horizons_.assign(bodies.awake.size(), huge) || !impacts_.reserve(found.size()))
        return false;
    std::sort(found.begin(), found.end(), [](const Impact& one, const Impact& other) {
        if (one.fraction != other.fraction)
            return one.fraction < other.fraction;
        return one.mover != other.mover ? one.mover < other.mover : one.obstacle < other.obstacle;
    });
    const auto horizonOf = [&](uint32_t body) {
        return flights_.isFast(bodies, body) ? horizons_[bodies.awakeIndex[body]] : huge;
    };
    const auto strike = [&](uint32_t body, uint32_t other, float fraction) {
        if (!flights_.isFast(bodies, body) || !deflects(bodies, other, body))
            return;
        // What it reaches within a margin or two, it strikes at once.
        const float soon = 2 * tuning::contactMargin / pathAhead(bodies, body, seconds_).outlineTravel();
        horizons_[bodies.awakeIndex[body]] = min(horizonOf(body), fraction + soon);
    };
    for (const Impact& impact : found) {
        if (state.editsContacts(impact.obstacle, impact.mover)) {
            impacts_.push(impact);
        } else if (impact.fraction <= min(horizonOf(impact.obstacle), horizonOf(impact.mover))) {
            // Otherwise it is stopped after the solve, and struck as the next step begins.
            const float until = impact.fraction * seconds_;
            if (!turnsTooFar(bodies, impact.obstacle, until) && !turnsTooFar(bodies, impact.mover, until))
                impacts_.push(impact);
            strike(impact.obstacle, impact.mover, impact.fraction);
            strike(impact.mover, impact.obstacle, impact.fraction);
        }
    }
    return true;
}

bool Impacts::providePairs(RigidState& state) {
    size_t withMesh = 0;
    for (const Impact& impact : impacts_)
        withMesh += state.bodies.extents[impact.obstacle].shape->type == ShapeType::Mesh ? 1U : 0U;
    if (!state.reserveMore({.pairs = impacts_.size(), .triangleCaches = withMesh}))
        return false;
    for (Impact& impact : impacts_) {
        if (!state.contacts.hasPair(state.bodies, impact.obstacle, impact.mover))
            state.contacts.addPair(state.bodies, min(impact.obstacle, impact.mover),
                                   max(impact.obstacle, impact.mover));
        impact.pair = state.contacts.pairBetween(state.bodies, impact.obstacle, impact.mover);
        // With no slack it is collided again if it has moved at all, and so only once if a refused step is retried.
        float& slack = state.contacts.pairs[impact.pair].slack;
        slack = slack == 0 ? 0 : Pair::stale;
    }
    std::sort(impacts_.begin(), impacts_.end(),
              [](const Impact& one, const Impact& other) { return one.pair < other.pair; });
    return true;
}

std::optional<float> Impacts::fractionOf(uint32_t pair) const {
    const Impact* found =
        std::partition_point(impacts_.begin(), impacts_.end(), [&](const Impact& one) { return one.pair < pair; });
    return found != impacts_.end() && found->pair == pair ? std::optional(found->fraction) : std::nullopt;
}

bool Impacts::passesBy(const Bodies& bodies, const Pair& pair, std::span<const Manifold> manifolds) const {
    if (flights_.bodies().empty() || !(flights_.isFast(bodies, pair.a) || flights_.isFast(bodies, pair.b)) ||
        !std::all_of(manifolds.begin(), manifolds.end(), isApart))
        return false;
    const BodyPath a = pathAhead(bodies, pair.a, seconds_);
    const BodyPath b = pathAhead(bodies, pair.b, seconds_);
    const Float3 between = convert<float>(b.start.center - a.start.center);
    bool closes = false;
    for (const Manifold& manifold : manifolds) {
        for (const ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
            const Float3 arm = rotate(a.start.rotation, point.onB - a.extent->localCenter);
            closes = closes || dot(a.moveOf(arm) - b.moveOf(arm - between), rotate(a.start.rotation, manifold.normal)) >
                                   point.separation;
        }
    }
    SweepHit hit;
    return closes && PathPair(bodies, pair.a, a, pair.b, b).outrunsContacts() &&
           !sweepPaths(a, b, grazingDepth(*b.extent), hit);
}

}  // namespace keel::detail
