#pragma once

#include "support/random.hpp"

#include <initializer_list>
#include <optional>

namespace keel::soak {

/// Draws across orders of magnitude, with no libm function, so that a seed means the same everywhere. As with its base,
/// draw in statements or braced lists, whose order is fixed.
class Dice : public test::Random {
public:
    using Random::Random;

    bool oneIn(std::uint32_t count) { return below(count) == 0; }

    /// From `low` to `high`, with every decade as likely.
    float spread(float low, float high) { return low * power(high / low, between(0, 1)); }

    template <class T>
    T among(std::initializer_list<T> items) {
        return items.begin()[below(static_cast<std::uint32_t>(items.size()))];
    }

    /// The value, one time in three.
    template <class T>
    std::optional<T> maybe(const T& value) {
        return oneIn(3) ? std::optional(value) : std::nullopt;
    }

    /// In any direction, and no longer than `most`.
    Vec3 upTo(float most) { return onSphere(between(0, most)); }

    /// For an exponent from 0 to 1.
    static float power(float base, float exponent) {
        float product = 1;
        for (int bit = 0; bit < 12; ++bit) {
            base = std::sqrt(base);
            exponent *= 2;
            if (exponent >= 1) {
                product *= base;
                exponent -= 1;
            }
        }
        return product;
    }
};

}  // namespace keel::soak
