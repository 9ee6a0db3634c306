// The Minkowski difference of two cores, and simplices within it. The difference holds the origin when the cores
// overlap. It is kept in double, so that a small body's size is not lost beside a large one's.
#pragma once

#include "collision/convex.hpp"

namespace keel::detail {

struct DifferencePoint {
    Double3 point;  ///< B's point minus A's.
    Float3 onA;
    uint8_t vertexA;
    uint8_t vertexB;
};

/// B's core minus A's, in A's frame.
class Difference {
public:
    Difference(const Convex& a, const Convex& b, const Transform& bInA)
        : a_(a), b_(b), bInA_(bInA), tolerance_(1e-6 * static_cast<double>(min(a.size, b.size))) {}

    /// m: steps shorter than this are rounding.
    double tolerance() const { return tolerance_; }
    Double3 center() const { return pair({a_.center, 0}, {b_.center, 0}).point; }

    KEEL_INLINE DifferencePoint support(const Double3& direction) const {
        const Float3 rounded = convert<float>(direction);
        return pair(a_.support(-rounded), b_.support(transposeTimes(bInA_.rotation, rounded)));
    }

    KEEL_INLINE DifferencePoint vertex(uint32_t ofA, uint32_t ofB) const {
        return pair({a_.vertex(ofA), ofA}, {b_.vertex(ofB), ofB});
    }

private:
    KEEL_INLINE DifferencePoint pair(const Support& onA, const Support& onB) const {
        const Double3 offset = convert<double>(bInA_.position) - convert<double>(onA.point);
        return {offset + convert<double>(bInA_.rotation * onB.point), onA.point, static_cast<uint8_t>(onA.vertex),
                static_cast<uint8_t>(onB.vertex)};
    }

    const Convex& a_;
    const Convex& b_;
    const Transform& bInA_;
    double tolerance_;
};

/// A point, segment, triangle or tetrahedron.
struct Simplex {
    DifferencePoint corners[4];
    double weights[3];  ///< Of the corners, at the point nearest the origin.
    uint32_t count = 0;

    void add(const DifferencePoint& corner) { corners[count++] = corner; }

    /// Returns the point nearest the origin, and drops the corners that it does not need. All four stay only if they
    /// hold the origin. A tetrahedron's last corner must be on the origin's side of the other three.
    Double3 shrinkToNearest();
};

/// The direction from A to B along which the cores are furthest apart, or overlap least.
struct CoreAxis {
    Double3 normal;
    double separation;  ///< m
};

/// Finds how deep the cores overlap, given a simplex that holds the origin, and leaves in it the nearest part of the
/// difference's surface.
CoreAxis expandPolytope(const Difference& difference, Simplex& simplex);

}  // namespace keel::detail
