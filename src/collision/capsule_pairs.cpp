// A capsule against a capsule or a box, by the point of its axis that is nearest the other's core.
#include "collision/convex_pair.hpp"
#include "collision/feature.hpp"

namespace keel::detail {
namespace {

/// Finishes a pair from the nearest points of its cores. Cores that all but meet give no direction, and go the long
/// way.
float fromCores(const ConvexPair& pair, const NearestPoints<float>& nearest, Manifold& manifold) {
    const Float3 offset = nearest.onB - nearest.onA;
    const float radii = pair.a.radius + pair.b.radius;
    const float gap = length(offset);
    if (gap - radii > pair.margin)
        return gap - radii;
    if (gap < 0.05f * radii)
        return collideGeneral(pair, manifold);
    const Float3 normal = offset * (1 / gap);
    return manifoldAround(pair, {gap - radii, normal, nearest.onB - normal * pair.b.radius}, manifold);
}

/// The squared distance to a box is convex along a line, and its slope is linear between the places where the line
/// crosses the box's planes. So the least distance lies between the last such place downhill and the first uphill.
NearestPoints<float> nearestToBox(const Float3& half, const Segment<float>& segment) {
    const Wide3 wideHalf = widen(half);
    const Segment<Float4> wide{widen(segment.start), widen(segment.delta)};
    const auto slopeAt = [&](Float4 fraction) {
        const Wide3 point = wide.at(fraction);
        return dot(point - min(max(point, -wideHalf), wideHalf), wide.delta);
    };
    const auto lanesOf = [](const Float3& v, float last) { return fromLanes(v.x, v.y, v.z, last); };
    const Float4 delta = lanesOf(segment.delta, 1);
    const Float4 ahead = select(delta < 0.0f, -1.0f, 1.0f);
    const Float4 start = lanesOf(segment.start, -0.5f) * ahead;  // The spare lane gives the segment's two ends.
    const Float4 entries = unitRatio(-lanesOf(half, 0.5f) - start, abs(delta));
    const Float4 exits = unitRatio(lanesOf(half, 0.5f) - start, abs(delta));
    const Float4 entrySlopes = slopeAt(entries);
    const Float4 exitSlopes = slopeAt(exits);
    const Float4 down =
        maxAcross(max(select(entrySlopes < 0.0f, entries, 0.0f), select(exitSlopes < 0.0f, exits, 0.0f)));
    const Float4 up =
        -maxAcross(-min(select(entrySlopes < 0.0f, 1.0f, entries), select(exitSlopes < 0.0f, 1.0f, exits)));
    const Float4 fall = abs(slopeAt(down));
    const Float4 fraction = down + (up - down) * unitRatio(fall, fall + abs(slopeAt(up)));
    const Float3 onB = segment.at(lane(fraction, 0));
    return {min(max(onB, -half), half), onB};
}

}  // namespace

float collideCapsules(const ConvexPair& pair, Manifold& manifold) {
    return fromCores(
        pair, nearestBetween(axisOf(pair.a.halfExtents, Transform::identity()), axisOf(pair.b.halfExtents, pair.bInA)),
        manifold);
}

float collideBoxWithCapsule(const ConvexPair& pair, Manifold& manifold) {
    return fromCores(pair, nearestToBox(pair.a.halfExtents, axisOf(pair.b.halfExtents, pair.bInA)), manifold);
}

}  // namespace keel::detail
