// Lanes of doubles, as math/lanes.hpp has them of floats: a kernel's D is `double` or `avx2::Double4`.
#pragma once

#include "math/lanes.hpp"

namespace keel::detail {

/// `gather` takes a function from a lane's number to its value.
template <>
struct Lanes<double> {
    static constexpr uint32_t width = 1;

    static KEEL_INLINE void store(double* to, double value) { *to = value; }

    template <class Value>
    static KEEL_INLINE double gather(Value value) {
        return value(0U);
    }
};

/// For a value from 0 to 2³¹.
KEEL_INLINE double wholePart(double value) { return static_cast<int32_t>(value); }

/// The entry at the whole part of `index`.
KEEL_INLINE double lookUp(const double* table, double index) { return table[static_cast<int32_t>(index)]; }

}  // namespace keel::detail
