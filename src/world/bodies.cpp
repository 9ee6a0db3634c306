// Adding, changing and removing a world's bodies.
#include "world/bodies.hpp"

#include "world/body_build.hpp"
#include "world/water.hpp"

namespace keel {

using namespace detail;

namespace {

void write(WorldState& state, uint32_t body, const BodyDef& def, const BodyBuild& build) {
    Bodies& bodies = state.rigid.bodies;
    BodyInfo& info = bodies.info[body];
    info.sensor = def.sensor || def.fluid;
    info.type = def.type;
    info.filter = def.filter;
    info.material = def.material;
    info.shape = def.shape;
    info.userData = def.userData;
    bodies.motions[body] = build.motion;
    bodies.dynamics[body] = build.dynamics;
    bodies.extents[body] = build.extent;
    bodies.recipes[body] = build.recipe;
    setFluid(state.rigid, body, def);
    bodies.rehash(body);
    ++state.shapes.usersOf(def.shape);
}

Result<BodyId> add(WorldState& state, const BodyDef& def) {
    const Result<BodyBuild> build = buildBody(def, state.shapes);
    KEEL_TRY(build);
    RigidState& rigid = state.rigid;
    if (rigid.bodies.info.liveCount() >= limits::maxBodies)
        return makeError(ErrorCode::LimitExceeded, "the world already has {} bodies; remove some", limits::maxBodies);
    if (!rigid.reserveMore({.bodies = 1}) || !reserveFluid(rigid, def))
        return outOfMemory("a body");

    const uint32_t body = rigid.bodies.add();
    write(state, body, def, *build);
    rigid.bodies.previous[body] = build->motion;
    if (def.enabled) {
        rigid.enable(body);
        if (def.awake || rigid.bodies.isMoving(body) || !def.allowSleep || !state.settings.allowSleep)
            rigid.wake(body);
        else
            rigid.broadphase.proxies[body].bornAsleep = def.type == BodyType::Dynamic;
    }
    return rigid.bodies.idOf(body);
}

/// A pair's order, kind and colours follow from these, so a change to any of them takes new pairs.
bool needsNewPairs(const Bodies& bodies, uint32_t body, const BodyDef& def, const Shape& shape) {
    const BodyInfo& info = bodies.info[body];
    const Shape& old = *bodies.extents[body].shape;
    return def.type != info.type || (def.sensor || def.fluid) != info.sensor ||
           def.fluid.has_value() != (info.water != none) ||
           (&shape != &old && (shape.hasTriangles || old.hasTriangles));
}

/// Forces that were applied for the coming step still act.
void keepForces(Bodies& bodies, uint32_t body, const BodyDynamics& old) {
    if (!bodies.isAwake(body) || !bodies.isDynamic(body))
        return;
    bodies.dynamics[body].force = old.force;
    bodies.dynamics[body].torque = old.torque;
    AwakeBody& awake = bodies.awake[bodies.awakeIndex[body]];
    awake.maySleep = bodies.recipes[body].allowSleep;
    awake.pushed = old.force != Float3{} || old.torque != Float3{};
}

}  // namespace

Status detail::changeBody(WorldState& state, uint32_t body, const BodyDef& def) {
    Result<BodyBuild> build = buildBody(def, state.shapes);
    KEEL_TRY(build);
    RigidState& rigid = state.rigid;
    Bodies& bodies = rigid.bodies;
    if (!reserveFluid(rigid, def))
        return outOfMemory("water");
    const BodyDef old = definitionOf(rigid, body);
    const BodyDynamics oldDynamics = bodies.dynamics[body];
    const bool samePose = def.position == old.position && def.rotation == old.rotation;
    const bool sameVelocity = def.linearVelocity == old.linearVelocity && def.angularVelocity == old.angularVelocity;

    if (!samePose || !sameVelocity)
        bodies.stopSteering(body);
    if (!def.enabled || needsNewPairs(bodies, body, def, *build->extent.shape))
        rigid.disable(body);
    if (sameVelocity && !bodies.isMoving(body))
        build->motion.linear = build->motion.angular = {};  // Its target, if it had one, is gone.
    // Going by way of the origin would round the centre of a body that was not moved.
    if (samePose && build->extent.localCenter == bodies.extents[body].localCenter)
        build->motion.center = bodies.motions[body].center;
    else
        bodies.previous[body] = build->motion;
    write(state, body, def, *build);
    state.shapes.dropUser(old.shape);

    if (bodies.info[body].enabled) {
        rigid.refresh(body);
        if (def.filter != old.filter)
            rigid.refilter(body);
        if (build->dynamics.inverseMass != oldDynamics.inverseMass ||
            build->dynamics.inverseInertia != oldDynamics.inverseInertia)
            rigid.forgetImpulses(body);
    } else if (def.enabled) {
        rigid.enable(body);
    }
    rigid.wake(body);
    keepForces(bodies, body, oldDynamics);
    return {};
}

Result<BodyId> World::addBody(const BodyDef& def) {
    return core_->call([&] { return add(core_->state, def); });
}

Status World::removeBody(BodyId id) {
    return withBody(*core_, id, [](WorldState& state, uint32_t body) -> Status {
        state.rigid.disable(body);
        state.rigid.joints.forEachOf(state.rigid.bodies, body,
                                     [&](uint32_t slot, uint32_t) { state.rigid.removeJoint(slot); });
        state.shapes.dropUser(state.rigid.bodies.info[body].shape);
        setFluid(state.rigid, body, {});
        state.rigid.bodies.remove(body);
        return {};
    });
}

Result<BodyDef> World::bodyOf(BodyId id) const {
    return withBody(*core_, id, [](WorldState& state, uint32_t body) -> Result<BodyDef> {
        return definitionOf(state.rigid, body);
    });
}

Status World::setBody(BodyId id, const BodyDef& def) {
    return withBody(*core_, id, [&](WorldState& state, uint32_t body) { return changeBody(state, body, def); });
}

Body World::body(BodyId id) { return {core_, id}; }
BodyView World::body(BodyId id) const { return {core_, id}; }
uint32_t World::bodyCount() const { return core_->state.rigid.bodies.info.liveCount(); }
uint32_t World::awakeBodyCount() const { return core_->state.rigid.bodies.awake.size(); }

}  // namespace keel
