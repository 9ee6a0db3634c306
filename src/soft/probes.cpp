#include "soft/probes.hpp"

namespace keel::detail {
namespace {

/// A tangent to the distance as a function of the place on the edge.
struct Tangent {
    Float3 normal;
    float slope;
    float atStart;

    static Tangent of(const Standoff& probe, const Segment<float>& edge, float along) {
        const float slope = dot(probe.normal, edge.delta);
        return {probe.normal, slope, probe.distance - slope * along};
    }
};

}  // namespace

/// The distance to a convex shape is convex along the edge, so a falling and a rising tangent cross below its least.
/// The blend of their planes that is level along the edge still has the whole shape behind it.
EdgeStandoff probeEdge(const Shape& shape, const Segment<float>& edge, const Standoff& atStart, const Standoff& atEnd,
                       float tolerance) {
    Tangent falling = Tangent::of(atStart, edge, 0);
    Tangent rising = Tangent::of(atEnd, edge, 1);
    if (falling.slope >= 0 || rising.slope <= 0)
        return falling.slope >= 0 ? EdgeStandoff{atStart, 0} : EdgeStandoff{atEnd, 1};
    if (shape.type == ShapeType::Sphere) {
        const float along = unitRatio(-dot(edge.start, edge.delta), lengthSquared(edge.delta));
        return {probeBall(edge.at(along), shape.radius), along};
    }
    constexpr uint32_t mostProbes = 10;
    for (uint32_t probes = 0;; ++probes) {
        const float along = unitRatio(falling.atStart - rising.atStart, rising.slope - falling.slope);
        const float bound = falling.atStart + falling.slope * along;
        const Tangent next = Tangent::of(probeConvex(shape, edge.at(along)), edge, along);
        if (probes == mostProbes || next.atStart + next.slope * along - bound < tolerance + 0.01f * abs(bound)) {
            const float share = rising.slope / (rising.slope - falling.slope);
            const Float3 normal = falling.normal * share + rising.normal * (1 - share);
            const float size = length(normal);
            return size < 0.1f ? EdgeStandoff{{atStart.normal, huge, true}, along}
                               : EdgeStandoff{{normal / size, bound / size, true}, along};
        }
        (next.slope < 0 ? falling : rising) = next;
    }
}

Standoff probeTriangle(const Float3 (&corners)[3], const Float3& normal, const Float3& point) {
    const Segment<Float4> edges = edgesOf(corners);
    const Wide3 wide = widen(point);
    const float height = dot(normal, point - corners[0]);
    // The slack covers rounding, so that a point over a shared edge is over one face at least.
    const Float4 inside =
        dot(cross(edges.delta, wide - edges.start), widen(normal)) + 1e-5f * lengthSquared(edges.delta);
    if (laneBits(inside < 0.0f) == 0)
        return {normal, height, false};
    if (height < 0)
        return {normal, huge, true};
    const Wide3 away = wide - nearestOn(edges, wide);
    const Greatest nearest = findGreatest(1, [&](uint32_t) { return -lengthSquared(away); });
    return {normalizedOr(lane(away, nearest.index), normal), sqrt(-nearest.value), true};
}

}  // namespace keel::detail
