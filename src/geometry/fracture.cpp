// Fracture's public calls.
#include "geometry/cook_piece.hpp"
#include "geometry/voronoi.hpp"

namespace keel {

using namespace detail;

namespace {

Piece pieceOf(const Polyhedron& cell, const Bulk& bulk) {
    Piece piece{.position = toApi(bulk.centroid), .volume = bulk.volume};
    piece.vertices.reserve(cell.vertices.size());
    piece.faces.reserve(cell.faces.size());
    piece.neighbors.reserve(cell.faces.size());
    for (const Double3& vertex : cell.vertices)
        piece.vertices.push_back(toApi(vertex));
    for (const Polyhedron::Face& face : cell.faces) {
        const std::span<const uint32_t> ring = cell.cornersOf(face);
        piece.faces.emplace_back(ring.begin(), ring.end());
        piece.neighbors.push_back(face.label);
    }
    return piece;
}

Result<std::vector<Piece>> fractureCooked(const Result<Geometry>& cooked, const FractureOptions& options) {
    const FloatMode mode;
    KEEL_TRY(cooked);
    if (!cooked->valid())
        return makeError(ErrorCode::InvalidArgument, "the geometry is null; give a box or hull that cook returned");
    VoronoiCells cells(Allocator{});
    KEEL_TRY(cells.prepare(*GeometryAccess::shapeOf(*cooked), options));
    std::vector<Piece> pieces;
    pieces.reserve(options.count);
    for (uint32_t site = 0; site < options.count; ++site) {
        KEEL_TRY(cells.cut(site));
        pieces.push_back(pieceOf(cells.cell(), cells.bulk()));
    }
    return pieces;
}

}  // namespace

Result<std::vector<Piece>> fracture(const Box& box, const FractureOptions& options) {
    return fractureCooked(cook(box), options);
}

Result<std::vector<Piece>> fracture(const Hull& hull, const FractureOptions& options) {
    return fractureCooked(cook(hull), options);
}

Result<std::vector<Piece>> fracture(const Geometry& geometry, const FractureOptions& options) {
    return fractureCooked(geometry, options);
}

Result<Geometry> cook(const Piece& piece, const Allocator& allocator) {
    const FloatMode mode;
    for (size_t i = 0; i < piece.vertices.size(); ++i) {
        if (const Pos3& vertex = piece.vertices[i]; !isWithin<double>(fromApi(vertex), limits::maxShapeSize))
            return makeError(isFinite(fromApi(vertex)) ? ErrorCode::LimitExceeded : ErrorCode::InvalidArgument,
                             "Piece.vertices[{}] is ({:g}, {:g}, {:g}); give finite coordinates within {:g} m", i,
                             vertex.x, vertex.y, vertex.z, limits::maxShapeSize);
    }
    Result<Geometry> hull = cookPiece<Pos3>(piece.vertices, allocator);
    if (!hull && hull.error().code == ErrorCode::DegenerateGeometry)
        return makeError(ErrorCode::DegenerateGeometry,
                         "Piece.vertices, {} of them, span no volume that a hull can hold; give a thicker piece",
                         piece.vertices.size());
    return hull;
}

}  // namespace keel
