// The part of a convex core that faces a given way.
#pragma once

#include "collision/convex.hpp"
#include "collision/points.hpp"
#include "collision/segments.hpp"

#include <keel/limits.hpp>

namespace keel::detail {

/// A point, a segment, or a convex polygon that runs counter-clockwise round its normal.
struct Feature {
    FixedList<Float3, limits::maxHullVertices> corners;
    Float3 normal{};        ///< A polygon's, outward; otherwise zero.
    float curveRadius = 0;  ///< m: the cylinder's radius, if this is a line on its side.

    bool isSegment() const { return corners.count == 2; }
    bool isPolygon() const { return corners.count > 2; }
    Segment<float> segment() const { return {corners[0], corners[1] - corners[0]}; }
};

/// Whether a cylinder meets a surface with its side rather than a cap, given the cosine from its axis to the normal.
KEEL_INLINE bool touchesWithSide(float cosine) { return abs(cosine) < 0.7071f; }

/// Finds the feature that holds the core's furthest point along the unit vector `direction`, and the edge from there
/// that is nearest to level. `direction` and the result are in the frame where `placement` puts the core.
void findFeature(const Convex& convex, const Transform& placement, const Float3& direction, Feature& feature);
/// In the core's own frame.
void findFeature(const Convex& convex, const Float3& direction, Feature& feature);

}  // namespace keel::detail
