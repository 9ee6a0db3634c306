#include "collision/simplex.hpp"

namespace keel::detail {
namespace {

/// A point of a simplex, by the corners that it needs.
struct Blend {
    Double3 point;
    uint32_t count;
    uint32_t corners[3];
    double weights[3];
};

KEEL_INLINE Blend nearestOnEdge(const Simplex& simplex, uint32_t i, uint32_t j) {
    const Double3& from = simplex.corners[i].point;
    const Double3& to = simplex.corners[j].point;
    const Double3 edge = to - from;
    const double along = -dot(from, edge);
    const double span = lengthSquared(edge);
    if (along <= 0)
        return {from, 1, {i}, {1}};
    if (along >= span)
        return {to, 1, {j}, {1}};
    const double fraction = along / span;
    return {from + edge * fraction, 2, {i, j}, {1 - fraction, fraction}};
}

KEEL_INLINE void keepNearer(Blend& nearest, const Blend& other) {
    if (nearest.count == 0 || lengthSquared(other.point) < lengthSquared(nearest.point))
        nearest = other;
}

Blend nearestOnTriangle(const Simplex& simplex, uint32_t i, uint32_t j, uint32_t k) {
    const Double3& a = simplex.corners[i].point;
    const Double3 ab = simplex.corners[j].point - a;
    const Double3 ac = simplex.corners[k].point - a;
    const Double3 normal = cross(ab, ac);
    const double total = lengthSquared(normal);
    const Double3 across = cross(a, normal);
    const double weightB = dot(across, ac);
    const double weightC = -dot(across, ab);
    const double weightA = total - weightB - weightC;
    const bool sliver = total <= 1e-22 * lengthSquared(ab) * lengthSquared(ac);
    if (!sliver && min(weightA, min(weightB, weightC)) >= 0) {
        const double scale = 1 / total;
        return {normal * (dot(normal, a) * scale), 3, {i, j, k}, {weightA * scale, weightB * scale, weightC * scale}};
    }
    Blend nearest{};
    if (sliver || weightA < 0)
        nearest = nearestOnEdge(simplex, j, k);
    if (sliver || weightB < 0)
        keepNearer(nearest, nearestOnEdge(simplex, i, k));
    if (sliver || weightC < 0)
        keepNearer(nearest, nearestOnEdge(simplex, i, j));
    return nearest;
}

/// Has no corners if the origin is inside.
Blend nearestOnTetrahedron(const Simplex& simplex) {
    const Double3& apex = simplex.corners[3].point;
    const Double3& a = simplex.corners[0].point;
    const Double3& b = simplex.corners[1].point;
    const Double3& c = simplex.corners[2].point;
    const double volume = dot(cross(b - a, c - a), apex - a);
    const Double3 apexCrossA = cross(apex, a);
    Blend nearest{};
    if (dot(cross(b, c), apex) * volume <= 0)
        nearest = nearestOnTriangle(simplex, 1, 2, 3);
    if (dot(apexCrossA, c) * volume >= 0)
        keepNearer(nearest, nearestOnTriangle(simplex, 0, 2, 3));
    if (dot(apexCrossA, b) * volume <= 0)
        keepNearer(nearest, nearestOnTriangle(simplex, 0, 1, 3));
    return nearest;
}

}  // namespace

Double3 Simplex::shrinkToNearest() {
    if (count == 1) {
        weights[0] = 1;
        return corners[0].point;
    }
    const Blend nearest = count == 2   ? nearestOnEdge(*this, 0, 1)
                          : count == 3 ? nearestOnTriangle(*this, 0, 1, 2)
                                       : nearestOnTetrahedron(*this);
    // A blend's corners are in rising order, so none is overwritten before it moves.
    for (uint32_t i = 0; i < nearest.count; ++i) {
        corners[i] = corners[nearest.corners[i]];
        weights[i] = nearest.weights[i];
    }
    count = nearest.count == 0 ? 4 : nearest.count;
    return nearest.point;
}

}  // namespace keel::detail
