// Casting rays into a world.
#include "collision/ray_cast.hpp"
#include "math/checks.hpp"
#include "soft/sheet_rays.hpp"
#include "world/hit_page.hpp"
#include "world/query_filter.hpp"
#include "world/world_core.hpp"

#include <tuple>

namespace keel {

using namespace detail;

namespace {

constexpr float maxRayDelta = 2 * limits::maxCoordinate;
/// m behind its origin that a ray still finds a surface, so that rounding does not put a touching start inside.
constexpr double rayLead = 1e-4;

KEEL_INLINE bool isValidRay(const Ray& ray) {
    return isWithin(fromApi(ray.origin), limits::maxCoordinate) && isWithin(fromApi(ray.delta), maxRayDelta) &&
           fromApi(ray.delta) != Float3{};
}

Error faultOfRay(const Ray& ray) {
    KEEL_TRY(checkPosition("Ray.origin", ray.origin));
    KEEL_TRY(checkVector("Ray.delta", ray.delta, maxRayDelta));
    return makeError(ErrorCode::InvalidArgument, "Ray.delta is zero; give the ray a length");
}

/// The order of hits: by distance, then by id, with soft bodies last.
bool isEarlierHit(const Hit& a, const Hit& b) {
    return a.fraction != b.fraction ? a.fraction < b.fraction
                                    : std::tie(a.softBody, a.body) < std::tie(b.softBody, b.body);
}

/// `inWorld` is the ray in the world's frame.
KEEL_INLINE bool castRayAtBody(const Bodies& bodies, uint32_t body, const ShapeRay& inWorld, ShapeHit& hit) {
    const BodyMotion& motion = bodies.motions[body];
    const BodyExtent& extent = bodies.extents[body];
    const Quaternion<double> turn{convert<double>(motion.rotation.v), motion.rotation.w};
    return castRay(*extent.shape,
                   {unrotate(turn, inWorld.origin - motion.center) + convert<double>(extent.localCenter),
                    unrotate(turn, inWorld.delta), inWorld.lead, inWorld.takesAnyHit},
                   hit);
}

/// `walkRay`'s part for soft bodies, which are in no tree of the world's.
template <class Finder>
void walkSheets(const Sheets& sheets, const QueryFilter& filter, ShapeRay inWorld, Finder& finder) {
    sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        ShapeHit hit{.fraction = finder.reach};
        if (finder.reach < 0 || !sees(filter, sheet) || !castRayAtSheet(sheet, inWorld, hit))
            return;
        finder.add({.fraction = hit.fraction,
                    .point = toApi(inWorld.origin + inWorld.delta * double{hit.fraction}),
                    .normal = toApi(hit.normal),
                    .triangle = hit.triangle,
                    .material = *hit.material,
                    .softBody = sheets.idOf(slot)});
    });
}

/// The one walk of a ray over a world. Calls `finder.add(hit)` with the nearest hit on each body that is no further
/// than `finder.reach`, which that may lower; a negative reach ends the walk.
template <class Finder>
KEEL_INLINE void walkRay(const WorldState& state, const Ray& ray, bool takesAnyHit, Finder& finder) {
    const Bodies& bodies = state.rigid.bodies;
    const Double3 delta = convert<double>(fromApi(ray.delta));
    const ShapeRay inWorld{fromApi(ray.origin), delta, rayLead / length(delta), takesAnyHit};
    const auto visit = [&](uint32_t body) KEEL_INLINE_LAMBDA {
        ShapeHit hit{.fraction = finder.reach};
        if (!sees(ray.filter, bodies, body) || !castRayAtBody(bodies, body, inWorld, hit))
            return;
        finder.add({.body = bodies.idOf(body),
                    .fraction = hit.fraction,
                    .point = toApi(inWorld.origin + delta * double{hit.fraction}),
                    .normal = toApi(rotate(bodies.motions[body].rotation, hit.normal)),
                    .part = hit.part,
                    .triangle = hit.triangle,
                    .material = hit.material != nullptr ? *hit.material : bodies.info[body].material});
    };
    // The proxies' margins cover the lead. Resting bodies come first, as they are the likelier to cut the ray short.
    const BoxPath path{convert<float>(inWorld.origin), fromApi(ray.delta), {}};
    for (const DynamicTree* tree : {&state.rigid.broadphase.resting, &state.rigid.broadphase.awake})
        tree->forEachAlong(path, finder.reach, visit);
    if (state.sheets.count() != 0 && ray.filter.softBodies)
        walkSheets(state.sheets, ray.filter, inWorld, finder);
}

std::optional<Hit> findHit(const WorldState& state, const Ray& ray, bool takesAnyHit) {
    std::optional<Hit> found;
    struct {
        std::optional<Hit>& found;
        bool takesAnyHit;
        float reach = 1;

        KEEL_INLINE void add(const Hit& hit) {
            if (!found || isEarlierHit(hit, *found))
                found = hit;
            reach = takesAnyHit ? -1 : hit.fraction;
        }
    } finder{found, takesAnyHit};
    walkRay(state, ray, takesAnyHit, finder);
    return found;
}

KEEL_INLINE std::optional<Hit> findHitIfValid(const WorldCore& world, const Ray& ray, bool takesAnyHit) {
    if (const FloatMode mode; isValidRay(ray)) {
        if (ray.filter.accept == nullptr)
            return findHit(world.state, ray, takesAnyHit);
        const WorldCore::Reading reading(world);
        return findHit(world.state, ray, takesAnyHit);
    }
    world.read([&]() -> Status { return faultOfRay(ray); });
    return std::nullopt;
}

/// The use of a world's workers by a const call. They serve one call at a time: it is had only if no step, and no other
/// query that holds them or calls the game back, is under way. It is a `Reading` too.
class WorkerLoan {
public:
    explicit WorkerLoan(const WorldCore& world) : world_(world) {
        isFirst_ = world.readers.fetch_add(1, std::memory_order_acquire) == 0;
    }
    ~WorkerLoan() { world_.readers.fetch_sub(1, std::memory_order_release); }
    WorkerLoan(const WorkerLoan&) = delete;
    WorkerLoan& operator=(const WorkerLoan&) = delete;

    /// The world's, or else this thread alone.
    Workers workers() const {
        return isFirst_ && !world_.state.rigid.hookCalls.isMidChange() ? world_.workers : Workers{};
    }

private:
    const WorldCore& world_;
    bool isFirst_;
};

Status castAcrossWorkers(const WorldCore& world, std::span<const Ray> rays, std::span<std::optional<Hit>> hits) {
    if (hits.size() != rays.size())
        return makeError(ErrorCode::InvalidArgument, "hits has {} items; give one for each of the {} rays", hits.size(),
                         rays.size());
    KEEL_TRY(checkCount("rays", rays.size(), none / 2));
    for (size_t i = 0; i < rays.size(); ++i) {
        if (!isValidRay(rays[i]))
            return inItem("rays", i, ": ", faultOfRay(rays[i]));
    }
    const WorkerLoan loan(world);
    const Zone zone(world.workers.profiler, "keel: rays");
    Workers workers = loan.workers();
    workers.taskZone = "keel: rays task";
    workers.forEachBlock(static_cast<uint32_t>(rays.size()), 32, [&](uint32_t begin, uint32_t end, uint32_t) {
        for (uint32_t i = begin; i < end; ++i)
            hits[i] = findHit(world.state, rays[i], false);
    });
    return {};
}

}  // namespace

std::optional<Hit> World::castRay(const Ray& ray) const { return findHitIfValid(*core_, ray, false); }
std::optional<Hit> World::castRayAny(const Ray& ray) const { return findHitIfValid(*core_, ray, true); }

uint32_t World::castRayAll(const Ray& ray, VisitCallback<const Hit&> visit) const {
    if (!core_->read([&] { return isValidRay(ray) ? Status{} : faultOfRay(ray); }))
        return 0;
    const WorldCore::Reading reading(*core_);
    HitPage<Hit, 64, isEarlierHit> page;
    for (uint32_t total = 0;; page.turn()) {
        {
            const FloatMode mode;  // The game's callback runs in the game's own mode.
            walkRay(core_->state, ray, false, page);
        }
        for (const Hit& hit : page.hits()) {
            ++total;
            if (!visit(hit))
                return total;
        }
        if (!page.isFull())
            return total;
    }
}

Status World::castRays(std::span<const Ray> rays, std::span<std::optional<Hit>> hits) const {
    return core_->read([&] { return castAcrossWorkers(*core_, rays, hits); });
}

}  // namespace keel
