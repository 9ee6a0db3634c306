// Clipping a face of one box by a face of another, all four edges at once and with no branches.
#pragma once

#include "collision/points.hpp"
#include "collision/wide.hpp"

namespace keel::detail {

/// The points `center + s * u + t * v`, for s and t from -1 to 1.
struct Parallelogram {
    Float3 center;
    Float3 u;
    Float3 v;
};

/// Four entries, four exits, four corners, and room for one write past them.
using BoxPoints = FixedList<ManifoldPoint, 13>;

/// Adds the points that `mask` picks. A point's height becomes its separation.
KEEL_INLINE void addLanes(const Wide3& points, Mask4 mask, float reach, BoxPoints& list) {
    const uint32_t bits = laneBits(both(mask, points.z <= reach));
    const Quad<Float4> rows = transpose(points.x, points.y, 0.0f, points.z);
    uint32_t count = list.count;
    storeFloat4(&list[count], rows.xyz.x);
    storeFloat4(&list[count += bits & 1], rows.xyz.y);
    storeFloat4(&list[count += bits >> 1 & 1], rows.xyz.z);
    storeFloat4(&list[count += bits >> 2 & 1], rows.w);
    list.count = count + (bits >> 3);
}

/// Adds the corners of the part of `face` that is over the rectangle |x| <= halfX, |y| <= halfY and no higher than
/// z = reach. `face` must not be upright. Edges are cut as in Liang and Barsky's method.
KEEL_INLINE void clipToRectangle(const Parallelogram& face, float halfX, float halfY, float reach, BoxPoints& points) {
    const Float4 signsU = fromLanes(1, -1, -1, 1);
    const Float4 signsV = fromLanes(1, 1, -1, -1);
    const Wide3 center = widen(face.center);
    const Wide3 u = widen(face.u);
    const Wide3 v = widen(face.v);
    const Wide3 corners = center + u * signsU + v * signsV;
    const Mask4 inside = both(abs(corners.x) <= halfX, abs(corners.y) <= halfY);
    if (laneBits(inside) == 15)
        return addLanes(corners, inside, reach, points);

    const Wide3 edges = u * fromLanes(-2, 0, 2, 0) + v * fromLanes(0, -2, 0, 2);
    Float4 entry = 0.0f;
    Float4 exit = 1.0f;
    const auto cutToSlab = [&](Float4 start, Float4 delta, Float4 half) KEEL_INLINE_LAMBDA {
        const Float4 rate = 1.0f / select(abs(delta) > 1e-20f, delta, 1e-20f);
        const Float4 toLow = (-half - start) * rate;
        const Float4 toHigh = (half - start) * rate;
        entry = max(entry, min(toLow, toHigh));
        exit = min(exit, max(toLow, toHigh));
    };
    cutToSlab(corners.x, edges.x, halfX);
    cutToSlab(corners.y, edges.y, halfY);
    addLanes(corners + edges * entry, entry < exit, reach, points);
    addLanes(corners + edges * exit, both(entry < exit, exit < 1.0f), reach, points);

    const Float4 x = signsU * halfX;
    const Float4 y = signsV * halfY;
    const Float4 perArea = 1 / (face.u.x * face.v.y - face.u.y * face.v.x);
    const Float4 s = ((x - center.x) * v.y - (y - center.y) * v.x) * perArea;
    const Float4 t = ((y - center.y) * u.x - (x - center.x) * u.y) * perArea;
    addLanes({x, y, center.z + u.z * s + v.z * t}, max(abs(s), abs(t)) < 1.0f, reach, points);
}

}  // namespace keel::detail
