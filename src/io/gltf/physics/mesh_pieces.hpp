// The connected pieces of a triangle mesh, and what lies inside them.
#pragma once

#include "io/gltf/meshes.hpp"

#include <array>

namespace keel::detail::reading::gltf {

using Corners = std::array<Double3, 3>;

inline Double3 areaNormalOf(const Corners& t) { return cross(t[1] - t[0], t[2] - t[0]); }

struct MeshPiece {
    std::vector<Corners> triangles;
    bool closed = true;  ///< Each edge has another that runs the other way.

    /// Whether the piece surrounds a point along all six axes. So one with a few small holes still has an inside.
    bool surrounds(const Double3& point) const;
};

/// Vertices at one place count as one. A mesh of more than `most` pieces is given as a single one.
std::vector<MeshPiece> connectedPieces(const Triangles& mesh, uint32_t most);

}  // namespace keel::detail::reading::gltf
