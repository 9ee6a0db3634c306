// Cooking a fracture's piece, whose vertices are doubles.
#pragma once

#include "geometry/cooking.hpp"

namespace keel::detail {

/// `Point` is `Pos3` or `Double3`, within `limits::maxShapeSize`.
template <class Point>
Result<Geometry> cookPiece(std::span<const Point> vertices, const Allocator& allocator) {
    Buffer<Vec3> points(allocator);
    if (!points.reserve(vertices.size()))
        return outOfMemory("a hull");
    for (const Point& vertex : vertices)
        points.push(toApi(convert<float>(Double3{vertex.x, vertex.y, vertex.z})));
    return cook(Hull{.points = points, .maxVertices = limits::maxHullVertices}, allocator);
}

}  // namespace keel::detail
