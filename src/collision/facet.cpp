#include "collision/facet.hpp"

#include <utility>

namespace keel::detail {
namespace {

/// A fold of less than this, in radians, is rounding in a flat surface.
constexpr float flatTolerance = 3e-4f;
/// A normal this near square to an edge, in radians, belongs to the edge rather than to its higher end.
constexpr float edgeTolerance = 4e-3f;

constexpr uint32_t nextCorner[4] = {1, 2, 0, 1};

const Float3& cornerInMesh(const Facet& facet, uint32_t corner) {
    return facet.triangle.corners[facet.flipped ? (3 - corner) % 3 : corner];
}

}  // namespace

Folds::Folds(const Shape& mesh, const Facet& facet)
    : mesh_(mesh), facet_(facet), wings_(wingsOf(mesh, facet.triangle.index)) {
    if (facet.flipped) {
        std::swap(wings_.tips[0], wings_.tips[2]);
        std::swap(wings_.open[0], wings_.open[2]);
    }
    for (uint32_t edge = 0; edge < 3; ++edge) {
        wings_.tips[edge] -= cornerInMesh(facet, edge);
        const float rise = dot(wings_.tips[edge], facet.normal);
        const bool folds = squared(rise) > squared(flatTolerance) * lengthSquared(wings_.tips[edge]);
        const bool open = wings_.open[edge];
        ridges_ |= (laneBits(open) | (laneBits(folds) & laneBits(rise < 0))) << edge;
        valleys_ |= (laneBits(!open) & laneBits(folds) & laneBits(rise > 0)) << edge;
    }
}

bool Folds::admit(Float3& normal) const {
    const Float3* corners = facet_.corners;
    const Float3 heights{0, dot(corners[1] - corners[0], normal), dot(corners[2] - corners[0], normal)};
    const uint32_t top = largestAxis(heights);
    const uint32_t after = nextCorner[top];
    const uint32_t before = nextCorner[after];
    const auto isLevel = [&](uint32_t other) {
        return squared(heights[top] - heights[other]) <=
               squared(edgeTolerance) * lengthSquared(corners[top] - corners[other]);
    };
    if (isLevel(after))
        return admitAtEdge(top, normal);
    return isLevel(before) ? admitAtEdge(before, normal) : admitAtCorner(top, normal);
}

/// `from` is relative to the edge's start.
bool Folds::wingRises(uint32_t edge, const Float3& from, const Float3& normal) const {
    return !wings_.open[edge] && rises(wings_.tips[edge] - from, normal);
}

bool Folds::admitAtEdge(uint32_t edge, Float3& normal) const {
    if ((ridges_ >> edge & 1) == 0)
        return false;
    const Float3 delta = facet_.edge(edge).delta;
    const Float3 square = normalized(normal - delta * (dot(delta, normal) / lengthSquared(delta)));
    if (wingRises(edge, {}, square))
        return false;
    normal = square;
    return true;
}

/// The wings rule out most normals. The rest are tried against every triangle that meets at the corner.
bool Folds::admitAtCorner(uint32_t corner, const Float3& normal) const {
    const uint32_t before = nextCorner[corner + 1];
    if ((ridges_ & (1U << corner | 1U << before)) == 0 || wingRises(corner, {}, normal) ||
        wingRises(before, facet_.corners[corner] - facet_.corners[before], normal))
        return false;
    const Float3& vertex = cornerInMesh(facet_, corner);
    bool highest = true;
    forEachTriangle(mesh_, {vertex, vertex}, [&](const Triangle& other) {
        const Float3* fan = other.corners;
        if (fan[0] == vertex || fan[1] == vertex || fan[2] == vertex)
            highest = highest && !rises(fan[0] - vertex, normal) && !rises(fan[1] - vertex, normal) &&
                      !rises(fan[2] - vertex, normal);
    });
    return highest;
}

}  // namespace keel::detail
