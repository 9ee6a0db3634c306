// Scalar functions with one meaning on every platform. Library code calls these, never their std:: namesakes: the
// linker may replace an inline std:: function by a host's copy, built with other flags.
#pragma once

#include "core/base.hpp"

#include <cmath>
#include <concepts>

namespace keel::detail {

inline constexpr double pi = 3.14159265358979323846;

/// Larger than any length in a world, yet finite, so that sums and differences of it are never NaN.
inline constexpr float huge = 1e30f;

template <class T>
concept Scalar = std::integral<T> || std::floating_point<T>;

template <Scalar T>
KEEL_INLINE constexpr T min(T a, T b) {
    return a < b ? a : b;
}

template <Scalar T>
KEEL_INLINE constexpr T max(T a, T b) {
    return a > b ? a : b;
}

/// NaN gives `low`.
template <Scalar T>
KEEL_INLINE constexpr T clamp(T value, T low, T high) {
    return min(max(value, low), high);
}

template <Scalar T>
KEEL_INLINE constexpr T select(bool condition, T ifTrue, T ifFalse) {
    return condition ? ifTrue : ifFalse;
}

KEEL_INLINE float abs(float value) { return ::fabsf(value); }
KEEL_INLINE double abs(double value) { return ::fabs(value); }
KEEL_INLINE float sqrt(float value) { return ::sqrtf(value); }
KEEL_INLINE double sqrt(double value) { return ::sqrt(value); }

template <std::floating_point T>
KEEL_INLINE bool isFinite(T value) {
    return value * 0 == 0;
}

template <class T>
KEEL_INLINE constexpr T squared(T value) {
    return value * value;
}

struct SinCos {
    double sin;
    double cos;
};

/// Within 1e-15 for angles up to 1e5 radians.
SinCos sinCos(double angle);
/// Within 1e-15; 0 at the origin.
double atan2(double y, double x);

}  // namespace keel::detail
