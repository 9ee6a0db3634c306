// Gilbert, Johnson and Keerthi's algorithm (1988): a simplex walks through the difference toward the origin.
#include "collision/distance.hpp"

#include "collision/simplex.hpp"

namespace keel::detail {
namespace {

constexpr uint32_t maxSteps = 48;
/// A gap that is more than enough need only be known to this share of the distance.
constexpr double roughShare = 0.85;

void startSimplex(const Difference& difference, const ConvexCache& cache, Simplex& simplex) {
    for (uint32_t i = 0; i < cache.count; ++i)
        simplex.add(difference.vertex(cache.vertexA[i], cache.vertexB[i]));
    if (simplex.count == 0)
        simplex.add(difference.support(-difference.center()));
}

CoreAxis findAxis(const Difference& difference, Simplex& simplex, double enough) {
    Double3 nearest = simplex.shrinkToNearest();
    double reach = length(nearest);
    for (uint32_t step = 0; reach > 0.01 * difference.tolerance(); ++step) {
        const Double3 normal = nearest * (1 / reach);
        const DifferencePoint next = difference.support(-normal);
        const double gap = dot(next.point, normal);
        if (reach - gap <= difference.tolerance() || step == maxSteps)
            return {normal, reach};
        if (gap > enough && gap > roughShare * reach)
            return {normal, gap};
        simplex.add(next);
        nearest = simplex.shrinkToNearest();
        const double before = reach;
        reach = length(nearest);
        if (reach >= before)
            return {normal, before};
    }
    return expandPolytope(difference, simplex);
}

}  // namespace

Distance distance(const Convex& a, const Convex& b, const Transform& bInA, ConvexCache& cache, float enough) {
    const Difference difference(a, b, bInA);
    const double radii = static_cast<double>(a.radius) + static_cast<double>(b.radius);
    Simplex simplex;
    startSimplex(difference, cache, simplex);
    const CoreAxis axis = findAxis(difference, simplex, max(static_cast<double>(enough) + radii, 0.0));

    Double3 onB{};
    for (uint32_t i = 0; i < simplex.count; ++i) {
        const DifferencePoint& corner = simplex.corners[i];
        onB += (corner.point + convert<double>(corner.onA)) * simplex.weights[i];
        cache.vertexA[i] = corner.vertexA;
        cache.vertexB[i] = corner.vertexB;
    }
    const bool hasVertices = a.core != Core::Cylinder && b.core != Core::Cylinder;
    cache.count = static_cast<uint8_t>(hasVertices ? simplex.count : 0);
    const Float3 normal = convert<float>(axis.normal);
    return {static_cast<float>(axis.separation - radii), normal, convert<float>(onB) - normal * b.radius};
}

}  // namespace keel::detail
