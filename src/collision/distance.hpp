// The signed distance between two convex shapes.
#pragma once

#include "collision/convex.hpp"

namespace keel::detail {

/// The vertices that were nearest last time. A pair that has moved little is then done in a step or two.
struct ConvexCache {
    uint8_t count = 0;
    uint8_t vertexA[3] = {};
    uint8_t vertexB[3] = {};
};

/// In A's frame, with the radii counted.
struct Distance {
    float separation;  ///< m: the gap, or minus the shortest move that parts the shapes.
    Float3 normal;     ///< Unit length, from A to B.
    Float3 onB;        ///< Its partner on A is `onB - normal * separation`.
};

/// Good to about a millionth of the smaller shape's size, however large the other is. Once the gap is known to be
/// more than `enough`, it may stop early: `separation` is then the gap along `normal`, a little under the distance.
Distance distance(const Convex& a, const Convex& b, const Transform& bInA, ConvexCache& cache, float enough = huge);

inline Distance distance(const Convex& a, const Convex& b, const Transform& bInA, float enough = huge) {
    ConvexCache cache;
    return distance(a, b, bInA, cache, enough);
}

}  // namespace keel::detail
