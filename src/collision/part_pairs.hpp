// The pairs of simple shapes within two shapes that may be compounds.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// A shape that is not a compound: a part of one, or the whole.
struct Piece {
    const Shape* shape;
    const CompoundPart* part = nullptr;  ///< Null for the whole.
    uint32_t index = none;               ///< Of the part.
};

/// Calls `visit(piece)` for the shape, or for each of its parts that comes within `reach` of `other`'s bounds.
template <class Visit>
void forEachPieceNear(const Shape& shape, const Shape& other, const Transform& otherInShape, float reach,
                      Visit&& visit) {
    if (shape.type != ShapeType::Compound)
        return visit(Piece{&shape});
    const auto& compound = shape.as<CompoundShape>();
    forEachOverlap(compound.tree.data(), inflated(transformed(otherInShape, other.bounds), reach), [&](uint32_t index) {
        const CompoundPart& part = compound.parts[index];
        visit(Piece{part.shape, &part, index});
    });
}

/// Calls `visit(pieceA, pieceB, pieceBInPieceA)` for every pair within `reach` metres, and some that are further.
template <class Visit>
void forEachPiecePair(const Shape& a, const Shape& b, const Transform& bInA, float reach, Visit&& visit) {
    forEachPieceNear(b, a, inverse(bInA), reach, [&](const Piece& pieceB) {
        const Transform inA = pieceB.part != nullptr ? bInA * pieceB.part->transform : bInA;
        forEachPieceNear(a, *pieceB.shape, inA, reach, [&](const Piece& pieceA) {
            if (pieceA.part == nullptr)
                return visit(pieceA, pieceB, inA);
            const Transform& frame = pieceA.part->transform;
            visit(pieceA, pieceB, Transform{transposed(frame.rotation) * inA.rotation, toLocal(frame, inA.position)});
        });
    });
}

}  // namespace keel::detail
