// Numbering the space round some bodies, so that near numbers are near places.
#pragma once

#include "dynamics/bodies.hpp"

namespace keel::detail {

/// A box that is halved again and again, each time across its longest side. Its cells, the districts, are numbered in
/// the order of the cuts, which makes a Z-order curve (Morton, 1966).
class DistrictGrid {
public:
    static constexpr uint32_t districtCount = 256;

    /// A sample of the members gives the box. A body that lies outside it counts as at its edge.
    DistrictGrid(const Bodies& bodies, std::span<const uint32_t> members) : origin_(bodies.motions[members[0]].center) {
        constexpr size_t sampleCount = 61;
        Float3 high{};
        for (size_t i = 1; i <= sampleCount; ++i) {
            const Float3 offset = offsetOf(bodies.motions[members[i * (members.size() - 1) / sampleCount]]);
            low_ = min(low_, offset);
            high = max(high, offset);
        }
        const Float3 size = max(high - low_, splat(1e-6f));
        cut(size);
        for (uint32_t axis = 0; axis < 3; ++axis)
            cellsAMetre_[axis] = (lastCell_[axis] + 1) / size[axis];
    }

    uint8_t districtOf(const Placement& placement) const {
        const Float3 cell = min(max(multiply(offsetOf(placement) - low_, cellsAMetre_), {}), lastCell_);
        return bits_[0][static_cast<uint32_t>(cell.x)] | bits_[1][static_cast<uint32_t>(cell.y)] |
               bits_[2][static_cast<uint32_t>(cell.z)];
    }

private:
    Float3 offsetOf(const Placement& placement) const { return convert<float>(placement.center - origin_); }

    void cut(Float3 size) {
        size.x *= 1.2f;  // Or the first cut of a square heap would turn from step to step.
        for (uint32_t bit = districtCount / 2; bit != 0; bit /= 2) {
            const uint32_t axis = size.x >= max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
            size[axis] /= 2;
            lastCell_[axis] = 2 * lastCell_[axis] + 1;
            for (auto cell = static_cast<uint32_t>(lastCell_[axis]); cell > 0; --cell)
                bits_[axis][cell] = static_cast<uint8_t>(bits_[axis][cell / 2] | (cell % 2 * bit));
        }
    }

    Double3 origin_;
    Float3 low_{};  ///< m from the origin.
    Float3 cellsAMetre_{};
    Float3 lastCell_{};
    uint8_t bits_[3][districtCount] = {};  ///< What each cell along an axis adds to a district's number.
};

}  // namespace keel::detail
