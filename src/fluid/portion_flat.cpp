// Boxes behind one plane, and boxes and hulls behind several.
#include "fluid/hull_kernel.hpp"

#include <array>

namespace keel::detail {
namespace {

/// The points with dot(slope, p) <= level, x from 0 to 1, and y and z positive: a stack of triangles along x.
KEEL_INLINE Portion wedgeBelow(const Double3& slope, double level) {
    const double first = max(level, 0.0);
    const double last = max(first - slope.x, 0.0);
    const double span = first < slope.x ? first / slope.x : 1;
    const double scale = span / (24 * slope.y * slope.z);
    const double cubic = (first + last) * (first * first + last * last) * scale;
    return {4 * (first * first + first * last + last * last) * scale,
            {span * (squared(first + last) + 2 * last * last) * scale, cubic / slope.y, cubic / slope.z}};
}

/// Of the unit cube, for slopes in rising order and a level that takes no more than half. A small slope is divided by
/// only where the level is as small, so a plane that is nearly square to the cube loses no digits.
KEEL_INLINE Portion unitCubeBelow(const Double3& slope, double level) {
    if (level >= slope.x + slope.y) {
        const double height = (level - (slope.x + slope.y) / 2) / slope.z;
        const double x = slope.x / slope.z;
        const double y = slope.y / slope.z;
        constexpr double twelfth = 1.0 / 12;
        return {
            height,
            {height / 2 - x * twelfth, height / 2 - y * twelfth, (height * height + (x * x + y * y) * twelfth) / 2}};
    }
    Portion portion = wedgeBelow(slope, level);
    const Portion pastY = wedgeBelow(slope, level - slope.y);
    const Portion pastZ = wedgeBelow(slope, level - slope.z);
    portion -= {pastY.volume + pastZ.volume, pastY.moment + pastZ.moment + Double3{0, pastY.volume, pastZ.volume}};
    return portion;
}

using Tetrahedron = std::array<Double3, 4>;

/// Cuts it by the first side into at most three more, and those by the rest.
void addClipped(Tetrahedron corners, std::span<const CutPlane> sides, Portion& sum) {
    if (sides.empty()) {
        const auto& [a, b, c, d] = corners;
        const double volume = abs(dot(b - a, cross(c - a, d - a))) / 6;
        sum += {volume, (a + b + c + d) * (volume / 4)};
        return;
    }
    double depths[4];
    uint32_t inside = 0;
    for (uint32_t i = 0; i < 4; ++i) {
        depths[i] = sides[0].depthOf(corners[i]);
        if (depths[i] > 0) {
            std::swap(depths[i], depths[inside]);
            std::swap(corners[i], corners[inside++]);
        }
    }
    const auto crossing = [&](uint32_t in, uint32_t out) {
        return corners[in] + (corners[out] - corners[in]) * (depths[in] / (depths[in] - depths[out]));
    };
    const std::span<const CutPlane> rest = sides.subspan(1);
    const auto addPrism = [&](const std::array<Double3, 6>& p) {
        for (size_t i = 0; i < 3; ++i)
            addClipped({p[i], p[i + 1], p[i + 2], p[i + 3]}, rest, sum);
    };
    if (inside == 1)
        addClipped({corners[0], crossing(0, 1), crossing(0, 2), crossing(0, 3)}, rest, sum);
    else if (inside == 2)
        addPrism({corners[0], crossing(0, 2), crossing(0, 3), corners[1], crossing(1, 2), crossing(1, 3)});
    else if (inside == 3)
        addPrism({corners[0], corners[1], corners[2], crossing(0, 3), crossing(1, 3), crossing(2, 3)});
    else if (inside == 4)
        addClipped(corners, rest, sum);
}

}  // namespace

Portion cutBox(const Shape& box, const CutPlane& side) {
    const Double3 half = convert<double>(box.halfExtents);
    const Double3 slope = multiply(abs(side.normal), half) * 2;
    // The smaller side of the plane. By symmetry, both sides' moments about the middle point the same way.
    const double level = (slope.x + slope.y + slope.z) / 2 - abs(side.offset);
    if (level <= 0)
        return side.offset > 0 ? Portion::whole(box) : Portion{};

    const uint32_t xy = slope.x > slope.y ? 1 : 0;
    const uint32_t xz = slope.x > slope.z ? 1 : 0;
    const uint32_t yz = slope.y > slope.z ? 1 : 0;
    const double middle = max(min(slope.x, slope.y), min(max(slope.x, slope.y), slope.z));
    const Portion unit = unitCubeBelow({minComponent(slope), middle, maxComponent(slope)}, level);
    const Double3 sorted = unit.moment - splat(unit.volume / 2);
    const Double3 moment{sorted[xy + xz], sorted[1 - xy + yz], sorted[2 - xz - yz]};
    const Double3 size{side.normal.x < 0 ? -half.x : half.x, side.normal.y < 0 ? -half.y : half.y,
                       side.normal.z < 0 ? -half.z : half.z};
    const double volume = box.unitMass.mass;
    return {volume * (side.offset > 0 ? 1 - unit.volume : unit.volume), multiply(moment, size) * (2 * volume)};
}

Portion clipPolyhedron(const Shape& boxOrHull, std::span<const CutPlane> sides) {
    Portion sum;
    if (boxOrHull.type == ShapeType::Hull) {
        const HullShape& hull = boxOrHull.as<HullShape>();
        const auto at = [&](uint8_t vertex) { return convert<double>(hull.vertices[vertex]); };
        forEachHullTriangle(hull, [&](uint8_t a, uint8_t b, uint8_t c) {
            addClipped({hull.unitMass.center, at(a), at(b), at(c)}, sides, sum);
        });
        return sum;
    }
    // Six tetrahedra round a diagonal, one for each way along the edges from one of its ends to the other.
    const Double3 half = convert<double>(boxOrHull.halfExtents);
    for (uint32_t first = 0; first < 3; ++first) {
        for (uint32_t turn = 1; turn < 3; ++turn) {
            Tetrahedron corners{-half, -half, half, half};
            corners[1][first] *= -1;
            corners[2][(first + turn) % 3] *= -1;
            addClipped(corners, sides, sum);
        }
    }
    return sum;
}

}  // namespace keel::detail
