#include "dynamics/body_path.hpp"

#include "collision/segments.hpp"
#include "dynamics/broadphase.hpp"

namespace keel::detail {
namespace {

constexpr float mostLegs = 64;
/// rad. A leg's turn is found from its ends, and so must be well short of half a turn.
constexpr float mostLegTurn = 1.5f;

/// `toRotationVector`, by the arcsine's series where the turn is small, as most are.
Float3 turnOf(const Rotation& rotation) {
    const float square = lengthSquared(rotation.v);
    if (square > 0.08f)
        return toRotationVector(rotation);
    const float tail = 3.0f / 40 + square * (15.0f / 336 + square * (105.0f / 3456));
    return rotation.v * ((rotation.w < 0 ? -2.0f : 2.0f) * (1 + square * (1.0f / 6 + square * tail)));
}

/// The body stays within this of its centre, m.
float ballRadius(const BodyExtent& extent) { return length(extent.boxCenter) + extent.outerRadius; }

bool ballsMeet(const BodyPath& one, const BodyPath& other) {
    const Float3 between = convert<float>(other.start.center - one.start.center);
    const Float3 nearest = nearestOn(Segment<float>{between, other.travel - one.travel}, {});
    return length(nearest) <= ballRadius(*one.extent) + ballRadius(*other.extent) + tuning::contactMargin;
}

/// The mover's centre and rotation in the frame of the obstacle's shape.
struct SeenPose {
    Float3 center;
    Rotation rotation;
};

SeenPose seenAt(const BodyPath& obstacle, const BodyPath& mover, float fraction) {
    const Placement frame = obstacle.at(fraction);
    const Placement seen = mover.at(fraction);
    return {unrotate(frame.rotation, convert<float>(seen.center - frame.center)) + obstacle.extent->localCenter,
            conjugate(frame.rotation) * seen.rotation};
}

/// Seen from an obstacle that turns, the mover's way is curved. Straight legs follow it to within `depth`.
uint32_t legCount(const BodyPath& obstacle, const BodyPath& mover, float depth) {
    const float angle = length(obstacle.turn);
    const float spin = length(mover.turn);
    const float travel = length(mover.travel - obstacle.travel);
    const float radius = length(convert<float>(mover.start.center - obstacle.start.center)) + travel;
    const float stray = angle * (angle * radius + 2 * travel + spin * mover.extent->coreReach) / 8;
    return static_cast<uint32_t>(clamp(max(sqrt(stray / depth), (angle + spin) / mostLegTurn) + 1, 1.0f, mostLegs));
}

/// The hit's normal is in the obstacle's frame.
bool sweepInLegs(const BodyPath& obstacle, const BodyPath& mover, float depth, SweepHit& first) {
    const uint32_t legs = legCount(obstacle, mover, depth);
    const float share = 1 / static_cast<float>(legs);
    SeenPose from = seenAt(obstacle, mover, 0);
    for (uint32_t leg = 0; leg < legs; ++leg) {
        const float begin = static_cast<float>(leg) * share;
        const SeenPose to = seenAt(obstacle, mover, begin + share);
        const Sweep motion{mover.extent->localCenter, from.center, to.center - from.center, from.rotation,
                           turnOf(to.rotation * conjugate(from.rotation))};
        SweepHit hit;
        if (sweep(*obstacle.extent->shape, *mover.extent->shape, motion, depth, hit)) {
            const float fraction = begin + hit.fraction * share;
            if (fraction >= first.fraction)
                return false;
            first = {fraction, hit.normal};
            return true;
        }
        from = to;
    }
    return false;
}

bool sweepStraight(const BodyPath& obstacle, const BodyPath& mover, float depth, SweepHit& first) {
    const SeenPose from = seenAt(obstacle, mover, 0);
    const Rotation& frame = obstacle.start.rotation;
    const Sweep motion{mover.extent->localCenter, from.center, unrotate(frame, mover.travel - obstacle.travel),
                       from.rotation, unrotate(frame, mover.turn)};
    return sweep(*obstacle.extent->shape, *mover.extent->shape, motion, depth, first);
}

bool isObstacleTo(const Bodies& bodies, uint32_t one, uint32_t other) {
    const BodyExtent& first = bodies.extents[one];
    const BodyExtent& second = bodies.extents[other];
    if (first.shape->hasTriangles != second.shape->hasTriangles)
        return first.shape->hasTriangles;
    if (bodies.isDynamic(one) != bodies.isDynamic(other))
        return bodies.isDynamic(other);
    return first.outerRadius != second.outerRadius ? first.outerRadius > second.outerRadius : one < other;
}

}  // namespace

BodyPath BodyPath::between(const BodyExtent& extent, const Placement& start, const Placement& end) {
    return {&extent, start, convert<float>(end.center - start.center),
            turnOf(end.rotation * conjugate(start.rotation))};
}

Placement BodyPath::at(float fraction) const {
    const Float3 turned = turn * fraction;
    return {start.center + convert<double>(travel * fraction),
            turned == Float3{} ? start.rotation : normalized(fromRotationVector(turned) * start.rotation)};
}

Aabb BodyPath::sweptBox() const { return sweptBox(tightBox(*extent, start)); }

Aabb BodyPath::sweptBox(const Aabb& tight) const {
    const Aabb turning = inflated(tight, length(turn) * extent->coreReach);
    const Aabb ball = worldBox(start.center, splat(ballRadius(*extent) + tuning::contactMargin / 2));
    return {max(turning.low, ball.low) + min(travel, {}), min(turning.high, ball.high) + max(travel, {})};
}

BodyPath pathBehind(const Bodies& bodies, uint32_t body) {
    if (!bodies.isAwake(body))
        return {&bodies.extents[body], bodies.motions[body]};
    return BodyPath::between(bodies.extents[body], bodies.previous[body], bodies.motions[body]);
}

PathPair::PathPair(const Bodies& bodies, uint32_t one, const BodyPath& onePath, uint32_t other,
                   const BodyPath& otherPath)
    : obstacleBody(isObstacleTo(bodies, one, other) ? one : other), moverBody(obstacleBody == one ? other : one),
      obstacle(obstacleBody == one ? onePath : otherPath), mover(obstacleBody == one ? otherPath : onePath),
      bothDynamic(bodies.isDynamic(obstacleBody)) {}

bool PathPair::outrunsContacts() const {
    const float safe =
        bothDynamic ? 2 * min(obstacle.extent->safeTravel, mover.extent->safeTravel) : mover.extent->safeTravel;
    const Float3 between = convert<float>(mover.start.center - obstacle.start.center);
    const Float3 travel = mover.travel - obstacle.travel;
    const Float3 swing = cross(obstacle.turn, between);
    // A rider moves with a turning obstacle; a ball that turns moves past nothing.
    const float carried = length(travel - swing) + length(obstacle.turn) * (length(travel) + length(swing)) / 2 +
                          length(mover.turn - obstacle.turn) * mover.extent->coreReach;
    const float apart = length(travel) + length(obstacle.turn) * obstacle.extent->coreReach +
                        length(mover.turn) * mover.extent->coreReach;
    return min(carried, apart) > safe;
}

bool sweepPaths(const BodyPath& obstacle, const BodyPath& mover, float depth, SweepHit& first) {
    if (!ballsMeet(obstacle, mover))
        return false;
    if (!(obstacle.turn == Float3{} ? sweepStraight : sweepInLegs)(obstacle, mover, depth, first))
        return false;
    first.normal = rotate(obstacle.at(first.fraction).rotation, first.normal);
    return true;
}

}  // namespace keel::detail
