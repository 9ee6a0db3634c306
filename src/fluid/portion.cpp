#include "fluid/portion.hpp"

namespace keel::detail {

bool Region::narrow(const CutPlane& side) {
    constexpr double parallel = 1e-13;  // The square of an angle that is lost in a float's rounding.
    CutPlane* alike = nullptr;
    for (CutPlane& other : std::span(sides_, count_)) {
        if (lengthSquared(other.normal - side.normal) < parallel)
            alike = &other;
        else if (lengthSquared(other.normal + side.normal) < parallel && other.offset + side.offset <= 0)
            return false;
    }
    if (alike != nullptr)
        alike->offset = min(alike->offset, side.offset);
    else if (count_ < capacity)
        add(side);
    return true;
}

Portion portionWithin(const Shape& convex, std::span<const CutPlane> sides) {
    if (sides.empty())
        return Portion::whole(convex);
    if (sides.size() == 1)
        return portionBehind(convex, sides[0]);
    const bool flat = convex.type == ShapeType::Box || convex.type == ShapeType::Hull;
    return flat ? clipPolyhedron(convex, sides) : sliceRound(convex, sides);
}

}  // namespace keel::detail
