// Line segments, one at a time or in lanes.
#pragma once

#include "collision/wide.hpp"
#include "math/transform.hpp"

namespace keel::detail {

template <class F>
struct Segment {
    Vector3<F> start;
    Vector3<F> delta;  ///< From the start to the end. May be zero.

    KEEL_INLINE Vector3<F> at(F fraction) const { return start + delta * fraction; }
};

/// The axis of a capsule or cylinder.
KEEL_INLINE Segment<float> axisOf(const Float3& halfExtents, const Transform& placement) {
    const Float3 half = placement.rotation.y * halfExtents.y;
    return {placement.position - half, half + half};
}

/// A triangle's edge i in lane i, and the last again in the spare lane.
KEEL_INLINE Segment<Float4> edgesOf(const Float3 (&corners)[3]) {
    const Wide3 starts = fromLanes(corners[0], corners[1], corners[2], corners[2]);
    return {starts, fromLanes(corners[1], corners[2], corners[0], corners[0]) - starts};
}

/// `numerator / denominator`, kept from 0 to 1. The denominator may be zero.
template <class F>
KEEL_INLINE F unitRatio(F numerator, F denominator) {
    return min(max(numerator, F(0)), denominator) / max(denominator, F(1e-36f));
}

template <class F>
KEEL_INLINE Vector3<F> nearestOn(const Segment<F>& segment, const Vector3<F>& point) {
    return segment.at(unitRatio(dot(point - segment.start, segment.delta), lengthSquared(segment.delta)));
}

template <class F>
struct NearestPoints {
    Vector3<F> onA;
    Vector3<F> onB;
};

/// Takes the point of A nearest B's line, then the point of B nearest that, then the point of A nearest that.
template <class F>
KEEL_INLINE NearestPoints<F> nearestBetween(const Segment<F>& a, const Segment<F>& b) {
    // Cross products keep their precision for lines that are nearly parallel; differences of dot products do not.
    const Vector3<F> normal = cross(a.delta, b.delta);
    const F fraction = unitRatio(dot(cross(b.start - a.start, b.delta), normal), lengthSquared(normal));
    const Vector3<F> onB = nearestOn(b, a.at(fraction));
    return {nearestOn(a, onB), onB};
}

}  // namespace keel::detail
