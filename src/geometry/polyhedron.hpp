// Convex polyhedra in double.
#pragma once

#include "geometry/cutting_frame.hpp"

namespace keel::detail {

/// Closed and convex, with faces that are flat to within a double's rounding.
struct Polyhedron {
    struct Face {
        uint32_t firstCorner;
        uint32_t cornerCount;
        uint32_t label;  ///< Of the cut that made it, or `none`.
    };

    explicit Polyhedron(const Allocator& allocator) : vertices(allocator), corners(allocator), faces(allocator) {}

    /// Becomes a box or hull, in its cutting frame. False if memory is refused.
    [[nodiscard]] bool assign(const Shape& shape, const CuttingFrame& frame);

    /// Ends a face: its corners are those that were pushed since the last one. There must be room.
    void closeFace(uint32_t label) {
        const uint32_t first = faces.empty() ? 0 : faces.back().firstCorner + faces.back().cornerCount;
        if (corners.size() > first)
            faces.push({first, corners.size() - first, label});
    }

    std::span<const uint32_t> cornersOf(const Face& face) const {
        return {corners.data() + face.firstCorner, face.cornerCount};
    }

    /// Calls `visit(a, b, c)` with the corners of triangles that cover the surface.
    template <class Visit>
    void forEachTriangle(Visit visit) const {
        for (const Face& face : faces) {
            const std::span<const uint32_t> ring = cornersOf(face);
            for (size_t i = 2; i < ring.size(); ++i)
                visit(vertices[ring[0]], vertices[ring[i - 1]], vertices[ring[i]]);
        }
    }

    Buffer<Double3> vertices;
    Buffer<uint32_t> corners;  ///< Vertex indices, counter-clockwise seen from outside.
    Buffer<Face> faces;
};

struct Bulk {
    double volume;  ///< m³
    Double3 centroid;
};

Bulk bulkOf(const Polyhedron& solid);

}  // namespace keel::detail
