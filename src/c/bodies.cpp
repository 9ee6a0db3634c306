#include "c/body_handles.hpp"

#include <vector>

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(BodyDef)
KEEL_DEFINE_INIT(BatchOptions)
KEEL_DEFINE_DEFAULT(Filter)
KEEL_DEFINE_DEFAULT(Fluid)
KEEL_DEFINE_DEFAULT(Wave)

namespace {

/// Picks one of a `Body`'s overloads by its parameters.
template <class... Parameters>
using Overload = Status (Body::*)(Parameters...) const;

}  // namespace

const char* keelBodyTypeName(KeelBodyType type) { return nameInC<BodyType>(type); }

KeelStatus keelWorldAddBody(KeelWorld* world, const KeelBodyDef* def, KeelBodyId* id, KeelError* error) {
    return callFor(ifWanted(id), error, &World::addBody, world, def);
}

KeelStatus keelWorldRemoveBody(KeelWorld* world, KeelBodyId id, KeelError* error) {
    return call(error, &World::removeBody, world, id);
}

KeelStatus keelWorldAddBodies(KeelWorld* world, const KeelBodyDef* defs, size_t count, const KeelBatchOptions* options,
                              KeelBodyId* ids, KeelError* error) {
    const auto add = [&](World* native, const std::vector<BodyDef>& bodies, const BatchOptions& how) {
        return native->addBodies(bodies, {reinterpret_cast<BodyId*>(ids), ids != nullptr ? count : 0}, how);
    };
    return call(error, add, world, Definitions<KeelBodyDef>{defs, count}, orDefault(options));
}

KeelStatus keelWorldRemoveBodies(KeelWorld* world, const KeelBodyId* ids, size_t count, const KeelBatchOptions* options,
                                 KeelError* error) {
    return call(error, &World::removeBodies, world, KeelBodyIdArray{ids, count}, orDefault(options));
}

KeelStatus keelWorldBodyOf(const KeelWorld* world, KeelBodyId id, KeelBodyDef* def, size_t defSize, KeelError* error) {
    return callFor(into(def, defSize), error, &World::bodyOf, world, id);
}

KeelStatus keelWorldSetBody(KeelWorld* world, KeelBodyId id, const KeelBodyDef* def, KeelError* error) {
    const auto current = [&] { return world->native->bodyOf(asNative(id)); };
    return call(error, &World::setBody, world, id, replacing(def, current));
}

uint32_t keelWorldBodyCount(const KeelWorld* world) { return get<uint32_t>(world, &World::bodyCount); }
uint32_t keelWorldAwakeBodyCount(const KeelWorld* world) { return get<uint32_t>(world, &World::awakeBodyCount); }

KeelStatus keelWorldListBodies(const KeelWorld* world, KeelBodyId* ids, size_t capacity, size_t* count,
                               KeelError* error) {
    return listIds(world, &World::forEachBody, idList(ids, capacity, count), error);
}

KeelStatus keelWorldWaterSurface(const KeelWorld* world, KeelBodyId water, KeelPos3 point, float fraction,
                                 KeelWaterSurface* surface, size_t surfaceSize, KeelError* error) {
    return callFor(into(surface, surfaceSize), error, &World::waterSurface, world, water, point, fraction);
}

KeelStatus keelBodyWetPart(const KeelWorld* world, KeelBodyId id, KeelWetPart* part, size_t partSize,
                           KeelError* error) {
    const auto read = [](const World* native, BodyId body) { return native->body(body).wetPart(); };
    return callFor(into(part, partSize), error, read, world, id);
}

KeelStatus keelBodyMassProperties(const KeelWorld* world, KeelBodyId id, KeelMassProperties* properties,
                                  size_t propertiesSize, KeelError* error) {
    const auto read = [](const World* native, BodyId body) { return native->body(body).massProperties(); };
    return callFor(into(properties, propertiesSize), error, read, world, id);
}

KeelBool keelBodyValid(const KeelWorld* world, KeelBodyId id) { return asC<KeelBool>(viewOf(world, id).valid()); }

KeelPos3 keelBodyPosition(const KeelWorld* world, KeelBodyId id) { return asC<KeelPos3>(viewOf(world, id).position()); }

KeelQuat keelBodyRotation(const KeelWorld* world, KeelBodyId id) { return asC<KeelQuat>(viewOf(world, id).rotation()); }

KeelPose keelBodyPose(const KeelWorld* world, KeelBodyId id) { return asC<KeelPose>(viewOf(world, id).pose()); }

KeelPose keelBodyInterpolatedPose(const KeelWorld* world, KeelBodyId id, float fraction) {
    return asC<KeelPose>(viewOf(world, id).interpolatedPose(fraction));
}

KeelPos3 keelBodyCenterOfMass(const KeelWorld* world, KeelBodyId id) {
    return asC<KeelPos3>(viewOf(world, id).centerOfMass());
}

KeelVec3 keelBodyToLocal(const KeelWorld* world, KeelBodyId id, KeelPos3 point) {
    return asC<KeelVec3>(viewOf(world, id).toLocal(asNative(point)));
}

KeelPos3 keelBodyToWorld(const KeelWorld* world, KeelBodyId id, KeelVec3 localPoint) {
    return asC<KeelPos3>(viewOf(world, id).toWorld(asNative(localPoint)));
}

KeelWorldBounds keelBodyBounds(const KeelWorld* world, KeelBodyId id) {
    return asC<KeelWorldBounds>(viewOf(world, id).bounds());
}

KeelVec3 keelBodyLinearVelocity(const KeelWorld* world, KeelBodyId id) {
    return asC<KeelVec3>(viewOf(world, id).linearVelocity());
}

KeelVec3 keelBodyAngularVelocity(const KeelWorld* world, KeelBodyId id) {
    return asC<KeelVec3>(viewOf(world, id).angularVelocity());
}

KeelVec3 keelBodyVelocityAt(const KeelWorld* world, KeelBodyId id, KeelPos3 point) {
    return asC<KeelVec3>(viewOf(world, id).velocityAt(asNative(point)));
}

float keelBodyMass(const KeelWorld* world, KeelBodyId id) { return viewOf(world, id).mass(); }

KeelVec3 keelBodyAngularMomentum(const KeelWorld* world, KeelBodyId id) {
    return asC<KeelVec3>(viewOf(world, id).angularMomentum());
}

float keelBodyKineticEnergy(const KeelWorld* world, KeelBodyId id) { return viewOf(world, id).kineticEnergy(); }

KeelBodyType keelBodyType(const KeelWorld* world, KeelBodyId id) { return asC<KeelBodyType>(viewOf(world, id).type()); }

KeelShapeId keelBodyShape(const KeelWorld* world, KeelBodyId id) { return asC<KeelShapeId>(viewOf(world, id).shape()); }

KeelMaterial keelBodyMaterial(const KeelWorld* world, KeelBodyId id) {
    return asC<KeelMaterial>(viewOf(world, id).material());
}

KeelFilter keelBodyFilter(const KeelWorld* world, KeelBodyId id) { return asC<KeelFilter>(viewOf(world, id).filter()); }

uint64_t keelBodyUserData(const KeelWorld* world, KeelBodyId id) { return viewOf(world, id).userData(); }

KeelBool keelBodyAwake(const KeelWorld* world, KeelBodyId id) { return asC<KeelBool>(viewOf(world, id).awake()); }

KeelBool keelBodyEnabled(const KeelWorld* world, KeelBodyId id) { return asC<KeelBool>(viewOf(world, id).enabled()); }

KeelBool keelBodySensor(const KeelWorld* world, KeelBodyId id) { return asC<KeelBool>(viewOf(world, id).sensor()); }

KeelBool keelBodyWater(const KeelWorld* world, KeelBodyId id) { return asC<KeelBool>(viewOf(world, id).water()); }

KeelStatus keelBodySetPose(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelQuat rotation, KeelError* error) {
    return call(error, Overload<Pos3, Quat>{&Body::setPose}, handleIn(world, id), position, rotation);
}

KeelStatus keelBodySetPosition(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelError* error) {
    return call(error, Overload<Pos3>{&Body::setPose}, handleIn(world, id), position);
}

KeelStatus keelBodySetLinearVelocity(KeelWorld* world, KeelBodyId id, KeelVec3 velocity, KeelError* error) {
    return call(error, &Body::setLinearVelocity, handleIn(world, id), velocity);
}

KeelStatus keelBodySetAngularVelocity(KeelWorld* world, KeelBodyId id, KeelVec3 velocity, KeelError* error) {
    return call(error, &Body::setAngularVelocity, handleIn(world, id), velocity);
}

KeelStatus keelBodyMoveTo(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelQuat rotation, KeelError* error) {
    return call(error, Overload<Pos3, Quat>{&Body::moveTo}, handleIn(world, id), position, rotation);
}

KeelStatus keelBodyMoveToPosition(KeelWorld* world, KeelBodyId id, KeelPos3 position, KeelError* error) {
    return call(error, Overload<Pos3>{&Body::moveTo}, handleIn(world, id), position);
}

KeelStatus keelBodyApplyForce(KeelWorld* world, KeelBodyId id, KeelVec3 force, KeelError* error) {
    return call(error, Overload<Vec3>{&Body::applyForce}, handleIn(world, id), force);
}

KeelStatus keelBodyApplyForceAt(KeelWorld* world, KeelBodyId id, KeelVec3 force, KeelPos3 point, KeelError* error) {
    return call(error, Overload<Vec3, Pos3>{&Body::applyForce}, handleIn(world, id), force, point);
}

KeelStatus keelBodyApplyTorque(KeelWorld* world, KeelBodyId id, KeelVec3 torque, KeelError* error) {
    return call(error, &Body::applyTorque, handleIn(world, id), torque);
}

KeelStatus keelBodyApplyImpulse(KeelWorld* world, KeelBodyId id, KeelVec3 impulse, KeelError* error) {
    return call(error, Overload<Vec3>{&Body::applyImpulse}, handleIn(world, id), impulse);
}

KeelStatus keelBodyApplyImpulseAt(KeelWorld* world, KeelBodyId id, KeelVec3 impulse, KeelPos3 point, KeelError* error) {
    return call(error, Overload<Vec3, Pos3>{&Body::applyImpulse}, handleIn(world, id), impulse, point);
}

KeelStatus keelBodyApplyAngularImpulse(KeelWorld* world, KeelBodyId id, KeelVec3 impulse, KeelError* error) {
    return call(error, &Body::applyAngularImpulse, handleIn(world, id), impulse);
}

KeelStatus keelBodySetType(KeelWorld* world, KeelBodyId id, KeelBodyType type, KeelError* error) {
    return call(error, &Body::setType, handleIn(world, id), AsEnum<BodyType>{type});
}

KeelStatus keelBodySetShape(KeelWorld* world, KeelBodyId id, KeelShapeId shape, KeelError* error) {
    return call(error, &Body::setShape, handleIn(world, id), shape);
}

KeelStatus keelBodySetMaterial(KeelWorld* world, KeelBodyId id, const KeelMaterial* material, KeelError* error) {
    return call(error, &Body::setMaterial, handleIn(world, id), material);
}

KeelStatus keelBodySetFilter(KeelWorld* world, KeelBodyId id, const KeelFilter* filter, KeelError* error) {
    return call(error, &Body::setFilter, handleIn(world, id), filter);
}

KeelStatus keelBodySetEnabled(KeelWorld* world, KeelBodyId id, KeelBool enabled, KeelError* error) {
    return call(error, &Body::setEnabled, handleIn(world, id), enabled != 0);
}

KeelStatus keelBodySetUserData(KeelWorld* world, KeelBodyId id, uint64_t userData, KeelError* error) {
    return call(error, &Body::setUserData, handleIn(world, id), userData);
}

KeelStatus keelBodyWake(KeelWorld* world, KeelBodyId id, KeelError* error) {
    return call(error, &Body::wake, handleIn(world, id));
}

KeelStatus keelBodyRefilter(KeelWorld* world, KeelBodyId id, KeelError* error) {
    return call(error, &Body::refilter, handleIn(world, id));
}
