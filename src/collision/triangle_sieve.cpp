#include "collision/triangle_sieve.hpp"

#include "collision/segments.hpp"

namespace keel::detail {
namespace {

/// Tighter than the turned bounds, which for a ball or a rock would take in twice the triangles.
Aabb boundsIn(const Convex& convex, const Transform& placement) {
    const Float3x3& rotation = placement.rotation;
    if (convex.core == Core::Hull) {
        const Matrix3<Float4> turn = widen(rotation);
        Wide3 low = splat(Float4(huge));
        Wide3 high = -low;
        for (const Wide3& vertices : convex.hull->wideVertices) {
            const Wide3 turned = turn * vertices;
            low = min(low, turned);
            high = max(high, turned);
        }
        return {placement.position - maxAcross(-low), placement.position + maxAcross(high)};
    }
    if (convex.core != Core::Cylinder)
        return Aabb::around(placement.position, abs(rotation) * convex.halfExtents + splat(convex.radius));
    const Float3 disc = multiply(rotation.x, rotation.x) + multiply(rotation.z, rotation.z);
    return Aabb::around(placement.position, Float3{sqrt(disc.x), sqrt(disc.y), sqrt(disc.z)} * convex.halfExtents.x +
                                                abs(rotation.y) * convex.halfExtents.y);
}

KEEL_INLINE Wide3 lowOf(const Wide3 (&corners)[3]) { return min(min(corners[0], corners[1]), corners[2]); }
KEEL_INLINE Wide3 highOf(const Wide3 (&corners)[3]) { return max(max(corners[0], corners[1]), corners[2]); }

/// From the nearest point of the triangle's edges to `point`.
KEEL_INLINE Wide3 offsetFromRim(const Wide3 (&corners)[3], const Wide3& point) {
    const auto fromEdge = [&](uint32_t from, uint32_t to) KEEL_INLINE_LAMBDA {
        return point - nearestOn<Float4>({corners[from], corners[to] - corners[from]}, point);
    };
    const auto shorter = [](const Wide3& a, const Wide3& b)
                             KEEL_INLINE_LAMBDA { return select(lengthSquared(a) < lengthSquared(b), a, b); };
    return shorter(shorter(fromEdge(0, 1), fromEdge(1, 2)), fromEdge(2, 0));
}

}  // namespace

TriangleSieve::TriangleSieve(const Convex& body, const Transform& placement, float margin, bool twoSided)
    : body_(body), bounds_(inflated(boundsIn(body, placement), margin)), rotation_(widen(placement.rotation)),
      origin_(widen(placement.position)), center_(rotation_ * widen(body.center)), reach_(body.radius + margin),
      twoSided_(twoSided) {}

/// The least `dot(point, direction)` over the core.
Float4 TriangleSieve::lowestAlong(const Wide3& direction) const {
    const Wide3 local = transposeTimes(rotation_, direction);
    const Float3& half = body_.halfExtents;
    if (body_.core == Core::Cylinder)
        return -(abs(local.y) * half.y + sqrt(squared(local.x) + squared(local.z)) * half.x);
    if (body_.core != Core::Hull)
        return -dot(abs(local), widen(half));
    Float4 lowest = huge;
    for (const Float3& vertex : body_.hull->vertices)
        lowest = min(lowest, dot(widen(vertex), local));
    return lowest;
}

Mask4 TriangleSieve::nearOwnBox(const Wide3 (&corners)[3]) const {
    const Wide3 local[3] = {transposeTimes(rotation_, corners[0]), transposeTimes(rotation_, corners[1]),
                            transposeTimes(rotation_, corners[2])};
    return maxComponent(max(lowOf(local), -highOf(local)) - widen(body_.halfExtents)) <= reach_;
}

/// Bit i is set if the triangle in lane i passes. Axes are not normalised, so the reach is scaled instead.
uint32_t TriangleSieve::passing(const Wide3 (&inMesh)[3]) const {
    const Wide3 gaps = max(lowOf(inMesh) - widen(bounds_.high), widen(bounds_.low) - highOf(inMesh));
    uint32_t bits = laneBits(maxComponent(gaps) <= 0.0f);
    if (bits == 0)
        return 0;
    const Wide3 corners[3] = {inMesh[0] - origin_, inMesh[1] - origin_, inMesh[2] - origin_};
    if (body_.core == Core::Point || body_.core == Core::Hull) {
        const Wide3 toCenter = offsetFromRim(corners, center_);
        const Float4 highest =
            max(max(dot(corners[0], toCenter), dot(corners[1], toCenter)), dot(corners[2], toCenter));
        bits &= laneBits(lowestAlong(toCenter) - highest <= reach_ * length(toCenter));
    } else {
        bits &= laneBits(nearOwnBox(corners));
    }
    if (bits == 0)
        return 0;
    const Wide3 front = cross(inMesh[1] - inMesh[0], inMesh[2] - inMesh[0]);
    const Mask4 facing = dot(center_ - corners[0], front) >= 0.0f;
    const Wide3 normal = twoSided_ ? select(facing, front, -front) : front;
    bits &= laneBits(lowestAlong(normal) - dot(corners[0], normal) <= reach_ * length(normal));
    return twoSided_ ? bits : bits & laneBits(facing);
}

std::span<Triangle> TriangleSieve::sift(std::span<Triangle> triangles) const {
    size_t kept = 0;
    for (size_t first = 0; first < triangles.size(); first += 4) {
        const size_t count = min<size_t>(triangles.size() - first, 4);
        const auto gather = [&](uint32_t corner) KEEL_INLINE_LAMBDA {
            return Lanes<Float4>::gather(
                       [&](size_t i) { return &triangles[first + min(i, count - 1)].corners[corner]; })
                .xyz;
        };
        for (uint32_t bits = passing({gather(0), gather(1), gather(2)}) & ((1U << count) - 1); bits != 0;
             bits &= bits - 1)
            triangles[kept++] = triangles[first + lowestBit(bits)];
    }
    return triangles.first(kept);
}

}  // namespace keel::detail
