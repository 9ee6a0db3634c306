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

/// The share of an edge that is wet, from the depths of its ends.
KEEL_INLINE Float4 wetShare(Float4 one, Float4 other) {
    return (max(one, 0.0f) + max(other, 0.0f)) / max(abs(one) + abs(other), 1e-30f);
}

/// Three times the integral of one corner's barycentric weight over a triangle's wet part, as a share of its area, from
/// the wet shares of the edges beside that corner and of the one opposite. The wet part is the tip at the one wet
/// corner, or the whole less the tip at the one dry corner; some share is always 0 or 1, so this fits all six cases.
KEEL_INLINE Float4 cornerWeight(Float4 left, Float4 right, Float4 opposite) {
    return left * right * (3.0f - (left + right)) + opposite * squared(left - right);
}

/// Of the tetrahedra from the origin, which is on the plane, to four triangles: 24 times the wet moment, and 18 times
/// the wet volume. Each corner comes with its depth.
KEEL_INLINE Quad<Float4> wetTetrahedra(const Quad<Float4>& a, const Quad<Float4>& b, const Quad<Float4>& c) {
    const Float4 ab = wetShare(a.w, b.w);
    const Float4 bc = wetShare(b.w, c.w);
    const Float4 ca = wetShare(c.w, a.w);
    const Vector3<Float4> weights =
        Vector3<Float4>{cornerWeight(ca, ab, bc), cornerWeight(ab, bc, ca), cornerWeight(bc, ca, ab)} *
        dot(a.xyz, cross(b.xyz - a.xyz, c.xyz - a.xyz));
    return {a.xyz * weights.x + b.xyz * weights.y + c.xyz * weights.z, weights.x + weights.y + weights.z};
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

/// Sums tetrahedra from a point on the plane, so that the cut face adds nothing.
Portion cutHull(const HullShape& hull, const CutPlane& side) {
    const Float3 apex = convert<float>(hull.unitMass.center + side.normal * side.depthOf(hull.unitMass.center));
    const Vector3<Float4> inward = convert<Float4>(-convert<float>(side.normal));
    alignas(16) Quad<float> points[limits::maxHullVertices + 1];
    for (uint32_t i = 0; i < hull.wideVertices.size(); ++i) {
        const Vector3<Float4> point = hull.wideVertices[i] - convert<Float4>(apex);
        Lanes<Float4>::scatter([&](uint32_t lane) { return &points[4 * i + lane]; }, {point, dot(inward, point)});
    }

    // In fours; the spare ones have no area.
    uint8_t triangles[2 * limits::maxHullVertices + 4][3];
    uint32_t count = 0;
    if (hull.corners.size() == 3 * hull.faces.size()) {
        count = hull.faces.size();
        std::memcpy(triangles, hull.corners.data(), hull.corners.size());
    } else {
        forEachHullTriangle(hull, [&](uint8_t a, uint8_t b, uint8_t c) {
            const uint8_t corners[3] = {a, b, c};
            std::memcpy(triangles[count++], corners, sizeof corners);
        });
    }
    std::memset(&triangles[count], 0, 3 * sizeof triangles[0]);

    Quad<Float4> sums{splat(Float4(0.0f)), 0.0f};
    for (uint32_t first = 0; first < count; first += 4) {
        const auto corner = [&](uint32_t i) KEEL_INLINE_LAMBDA {
            return Lanes<Float4>::gather([&](uint32_t lane) { return &points[triangles[first + lane][i]]; });
        };
        const Quad<Float4> wet = wetTetrahedra(corner(0), corner(1), corner(2));
        sums = {sums.xyz + wet.xyz, sums.w + wet.w};
    }
    alignas(16) Quad<float> lanes[4];
    Lanes<Float4>::scatter([&](uint32_t lane) { return &lanes[lane]; }, sums);
    Portion sum;
    for (const Quad<float>& lane : lanes)
        sum += {lane.w, convert<double>(lane.xyz)};
    const double volume = sum.volume * (1.0 / 18);
    return {volume, sum.moment * (1.0 / 24) + convert<double>(apex) * volume};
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
