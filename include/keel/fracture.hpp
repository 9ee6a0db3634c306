/// @file
/// Cutting a convex shape into convex pieces that fill it exactly. Lengths are metres.
#pragma once

#include <keel/geometry.hpp>
#include <keel/hooks.hpp>
#include <keel/result.hpp>
#include <keel/shapes.hpp>
#include <keel/types.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace keel {

/// How a shape is cut.
struct FractureOptions {
    std::uint32_t count = 8;  ///< Pieces: from 1 to `limits::maxPieces`.
    std::uint64_t seed = 0;   ///< The same seed gives the same pieces, on every machine.
    /// The pieces are smaller round this point, in the shape's frame. `Body::toLocal` brings a world point there.
    std::optional<Vec3> impact{};
    /// m from `impact` within which they are small. Otherwise an eighth of the shape's length.
    std::optional<float> impactRadius{};
};

/// A closed convex polyhedron, with the axes of the shape that it was cut from.
struct Piece {
    std::vector<Pos3> vertices{};                     ///< About its own centre of mass.
    std::vector<std::vector<std::uint32_t>> faces{};  ///< Indices into `vertices`, counter-clockwise from outside.
    Pos3 position{};                                  ///< Of its centre of mass, in the shape's frame.
    double volume = 0;                                ///< m³
    /// For each face, the number of the piece across it, or `noIndex` where it is part of the shape's surface.
    std::vector<std::uint32_t> neighbors{};
};

/// Cuts a box or hull into the Voronoi cells of `options.count` points inside it. Needs no world, and may run on any
/// thread.
/// @{
KEEL_API Result<std::vector<Piece>> fracture(const Box& box, const FractureOptions& options = {});
KEEL_API Result<std::vector<Piece>> fracture(const Hull& hull, const FractureOptions& options = {});
KEEL_API Result<std::vector<Piece>> fracture(const Geometry& geometry, const FractureOptions& options = {});
/// @}

/// The hull of the piece's vertices, with a budget of `limits::maxHullVertices`.
KEEL_API Result<Geometry> cook(const Piece& piece, const Allocator& allocator = {});

}  // namespace keel
