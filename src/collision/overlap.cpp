#include "collision/collide.hpp"
#include "collision/part_pairs.hpp"
#include "collision/triangles.hpp"

namespace keel::detail {
namespace {

bool overlapConvex(const Convex& a, const Convex& b, const Transform& bInA) {
    return distance(a, b, bInA, 0).separation <= 0;
}

bool overlapPieces(const Shape& a, const Shape& b, const Transform& bInA) {
    const Convex convex = convexOf(b);
    if (a.isConvex())
        return overlapConvex(convexOf(a), convex, bInA);
    bool found = false;
    forEachTriangle(a, transformed(bInA, b.bounds), [&](const Triangle& triangle) {
        found = found || overlapConvex(convexOf(triangle.corners), convex, bInA);
    });
    return found;
}

}  // namespace

bool overlap(const Shape& a, const Shape& b, const Transform& bInA) {
    bool found = false;
    forEachPiecePair(a, b, bInA, 0, [&](const Piece& pieceA, const Piece& pieceB, const Transform& placement) {
        found = found || overlapPieces(*pieceA.shape, *pieceB.shape, placement);
    });
    return found;
}

}  // namespace keel::detail
