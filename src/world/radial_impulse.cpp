// Blasts.
#include "collision/distance.hpp"
#include "geometry/outline.hpp"
#include "math/checks.hpp"
#include "soft/contact_search.hpp"
#include "world/bodies.hpp"
#include "world/query_filter.hpp"

#include <algorithm>

namespace keel {

using namespace detail;

namespace {

Status checkBlast(const RadialImpulse& blast) {
    if (blast.filter.accept != nullptr)
        return makeError(ErrorCode::InvalidArgument,
                         "RadialImpulse.filter.accept is set, which a replay could not repeat; use mask and ignore");
    KEEL_TRY(checkPosition("RadialImpulse.center", blast.center));
    KEEL_TRY(checkRange("RadialImpulse.radius", blast.radius, limits::minShapeSize, limits::maxShapeSize));
    KEEL_TRY(checkRange("RadialImpulse.impulsePerArea", blast.impulsePerArea, -maxLoad, maxLoad));
    return checkRange("RadialImpulse.falloff", blast.falloff, 0, 1);
}

/// From 1 to 0, at `gap` metres from the centre, which is within its radius.
float strengthAt(const RadialImpulse& blast, float gap) {
    const float fade = blast.falloff * blast.radius;
    return blast.radius - gap < fade ? (blast.radius - gap) / fade : 1;
}

/// The impulse on a convex shape, with it and the blast's centre in the shape's frame.
Float3 blastOnConvex(const RadialImpulse& blast, const Shape& shape, const Float3& center) {
    const Distance nearest = distance(convexOf(shape), Convex{}, {Float3x3::identity(), center}, blast.radius);
    const float gap = max(nearest.separation, 0.0f);
    if (gap >= blast.radius)
        return {};
    const float strength = strengthAt(blast, gap);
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

/// Calls `visit(node, velocity)` for each free node that the blast pushes, with the velocity that it would then have.
template <class Visit>
void forEachBlastedNode(const Sheet& sheet, const RadialImpulse& blast, Visit&& visit) {
    if (!sees(blast.filter, sheet) ||
        !overlaps(reachOf(sheet, sheet.bounds()), worldBox(fromApi(blast.center), splat(blast.radius))))
        return;
    const Float3 center = convert<float>(fromApi(blast.center) - sheet.origin);
    // A closed body's front and back make one outline between them.
    const float fullSpeed = blast.impulsePerArea * (sheet.fabric->isClosed() ? 0.5f : 1.0f) / sheet.areaDensity();
    for (uint32_t node = 0; node < sheet.fabric->nodeCount(); ++node) {
        const Float3 offset = sheet.positions[node].xyz - center;
        if (sheet.positions[node].w == 0 || length(offset) >= blast.radius)
            continue;
        const Float3 away = normalizedOr(offset, {});
        const float facing = abs(dot(away, fromApi(sheet.vertexNormals[sheet.fabric->vertexOf[node]])));
        if (const float speed = fullSpeed * strengthAt(blast, length(offset)) * facing; speed != 0)
            visit(node, sheet.velocities[node].xyz + away * speed);
    }
}

Status checkBlastOnSheets(const Sheets& sheets, const RadialImpulse& blast) {
    uint32_t tooFast = none;
    sheets.forEach([&](uint32_t slot, const Sheet& sheet) {
        forEachBlastedNode(sheet, blast, [&](uint32_t, const Float3& velocity) {
            tooFast = length(velocity) <= limits::maxSpeed ? tooFast : min(slot, tooFast);
        });
    });
    if (tooFast == none)
        return {};
    return makeError(ErrorCode::LimitExceeded,
                     "RadialImpulse.impulsePerArea is {:g}, which would take the soft body of index {} past the speed "
                     "limit; give less, or filter that body out",
                     blast.impulsePerArea, tooFast);
}

void blastSheets(WorldCore& world, const RadialImpulse& blast) {
    world.state.sheets.forEach([&](uint32_t slot, Sheet& sheet) {
        bool pushed = false;
        forEachBlastedNode(sheet, blast, [&](uint32_t node, const Float3& velocity) {
            sheet.velocities[node].xyz = velocity;
            pushed = true;
        });
        if (!pushed)
            return;
        world.state.sheets.noteChange(slot);
        sheet.wake();
        sheet.refresh(world.softSolver.kernels(), world.state.settings.seconds);
    });
}

Status blastBodies(RigidState& state, const RadialImpulse& blast, Buffer<Kick>& kicks) {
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
    return core_->change(logged<&World::applyRadialImpulse>(impulse), [&]() -> Status {
        KEEL_TRY(checkBlast(impulse));
        KEEL_TRY(checkBlastOnSheets(core_->state.sheets, impulse));
        KEEL_TRY(blastBodies(core_->state.rigid, impulse, core_->kicks));
        blastSheets(*core_, impulse);
        return {};
    });
}

}  // namespace keel
