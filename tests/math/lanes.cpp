#include "math/lanes.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <array>
#include <bit>
#include <vector>

using namespace keel;
using namespace keel::detail;

namespace {

/// Zeros of both signs, subnormals, infinities, NaN and ordinary numbers: a multiple of four in all.
std::vector<float> samples() {
    std::vector<float> values{0.0f, -0.0f, 1, -1, 1e-42f, -1e-42f, 3e38f, -3e38f, INFINITY, -INFINITY, NAN, 0.1f};
    test::Random random(1);
    while (values.size() < 64)
        values.push_back(random.between(-10, 10));
    return values;
}

/// All NaNs count as one.
uint32_t bitsOf(float value) { return std::isnan(value) ? none : std::bit_cast<uint32_t>(value); }

/// Counts the pairs of samples for which a lane's result is not the plain float's.
template <class Kernel>
int countDifferences(Kernel kernel) {
    const std::vector<float> values = samples();
    int differences = 0;
    for (const float a : values) {
        for (size_t first = 0; first < values.size(); first += 4) {
            float lanes[4];
            Lanes<Float4>::store(lanes, kernel(Float4(a), Lanes<Float4>::load(&values[first])));
            for (size_t lane = 0; lane < 4; ++lane)
                differences += bitsOf(lanes[lane]) != bitsOf(kernel(a, values[first + lane])) ? 1 : 0;
        }
    }
    return differences;
}

}  // namespace

TEST_CASE("Each lane of a Float4 gets the bits that a float gets") {
    CHECK(countDifferences([](auto a, auto b) { return a + b; }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return a - b; }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return a * b; }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return a / b; }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return a * b + a; }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return detail::min(a, b); }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return detail::max(a, b); }) == 0);
    CHECK(countDifferences([](auto, auto b) { return -b; }) == 0);
    CHECK(countDifferences([](auto, auto b) { return detail::abs(b); }) == 0);
    CHECK(countDifferences([](auto, auto b) { return detail::sqrt(b); }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return select(a <= b, a, -b); }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return select(either(a<b, a> b), a, -b); }) == 0);
    CHECK(countDifferences([](auto a, auto b) { return select(both(a >= b, b == a), a, -b); }) == 0);
}

TEST_CASE("min and max give their second argument on a tie or a NaN") {
    CHECK(std::signbit(detail::min(0.0f, -0.0f)));
    CHECK(!std::signbit(detail::max(-0.0f, 0.0f)));
    CHECK(detail::min(NAN, 1.0f) == 1);
    CHECK(std::isnan(detail::max(1.0f, NAN)));
    CHECK(detail::clamp(NAN, 2.0f, 3.0f) == 2);
}

TEST_CASE("gather and scatter move each lane's four floats, and laneBits numbers the lanes") {
    using Rows = std::array<std::array<float, 4>, 4>;
    const Rows rows{{{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}}};
    const Quad<Float4> quad = Lanes<Float4>::gather([&](uint32_t lane) { return rows[3 - lane].data(); });
    std::array<float, 4> ys{};
    Lanes<Float4>::store(ys.data(), quad.xyz.y);
    CHECK(ys == std::array<float, 4>{13, 9, 5, 1});
    CHECK(laneBits(quad.w > 4.0f) == 0b0111);
    Rows copy{};
    Lanes<Float4>::scatter([&](uint32_t lane) { return copy[3 - lane].data(); }, quad);
    CHECK(copy == rows);

    const Quad<float> single = Lanes<float>::gather([&](uint32_t) { return rows[1].data(); });
    CHECK(single.w == 7);
    Lanes<float>::scatter([&](uint32_t) { return copy[0].data(); }, single);
    CHECK(copy[0] == rows[1]);
}
