#pragma once

#include "math/scalar.hpp"

namespace keel::detail {

/// atan2(y, x) within 1e-15, for y >= 0. A capsule's cut takes six, so this one has a table and no branches: it goes to
/// the nearest eighth of a tangent, and sums the Taylor series for the rest.
KEEL_INLINE double upperAngle(double y, double x) {
    static constexpr double ofEighths[9] = {0.0,
                                            0.12435499454676144,
                                            0.24497866312686414,
                                            0.35877067027057225,
                                            0.4636476090008061,
                                            0.5585993153435624,
                                            0.6435011087932844,
                                            0.7188299996216245,
                                            0.7853981633974483};
    const double across = abs(x);
    const double tangent = min(min(y, across) / max(max(y, across), 1e-300), 1.0);
    const int eighths = (static_cast<int>(tangent * 16) + 1) / 2;  // The nearest.
    const double nearest = eighths * 0.125;
    const double rest = (tangent - nearest) / (1 + tangent * nearest);
    const double s = rest * rest;
    const double series =
        (1 - s * (1.0 / 3)) + s * s * ((1.0 / 5 - s * (1.0 / 7)) + s * s * (1.0 / 9 - s * (1.0 / 11)));

    static constexpr double starts[4] = {0, pi / 2, pi, pi / 2};
    static constexpr double senses[4] = {1, -1, -1, 1};
    const int octant = static_cast<int>(y > across) + 2 * static_cast<int>(x < 0);
    return starts[octant] + senses[octant] * (ofEighths[eighths] + rest * series);
}

}  // namespace keel::detail
