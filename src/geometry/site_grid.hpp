// Finding the points that are near a place.
#pragma once

#include "geometry/polyhedron.hpp"

namespace keel::detail {

/// The box round a solid along its principal axes. It fits a plate or a rod closely, however that is turned.
struct PrincipalBox {
    Matrix3<double> axes;
    Double3 low;   ///< m along `axes`.
    Double3 size;  ///< m

    static PrincipalBox around(const Polyhedron& solid, const Matrix3<double>& axes);
};

/// Numbered points in a box, listed by the cubic bin that each is in.
class SiteGrid {
public:
    explicit SiteGrid(const Allocator& allocator) : sites_(allocator), firstInBin_(allocator) {}

    /// Starts empty, with room for `count` sites. False if memory is refused.
    [[nodiscard]] bool reset(const PrincipalBox& box, double binSize, uint32_t count);
    void add(const Double3& point);

    uint32_t size() const { return sites_.size(); }
    double binSize() const { return binSize_; }
    const Double3& operator[](uint32_t site) const { return sites_[site].point; }

    /// Calls `visit(site, distanceSquared)` for each site that is nearer to `point` than `radius`.
    template <class Visit>
    void forEachWithin(const Double3& point, double radius, Visit visit) const {
        const Double3 place = placeOf(point);
        const Double3 reach = splat(radius * 1.001 / binSize_);  // With room for rounding.
        const Bin low = binAt(place - reach);
        const Bin high = binAt(place + reach);
        for (uint32_t z = low.z; z <= high.z; ++z) {
            for (uint32_t y = low.y; y <= high.y; ++y) {
                for (uint32_t x = low.x; x <= high.x; ++x) {
                    for (uint32_t site = firstInBin_[indexOf({x, y, z})]; site != none; site = sites_[site].next) {
                        if (const double apart = lengthSquared(sites_[site].point - point); apart < squared(radius))
                            visit(site, apart);
                    }
                }
            }
        }
    }

private:
    using Bin = Vector3<uint32_t>;

    struct Site {
        Double3 point;
        uint32_t next;  ///< In its bin.
    };

    /// In bins from the box's low corner.
    Double3 placeOf(const Double3& point) const { return (transposeTimes(box_.axes, point) - box_.low) / binSize_; }
    Bin binAt(const Double3& place) const { return convert<uint32_t>(min(max(place, {}), convert<double>(lastBin_))); }
    size_t indexOf(const Bin& bin) const {
        return (size_t{bin.z} * (lastBin_.y + 1) + bin.y) * (lastBin_.x + 1) + bin.x;
    }

    PrincipalBox box_{};
    double binSize_ = 1;  ///< m
    Bin lastBin_{};
    Buffer<Site> sites_;
    Buffer<uint32_t> firstInBin_;
};

}  // namespace keel::detail
