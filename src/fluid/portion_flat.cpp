// Portions of boxes and hulls.
#include "fluid/portion.hpp"

#include <keel/limits.hpp>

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

template <class Visit>
KEEL_INLINE void forEachHullTriangle(const HullShape& hull, Visit&& visit) {
    for (const HullFace& face : hull.faces) {
        const uint8_t* corners = &hull.corners[face.firstCorner];
        for (uint32_t i = 2; i < face.cornerCount; ++i)
            visit(corners[0], corners[i - 1], corners[i]);
    }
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

/// Sums tetrahedra from a point on the plane, so that the cut face adds nothing. A triangle that the plane crosses is
/// its one wet corner, or the whole less its one dry corner. Triangles are sorted first, which spares the branches.
Portion cutHull(const HullShape& hull, const CutPlane& side) {
    const Double3 apex = hull.unitMass.center + side.normal * side.depthOf(hull.unitMass.center);
    Double3 points[limits::maxHullVertices];
    double depths[limits::maxHullVertices];
    uint8_t wet[limits::maxHullVertices];
    for (uint32_t i = 0; i < hull.vertices.size(); ++i) {
        points[i] = convert<double>(hull.vertices[i]) - apex;
        depths[i] = -dot(side.normal, points[i]);
        wet[i] = depths[i] > 0 ? 1 : 0;
    }

    struct Fan {
        uint8_t corner[3];
        uint8_t wetBits;
    };
    Fan sunk[2 * limits::maxHullVertices];
    Fan crossed[2 * limits::maxHullVertices];
    uint32_t sunkCount = 0;
    uint32_t crossedCount = 0;
    forEachHullTriangle(hull, [&](uint8_t a, uint8_t b, uint8_t c) KEEL_INLINE_LAMBDA {
        const auto bits = static_cast<uint8_t>(wet[a] + 2 * wet[b] + 4 * wet[c]);
        sunk[sunkCount] = crossed[crossedCount] = {{a, b, c}, bits};
        sunkCount += 0b1110'1000U >> bits & 1;     // Two or three corners are wet.
        crossedCount += 0b0111'1110U >> bits & 1;  // One or two are.
    });

    Portion sum;  // Six times the volume, and 24 times the moment.
    for (const Fan& fan : std::span(sunk, sunkCount)) {
        const Double3 &a = points[fan.corner[0]], &b = points[fan.corner[1]], &c = points[fan.corner[2]];
        const double volume = dot(a, cross(b, c));
        sum += {volume, (a + b + c) * volume};
    }
    for (const Fan& fan : std::span(crossed, crossedCount)) {
        static constexpr uint8_t oddOneOut[8] = {0, 0, 1, 2, 2, 1, 0, 0};
        static constexpr uint8_t round[5] = {0, 1, 2, 0, 1};
        const uint8_t* order = &round[oddOneOut[fan.wetBits]];
        const uint8_t i = fan.corner[order[0]], j = fan.corner[order[1]], k = fan.corner[order[2]];
        const double toJ = depths[i] / (depths[i] - depths[j]);
        const double toK = depths[i] / (depths[i] - depths[k]);
        const double volume = dot(points[i], cross(points[j], points[k])) * (toJ * toK * (2 * wet[i] - 1));
        sum += {volume, (points[i] * (3 - toJ - toK) + points[j] * toJ + points[k] * toK) * volume};
    }
    const double volume = sum.volume / 6;
    return {volume, sum.moment * (1.0 / 24) + apex * volume};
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
