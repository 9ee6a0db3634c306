// How much of a convex shape lies behind some planes, and where. Metres, in the shape's frame.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// Keeps the points `p` with `dot(normal, p) <= offset`. The normal has unit length.
struct CutPlane {
    Double3 normal;
    double offset;

    KEEL_INLINE double depthOf(const Double3& point) const { return offset - dot(normal, point); }
    KEEL_INLINE CutPlane opposite() const { return {-normal, -offset}; }
};

/// Some of a solid.
struct Portion {
    double volume = 0;
    Double3 moment{};  ///< The volume times its centre.

    static KEEL_INLINE Portion whole(const Shape& shape) {
        return {shape.unitMass.mass, shape.unitMass.center * shape.unitMass.mass};
    }
    friend KEEL_INLINE void operator+=(Portion& a, const Portion& b) { a = {a.volume + b.volume, a.moment + b.moment}; }
    friend KEEL_INLINE void operator-=(Portion& a, const Portion& b) { a = {a.volume - b.volume, a.moment - b.moment}; }
};

/// What lies behind all of some planes. No two of them face the same way.
class Region {
public:
    /// Four boxes' worth, each turned its own way. Further planes are left out.
    static constexpr uint32_t capacity = 24;

    /// False if that is seen to leave nothing.
    bool narrow(const CutPlane& side);
    /// The same, for a side that is known to face its own way.
    KEEL_INLINE void add(const CutPlane& side) { sides_[count_++] = side; }
    KEEL_INLINE std::span<const CutPlane> sides() const { return {sides_, count_}; }

private:
    uint32_t count_ = 0;
    CutPlane sides_[capacity]{};
};

/// Exact to rounding, except for a round shape and several sides: that is within 5e-7 of the shape's volume.
Portion portionWithin(const Shape& convex, std::span<const CutPlane> sides);

/// The cases of `portionWithin`.
/// @{
Portion portionBehind(const Shape& convex, const CutPlane& side);
Portion cutBox(const Shape& box, const CutPlane& side);
Portion clipPolyhedron(const Shape& boxOrHull, std::span<const CutPlane> sides);
Portion sliceRound(const Shape& round, std::span<const CutPlane> sides);
/// @}

}  // namespace keel::detail
