// The surfaces of convex shapes, as triangles with normals. Nothing here allocates.
#pragma once

#include "core/error.hpp"
#include "geometry/shape.hpp"

#include <keel/world.hpp>

namespace keel::detail {

/// Evenly spaced points round the unit circle. Those on the axes are exact, so round shapes fill their bounds.
class UnitCircle {
public:
    static constexpr uint32_t maxSegments = 1024;

    static Status check(const char* field, uint32_t segments);
    /// `segments` has been checked.
    explicit UnitCircle(uint32_t segments);

    uint32_t quarter() const { return quarter_; }
    uint32_t segments() const { return 4 * quarter_; }
    /// Of a point, whose number may go round any number of times.
    float sin(uint32_t point) const;
    float cos(uint32_t point) const { return sin(point + quarter_); }

private:
    uint32_t quarter_;
    float sines_[maxSegments / 4 + 1];
};

struct FacetCorner {
    Float3 position;
    Float3 normal;
    uint32_t number;  ///< Small, and shared by the corners of one shape that have this position and normal.
};

/// Counter-clockwise seen from outside.
struct Facet {
    FacetCorner corners[3];
};

void forEachFacet(const Shape& convex, const UnitCircle& circle, Callback<const Facet&> visit);
/// At least as many as `forEachFacet` gives.
uint32_t mostFacetsOf(const Shape& convex, const UnitCircle& circle);

/// Calls `visit(from, to)` for a box's or hull's edges, and for a few lines that outline a round shape.
void forEachOutlineEdge(const Shape& convex, const UnitCircle& circle, Callback<Float3, Float3> visit);
void forEachBoxEdge(const Float3& half, Callback<Float3, Float3> visit);

}  // namespace keel::detail
