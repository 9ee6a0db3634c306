// Convex shapes as the distance routines see them: a core, known by its support function, grown by a radius.
#pragma once

#include "collision/wide.hpp"
#include "geometry/shape.hpp"

namespace keel::detail {

enum class Core : uint8_t { Point, Segment, Box, Cylinder, Hull, Triangle };

KEEL_INLINE uint32_t otherEnd(const HullEdge& edge, uint32_t vertex) {
    return vertex ^ edge.vertex[0] ^ edge.vertex[1];
}

/// The vertex that lies furthest along `direction`.
uint32_t supportVertex(const HullShape& hull, const Float3& direction);

struct Support {
    Float3 point;
    uint32_t vertex;  ///< For `Convex::vertex`; below 256.
};

/// A view: the hull or the triangle's corners must outlive it. Lengths are metres, in the shape's frame.
struct Convex {
    Core core = Core::Point;
    /// Added to the core all round. A negative one lets other shapes that far into the core.
    float radius = 0;
    float size = 0;  ///< Roughly its bounding radius, which scales tolerances.
    Float3 halfExtents{};
    Float3 center{};  ///< A point well inside.
    const HullShape* hull = nullptr;
    const Float3* corners = nullptr;  ///< A triangle's three.

    /// A point of the core that lies furthest along `direction`, which need not have unit length.
    KEEL_INLINE Support support(const Float3& direction) const {
        switch (core) {
        case Core::Hull: {
            const uint32_t index = supportVertex(*hull, direction);
            return {hull->vertices[index], index};
        }
        case Core::Cylinder:
            return {rimPoint(direction), 0};
        case Core::Triangle: {
            const uint32_t better = dot(corners[1] - corners[0], direction) > 0 ? 1 : 0;
            const uint32_t index = dot(corners[2] - corners[better], direction) > 0 ? 2 : better;
            return {corners[index], index};
        }
        default: {
            const uint32_t index =
                laneBits(direction.x < 0) | laneBits(direction.y < 0) << 1 | laneBits(direction.z < 0) << 2;
            return {boxCorner(index), index};
        }
        }
    }

    /// A point that `support` gave before. Any number gives some point of the core; a cylinder has only its centre.
    KEEL_INLINE Float3 vertex(uint32_t index) const {
        switch (core) {
        case Core::Hull:
            return hull->vertices[min(index, hull->vertices.size() - 1)];
        case Core::Cylinder:
            return {};
        case Core::Triangle:
            return corners[min(index, 2U)];
        default:
            return boxCorner(index);
        }
    }

private:
    /// Bit i of `index` is set on the negative side of axis i. Points and segments are boxes with no thickness.
    KEEL_INLINE Float3 boxCorner(uint32_t index) const {
        constexpr float sign[2] = {1, -1};
        return multiply(halfExtents, {sign[index & 1], sign[index >> 1 & 1], sign[index >> 2 & 1]});
    }

    KEEL_INLINE Float3 rimPoint(const Float3& direction) const {
        const Float3 outward = normalizedOr(Float3{direction.x, 0, direction.z}, {1, 0, 0}) * halfExtents.x;
        return {outward.x, direction.y < 0 ? -halfExtents.y : halfExtents.y, outward.z};
    }
};

KEEL_INLINE Convex convexOf(const Shape& shape) {
    assert(shape.isConvex());
    constexpr Core cores[] = {Core::Point, Core::Segment, Core::Box, Core::Cylinder, Core::Hull};
    return {.core = cores[static_cast<uint32_t>(shape.type)],
            .radius = shape.radius,
            .size = shape.outerRadius,
            .halfExtents = shape.halfExtents,
            .center = shape.innerCenter,
            .hull = shape.type == ShapeType::Hull ? &shape.as<HullShape>() : nullptr};
}

KEEL_INLINE Convex convexOf(const Float3 (&corners)[3]) {
    return {.core = Core::Triangle,
            .size = maxComponent(max(abs(corners[1] - corners[0]), abs(corners[2] - corners[0]))),
            .center = (corners[0] + corners[1] + corners[2]) * (1.0f / 3),
            .corners = corners};
}

/// With its surface moved in by `inset`, which is less than its inner radius. Hulls get a negative radius, since
/// scaling would take far more from the ends of a plank than from its sides.
inline Convex shrunk(Convex convex, float inset) {
    if (convex.core == Core::Box || convex.core == Core::Cylinder)
        convex.halfExtents -= splat(inset);
    else
        convex.radius -= inset;
    return convex;
}

}  // namespace keel::detail
