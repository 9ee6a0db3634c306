#include "math/scalar.hpp"

namespace keel::detail {
namespace {

/// Taylor series, for angles within a quarter of pi.
SinCos sinCosNearZero(double angle) {
    const double square = angle * angle;
    double sin = 1;
    double cos = 1;
    for (int n = 18; n >= 2; n -= 2) {
        sin = 1 - sin * square / (n * (n + 1));
        cos = 1 - cos * square / (n * (n - 1));
    }
    return {sin * angle, cos};
}

/// For tangents from 0 to 1: halves the angle twice, then sums the Taylor series.
double atanUpToOne(double tangent) {
    for (int halving = 0; halving < 2; ++halving)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int n = 23; n >= 1; n -= 2)
        sum = 1.0 / n - tangent * tangent * sum;
    return 4 * tangent * sum;
}

}  // namespace

SinCos sinCos(double angle) {
    // Half of pi in two parts, the first short enough that its multiples are exact (Cody and Waite's reduction).
    constexpr double halfPiHigh = 0x1.921FB544p0;
    constexpr double halfPiLow = 6.077100506506192e-11;
    const double quarters = ::floor(clamp(angle * (2 / pi), -1e18, 1e18) + 0.5);
    const SinCos rest = sinCosNearZero(clamp(angle - quarters * halfPiHigh - quarters * halfPiLow, -1.0, 1.0));
    switch (static_cast<std::int64_t>(quarters) & 3) {
    case 0:
        return rest;
    case 1:
        return {rest.cos, -rest.sin};
    case 2:
        return {-rest.sin, -rest.cos};
    default:
        return {-rest.cos, rest.sin};
    }
}

double atan2(double y, double x) {
    if (x == 0 && y == 0)
        return 0;
    const double acute = abs(y) <= abs(x) ? atanUpToOne(abs(y / x)) : pi / 2 - atanUpToOne(abs(x / y));
    const double upper = x < 0 ? pi - acute : acute;
    return y < 0 ? -upper : upper;
}

}  // namespace keel::detail
