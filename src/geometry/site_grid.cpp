#include "geometry/site_grid.hpp"

namespace keel::detail {

PrincipalBox PrincipalBox::around(const Polyhedron& solid, const Matrix3<double>& axes) {
    Double3 low = splat<double>(huge);
    Double3 high = -low;
    for (const Double3& vertex : solid.vertices) {
        const Double3 along = transposeTimes(axes, vertex);
        low = min(low, along);
        high = max(high, along);
    }
    return {axes, low, high - low};
}

bool SiteGrid::reset(const PrincipalBox& box, double binSize, uint32_t count) {
    box_ = box;
    binSize_ = binSize;
    lastBin_ = convert<uint32_t>(box.size / binSize);
    sites_.clear();
    return sites_.reserve(count) && firstInBin_.assign(indexOf(lastBin_) + 1, none);
}

void SiteGrid::add(const Double3& point) {
    uint32_t& first = firstInBin_[indexOf(binAt(placeOf(point)))];
    first = sites_.push({point, first});
}

}  // namespace keel::detail
