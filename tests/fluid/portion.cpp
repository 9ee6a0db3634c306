// Portions of shapes, against an integration that shares nothing with them: exact chords along Z, summed over X and Y.
#include "fluid/portion.hpp"
#include "support/catch.hpp"
#include "support/solids.hpp"

using namespace keel;
using namespace keel::test;
using detail::CutPlane;
using detail::Portion;

namespace {

/// Adaptive Simpson's rule.
template <class F>
Portion simpsonSum(const F& f, double from, double to, const std::array<Portion, 3>& known, double tolerance,
                   int depth) {
    const double width = to - from;
    const Portion left = f(from + width / 4);
    const Portion right = f(to - width / 4);
    const auto [a, m, b] = known;
    const Portion fine{(a.volume + 4 * left.volume + 2 * m.volume + 4 * right.volume + b.volume) * width / 12,
                       (a.moment + 4.0 * left.moment + 2.0 * m.moment + 4.0 * right.moment + b.moment) * (width / 12)};
    const double coarse = (a.volume + 4 * m.volume + b.volume) * width / 6;
    if (depth > 30 || (depth > 3 && std::abs(fine.volume - coarse) < tolerance))
        return fine;
    Portion sum = simpsonSum(f, from, from + width / 2, {a, left, m}, tolerance, depth + 1);
    sum += simpsonSum(f, from + width / 2, to, {m, right, b}, tolerance, depth + 1);
    return sum;
}

template <class F>
Portion integralOf(const F& f, double from, double to, double tolerance) {
    return from < to ? simpsonSum(f, from, to, {f(from), f((from + to) / 2), f(to)}, tolerance, 0) : Portion{};
}

/// The least of a convex function, by golden sections.
template <class F>
double lowestPlace(const F& f, double from, double to) {
    for (int i = 0; i < 40; ++i) {
        const double step = (to - from) * 0.382;
        (f(from + step) < f(to - step) ? to -= step : from += step);
    }
    return (from + to) / 2;
}

/// Where a convex function crosses zero, between a place inside and one outside.
template <class F>
double edgeOf(const F& f, double inside, double outside) {
    for (int i = 0; i < 40; ++i)
        (f((inside + outside) / 2) <= 0 ? inside : outside) = (inside + outside) / 2;
    return inside;
}

Portion integratePortion(const Solid& solid, std::vector<CutPlane> sides) {
    for (const Corners& face : solid.faces)
        sides.push_back({normalOf(face), dot(normalOf(face), face[0])});
    const ShapeType type = solid.geometry.type();
    const bool flat = type == ShapeType::Box || type == ShapeType::Hull;
    const Double3 reach{solid.reach({1, 0, 0}), solid.reach({0, 1, 0}), solid.reach({0, 0, 1})};
    const Double3 extent = type == ShapeType::Hull ? Double3{1, 1, 1} : reach;
    const double tolerance = 1e-10 * cooked(solid.geometry).unitMass.mass;
    const auto layer = [&](double y) {
        const double radiusSquared = reach.x * reach.x - std::pow(std::max(std::abs(y) - solid.half.y, 0.0), 2);
        const double width = flat ? extent.x : std::sqrt(std::max(radiusSquared, 0.0));
        const auto ends = [&](double x) {
            double high = flat ? extent.z : std::sqrt(std::max(radiusSquared - x * x, 0.0));
            double low = -high;
            for (const CutPlane& side : sides) {
                const double z = side.depthOf({x, y, 0}) / (side.normal.z == 0 ? 1e-30 : side.normal.z);
                (side.normal.z >= 0 ? high = std::min(high, z) : low = std::max(low, z));
            }
            return std::pair(low, high);
        };
        const auto gap = [&](double x) { return ends(x).first - ends(x).second; };
        const auto chord = [&](double x) {
            const auto [low, high] = ends(x);
            const double size = std::max(high - low, 0.0);
            return Portion{size, Double3{x, y, size > 0 ? (low + high) / 2 : 0} * size};
        };
        const double inside = lowestPlace(gap, -width, width);
        return integralOf(chord, edgeOf(gap, inside, -width), edgeOf(gap, inside, width), tolerance);
    };
    return integralOf(layer, -extent.y, extent.y, tolerance);
}

CutPlane sideThrough(const Solid& solid, const Double3& direction, float share) {
    const Double3 normal = normalized(direction);
    return {normal, share * solid.reach(normal) - (1 - share) * solid.reach(-normal)};
}

void requireSamePortion(const Solid& solid, const Portion& found, const Portion& expected) {
    const detail::Shape& shape = cooked(solid.geometry);
    REQUIRE(std::abs(found.volume - expected.volume) < 5e-7 * shape.unitMass.mass);
    REQUIRE(length(found.moment - expected.moment) < 5e-7 * shape.unitMass.mass * shape.outerRadius);
}

}  // namespace

TEST_CASE("A shape's portion behind one to four planes agrees with an independent integration") {
    Random random(41);
    for (const ShapeType type : convexTypes) {
        for (uint32_t trial = 0; trial < 16; ++trial) {
            const Solid solid = randomSolid(type, random);
            std::vector<CutPlane> sides;
            while (sides.size() < (trial % 2 == 0 ? 1 : 2 + trial % 3)) {
                const Double3 direction = precise(random.onSphere());
                sides.push_back(sideThrough(solid, direction, random.between(trial % 2 == 0 ? 0.05f : 0.45f, 0.95f)));
            }
            CAPTURE(type, trial);
            requireSamePortion(solid, portionWithin(cooked(solid.geometry), sides), integratePortion(solid, sides));
        }
    }
}

TEST_CASE("Closed forms agree with the general cut, also for planes nearly or quite square to the shape") {
    Random random(42);
    constexpr double sizes[] = {0, 1e-9, 1e-6, 3e-5, 1e-3, 1, 1, 1};
    for (const ShapeType type : convexTypes) {
        for (int trial = 0; trial < 1000; ++trial) {
            const Solid solid = randomSolid(type, random);
            Double3 direction = precise(random.onSphere());
            const uint32_t kept = random.below(3);
            direction[(kept + 1) % 3] *= sizes[random.below(8)];
            direction[(kept + 2) % 3] *= sizes[random.below(8)];
            const CutPlane side = sideThrough(solid, direction, trial % 8 == 0 ? 0.5f : random.between(-0.1f, 1.1f));
            const CutPlane withIdleSide[] = {side, {{0, 1, 0}, 10}};
            CAPTURE(type, trial);
            requireSamePortion(solid, portionWithin(cooked(solid.geometry), {&side, 1}),
                               portionWithin(cooked(solid.geometry), withIdleSide));
        }
    }
}

TEST_CASE("The eight portions that three planes make add up to the shape") {
    Random random(43);
    for (const ShapeType type : convexTypes) {
        for (int trial = 0; trial < 200; ++trial) {
            const Solid solid = randomSolid(type, random);
            const auto axes = toMatrix(precise(trial % 4 == 0 ? Quat{} : random.rotation()));
            CutPlane sides[3];
            for (uint32_t i = 0; i < 3; ++i)
                sides[i] = sideThrough(solid, axes[i], trial % 8 < 2 ? 0.5f : random.between(0.1f, 0.9f));
            Portion sum;
            for (const int flipped : {0, 1, 0, 2, 0, 1, 0, 2}) {
                sum += portionWithin(cooked(solid.geometry), sides);
                sides[flipped] = sides[flipped].opposite();
            }
            CAPTURE(type, trial);
            requireSamePortion(solid, sum, Portion::whole(cooked(solid.geometry)));
        }
    }
}
