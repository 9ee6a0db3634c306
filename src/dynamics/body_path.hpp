// A body's way through one step, and when two such ways meet.
#pragma once

#include "collision/sweep.hpp"
#include "dynamics/bodies.hpp"
#include "dynamics/tuning.hpp"

namespace keel::detail {

/// From fraction 0 to 1, the centre moves in a straight line while the body turns at a steady rate.
struct BodyPath {
    const BodyExtent* extent;
    Placement start;
    Float3 travel{};  ///< m
    Float3 turn{};    ///< The axis times the angle, rad.

    /// Turns the short way round.
    static BodyPath between(const BodyExtent& extent, const Placement& start, const Placement& end);

    Placement at(float fraction) const;
    /// How far the point at `arm` from its centre moves, to first order.
    Float3 moveOf(const Float3& arm) const { return travel + cross(turn, arm); }
    /// Holds the body, and its half of the contact margin, all the way.
    Aabb sweptBox() const;
    /// The same, given the `tightBox` of its start.
    Aabb sweptBox(const Aabb& tight) const;
    /// No point of its outline moves further than this, m.
    float outlineTravel() const { return length(travel) + length(turn) * extent->coreReach; }
    /// Whether it goes so far that it is better to search along its way than to keep a box round that.
    bool isLong() const { return lengthSquared(travel) > squared(2 * extent->outerRadius); }
};

/// m in a step. A body that moves further is *fast*. Two that are not cannot get their centres past each other between
/// two collisions. This is most of its inner radius, or of the contact margin.
inline float fastTravelOf(const BodyExtent& extent) {
    return 1.8f *
           (extent.safeTravel < huge ? extent.safeTravel : max(extent.shape->thinnest, tuning::contactMargin) / 2);
}

inline bool isFastAhead(const BodyMotion& motion, const BodyExtent& extent, float seconds) {
    const float linear = lengthSquared(motion.linear);
    const float angular = lengthSquared(motion.angular) * squared(extent.coreReach);
    const float limit = fastTravelOf(extent);
    // The first test spares most bodies the roots.
    return 2 * (linear + angular) * squared(seconds) > squared(limit) &&
           (sqrt(linear) + sqrt(angular)) * seconds > limit;
}

/// No point of a body's outline moved further than this, m.
inline float furthestTravel(const Placement& start, const Placement& end, const BodyExtent& extent) {
    // A point at distance r moves no further than 2r times the chord between the two quaternions.
    const float chord =
        sqrt(lengthSquared(end.rotation.v - start.rotation.v) + squared(end.rotation.w - start.rotation.w));
    return length(convert<float>(end.center - start.center)) + 2 * chord * extent.coreReach;
}

/// Whether a body that is thinner than the contact margin may have sunk past its contacts in a move of `travel` metres.
/// It can be pushed through them, or rock off them within a step. Its own weight sinks it by about `sag` metres.
inline bool isThinAndUnsafe(const BodyExtent& extent, float travel, float sag) {
    return extent.safeTravel <= tuning::contactMargin / 2 && max(8 * travel, 2 * sag) > extent.shape->thinnest;
}

/// m. A body may sink this far in without that being a hit, so that it can slide and roll.
inline float shallowDepth(const BodyExtent& mover) {
    return min(0.25f * mover.shape->thinnest, tuning::contactMargin / 2);
}

/// m. As far as it can sink and still be pushed back out the way that it came.
inline float deepestDepth(const BodyExtent& mover) { return mover.shape->thinnest / 2; }

/// m. How far it may sink in where a graze counts.
inline float grazingDepth(const BodyExtent& mover) { return min(0.25f * mover.shape->thinnest, tuning::touchGap / 4); }

/// Where its velocity will take a body in the coming step.
inline BodyPath pathAhead(const Bodies& bodies, uint32_t body, float seconds) {
    const BodyMotion& motion = bodies.motions[body];
    const float time = bodies.hasArrived(body) ? 0 : seconds;
    return {&bodies.extents[body], motion, motion.linear * time, motion.angular * time};
}

/// How a body came to where it is, in the last solve.
BodyPath pathBehind(const Bodies& bodies, uint32_t body);

/// Two bodies' paths, which it borrows, sorted for a sweep. The obstacle is the one that has triangles, or is not
/// dynamic, or is larger.
struct PathPair {
    PathPair(const Bodies& bodies, uint32_t one, const BodyPath& onePath, uint32_t other, const BodyPath& otherPath);

    /// Whether two solids move so far past each other that their contact points may not hold them apart.
    bool outrunsContacts() const;

    uint32_t obstacleBody;
    uint32_t moverBody;
    const BodyPath& obstacle;
    const BodyPath& mover;
    bool bothDynamic;
};

/// `sweep`, for two bodies that may both move. The hit's normal is in the world's frame.
bool sweepPaths(const BodyPath& obstacle, const BodyPath& mover, float depth, SweepHit& first);

}  // namespace keel::detail
