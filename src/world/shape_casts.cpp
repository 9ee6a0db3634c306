// Casting shapes into a world.
#include "collision/probe_cast.hpp"
#include "world/query_volume.hpp"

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

}  // namespace

std::optional<CastHit> World::castShape(const ShapeCast& cast) const {
    QueryScope scope(*core_);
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

uint32_t World::castShapeAll(const ShapeCast& cast, Callback<const CastHit&> visit) const {
    QueryScope scope(*core_);
    const Result<QueryVolume> volume = QueryVolume::of(core_->state, cast);
    if (!scope.accepts(volume))
        return 0;
    const RigidState& rigid = core_->state.rigid;
    const auto deepestIn = [&](uint32_t body) {
        Finding deepest;
        findNearestOn(rigid.bodies, body, *volume, 0, deepest);
        return deepest;
    };
    float startDepth = 0;
    bool anyOverlap = false;
    forEachBodyNear(rigid, *volume, 0, [&](uint32_t body) {
        const Finding deepest = deepestIn(body);
        if (isOverlap(deepest, cast, *volume))
            anyOverlap = true;
        else
            startDepth = max(startDepth, startDepthOf(deepest));
    });
    const float wholePath = 1;
    forEachBodyAlong(rigid, *volume, cast.delta, wholePath, [&](uint32_t body) {
        if (const Finding deepest = anyOverlap ? deepestIn(body) : Finding{}; isOverlap(deepest, cast, *volume))
            return scope.deliver(visit, overlapHit(rigid.bodies, deepest));
        FirstStop first(rigid.bodies, *volume, cast.delta, startDepth);
        first.meet(body);
        if (const std::optional<CastHit> hit = first.hit())
            scope.deliver(visit, *hit);
    });
    return scope.delivered();
}

}  // namespace keel
