// The rigid bodies, the order of their waters, and what the solver keeps for each.
#include "math/checks.hpp"
#include "world/bodies.hpp"
#include "world/body_build.hpp"
#include "world/saves/sections.hpp"

namespace keel::detail::saving {

/// What a body has besides its `BodyDef`. The poses are those of its centre of mass.
struct SavedBody {
    Pos3 center{};  ///< Going by way of the origin would round it.
    Pose previous{};
    bool awake = false;  ///< Also for a kinematic body.
    Vec3 force{};
    Vec3 torque{};
    Steering steering = Steering::None;
    std::optional<Pose> target{};
};
KEEL_RECORD(SavedBody, center, previous, awake, force, torque, steering, target);

namespace {

Pose poseFrom(const Placement& placement) { return {toApi(placement.center), toApi(placement.rotation)}; }
Placement placementFrom(const Pose& pose) { return {fromApi(pose.position), fromApi(pose.rotation)}; }

bool isSoundPose(const Pose& pose) {
    return isWithin(fromApi(pose.position), furthestPlace) && isUnit(fromApi(pose.rotation));
}

void writeBody(Writer& out, const RigidState& rigid, uint32_t body) {
    const Bodies& bodies = rigid.bodies;
    const Steering steering = bodies.isAwake(body) ? bodies.awake[bodies.awakeIndex[body]].steering : Steering::None;
    write(out, definitionOf(rigid, body),
          SavedBody{toApi(bodies.motions[body].center), poseFrom(bodies.previous[body]), bodies.isAwake(body),
                    toApi(bodies.dynamics[body].force), toApi(bodies.dynamics[body].torque), steering,
                    steering == Steering::Underway ? std::optional(poseFrom(bodies.targets[body])) : std::nullopt});
}

/// What `checkBody` leaves out, or has no room for: a step may take a body a little past the limits on what is given.
bool checkMotion(Reader& in, const BodyDef& def, const SavedBody& saved) {
    in.require(isSoundPose({def.position, def.rotation}) && isSoundPose(saved.previous) &&
                   isSoundPose(saved.target.value_or(Pose{})),
               "a body's position is out of range, or its rotation is not of unit length");
    in.require(checkVector("a body's linearVelocity", def.linearVelocity, 4.0 * limits::maxSpeed));
    in.require(checkVector("a body's angularVelocity", def.angularVelocity, 4.0 * limits::maxAngularSpeed));
    const bool isStatic = def.type == BodyType::Static;
    const bool moves = def.linearVelocity != Vec3{} || def.angularVelocity != Vec3{};
    in.require(saved.awake ? def.enabled && !isStatic : !moves || !(def.enabled || isStatic),
               "a body's sleep does not fit its type or its velocity");
    in.require((saved.awake && def.type == BodyType::Dynamic) || (saved.force == Vec3{} && saved.torque == Vec3{}),
               "a force acts on a body that it cannot move");
    return in.require((saved.steering == Steering::None || (saved.awake && def.type == BodyType::Kinematic)) &&
                          saved.target.has_value() == (saved.steering == Steering::Underway),
                      "a body's target does not fit its type or its steering");
}

void setMotion(Bodies& bodies, uint32_t body, const BodyDef& def, const SavedBody& saved) {
    Placement placement = placementFrom({saved.center, def.rotation});
    // A later release may find the centre of mass elsewhere in the shape, and then the origin is what counts.
    if (toApi(bodies.originOf(body, placement)) != def.position)
        placement = placementOf(def.position, def.rotation, bodies.extents[body].localCenter);
    bodies.motions[body] = {placement, fromApi(def.linearVelocity), fromApi(def.angularVelocity)};
    bodies.previous[body] = placementFrom(saved.previous);
    bodies.targets[body] = placementFrom(saved.target.value_or(Pose{}));
    bodies.dynamics[body].force = fromApi(saved.force);
    bodies.dynamics[body].torque = fromApi(saved.torque);
    bodies.info[body].enabled = def.enabled;
    if (saved.awake)
        bodies.awakeIndex[body] = bodies.awake.push({.body = body,
                                                     .generation = bodies.info[body].generation,
                                                     .kinematic = !bodies.isDynamic(body),
                                                     .maySleep = def.allowSleep,
                                                     .pushed = saved.force != Vec3{} || saved.torque != Vec3{},
                                                     .steering = saved.steering});
    bodies.rehash(body);
}

void readBody(Reader& in, WorldState& state, uint32_t body, uint32_t generation) {
    in.floats = Floats::NotNan;
    const auto def = read<BodyDef>(in);
    in.floats = Floats::Finite;
    const auto saved = read<SavedBody>(in);
    if (!checkMotion(in, def, saved))
        return;
    BodyDef inert = def;
    inert.position = {};
    inert.linearVelocity = inert.angularVelocity = {};
    inert.enabled = false;
    if (const Result<BodyId> added = addBodyTo(state, inert); !added) {
        in.require(added.error());
        return;
    }
    state.rigid.bodies.info[body].generation = generation;
    setMotion(state.rigid.bodies, body, def, saved);
}

/// Calls `visit(id)` for each shape that lists its bodies.
template <class Visit>
void forEachHeightfield(const ShapeTable& shapes, Visit visit) {
    for (uint32_t slot = 0; slot < shapes.slots().slots.size(); ++slot) {
        const ShapeSlot& entry = shapes.slots()[slot];
        if (entry.shape != nullptr && entry.shape->type == ShapeType::Heightfield)
            visit(ShapeId{slot, entry.generation});
    }
}

/// An edit visits a heightfield's bodies in this order.
void readUsers(Reader& in, WorldState& state, ShapeId shape) {
    Buffer<uint32_t> users(in.allocator());
    if (!in.requireMemory(users.resize(state.shapes.usersOf(shape))))
        return;
    for (uint32_t& body : users)
        read(in, body);
    const Pool<BodyInfo>& info = state.rigid.bodies.info;
    while (!users.empty()) {
        const uint32_t body = users.pop();
        if (!in.require(body < info.slots.size() && info[body].live && info[body].shape == shape,
                        "a heightfield lists a body that does not have it"))
            return;
        state.shapes.dropUser(shape, body);
        state.shapes.addUser(shape, body);
    }
}

void writeBodyCache(Writer& out, const RigidState& rigid, uint32_t body) {
    const Bodies& bodies = rigid.bodies;
    writeAs(out, "revision", bodies.nodes[body].revision);
    if (bodies.info[body].live)
        writeAs(out, "effort", bodies.efforts[body]);
    if (bodies.info[body].live && bodies.info[body].enabled)
        write(out, rigid.broadphase.proxies[body]);
    if (bodies.isAwake(body)) {
        writeAs(out, "awakeIndex", bodies.awakeIndex[body]);
        write(out, bodies.awake[bodies.awakeIndex[body]]);
    }
}

void readProxy(Reader& in, Proxy& proxy) {
    read(in, proxy);
    proxy.moved = false;  // The list decides that.
    const Aabb& box = proxy.box;
    in.require(isWithin(box.low, 1e12f) && isWithin(box.high, 1e12f) && minComponent(box.high - box.low) >= 0 &&
                   isWithin(proxy.searched.low, huge) && isWithin(proxy.searched.high, huge),
               "a body's box is inside out or out of range");
}

void readAwake(Reader& in, AwakeBody& awake) {
    const auto saved = read<AwakeBody>(in);
    in.require(saved.body == awake.body && saved.generation == awake.generation && saved.kinematic == awake.kinematic &&
                   saved.steering == awake.steering && (saved.pushed || !awake.pushed),
               "an awake body's cache contradicts the body");
    if (in.require(min(saved.calm.time, saved.calm.pushTime) >= 0 && saved.rocking.sinceReversal >= 0,
                   "a time is negative"))
        awake = saved;
}

void readMoved(Reader& in, Broadphase& broadphase) {
    const auto moved = read<List<uint32_t>>(in);
    for (const uint32_t body : moved.items) {
        if (!in.require(body < broadphase.proxies.size() && !std::exchange(broadphase.proxies[body].moved, true),
                        "a moved body is repeated or out of range"))
            return;
        broadphase.moved.push(body);
    }
}

}  // namespace

void writeBodies(Writer& out, const WorldState& state) {
    const Pool<BodyInfo>& info = state.rigid.bodies.info;
    writeSlots(
        out, {DifferenceKind::Body, "bodies"}, info.slots.size(), info.freeSlots,
        [&](uint32_t body) {
            return SlotState{info[body].live, info[body].generation};
        },
        [&](uint32_t body) { writeBody(out, state.rigid, body); });
}

void readBodies(Reader& in, WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    const auto append = [&](uint32_t body, SlotState state) {
        if (state.live)
            readBody(in, world.state, body, state.generation);
        else if (in.requireMemory(rigid.reserveMore({.bodies = 1})))
            rigid.bodies.info[rigid.bodies.add()].generation = state.generation;
    };
    readSlots(in, limits::maxBodies, append, [&](uint32_t body) { rigid.bodies.remove(body); });
    in.requireMemory(rigid.broadphase.proxies.assign(rigid.bodies.info.slots.size(), {}));
}

void writeWaters(Writer& out, const WorldState& state) {
    const Pool<Water>& waters = state.rigid.waters;
    writeSlots(
        out, {DifferenceKind::World, "waters"}, waters.slots.size(), waters.freeSlots,
        [&](uint32_t slot) { return SlotState{waters[slot].body != none}; },
        [&](uint32_t slot) { writeAs(out, "body", waters[slot].body); });
}

/// The bodies have brought their waters, which this puts in their slots.
void readWaters(Reader& in, WorldCore& world) {
    Pool<Water>& waters = world.state.rigid.waters;
    Pool<BodyInfo>& info = world.state.rigid.bodies.info;
    Buffer<Water> unplaced(in.allocator());
    if (!in.requireMemory(unplaced.assign(waters.slots)))
        return;
    waters.slots.clear();
    const auto append = [&](uint32_t slot, SlotState state) {
        if (!in.requireMemory(waters.reserve(size_t{slot} + 1)))
            return;
        waters.add({});
        if (!state.live)
            return;
        const auto body = read<uint32_t>(in);
        const uint32_t old = body < info.slots.size() ? info[body].water : none;
        if (!in.require(old < unplaced.size() && unplaced[old].body == body, "a body is repeated, or is not water"))
            return;
        waters[slot] = std::exchange(unplaced[old], {});
        info[body].water = slot;
    };
    readSlots(in, limits::maxBodies + 1, append, [&](uint32_t slot) { waters.remove(slot); });
    in.require(waters.liveCount() == unplaced.size(), "a body of water is left out");
}

void writeBodyCaches(Writer& out, const WorldState& state) {
    const Pool<BodyInfo>& info = state.rigid.bodies.info;
    for (uint32_t body = 0; body < info.slots.size(); ++body) {
        const size_t start = out.size();
        writeBodyCache(out, state.rigid, body);
        noteLabel(out, start, "cache");
        noteOwner(out, start, DifferenceKind::Body, body, info[body].generation);
    }
    writeAs(out, "movedBoxes", state.rigid.broadphase.moved);
    forEachHeightfield(state.shapes, [&](ShapeId shape) {
        state.shapes.forEachUser(shape, [&](uint32_t body) { writeAs(out, "heightfieldUser", body); });
    });
}

void readBodyCaches(Reader& in, WorldCore& world) {
    RigidState& rigid = world.state.rigid;
    Bodies& bodies = rigid.bodies;
    Buffer<uint32_t> places(in.allocator());
    in.requireMemory(places.reserve(bodies.awake.size()));
    for (uint32_t body = 0; in.ok() && body < bodies.info.slots.size(); ++body) {
        read(in, bodies.nodes[body].revision);
        Effort& effort = bodies.efforts[body];
        if (bodies.info[body].live)
            read(in, effort);
        in.require(max(effort.bearing.count, effort.substeps.count) <= limits::maxSubsteps, "too many substeps");
        if (bodies.info[body].live && bodies.info[body].enabled)
            readProxy(in, rigid.broadphase.proxies[body]);
        if (bodies.isAwake(body)) {
            places.push(read<uint32_t>(in));
            readAwake(in, bodies.awake[bodies.awakeIndex[body]]);
        }
    }
    if (!reorder(in, bodies.awake, places))
        return;
    for (uint32_t index = 0; index < bodies.awake.size(); ++index)
        bodies.awakeIndex[bodies.awake[index].body] = index;
    readMoved(in, rigid.broadphase);
    forEachHeightfield(world.state.shapes, [&](ShapeId shape) { readUsers(in, world.state, shape); });
}

}  // namespace keel::detail::saving
