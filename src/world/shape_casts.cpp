// Casting shapes into a world.
#include "collision/probe_cast.hpp"
#include "world/hit_page.hpp"
#include "world/query_volume.hpp"

#include <optional>

namespace keel {

using namespace detail;

namespace {

/// The first stop of a cast among the bodies that it is shown.
class FirstStop {
public:
    FirstStop(const Bodies& bodies, const QueryVolume& volume, const Vec3& delta, float startDepth)
        : bodies_(bodies), volume_(volume), delta_(fromApi(delta)), startDepth_(startDepth) {}

    /// The fraction past which nothing can come first.
    const float& reach() const { return reach_; }

    void meet(uint32_t body) {
        const Element whole = wholeBody(bodies_, body);
        volume_.forEachProbe([&](const Probe& probe) {
            const ProbeCast cast(probe, delta_, startDepth_);
            cast.forEachElement(whole, reach_, [&](const Element& element) {
                if (!cast.meet(element, stop_))
                    return;
                found_ = {body, element, stop_.gap};
                reach_ = static_cast<float>(min(stop_.sinks, 1.0));
            });
        });
    }

    std::optional<CastHit> hit() const {
        if (found_.body == none)
            return std::nullopt;
        return found_.describe(bodies_, CastHit{.fraction = stop_.touches});
    }

private:
    const Bodies& bodies_;
    const QueryVolume& volume_;
    Float3 delta_;
    float startDepth_;
    Stop stop_;
    Finding found_;
    float reach_ = 1;
};

template <class Visit>
void forEachBodyAlong(const RigidState& rigid, const QueryVolume& volume, const Vec3& delta, const float& reach,
                      Visit&& visit) {
    const Aabb start = volume.bounds();
    const BoxPath path{start.center(), fromApi(delta), start.halfExtents()};
    for (const DynamicTree* tree : {&rigid.broadphase.resting, &rigid.broadphase.awake}) {
        tree->forEachAlong(path, reach, [&](uint32_t body) {
            if (sees(volume.filter, rigid.bodies, body))
                visit(body);
        });
    }
}

float startDepthOf(const Finding& deepest) { return max(-deepest.gap.separation, 0.0f); }

bool isOverlap(const Finding& deepest, const ShapeCast& cast, const QueryVolume& volume) {
    return startDepthOf(deepest) > min(cast.touchDepth, volume.whole.innerRadius / 4);
}

CastHit overlapHit(const Bodies& bodies, const Finding& deepest) {
    return deepest.describe(bodies, CastHit{.overlapping = true, .depth = startDepthOf(deepest)});
}

bool isEarlierStop(const CastHit& a, const CastHit& b) {
    return a.fraction != b.fraction ? a.fraction < b.fraction : a.body.index < b.body.index;
}

using StopPage = HitPage<CastHit, 32, isEarlierStop>;

/// A cast that goes on through all that it meets.
class CastThrough {
public:
    CastThrough(const RigidState& rigid, const QueryVolume& volume, const ShapeCast& cast)
        : rigid_(rigid), volume_(volume), cast_(cast) {
        forEachBodyNear(rigid, volume, 0, [&](uint32_t body) {
            const Finding deepest = deepestIn(body);
            if (isOverlap(deepest, cast, volume))
                startsInAny_ = true;
            else
                startDepth_ = max(startDepth_, startDepthOf(deepest));
        });
    }

    void fill(StopPage& page) const {
        forEachBodyAlong(rigid_, volume_, cast_.delta, page.reach, [&](uint32_t body) {
            if (const std::optional<CastHit> hit = firstOn(body))
                page.add(*hit);
        });
    }

private:
    Finding deepestIn(uint32_t body) const {
        Finding deepest;
        findNearestOn(rigid_.bodies, body, volume_, 0, deepest);
        return deepest;
    }

    std::optional<CastHit> firstOn(uint32_t body) const {
        if (const Finding deepest = startsInAny_ ? deepestIn(body) : Finding{}; isOverlap(deepest, cast_, volume_))
            return overlapHit(rigid_.bodies, deepest);
        FirstStop first(rigid_.bodies, volume_, cast_.delta, startDepth_);
        first.meet(body);
        return first.hit();
    }

    const RigidState& rigid_;
    const QueryVolume& volume_;
    const ShapeCast& cast_;
    float startDepth_ = 0;  ///< m, among the bodies that it only touches.
    bool startsInAny_ = false;
};

}  // namespace

std::optional<CastHit> World::castShape(const ShapeCast& cast) const {
    QueryScope scope(*core_, cast.filter);
    const Result<QueryVolume> volume = QueryVolume::of(core_->state, cast);
    if (!scope.accepts(volume))
        return std::nullopt;
    const RigidState& rigid = core_->state.rigid;
    const Finding deepest = findNearest(rigid, *volume, 0);
    if (isOverlap(deepest, cast, *volume))
        return overlapHit(rigid.bodies, deepest);
    FirstStop first(rigid.bodies, *volume, cast.delta, startDepthOf(deepest));
    forEachBodyAlong(rigid, *volume, cast.delta, first.reach(), [&](uint32_t body) { first.meet(body); });
    return first.hit();
}

uint32_t World::castShapeAll(const ShapeCast& cast, VisitCallback<const CastHit&> visit) const {
    QueryScope scope(*core_, cast.filter);
    const Result<QueryVolume> volume = QueryVolume::of(core_->state, cast);
    if (!scope.accepts(volume))
        return 0;
    const CastThrough through(core_->state.rigid, *volume, cast);
    for (StopPage page;; page.turn()) {
        through.fill(page);
        for (const CastHit& hit : page.hits())
            scope.deliver(visit, hit);
        if (scope.stopped() || !page.isFull())
            return scope.delivered();
    }
}

}  // namespace keel
