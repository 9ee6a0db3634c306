// Cutting a convex polyhedron by planes.
#pragma once

#include "geometry/polyhedron.hpp"

namespace keel::detail {

/// What is kept of a cut: the points `p` with `dot(normal, p - point) <= 0`.
struct HalfSpace {
    Double3 normal;  ///< Of any length.
    Double3 point;
};

/// A polyhedron as a list of edges in no order, so that a cut is a few passes with no branch to mispredict. Each vertex
/// is judged once and each crossed edge gets one new vertex, which the faces beside it share. So the result is closed
/// however the rounding falls, with no tolerance.
///
/// The calls that return a bool return false if memory is refused.
class Wireframe {
public:
    enum class Outcome : uint8_t { Missed, Cut, OutOfMemory };

    explicit Wireframe(const Allocator& allocator)
        : vertices_(allocator), edges_(allocator), labels_(allocator), heights_(allocator), oldVertices_(allocator),
          byVertex_(allocator), byFace_(allocator), links_(allocator), crossed_(allocator) {}

    [[nodiscard]] bool assign(const Polyhedron& solid);
    [[nodiscard]] bool assign(const Wireframe& other);
    /// Joins the edges up into faces.
    [[nodiscard]] bool toPolyhedron(Polyhedron& solid);

    /// The new face gets `label`. Some vertex must be in `kept`.
    Outcome cut(const HalfSpace& kept, uint32_t label);

    std::span<const Double3> vertices() const { return vertices_; }

private:
    /// Runs counter-clockwise round `face[i]` from `vertex[i]` to its other vertex.
    struct Edge {
        uint32_t vertex[2];
        uint32_t face[2];
    };

    void dropOutside();
    void closeCut();

    Buffer<Double3> vertices_;
    Buffer<Edge> edges_;
    Buffer<uint32_t> labels_;  ///< By face, those that have been cut away included.

    /// Scratch.
    /// @{
    Buffer<double> heights_;  ///< Of `oldVertices_`, above the plane.
    Buffer<Double3> oldVertices_;
    Buffer<uint32_t> byVertex_;
    Buffer<uint32_t> byFace_;
    Buffer<uint32_t> links_;  ///< Of the lists that start in one of those two.
    Buffer<Edge> crossed_;
    /// @}
};

}  // namespace keel::detail
