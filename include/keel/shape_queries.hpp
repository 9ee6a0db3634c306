// Queries that take a volume: shape casts, overlaps and closest points.
#pragma once

#include <keel/queries.hpp>

namespace keel {

struct ShapeCast;
struct CastHit;
struct PointQuery;
struct BoxQuery;
struct ShapeQuery;
struct Overlap;
struct Closest;

}  // namespace keel
