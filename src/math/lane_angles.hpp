#pragma once

#include "math/lanes.hpp"

namespace keel::detail {

/// The angle of the point (x, y), as atan2 gives it, to about 3e-7; 0 at the origin.
template <class F>
KEEL_INLINE F angleOf(F y, F x) {
    const F low = min(abs(x), abs(y));
    const F high = max(max(abs(x), abs(y)), F(1e-30f));
    // Past an eighth of pi, measure from a quarter of pi instead, so that the Taylor series converges quickly.
    const auto wide = low > high * F(0.41421357f);
    const F tangent = select(wide, low - high, low) / select(wide, low + high, high);
    const F square = tangent * tangent;
    F sum(0);
    for (int n = 13; n >= 1; n -= 2)
        sum = F(1.0f / static_cast<float>(n)) - square * sum;
    constexpr auto halfTurn = static_cast<float>(pi);
    const F octant = tangent * sum + select(wide, F(halfTurn / 4), F(0));
    const F acute = select(abs(y) > abs(x), F(halfTurn / 2) - octant, octant);
    const F upper = select(x < F(0), F(halfTurn) - acute, acute);
    return select(y < F(0), -upper, upper);
}

}  // namespace keel::detail
