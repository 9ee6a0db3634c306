// Convex polyhedra in double, and cutting them by planes.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// Closed and convex, with faces that are flat to within a double's rounding.
struct Polyhedron {
    struct Face {
        uint32_t firstCorner;
        uint32_t cornerCount;
        uint32_t label;  ///< Of the cut that made it, or `none`.
    };

    explicit Polyhedron(const Allocator& allocator) : vertices(allocator), corners(allocator), faces(allocator) {}

    /// Becomes a box or hull, about its `innerCenter`. False if memory is refused.
    [[nodiscard]] bool assign(const Shape& shape);
    [[nodiscard]] bool assign(const Polyhedron& other);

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

/// What is kept of a cut: the points `p` with `dot(normal, p - point) <= 0`.
struct HalfSpace {
    Double3 normal;  ///< Of any length.
    Double3 point;
};

/// Each vertex is judged once and each crossed edge gets one new vertex, which the faces beside it share. So the result
/// is closed however the rounding falls, with no tolerance.
class PlaneCutter {
public:
    enum class Outcome : uint8_t { Missed, Cut, OutOfMemory };

    explicit PlaneCutter(const Allocator& allocator)
        : result_(allocator), heights_(allocator), keptAs_(allocator), lastCrossing_(allocator), crossings_(allocator) {
    }

    /// The new face gets `label`. Some vertex must be in `kept`.
    Outcome cut(Polyhedron& solid, const HalfSpace& kept, uint32_t label);

private:
    /// Where the plane crosses an edge.
    struct Crossing {
        uint32_t inner;    ///< The end that is kept.
        uint32_t sibling;  ///< The crossing before it with the same outer end, or `none`.
        uint32_t vertex;   ///< In the result.
        uint32_t next;     ///< The crossing after it round the new face.
    };

    bool isOutside(uint32_t vertex) const { return keptAs_[vertex] == none; }
    bool prepare(const Polyhedron& solid);
    uint32_t crossingOf(const Polyhedron& solid, uint32_t inner, uint32_t outer);
    void cutFace(const Polyhedron& solid, const Polyhedron::Face& face);
    void trimRing(const Polyhedron& solid, std::span<const uint32_t> ring);
    void addCap(uint32_t label);

    Polyhedron result_;
    Buffer<double> heights_;         ///< By vertex, above the plane.
    Buffer<uint32_t> keptAs_;        ///< By vertex: its index in the result, or `none`.
    Buffer<uint32_t> lastCrossing_;  ///< By vertex that is cut off.
    Buffer<Crossing> crossings_;
};

}  // namespace keel::detail
