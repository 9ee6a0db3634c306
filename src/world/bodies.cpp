// Adding, changing and removing a world's bodies.
#include "world/bodies.hpp"

#include "math/checks.hpp"
#include "world/body_build.hpp"
#include "world/water.hpp"

#include <algorithm>

namespace keel {

using namespace detail;

namespace {

void write(WorldState& state, uint32_t body, const BodyDef& def, const BodyBuild& build) {
    Bodies& bodies = state.rigid.bodies;
    BodyInfo& info = bodies.info[body];
    bodies.noteEdit(body);
    bodies.setSensor(body, def.sensor || def.fluid);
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
}

Status checkRoomFor(const Bodies& bodies, size_t more) {
    if (bodies.info.liveCount() + more <= limits::maxBodies)
        return {};
    return makeError(ErrorCode::LimitExceeded,
                     "the world has {} bodies, and {} more would take it past {}; remove some", bodies.info.liveCount(),
                     more, limits::maxBodies);
}

/// Makes room for bodies whose definitions have been checked.
bool reserveBodies(WorldState& state, std::span<const BodyDef> defs) {
    const size_t slots = state.rigid.bodies.info.sizeAfterAdding(defs.size());
    size_t waters = 0;
    for (const BodyDef& def : defs) {
        waters += def.fluid ? 1U : 0U;
        if (!state.shapes.reserveUser(*state.shapes.find(def.shape), slots))
            return false;
    }
    return state.rigid.reserveMore({.bodies = defs.size(), .waters = waters});
}

/// Adds a body at rest, for which there is room.
uint32_t placeBody(WorldState& state, const BodyDef& def) {
    const BodyBuild build = buildCheckedBody(def, *state.shapes.find(def.shape));
    const uint32_t body = state.rigid.bodies.add();
    state.rigid.broadphase.makeRow(body);
    write(state, body, def, build);
    state.shapes.addUser(def.shape, body);
    state.rigid.bodies.previous[body] = build.motion;
    state.poseFeed.note(body);
    if (def.enabled)
        state.rigid.enable(body);
    return body;
}

/// Wakes a body that was just placed, or leaves it asleep.
void startBody(WorldState& state, uint32_t body, const BodyDef& def) {
    RigidState& rigid = state.rigid;
    if (!def.enabled || def.type == BodyType::Static)
        return;
    if (def.awake || rigid.bodies.isMoving(body) || !def.allowSleep || !state.settings.allowSleep)
        rigid.wake(body);
    else if (def.type == BodyType::Dynamic)
        rigid.broadphase.keepAsleep(body);
}

/// Keeps the next step from waking the sleepers round a body that is not yet in the tree, unless one is touched by
/// something awake.
void hushAround(RigidState& rigid, uint32_t body) {
    rigid.broadphase.resting.forEachOverlap(rigid.broadphase.proxies[body].box, [&](uint32_t other) {
        if (rigid.bodies.isDynamic(other))
            rigid.broadphase.keepAsleep(other);
    });
}

Status addAll(WorldState& state, std::span<const BodyDef> defs, std::span<BodyId> ids, const BatchOptions& options) {
    RigidState& rigid = state.rigid;
    if (!ids.empty() && ids.size() != defs.size())
        return makeError(ErrorCode::InvalidArgument, "ids has {} items; give one for each of the {} defs, or none",
                         ids.size(), defs.size());
    KEEL_TRY(checkRoomFor(rigid.bodies, defs.size()));
    for (size_t i = 0; i < defs.size(); ++i) {
        if (const Status status = checkBody(defs[i], state.shapes); !status)
            return inItem("defs", i, ": ", status.error());
    }
    Buffer<uint32_t> bodies(state.allocator);
    ProxyBatch proxies(state.allocator);
    if (!bodies.reserve(defs.size()) || !reserveBodies(state, defs) ||
        !rigid.broadphase.beginBatch(defs.size(), proxies))
        return outOfMemory("the bodies");

    for (const BodyDef& def : defs) {
        bodies.push(placeBody(state, def));
        if (def.enabled && !options.wakeNeighbors)
            hushAround(rigid, bodies.back());
    }
    rigid.broadphase.endBatch();
    for (size_t i = 0; i < defs.size(); ++i)
        startBody(state, bodies[i], defs[i]);
    for (size_t i = 0; i < ids.size(); ++i)
        ids[i] = rigid.bodies.idOf(bodies[i]);
    return {};
}

void dropBody(WorldState& state, uint32_t body, bool wakesNeighbours) {
    RigidState& rigid = state.rigid;
    rigid.disable(body, wakesNeighbours);
    rigid.joints.forEachOf(rigid.bodies, body, [&](uint32_t slot, uint32_t) {
        if (wakesNeighbours)
            rigid.removeJoint(slot);
        else
            rigid.joints.remove(rigid.bodies, slot);
    });
    state.shapes.dropUser(rigid.bodies.info[body].shape, body);
    setFluid(rigid, body, {});
    rigid.bodies.remove(body);
}

/// Finds repeats without memory, by marking each body as gone until all have been seen.
Status checkDistinctAndLive(Bodies& bodies, std::span<const BodyId> ids) {
    size_t good = 0;
    for (; good < ids.size() && bodies.find(ids[good]) != none; ++good)
        bodies.info[ids[good].index].live = false;
    for (const BodyId id : ids.first(good))
        bodies.info[id.index].live = true;
    if (good == ids.size())
        return {};
    if (bodies.find(ids[good]) == none)
        return inItem("ids", good, "", invalidId("", ids[good]));
    return makeError(ErrorCode::InvalidArgument, "ids[{}] repeats ids[{}]; give each body once", good,
                     std::find(ids.begin(), ids.end(), ids[good]) - ids.begin());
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

Result<BodyId> detail::addBodyTo(WorldState& state, const BodyDef& def) {
    KEEL_TRY(checkBody(def, state.shapes));
    KEEL_TRY(checkRoomFor(state.rigid.bodies, 1));
    if (!reserveBodies(state, {&def, 1}))
        return outOfMemory("a body");
    const uint32_t body = placeBody(state, def);
    startBody(state, body, def);
    return state.rigid.bodies.idOf(body);
}

Status detail::changeBody(WorldState& state, uint32_t body, const BodyDef& def) {
    Result<BodyBuild> build = buildBody(def, state.shapes);
    KEEL_TRY(build);
    RigidState& rigid = state.rigid;
    Bodies& bodies = rigid.bodies;
    if (!reserveFluid(rigid, def))
        return outOfMemory("water");
    if (!state.shapes.reserveUser(*build->extent.shape, size_t{body} + 1))
        return outOfMemory("a body");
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
    state.poseFeed.note(body);
    if (def.shape != old.shape) {
        state.shapes.dropUser(old.shape, body);
        state.shapes.addUser(def.shape, body);
    }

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
    return core_->change(logged<&World::addBody>(def), [&] { return addBodyTo(core_->state, def); });
}

Status World::removeBody(BodyId id) {
    return withBody(*core_, logged<&World::removeBody>(id), id, [](WorldState& state, uint32_t body) -> Status {
        dropBody(state, body, true);
        return {};
    });
}

Status World::addBodies(std::span<const BodyDef> defs, std::span<BodyId> ids, const BatchOptions& options) {
    return core_->change(logged<&World::addBodies>(defs, ids, options),
                         [&] { return addAll(core_->state, defs, ids, options); });
}

Status World::removeBodies(std::span<const BodyId> ids, const BatchOptions& options) {
    return core_->change(logged<&World::removeBodies>(ids, options), [&]() -> Status {
        KEEL_TRY(checkDistinctAndLive(core_->state.rigid.bodies, ids));
        for (const BodyId id : ids)
            dropBody(core_->state, id.index, options.wakeNeighbors);
        return {};
    });
}

Result<BodyDef> World::bodyOf(BodyId id) const {
    return core_->read([&]() -> Result<BodyDef> {
        const uint32_t body = core_->state.rigid.bodies.find(id);
        if (body == none)
            return invalidId("the body", id);
        return definitionOf(core_->state.rigid, body);
    });
}

Status World::setBody(BodyId id, const BodyDef& def) {
    return withBody(*core_, logged<&World::setBody>(id, def), id,
                    [&](WorldState& state, uint32_t body) { return changeBody(state, body, def); });
}

Body World::body(BodyId id) { return {core_, id}; }
BodyView World::body(BodyId id) const { return {core_, id}; }
uint32_t World::bodyCount() const { return core_->state.rigid.bodies.info.liveCount(); }
uint32_t World::awakeBodyCount() const { return core_->state.rigid.bodies.awake.size(); }

}  // namespace keel
