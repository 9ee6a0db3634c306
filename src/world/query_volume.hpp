// What the queries that take a volume share: their checked input, and the walk from it to the elements of bodies.
#pragma once

#include "collision/probe.hpp"
#include "world/query_filter.hpp"
#include "world/world_core.hpp"

#include <optional>

namespace keel::detail {

/// A query's shape, placed. It borrows a cooked shape.
struct QueryVolume {
    Probe whole;  ///< For a compound, its bounding box.
    const CompoundShape* compound = nullptr;
    QueryFilter filter{};

    /// These check the query.
    /// @{
    static Result<QueryVolume> of(const WorldState& state, const ShapeQuery& query);
    static Result<QueryVolume> of(const WorldState& state, const ShapeCast& cast);
    static Result<QueryVolume> of(const PointQuery& query);
    static Result<QueryVolume> of(const BoxQuery& query);
    /// @}

    /// In the world.
    Aabb bounds() const { return whole.boundsIn({Matrix3<double>::identity(), {}}); }

    template <class Visit>
    void forEachProbe(Visit&& visit) const {
        if (compound == nullptr)
            return visit(whole);
        for (const CompoundPart& part : compound->parts)
            visit(Probe{convexOf(*part.shape), whole.frame.ofPart(part.transform), part.shape->innerRadius,
                        whole.seesBacks});
    }
};

/// A body's whole shape, for the walks that split it up.
inline Element wholeBody(const Bodies& bodies, uint32_t body) {
    return {bodies.extents[body].shape, Frame::of(bodies.motions[body].rotation, bodies.originOf(body))};
}

/// The world-aligned box round the body's own turned box.
WorldBounds worldBoundsOf(const Bodies& bodies, uint32_t body);

/// Calls `visit(body)` for each that the filter sees within `reach` metres of the volume, and some that are further.
template <class Visit>
void forEachBodyNear(const RigidState& rigid, const QueryVolume& volume, float reach, Visit&& visit) {
    const Aabb region = inflated(volume.bounds(), reach * 1.000001f);
    const auto visitIfSeen = [&](uint32_t body) {
        if (sees(volume.filter, rigid.bodies, body))
            visit(body);
    };
    rigid.broadphase.resting.forEachOverlap(region, visitIfSeen);
    rigid.broadphase.awake.forEachOverlap(region, visitIfSeen);
}

/// An element of a body, and its gap to a query.
struct Finding {
    uint32_t body = none;  ///< `none` if nothing was found.
    Element element{};
    Gap gap{};

    /// Nearer, or as near and lower in number, so that the order in which things are found decides nothing.
    bool precedes(const Finding& other) const;

    /// Fills in the fields that all results have.
    template <class Answer>
    Answer describe(const Bodies& bodies, Answer answer) const {
        const Material* material = element.material();
        answer.body = bodies.idOf(body);
        answer.point = toApi(gap.point);
        answer.normal = toApi(gap.normal);
        answer.part = element.partNumber();
        answer.triangle = element.triangleNumber();
        answer.material = material != nullptr ? *material : bodies.info[body].material;
        return answer;
    }
};

/// Replaces `nearest` by any element of the body that precedes it and is within `reach` metres.
void findNearestOn(const Bodies& bodies, uint32_t body, const QueryVolume& volume, float reach, Finding& nearest);
/// Among all the bodies.
Finding findNearest(const RigidState& rigid, const QueryVolume& volume, float reach);

/// Lives as long as a query. It holds Keel's floating-point mode, but for while a visitor or the error callback
/// runs.
class QueryScope {
public:
    explicit QueryScope(const WorldCore& world, const QueryFilter& filter = {}) : world_(world) {
        if (filter.accept != nullptr)
            reading_.emplace(world);
    }

    /// False for an error, which goes to the error callback.
    template <class Outcome>
    bool accepts(const Outcome& outcome) {
        if (!outcome)
            callGame([&] { reportedTo(world_.onError, Status(outcome.error())); });
        return outcome.has_value();
    }

    /// Does nothing once `visit` has asked to stop.
    template <class Answer>
    void deliver(const VisitCallback<const Answer&>& visit, const Answer& answer) {
        if (stopped_)
            return;
        ++delivered_;
        const WorldCore::Reading reading(world_);
        callGame([&] { stopped_ = !visit(answer); });
    }

    uint32_t delivered() const { return delivered_; }
    bool stopped() const { return stopped_; }

private:
    template <class Call>
    void callGame(Call&& call) {
        mode_.inHostMode(call);
    }

    const WorldCore& world_;
    FloatMode mode_;
    std::optional<WorldCore::Reading> reading_;  ///< Keeps the filter's `accept` from changing the world.
    uint32_t delivered_ = 0;
    bool stopped_ = false;
};

}  // namespace keel::detail
