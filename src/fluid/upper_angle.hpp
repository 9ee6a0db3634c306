#pragma once

#include "math/doubles.hpp"

namespace keel::detail {

inline constexpr double anglesOfEighths[9] = {0.0,
                                              0.12435499454676144,
                                              0.24497866312686414,
                                              0.35877067027057225,
                                              0.4636476090008061,
                                              0.5585993153435624,
                                              0.6435011087932844,
                                              0.7188299996216245,
                                              0.7853981633974483};

/// atan2(y, x) within 1e-15, for y >= 0. A capsule's cut takes six, so this one has a table and no branches: it goes to
/// the nearest eighth of a tangent, and sums the Taylor series for the rest.
template <class D>
KEEL_INLINE D upperAngle(D y, D x) {
    const D across = abs(x);
    const D tangent = min(min(y, across) / max(max(y, across), D(1e-300)), D(1.0));
    const D eighths = tangent * 8.0 + 0.5;
    const D nearest = wholePart(eighths) * 0.125;
    const D rest = (tangent - nearest) / (1.0 + tangent * nearest);
    const D s = rest * rest;
    const D series = (1.0 - s * (1.0 / 3)) + s * s * ((1.0 / 5 - s * (1.0 / 7)) + s * s * (1.0 / 9 - s * (1.0 / 11)));
    const D inOctant = lookUp(anglesOfEighths, eighths) + rest * series;
    const D inQuadrant = select(y > across, pi / 2 - inOctant, inOctant);
    return select(x < 0.0, pi - inQuadrant, inQuadrant);
}

}  // namespace keel::detail
