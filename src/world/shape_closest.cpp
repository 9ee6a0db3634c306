// The surfaces nearest to a point or a shape.
#include "math/checks.hpp"
#include "world/query_volume.hpp"

namespace keel {

using namespace detail;

namespace {

/// m. No two things in a world are further apart.
constexpr float widestGap = static_cast<float>(4 * limits::maxCoordinate);
/// m. Surfaces that meet with a crack or a lip no larger than this are one surface.
constexpr float flushGap = 1e-4f;

Status checkMaxDistance(float maxDistance) {
    if (maxDistance >= 0)
        return {};
    return makeError(ErrorCode::InvalidArgument, "maxDistance is {:g}; give 0 or more", maxDistance);
}

Closest closestOf(const Bodies& bodies, const Finding& found) {
    return found.describe(bodies, Closest{.distance = found.gap.separation});
}

/// Looks ever further, so that a generous `maxDistance` costs little when something is near.
std::optional<Closest> searchOutward(QueryScope& scope, const RigidState& rigid, const Result<QueryVolume>& volume,
                                     float maxDistance) {
    if (!scope.accepts(volume) || !scope.accepts(checkMaxDistance(maxDistance)))
        return std::nullopt;
    const float furthest = min(maxDistance, widestGap);
    for (float reach = 0.25f;; reach *= 3) {
        const Finding nearest = findNearest(rigid, *volume, min(reach, furthest));
        if (nearest.body != none)
            return closestOf(rigid.bodies, nearest);
        if (reach >= furthest)
            return std::nullopt;
    }
}

/// Whether the face, edge or corner with which `one` looks at the probe stands out above the plane of `other`.
bool standsOut(const Finding& one, const Finding& other) {
    constexpr float tilt = 2e-3f;  // rad. It picks the highest end of a face or an edge.
    const Double3 top = one.element.furthestAlong(normalized(one.gap.normal + other.gap.normal * tilt));
    const Float3 offset = convert<float>(top - other.gap.point);
    return dot(offset, other.gap.normal) > flushGap + 1e-5f * length(offset);
}

/// Given that the point of `one` lies on `other`. Of two that are level with each other, the nearer stays.
bool continuesInto(const Finding& one, const Finding& other) {
    if (other.gap.separation > one.gap.separation + flushGap || standsOut(one, other))
        return false;
    return other.precedes(one) || standsOut(other, one);
}

/// Whether the finding is only the place where the probe's nearest surface goes on from one element to the next.
bool isAtSeam(const RigidState& rigid, const QueryFilter& filter, const Probe& probe, const Finding& found) {
    const QueryVolume spot{.whole = Probe::point(found.gap.point), .filter = filter};
    const float reach = flushGap + Encounter(found.element, probe).rounding();
    bool isSeam = false;
    forEachBodyNear(rigid, spot, reach, [&](uint32_t body) {
        if (isSeam || (body != found.body && (rigid.bodies.info[body].sensor || rigid.bodies.info[found.body].sensor)))
            return;
        forEachElementNear(wholeBody(rigid.bodies, body), spot.whole, reach, [&](const Element& element) {
            const bool isItself = body == found.body && element.part == found.element.part &&
                                  element.triangle.index == found.element.triangle.index;
            const float toSpot = isSeam || isItself ? huge : gapWithin(element, spot.whole, reach).separation;
            if (toSpot > reach)
                return;
            const Finding other{body, element, gapWithin(element, probe, found.gap.separation + flushGap)};
            // A probe that is itself inside another body can meet what is buried there, on its way out.
            const bool bothInside = body != found.body && toSpot < -reach && other.gap.separation < -reach;
            isSeam = !bothInside && continuesInto(found, other);
        });
    });
    return isSeam;
}

}  // namespace

std::optional<Closest> World::closestToPoint(const PointQuery& query, float maxDistance) const {
    QueryScope scope(*core_, query.filter);
    return searchOutward(scope, core_->state.rigid, QueryVolume::of(query), maxDistance);
}

std::optional<Closest> World::closestToShape(const ShapeQuery& query, float maxDistance) const {
    QueryScope scope(*core_, query.filter);
    return searchOutward(scope, core_->state.rigid, QueryVolume::of(core_->state, query), maxDistance);
}

uint32_t World::surfacesNear(const ShapeQuery& query, float maxDistance, VisitCallback<const Closest&> visit) const {
    QueryScope scope(*core_, query.filter);
    const Result<QueryVolume> volume = QueryVolume::of(core_->state, query);
    if (!scope.accepts(volume) || !scope.accepts(checkMaxDistance(maxDistance)))
        return 0;
    const RigidState& rigid = core_->state.rigid;
    const float reach = min(maxDistance, widestGap);
    forEachBodyNear(rigid, *volume, reach, [&](uint32_t body) {
        if (scope.stopped())
            return;
        const Element whole = wholeBody(rigid.bodies, body);
        volume->forEachProbe([&](const Probe& probe) {
            forEachElementNear(whole, probe, reach, [&](const Element& element) {
                if (scope.stopped())
                    return;
                const Finding found{body, element, gapWithin(element, probe, reach)};
                if (found.gap.separation <= reach && !isAtSeam(rigid, query.filter, probe, found))
                    scope.deliver(visit, closestOf(rigid.bodies, found));
            });
        });
    });
    return scope.delivered();
}

}  // namespace keel
