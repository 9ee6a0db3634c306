// What overlaps a point, a box or a shape.
#include "world/query_volume.hpp"

namespace keel {

using namespace detail;

namespace {

uint32_t deliverOverlaps(QueryScope& scope, const RigidState& rigid, const Result<QueryVolume>& volume,
                         const VisitCallback<const Overlap&>& visit) {
    if (!scope.accepts(volume))
        return 0;
    forEachBodyNear(rigid, *volume, 0, [&](uint32_t body) {
        if (scope.stopped())
            return;
        Finding deepest;
        findNearestOn(rigid.bodies, body, *volume, 0, deepest);
        if (deepest.body != none)
            scope.deliver(visit, deepest.describe(rigid.bodies, Overlap{.depth = abs(deepest.gap.separation)}));
    });
    return scope.delivered();
}

bool boundsOverlap(const Bodies& bodies, uint32_t body, const BoxQuery& query) {
    const WorldBounds box = worldBoundsOf(bodies, body);
    return minComponent(min(fromApi(box.max) - fromApi(query.min), fromApi(query.max) - fromApi(box.min))) >= 0;
}

}  // namespace

uint32_t World::overlapPoint(const PointQuery& query, VisitCallback<const Overlap&> visit) const {
    QueryScope scope(*core_, query.filter);
    return deliverOverlaps(scope, core_->state.rigid, QueryVolume::of(query), visit);
}

uint32_t World::overlapShape(const ShapeQuery& query, VisitCallback<const Overlap&> visit) const {
    QueryScope scope(*core_, query.filter);
    return deliverOverlaps(scope, core_->state.rigid, QueryVolume::of(core_->state, query), visit);
}

uint32_t World::overlapBox(const BoxQuery& query, VisitCallback<const Overlap&> visit) const {
    QueryScope scope(*core_, query.filter);
    const RigidState& rigid = core_->state.rigid;
    const Result<QueryVolume> volume = QueryVolume::of(query);
    if (!volume || !query.boundsOnly)
        return deliverOverlaps(scope, rigid, volume, visit);
    forEachBodyNear(rigid, *volume, 0, [&](uint32_t body) {
        if (!scope.stopped() && boundsOverlap(rigid.bodies, body, query))
            scope.deliver(visit, Overlap{.body = rigid.bodies.idOf(body)});
    });
    return scope.delivered();
}

}  // namespace keel
