#include "collision/collide.hpp"

#include "collision/convex_pair.hpp"
#include "collision/feature.hpp"
#include "collision/mesh_pair.hpp"
#include "collision/part_pairs.hpp"

namespace keel::detail {
namespace {

/// Parts are sought this many margins away, so that compounds that are apart get a useful clearance.
constexpr float partSearchMargins = 3;

/// `cosine` is from the shape's Y axis to the normal.
KEEL_INLINE void setRadii(ManifoldSide& side, const Shape& shape, float cosine) {
    side.radius = shape.radius;
    side.rollingRadius =
        shape.type == ShapeType::Cylinder && touchesWithSide(cosine) ? shape.halfExtents.x : shape.radius;
}

/// Of points along one line, keeps the two ends, in order, and the deepest if it is below them. So a wheel gets
/// the same patch from a mesh as from a box.
void keepEnds(Manifold& manifold, const Float3& line) {
    constexpr float depthWeight = 20;  // Of two at one end, the deeper wins.
    const auto least = [&](float along) {
        const auto rank = [&](const ManifoldPoint& p) {
            return along * dot(p.onB - manifold.points[0].onB, line) + depthWeight * p.separation;
        };
        ManifoldPoint best = manifold.points[0];
        for (const ManifoldPoint& point : std::span(manifold.points, manifold.pointCount))
            best = rank(point) < rank(best) ? point : best;
        return best;
    };
    const ManifoldPoint kept[3] = {least(1), least(-1), least(0)};
    manifold.pointCount = kept[2].separation < min(kept[0].separation, kept[1].separation) - 1e-4f ? 3 : 2;
    for (uint32_t i = 0; i < 3; ++i)
        manifold.points[i] = kept[i];
}

KEEL_INLINE void setSideB(Manifold& manifold, const CollideInput& input) {
    const Float3& axis = input.bInA.rotation.y;
    const float cosine = dot(manifold.normal, axis);
    setRadii(manifold.b, *input.b, cosine);
    if (manifold.b.rollingRadius == manifold.b.radius)
        return;
    // The point where a rolling cylinder touches is always the one that faces the other shape. A point ahead of that,
    // such as a mesh's next edge gives, would be seen to swing down as the cylinder spins, and would brake it.
    if (input.a->hasTriangles) {
        const Float3 facing =
            input.bInA.position - normalized(manifold.normal - axis * cosine) * manifold.b.rollingRadius;
        for (ManifoldPoint& point : std::span(manifold.points, manifold.pointCount))
            point.onB = facing + axis * dot(point.onB - facing, axis);
    }
    if (manifold.pointCount > 1 && (manifold.pointCount == 2 || input.a->hasTriangles))
        keepEnds(manifold, axis);
}

/// The manifolds that there was room for.
std::span<Manifold> written(std::span<Manifold> manifolds, uint32_t count) {
    return manifolds.first(min<size_t>(count, manifolds.size()));
}

KEEL_INLINE CollideResult collideSolids(const CollideInput& input, Manifold& manifold) {
    const float separation =
        collideConvex({*input.a, *input.b, input.bInA, input.margin, *input.convexCache}, manifold);
    if (separation > input.margin)
        return {0, separation};
    manifold.a = {};
    manifold.b = {};
    setRadii(manifold.a, *input.a, manifold.normal.y);
    setSideB(manifold, input);
    return {1, 0};
}

/// Neither shape is a compound.
KEEL_INLINE CollideResult collidePieces(const CollideInput& input, std::span<Manifold> manifolds) {
    if (input.a->isConvex() && !manifolds.empty())
        return collideSolids(input, manifolds[0]);
    if (input.a->isConvex()) {
        Manifold unwanted;
        return collideSolids(input, unwanted);
    }
    const uint32_t count = collideTriangles(input, manifolds);
    for (Manifold& manifold : written(manifolds, count))
        setSideB(manifold, input);
    return {count, input.margin};
}

void setPart(ManifoldSide& side, const Piece& piece) {
    side.part = piece.index;
    if (side.material == nullptr && piece.part != nullptr && piece.part->hasMaterial)
        side.material = &piece.part->material;
}

CollideResult collideCompounds(const CollideInput& input, std::span<Manifold> manifolds) {
    const float reach = partSearchMargins * input.margin;
    CollideResult total{0, reach};
    forEachPiecePair(*input.a, *input.b, input.bInA, reach, [&](const Piece& a, const Piece& b, const Transform& bInA) {
        const std::span<Manifold> room = manifolds.subspan(written(manifolds, total.count).size());
        ConvexCache cold;
        const CollideResult result = collidePieces({a.shape, b.shape, bInA, input.margin, &cold, nullptr}, room);
        for (Manifold& manifold : written(room, result.count)) {
            setPart(manifold.a, a);
            setPart(manifold.b, b);
            if (a.part != nullptr)
                moveManifold(manifold, a.part->transform);
        }
        total = {total.count + result.count, min(total.clearance, result.clearance)};
    });
    return total;
}

}  // namespace

CollideResult collide(const CollideInput& input, std::span<Manifold> manifolds) {
    const bool simple = input.a->type != ShapeType::Compound && input.b->type != ShapeType::Compound;
    return simple ? collidePieces(input, manifolds) : collideCompounds(input, manifolds);
}

}  // namespace keel::detail
