// Where two features overlap, seen along the contact normal. Points are on B's feature and separations are between
// the features, so no radius is counted. Points further apart than `reach` are left out.
#pragma once

#include "collision/feature.hpp"

namespace keel::detail {

/// Adds the corners of the overlap; none, if the features meet only at their rims or edge on.
void clipFeatures(const Feature& a, const Feature& b, const Float3& normal, float reach, PointList& points);

/// Adds the corners of the part of `b` that lies over the polygon `a`, whose own normal is the contact's.
void clipToFace(const Feature& a, const Feature& b, float reach, PointList& points);

/// Adds the ends of the stretch over which two segments run side by side, where they are near enough in line with
/// the normal. `curveRadii` is the sum of the radii of any cylinders whose sides they lie on.
void clipSegments(const Segment<float>& a, const Segment<float>& b, const Float3& normal, float curveRadii, float reach,
                  PointList& points);

}  // namespace keel::detail
