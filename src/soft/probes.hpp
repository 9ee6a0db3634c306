// How far a point or an edge is from a convex shape, in the shape's frame.
#pragma once

#include "collision/segments.hpp"
#include "geometry/shape.hpp"

namespace keel::detail {

/// A plane that has all of the shape behind it, and is as far from the point as any.
struct Standoff {
    Float3 normal;
    float distance;  ///< m; negative inside.
    bool onRim;      ///< It touches the shape at an edge or a corner, not on a face.
};

KEEL_INLINE Standoff probeBall(const Float3& fromCenter, float radius) {
    const float size = length(fromCenter);
    return {size > 1e-12f ? fromCenter * (1 / size) : Float3{0, 1, 0}, size - radius, false};
}

KEEL_INLINE Standoff probeBox(const Float3& half, const Float3& point) {
    const Float3 beyond = abs(point) - half;
    const Float3 signs{point.x < 0 ? -1.0f : 1.0f, point.y < 0 ? -1.0f : 1.0f, point.z < 0 ? -1.0f : 1.0f};
    const Float3 outside = max(beyond, {});
    const float most = maxComponent(beyond);
    if (outside.x + outside.y + outside.z > max(most, 1e-12f)) {
        const float size = length(outside);
        return {multiply(outside, signs) * (1 / size), size, true};
    }
    if (beyond.y == most)
        return {{0, signs.y, 0}, most, false};
    return {beyond.x == most ? Float3{signs.x, 0, 0} : Float3{0, 0, signs.z}, most, false};
}

/// In the half plane through its axis and the point, a cylinder is a rectangle.
KEEL_INLINE Standoff probeCylinder(const Float3& half, const Float3& point) {
    const Float3 outward = normalizedOr(Float3{point.x, 0, point.z}, {1, 0, 0});
    const Standoff flat = probeBox({half.x, half.y, huge}, {dot(outward, point), point.y, 0});
    return {outward * flat.normal.x + Float3{0, flat.normal.y, 0}, flat.distance, flat.onRim};
}

/// By its faces alone, so that beyond an edge the distance is too small, and never too great.
KEEL_INLINE Standoff probeHull(const HullShape& hull, const Float3& point) {
    const Wide3 wide = widen(point);
    const Greatest face = findGreatest(hull.widePlanes.size(), [&](uint32_t group) {
        return dot(hull.widePlanes[group].xyz, wide) - hull.widePlanes[group].w;
    });
    return {hull.planes[face.index].normal, face.value, false};
}

KEEL_INLINE Standoff probeConvex(const Shape& shape, const Float3& point) {
    switch (shape.type) {
    case ShapeType::Box:
        return probeBox(shape.halfExtents, point);
    case ShapeType::Cylinder:
        return probeCylinder(shape.halfExtents, point);
    case ShapeType::Hull:
        return probeHull(shape.as<HullShape>(), point);
    default:
        return probeBall({point.x, point.y - clamp(point.y, -shape.halfExtents.y, shape.halfExtents.y), point.z},
                         shape.radius);
    }
}

/// The same for the nearest point of an edge. `distance` is `huge` if no plane parts them: it runs through a plate.
struct EdgeStandoff : Standoff {
    float along;  ///< From 0 at the edge's start to 1 at its end.
};

/// `atStart` and `atEnd` are the probes of its ends. `tolerance` is in metres.
EdgeStandoff probeEdge(const Shape& shape, const Segment<float>& edge, const Standoff& atStart, const Standoff& atEnd,
                       float tolerance);

/// For a triangle with the unit normal `normal`. The distance is negative behind its face, and `huge` behind its plane
/// and beside it.
Standoff probeTriangle(const Float3 (&corners)[3], const Float3& normal, const Float3& point);

}  // namespace keel::detail
