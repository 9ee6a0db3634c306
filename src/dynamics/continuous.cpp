#include "dynamics/continuous.hpp"

#include "dynamics/inverse_inertia.hpp"

namespace keel::detail {
namespace {

/// A floor and two walls make a corner.
constexpr uint32_t mostSurfaces = 3;

bool firstHit(const RigidState& state, uint32_t body, const BodyPath& path, float depth, SweepHit& first) {
    const Bodies& bodies = state.bodies;
    bool found = false;
    state.broadphase.resting.forEachOverlap(path.sweptBox(), [&](uint32_t other) {
        const BodyInfo& info = bodies.info[other];
        if (info.type != BodyType::Dynamic && !info.sensor && !state.editsContacts(other, body) &&
            state.mayMeet(other, body))
            found = sweepPaths({&bodies.extents[other], bodies.motions[other]}, path, depth, first) || found;
    });
    return found;
}

/// Whether the surface is still under a body that has slid along it. If not, the next step would find no contact, and
/// the body would go on as if it had struck nothing.
bool isOverSurface(const RigidState& state, uint32_t body, const Placement& end, const Float3& normal, float depth) {
    const Float3 lift = normal * (2 * depth);
    const BodyPath down{&state.bodies.extents[body],
                        {end.center + convert<double>(lift), end.rotation},
                        -lift - normal * (depth + tuning::contactMargin)};
    SweepHit hit;
    return firstHit(state, body, down, depth, hit);
}

/// The body has the speed of a fall that it did not finish. Takes that energy back out of its approach, or it would
/// bounce higher each time.
Float3 withoutUnspentFall(const Float3& velocity, const Float3& normal, const Float3& withheld, const Float3& gravity) {
    const float approach = -dot(velocity, normal);
    if (approach <= 0)
        return velocity;
    return velocity + normal * (approach - sqrt(max(squared(approach) - 2 * dot(gravity, withheld), 0.0f)));
}

}  // namespace

Float3 spinTurnedBack(const BodyDynamics& dynamics, const BodyMotion& motion, const Rotation& back) {
    constexpr float rounding = 1.001f;
    const auto energyAt = [&](const Rotation& rotation) {
        return twiceSpinEnergy(rotation * dynamics.principalAxes, dynamics.inverseInertia, motion.angular);
    };
    const float had = energyAt(motion.rotation);
    const float has = energyAt(back);
    return has > rounding * had ? motion.angular * sqrt(had / has) : motion.angular;
}

void stopAtObstacles(const RigidState& state, uint32_t body, const Placement& start, const Float3& gravity,
                     BodyMotion& motion) {
    const Bodies& bodies = state.bodies;
    const BodyExtent& extent = bodies.extents[body];
    BodyPath path = BodyPath::between(extent, start, motion);
    // A jointed body is torn from its neighbours when it is stopped, so it is let in further.
    const float firstDepth = bodies.isJointed(body) ? deepestDepth(extent) : shallowDepth(extent);
    for (uint32_t surface = 1;; ++surface) {
        // Each slide is let in a little further than the last, to clear the seams of the surface that it is on.
        const float depth = min(firstDepth * (0.75f + 0.25f * static_cast<float>(surface)), deepestDepth(extent));
        SweepHit hit;
        if (!firstHit(state, body, path, depth, hit))
            return;
        Placement stop = path.at(hit.fraction);
        if (bodies.isJointed(body))
            stop.rotation = motion.rotation;
        const Float3 normal = normalizedOr(whereFree(hit.normal, bodies.dynamics[body].inverseMass), {});
        const Float3 rest = path.travel * (1 - hit.fraction);
        path = {&extent, stop, rest - normal * min(dot(rest, normal), 0.0f)};
        const bool slides = surface < mostSurfaces && (length(path.travel) <= extent.safeTravel ||
                                                       isOverSurface(state, body, path.at(1), hit.normal, depth));
        path.travel = slides ? path.travel : Float3{};
        motion = {path.at(1), withoutUnspentFall(motion.linear, normal, rest - path.travel, gravity),
                  spinTurnedBack(bodies.dynamics[body], motion, stop.rotation)};
        if (!slides)
            return;
    }
}

LookAhead lookAhead(const Bodies& bodies, uint32_t obstacle, uint32_t body, float seconds) {
    const BodyPath fixed{&bodies.extents[obstacle], bodies.motions[obstacle]};
    BodyPath path = pathAhead(bodies, body, seconds);
    path.travel -= pathAhead(bodies, obstacle, seconds).travel;
    const float reach = length(path.travel) + min(length(path.turn), 1.0f) * path.extent->coreReach;
    SweepHit hit;
    if (reach <= tuning::contactMargin || !sweepPaths(fixed, path, shallowDepth(*path.extent), hit))
        return {};
    return {reach, unrotate(fixed.start.rotation, path.travel * hit.fraction)};
}

}  // namespace keel::detail
