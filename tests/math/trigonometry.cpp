#include "math/scalar.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

using namespace keel;
using detail::pi;

TEST_CASE("sinCos is within 1e-15 of the C library up to 1e5 radians") {
    test::Random random(1);
    double worst = 0;
    for (int trial = 0; trial < 100000; ++trial) {
        const double nearEighth = pi / 4 * random.below(1000);
        const double angle = trial % 2 == 0 ? random.between(-1, 1) * std::pow(10.0, trial % 11 - 5) : nearEighth;
        const detail::SinCos found = detail::sinCos(angle);
        worst = std::max({worst, std::abs(found.sin - std::sin(angle)), std::abs(found.cos - std::cos(angle))});
    }
    CHECK(worst < 1e-15);
    CHECK(detail::sinCos(0).sin == 0);
    CHECK(detail::sinCos(0).cos == 1);
}

TEST_CASE("sinCos stays on the unit circle for any angle") {
    for (const double angle : {1e9, -1e17, 1e300, double{INFINITY}}) {
        const detail::SinCos found = detail::sinCos(angle);
        CHECK(found.sin * found.sin + found.cos * found.cos == Approx(1).epsilon(1e-14));
    }
}

TEST_CASE("atan2 is within 1e-15 of the C library in every quadrant") {
    test::Random random(2);
    double worst = 0;
    for (int trial = 0; trial < 100000; ++trial) {
        const double y = random.between(-1, 1) * std::pow(10.0, trial % 7 * 3 - 9);
        const double x = random.between(-1, 1);
        worst = std::max(worst, std::abs(detail::atan2(y, x) - std::atan2(y, x)));
    }
    CHECK(worst < 1e-15);
    CHECK(detail::atan2(0, 0) == 0);
    CHECK(detail::atan2(0, -1) == pi);
    CHECK(detail::atan2(-1, 0) == -pi / 2);
}
