// Casting rays into a world.
#include "collision/ray_cast.hpp"
#include "math/checks.hpp"
#include "world/query_filter.hpp"
#include "world/world_core.hpp"

namespace keel {

using namespace detail;

namespace {

Status check(const Ray& ray) {
    KEEL_TRY(checkPosition("Ray.origin", ray.origin));
    KEEL_TRY(checkVector("Ray.delta", ray.delta, 2 * limits::maxCoordinate));
    if (fromApi(ray.delta) == Float3{})
        return makeError(ErrorCode::InvalidArgument, "Ray.delta is zero; give the ray a length");
    return {};
}

std::optional<Hit> nearestHit(const RigidState& state, const Ray& ray) {
    const Bodies& bodies = state.bodies;
    const Double3 origin = fromApi(ray.origin);
    const Float3 delta = fromApi(ray.delta);
    ShapeHit nearest;
    uint32_t struck = none;
    const auto visit = [&](uint32_t body) {
        if (!sees(ray.filter, bodies, body))
            return;
        const BodyMotion& motion = bodies.motions[body];
        const BodyExtent& extent = bodies.extents[body];
        const Float3 localOrigin =
            unrotate(motion.rotation, convert<float>(origin - motion.center)) + extent.localCenter;
        if (castRay(*extent.shape, localOrigin, unrotate(motion.rotation, delta), nearest))
            struck = body;
    };
    const BoxPath path{convert<float>(origin), delta, {}};
    state.broadphase.resting.forEachAlong(path, nearest.fraction, visit);
    state.broadphase.awake.forEachAlong(path, nearest.fraction, visit);
    if (struck == none)
        return std::nullopt;
    return Hit{.body = bodies.idOf(struck),
               .fraction = nearest.fraction,
               .point = toApi(origin + convert<double>(delta) * double{nearest.fraction}),
               .normal = toApi(rotate(bodies.motions[struck].rotation, nearest.normal)),
               .part = nearest.part,
               .triangle = nearest.triangle,
               .material = nearest.material != nullptr ? *nearest.material : bodies.info[struck].material};
}

}  // namespace

std::optional<Hit> World::castRay(const Ray& ray) const {
    const FloatMode mode;
    if (const Status status = check(ray); !status) {
        core_->reported(status);
        return std::nullopt;
    }
    return nearestHit(core_->state.rigid, ray);
}

}  // namespace keel
