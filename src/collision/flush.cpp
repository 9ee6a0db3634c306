#include "collision/flush.hpp"

#include "collision/facet.hpp"

namespace keel::detail {
namespace {

/// Surfaces are flush if they differ by no more than this many metres, or this share of the body's inner radius.
constexpr float flushHeight = 1e-3f;
constexpr float flushShare = 0.1f;
/// Normals that differ by less than this, in radians, are those of one surface.
constexpr float sameSlope = 1e-4f;
/// Normals that differ by less may both be supports, such as those of a box that lies across the seam.
constexpr float supportSlope = 0.05f;
constexpr uint32_t mostNeighbourManifolds = 16;

float flushFor(const Shape& body) { return min(flushHeight, flushShare * body.thinnest); }

/// A manifold as one of its two sides sees it, with that side's piece.
struct Touch {
    const Shape* piece;
    Transform place;
    const Manifold* manifold;
    bool isB;

    Touch(const Shape& shape, const Transform& shapePlace, const Manifold& points, bool sideB)
        : piece(&shape), place(shapePlace), manifold(&points), isB(sideB) {
        if (const uint32_t part = (isB ? points.b : points.a).part; part != none) {
            piece = shape.as<CompoundShape>().parts[part].shape;
            place = shapePlace * shape.as<CompoundShape>().parts[part].transform;
        }
    }

    Float3 normal() const { return isB ? -manifold->normal : manifold->normal; }
    Float3 pointOnPiece(const ManifoldPoint& point) const {
        return isB ? point.onB : point.onB - manifold->normal * point.separation;
    }
    ManifoldPoint deepest() const {
        ManifoldPoint best = manifold->points[0];
        for (const ManifoldPoint& point : std::span(manifold->points, manifold->pointCount))
            best = point.separation < best.separation ? point : best;
        return best;
    }
};

float distanceFromOrigin(const Facet& facet) {
    if (Prism(facet).holds({}))
        return abs(facet.heightOf({}));
    float least = huge;
    for (uint32_t edge = 0; edge < 3; ++edge)
        least = min(least, length(nearestOn(facet.edge(edge), {})));
    return least;
}

/// Zero inside a solid, and `reach` if it is more than that.
float gapTo(const Touch& touch, const Float3& point, float reach) {
    const Shape& piece = *touch.piece;
    const Float3 local = toLocal(touch.place, point);
    if (piece.type == ShapeType::Box)
        return min(length(max(abs(local) - piece.halfExtents, {})), reach);
    if (piece.isConvex())
        return clamp(distance(convexOf(piece), {.size = reach}, {Float3x3::identity(), local}, reach).separation, 0.0f,
                     reach);
    float least = reach;
    forEachTriangle(piece, Aabb::around(local, splat(reach)), [&](const Triangle& triangle) {
        const Float3* corners = triangle.corners;
        least = min(least, distanceFromOrigin({triangle,
                                               false,
                                               {corners[0] - local, corners[1] - local, corners[2] - local},
                                               normalizedOr(triangle.areaNormal(), {0, 1, 0})}));
    });
    return least;
}

/// Bit i is set if `surface` hides point i of `touch`.
uint32_t hiddenPoints(const Touch& touch, const Touch& surface, float flush) {
    const Float3 up = surface.normal();
    const Float3 normal = touch.normal();
    const Float3 uphill = up - normal * dot(up, normal);
    const float slope = length(uphill);
    const ManifoldPoint support = surface.deepest();
    if (slope < sameSlope || support.separation > touch.deepest().separation + flush)
        return 0;
    const Float3 level = surface.pointOnPiece(support);
    uint32_t hidden = 0;
    for (uint32_t i = 0; i < touch.manifold->pointCount; ++i) {
        const ManifoldPoint& point = touch.manifold->points[i];
        const Float3 place = touch.pointOnPiece(point);
        const float height = dot(place - level, up);
        const float partnerHeight = height + dot(normal, up) * point.separation;
        if (height > flush || partnerHeight < min(support.separation, 0.0f) - flush)
            continue;
        // A manifold's points may lie a little off the piece.
        const float error = gapTo(touch, place, 8 * flush);
        if (slope < supportSlope && gapTo(surface, place, 16 * flush) > error + 2 * flush)
            continue;
        // Follows the plane of the contact up out of the surface. A wall, step or ramp is still there.
        const Float3 above = place + uphill * ((flush - height) / squared(slope));
        hidden |= gapTo(touch, above, 16 * flush) > error + flush / 8 ? 1U << i : 0;
    }
    return hidden;
}

/// A sharp edge that slides on a surface would slip under a wall that stands on it, by the seam. If that is what the
/// contact is, turns its normal along the surface, and returns true.
bool levelAtWall(Manifold& manifold, const Touch& touch, const Float3& up, float flush) {
    const Float3 normal = touch.normal();
    const Float3 along = normal - up * dot(normal, up);
    const float share = length(along);
    const Float3 foot = touch.pointOnPiece(touch.deepest());
    if (dot(normal, up) > -supportSlope || share < supportSlope ||
        gapTo(touch, foot + up * (4 * flush), 16 * flush) > gapTo(touch, foot, 8 * flush) + 2.5f * flush)
        return false;
    const Float3 level = along / share;
    for (ManifoldPoint& point : std::span(manifold.points, manifold.pointCount)) {
        const float separation = point.separation / share;
        point = {touch.pointOnPiece(point) + level * (touch.isB ? 0 : separation), separation};
    }
    manifold.normal = touch.isB ? -level : level;
    return true;
}

/// `manifold` is that of `touch`. Of two that hide each other, as at a corner sunk in the seam, the deeper stays.
void dropHidden(Manifold& manifold, const Touch& touch, const Touch& surface, float flush) {
    const uint32_t hidden = hiddenPoints(touch, surface, flush);
    if (hidden == 0 ||
        (surface.deepest().separation >= touch.deepest().separation && hiddenPoints(surface, touch, flush) != 0))
        return;
    // A face that lies across the seam needs all its points, and only takes the surface's normal.
    if (manifold.pointCount > 2 && manifold.b.rollingRadius == 0 &&
        lengthSquared(manifold.normal - surface.manifold->normal) < squared(supportSlope)) {
        manifold.normal = surface.manifold->normal;
        return;
    }
    if (levelAtWall(manifold, touch, surface.normal(), flush))
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < manifold.pointCount; ++i) {
        if ((hidden >> i & 1) == 0)
            manifold.points[kept++] = manifold.points[i];
    }
    manifold.pointCount = kept;
}

/// Whether any of a shape may lie above the plane of a contact with another, as it must to hide that.
bool risesAbove(const Shape& shape, const Transform& place, const Manifold& manifold) {
    if (manifold.pointCount == 0)
        return false;
    const ManifoldPoint& point = manifold.points[0];
    const Float3 up = transposeTimes(place.rotation, manifold.normal);
    const float top = shape.isConvex() ? dot(convexOf(shape).support(up).point, up) + shape.radius
                                       : dot(shape.bounds.center(), up) + dot(shape.bounds.halfExtents(), abs(up));
    return top > dot(point.onB - place.position, manifold.normal) - point.separation + 0.1f * sameSlope;
}

}  // namespace

FlushContacts::FlushContacts(const Shape& a, const Shape& b, const Transform& bInA, float margin,
                             std::span<Manifold> manifolds)
    : a_(a), b_(b), bInA_(bInA), margin_(margin), manifolds_(manifolds) {}

void FlushContacts::dropBetweenParts() {
    if (a_.type != ShapeType::Compound && b_.type != ShapeType::Compound)
        return;
    const Transform here = Transform::identity();
    const float flush = flushFor(b_);
    for (Manifold& manifold : manifolds_) {
        for (const Manifold& other : manifolds_) {
            const bool sameB = manifold.b.part == other.b.part;
            if (manifold.pointCount == 0 || other.pointCount == 0 || (manifold.a.part == other.a.part) == sameB ||
                lengthSquared(manifold.normal - other.normal) < squared(sameSlope))
                continue;
            if (sameB)
                dropHidden(manifold, {a_, here, manifold, false}, {a_, here, other, false}, flush);
            else
                dropHidden(manifold, {b_, bInA_, manifold, true}, {b_, bInA_, other, true}, flush);
        }
    }
}

void FlushContacts::dropBeside(const Shape& neighbour, const Transform& neighbourInA) {
    bool mayHide = false;
    for (const Manifold& manifold : manifolds_)
        mayHide = mayHide || risesAbove(neighbour, neighbourInA, manifold);
    if (!mayHide)
        return;

    Manifold surfaces[mostNeighbourManifolds];
    ConvexCache cold;
    const uint32_t count =
        collide({&neighbour, &b_, inverse(neighbourInA) * bInA_, margin_, &cold, nullptr}, surfaces).count;
    for (Manifold& surface : std::span(surfaces, min(count, mostNeighbourManifolds))) {
        moveManifold(surface, neighbourInA);
        for (Manifold& manifold : manifolds_) {
            if (manifold.pointCount != 0 && manifold.b.part == surface.b.part)
                dropHidden(manifold, {a_, Transform::identity(), manifold, false},
                           {neighbour, neighbourInA, surface, false}, flushFor(b_));
        }
    }
}

Aabb FlushContacts::bounds() const {
    Aabb box = Aabb::empty();
    for (const Manifold& manifold : manifolds_) {
        for (const ManifoldPoint& point : std::span(manifold.points, manifold.pointCount))
            box = merged(box, point.onB - manifold.normal * point.separation);
    }
    return inflated(box, 2 * flushHeight);
}

uint32_t FlushContacts::compact() {
    uint32_t kept = 0;
    for (const Manifold& manifold : manifolds_) {
        if (manifold.pointCount == 0)
            continue;
        if (&manifold != &manifolds_[kept])
            manifolds_[kept] = manifold;
        ++kept;
    }
    return kept;
}

}  // namespace keel::detail
