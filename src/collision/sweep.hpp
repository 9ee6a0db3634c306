// When a moving solid would first sink into a shape that stands still.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// A motion in the obstacle's frame, from fraction 0 to 1: the pivot moves in a straight line while the shape turns
/// about it at a steady rate.
struct Sweep {
    Float3 localPivot;  ///< In the moving shape's frame.
    Float3 start;       ///< Of the pivot, m.
    Float3 translation;
    Rotation rotation;  ///< At the start.
    Float3 turn;        ///< The axis times the angle, rad.
};

struct SweepHit {
    float fraction = 1;
    Float3 normal{};  ///< Unit length, out of the obstacle, in its frame.
};

/// Replaces `first` and returns true if `mover`, which has no triangles, gets about `depth` metres into `obstacle`
/// before `first.fraction`. `depth` is at most half of `mover.thinnest`. Shallower contact, such as sliding or rolling
/// over a surface, is no hit, and nor is the back of a one-sided triangle. A mover that starts deeper than `depth` may
/// go further in, but its centre is stopped before it crosses the surface.
bool sweep(const Shape& obstacle, const Shape& mover, const Sweep& motion, float depth, SweepHit& first);

}  // namespace keel::detail
