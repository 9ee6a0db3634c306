#include "dynamics/continuous.hpp"

#include "collision/sweep.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {
namespace {

/// A floor and two walls make a corner.
constexpr uint32_t mostSurfaces = 3;

struct Path {
    Placement start;
    Float3 travel;
    Rotation end;
};

float shallowDepth(const BodyExtent& mover) { return min(0.25f * mover.shape->thinnest, tuning::contactMargin / 2); }

/// The hit's normal is in the world's frame.
bool hits(const Bodies& bodies, uint32_t obstacle, uint32_t body, const Placement& start, const Float3& travel,
          const Float3& turn, float depth, SweepHit& first) {
    const BodyMotion& fixed = bodies.motions[obstacle];
    const Rotation toLocal = conjugate(fixed.rotation);
    const Sweep motion{bodies.extents[body].localCenter, rotate(toLocal, convert<float>(start.center - fixed.center)),
                       rotate(toLocal, travel), toLocal * start.rotation, rotate(toLocal, turn)};
    if (!sweep(*bodies.extents[obstacle].shape, *bodies.extents[body].shape, motion, depth, first))
        return false;
    first.normal = rotate(fixed.rotation, first.normal);
    return true;
}

bool firstHit(const RigidState& state, uint32_t body, const Path& path, SweepHit& first) {
    const Bodies& bodies = state.bodies;
    const BodyExtent& mover = bodies.extents[body];
    // A jointed body has looked ahead, and is stopped here only as a last resort.
    const float depth = bodies.isJointed(body) ? mover.shape->thinnest / 2 : shallowDepth(mover);
    const Float3 half = path.travel * 0.5f;
    const Aabb swept = worldBox(path.start.center + convert<double>(half),
                                abs(half) + splat(length(mover.boxCenter) + mover.outerRadius));
    bool found = false;
    state.broadphase.resting.forEachOverlap(swept, [&](uint32_t other) {
        const BodyInfo& info = bodies.info[other];
        if (info.type != BodyType::Dynamic && !info.sensor && state.mayMeet(other, body))
            found = hits(bodies, other, body, path.start, path.travel,
                         toRotationVector(path.end * conjugate(path.start.rotation)), depth, first) ||
                    found;
    });
    return found;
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

void stopAtObstacles(const RigidState& state, uint32_t body, const Placement& start, const Float3& gravity,
                     BodyMotion& motion) {
    const Bodies& bodies = state.bodies;
    Path path{start, convert<float>(motion.center - start.center), motion.rotation};
    const Float3& inverseMass = bodies.dynamics[body].inverseMass;
    const Float3 unlocked{select(inverseMass.x > 0, 1.0f, 0.0f), select(inverseMass.y > 0, 1.0f, 0.0f),
                          select(inverseMass.z > 0, 1.0f, 0.0f)};
    for (uint32_t surface = 1;; ++surface) {
        SweepHit hit;
        if (!firstHit(state, body, path, hit))
            return;
        const Float3 turn = toRotationVector(path.end * conjugate(path.start.rotation));
        const Placement stop{path.start.center + convert<double>(path.travel * hit.fraction),
                             bodies.isJointed(body)
                                 ? path.end
                                 : normalized(fromRotationVector(turn * hit.fraction) * path.start.rotation)};
        const Float3 normal = normalizedOr(multiply(hit.normal, unlocked), {});
        const Float3 rest = path.travel * (1 - hit.fraction);
        const Float3 withheld = surface < mostSurfaces ? normal * min(dot(rest, normal), 0.0f) : rest;
        path = {stop, rest - withheld, stop.rotation};
        motion = {{stop.center + convert<double>(path.travel), stop.rotation},
                  withoutUnspentFall(motion.linear, normal, withheld, gravity),
                  motion.angular};
        if (surface == mostSurfaces)
            return;
    }
}

LookAhead lookAhead(const Bodies& bodies, uint32_t obstacle, uint32_t body, float seconds) {
    const BodyMotion& motion = bodies.motions[body];
    const BodyExtent& mover = bodies.extents[body];
    const Float3 travel = (motion.linear - bodies.motions[obstacle].linear) * seconds;
    const float reach = length(travel) + min(length(motion.angular) * seconds, 1.0f) * mover.coreReach;
    SweepHit hit;
    if (reach <= tuning::contactMargin ||
        !hits(bodies, obstacle, body, motion, travel, motion.angular * seconds, shallowDepth(mover), hit))
        return {};
    return {reach, unrotate(bodies.motions[obstacle].rotation, travel * hit.fraction)};
}

}  // namespace keel::detail
