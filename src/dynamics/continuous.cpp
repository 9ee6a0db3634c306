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

/// The hit's normal is in the world's frame.
bool firstHit(const Bodies& bodies, const DynamicTree& resting, uint32_t body, const Path& path, SweepHit& first) {
    const BodyExtent& mover = bodies.extents[body];
    const float depth = min(0.25f * mover.shape->thinnest, tuning::contactMargin / 2);
    const Float3 half = path.travel * 0.5f;
    const Aabb swept = worldBox(path.start.center + convert<double>(half),
                                abs(half) + splat(length(mover.boxCenter) + mover.outerRadius));
    bool found = false;
    resting.forEachOverlap(swept, [&](uint32_t other) {
        const BodyInfo& info = bodies.info[other];
        if (info.type == BodyType::Dynamic || info.sensor || !passes(info.filter, bodies.info[body].filter))
            return;
        const BodyMotion& obstacle = bodies.motions[other];
        const Rotation toLocal = conjugate(obstacle.rotation);
        const Sweep motion{mover.localCenter, rotate(toLocal, convert<float>(path.start.center - obstacle.center)),
                           rotate(toLocal, path.travel), toLocal * path.start.rotation,
                           rotate(toLocal, toRotationVector(path.end * conjugate(path.start.rotation)))};
        if (sweep(*bodies.extents[other].shape, *mover.shape, motion, depth, first)) {
            first.normal = rotate(obstacle.rotation, first.normal);
            found = true;
        }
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

void stopAtObstacles(const Bodies& bodies, const DynamicTree& resting, uint32_t body, const Placement& start,
                     const Float3& gravity, BodyMotion& motion) {
    Path path{start, convert<float>(motion.center - start.center), motion.rotation};
    const Float3& inverseMass = bodies.dynamics[body].inverseMass;
    const Float3 unlocked{select(inverseMass.x > 0, 1.0f, 0.0f), select(inverseMass.y > 0, 1.0f, 0.0f),
                          select(inverseMass.z > 0, 1.0f, 0.0f)};
    for (uint32_t surface = 1;; ++surface) {
        SweepHit hit;
        if (!firstHit(bodies, resting, body, path, hit))
            return;
        const Float3 turn = toRotationVector(path.end * conjugate(path.start.rotation));
        const Placement stop{path.start.center + convert<double>(path.travel * hit.fraction),
                             normalized(fromRotationVector(turn * hit.fraction) * path.start.rotation)};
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

}  // namespace keel::detail
