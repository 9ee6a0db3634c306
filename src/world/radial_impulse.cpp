// Blasts.
#include "collision/distance.hpp"
#include "geometry/outline.hpp"
#include "math/checks.hpp"
#include "world/bodies.hpp"
#include "world/query_filter.hpp"

#include <algorithm>

namespace keel {

using namespace detail;

namespace {

Status checkBlast(const RadialImpulse& blast) {
    KEEL_TRY(checkPosition("RadialImpulse.center", blast.center));
    KEEL_TRY(checkRange("RadialImpulse.radius", blast.radius, limits::minShapeSize, limits::maxShapeSize));
    KEEL_TRY(checkRange("RadialImpulse.impulsePerArea", blast.impulsePerArea, -maxLoad, maxLoad));
    return checkRange("RadialImpulse.falloff", blast.falloff, 0, 1);
}

/// The impulse on a convex shape, with it and the blast's centre in the shape's frame.
Float3 blastOnConvex(const RadialImpulse& blast, const Shape& shape, const Float3& center) {
    const Distance nearest = distance(convexOf(shape), Convex{}, {Float3x3::identity(), center}, blast.radius);
    const float gap = max(nearest.separation, 0.0f);
    if (gap >= blast.radius)
        return {};
    const float fade = blast.falloff * blast.radius;
    const float strength = blast.radius - gap < fade ? (blast.radius - gap) / fade : 1;
    // A large body is struck only where it is in reach.
    const float inReach = static_cast<float>(pi) * (blast.radius - gap) * (blast.radius + gap);
    return nearest.normal * -(blast.impulsePerArea * strength * min(outlineArea(shape, nearest.normal), inReach));
}

Load blastOnBody(const RadialImpulse& blast, const BodyExtent& extent, const Placement& placement) {
    const Float3 arm = convert<float>(fromApi(blast.center) - placement.center);
    const Float3 center = unrotate(placement.rotation, arm) + extent.localCenter;
    Float3 sum{};
    if (extent.shape->isConvex()) {
        sum = blastOnConvex(blast, *extent.shape, center);
    } else {
        for (const CompoundPart& part : extent.shape->as<CompoundShape>().parts)
            sum += part.transform.rotation * blastOnConvex(blast, *part.shape, toLocal(part.transform, center));
    }
    // Each push acts along a line through the blast's centre, so their sum may be applied there.
    const Float3 impulse = rotate(placement.rotation, sum);
    return {impulse, cross(arm, impulse)};
}

/// Lists the dynamic bodies that the blast may reach, in the order of their slots.
bool findBlasted(const RigidState& state, const RadialImpulse& blast, Buffer<Kick>& kicks) {
    bool granted = true;
    const auto consider = [&](uint32_t body) {
        if (state.bodies.isDynamic(body) && sees(blast.filter, state.bodies, body))
            granted = granted && kicks.tryPush({.body = body});
    };
    const Aabb reach = worldBox(fromApi(blast.center), splat(blast.radius));
    kicks.clear();
    state.broadphase.awake.forEachOverlap(reach, consider);
    state.broadphase.resting.forEachOverlap(reach, consider);
    std::sort(kicks.begin(), kicks.end(), [](const Kick& one, const Kick& other) { return one.body < other.body; });
    return granted;
}

Status applyBlast(RigidState& state, const RadialImpulse& blast, Buffer<Kick>& kicks) {
    KEEL_TRY(checkBlast(blast));
    if (!findBlasted(state, blast, kicks))
        return outOfMemory("the bodies in a blast");
    const Bodies& bodies = state.bodies;
    uint32_t count = 0;
    for (const Kick& kick : kicks) {
        const Load impulse = blastOnBody(blast, bodies.extents[kick.body], bodies.motions[kick.body]);
        if (impulse.linear == Float3{})
            continue;
        const Result<Load> velocity = velocityAfter(bodies, kick.body, impulse);
        if (!velocity)
            return makeError(ErrorCode::LimitExceeded,
                             "RadialImpulse.impulsePerArea is {:g}, which would take the body of index {} past the "
                             "speed limits; give less, or filter that body out",
                             blast.impulsePerArea, kick.body);
        kicks[count++] = {kick.body, velocity->linear, velocity->angular};
    }
    kicks.truncate(count);
    for (const Kick& kick : kicks)
        setVelocity(state, kick.body, kick.linear, kick.angular);
    return {};
}

}  // namespace

Status World::applyRadialImpulse(const RadialImpulse& impulse) {
    return core_->call([&] { return applyBlast(core_->state.rigid, impulse, core_->kicks); });
}

}  // namespace keel
