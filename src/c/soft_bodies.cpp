#include "c/body_handles.hpp"

using namespace keel;
using namespace keel::c;

KEEL_DEFINE_INIT(SoftBodyDef)
KEEL_DEFINE_INIT(SoftGrid)
KEEL_DEFINE_INIT(SoftSphere)

namespace {

constexpr auto makeSoftMesh = [](const auto& def) { return makeMesh(def); };

}  // namespace

KeelStatus keelMakeGridMesh(const KeelSoftGrid* grid, KeelSoftMesh* mesh, size_t meshSize, KeelStorage** storage,
                            KeelError* error) {
    return callFor(stored(into(mesh, meshSize), storage), error, makeSoftMesh, grid);
}

KeelStatus keelMakeSphereMesh(const KeelSoftSphere* sphere, KeelSoftMesh* mesh, size_t meshSize, KeelStorage** storage,
                              KeelError* error) {
    return callFor(stored(into(mesh, meshSize), storage), error, makeSoftMesh, sphere);
}

KeelStatus keelWorldAddSoftBody(KeelWorld* world, const KeelSoftBodyDef* def, KeelSoftBodyId* id, KeelError* error) {
    return callFor(ifWanted(id), error, &World::addSoftBody, world, def);
}

KeelStatus keelWorldSoftBodyOf(const KeelWorld* world, KeelSoftBodyId id, KeelSoftBodyDef* def, size_t defSize,
                               KeelStorage** storage, KeelError* error) {
    return callFor(stored(into(def, defSize), storage), error, &World::softBodyOf, world, id);
}

KeelStatus keelWorldSetSoftBody(KeelWorld* world, KeelSoftBodyId id, const KeelSoftBodyDef* def, KeelError* error) {
    const auto current = [&] { return world->native->softBodyOf(asNative(id)); };
    return call(error, &World::setSoftBody, world, id, replacing(def, current));
}

KeelStatus keelWorldRemoveSoftBody(KeelWorld* world, KeelSoftBodyId id, KeelError* error) {
    return call(error, &World::removeSoftBody, world, id);
}

uint32_t keelWorldSoftBodyCount(const KeelWorld* world) { return get<uint32_t>(world, &World::softBodyCount); }

KeelStatus keelWorldListSoftBodies(const KeelWorld* world, KeelSoftBodyId* ids, size_t capacity, size_t* count,
                                   KeelError* error) {
    return listIds(world, &World::forEachSoftBody, idList(ids, capacity, count), error);
}

KeelBool keelSoftBodyValid(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelBool>(viewOf(world, id).valid());
}

KeelPos3 keelSoftBodyOrigin(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelPos3>(viewOf(world, id).origin());
}

KeelVec3Array keelSoftBodyPositions(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelVec3Array>(viewOf(world, id).positions());
}

KeelVec3Array keelSoftBodyNormals(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelVec3Array>(viewOf(world, id).normals());
}

KeelVec3Array keelSoftBodyVelocities(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelVec3Array>(viewOf(world, id).velocities());
}

KeelUint32Array keelSoftBodyIndices(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelUint32Array>(viewOf(world, id).indices());
}

float keelSoftBodyMass(const KeelWorld* world, KeelSoftBodyId id) { return viewOf(world, id).mass(); }

KeelPos3 keelSoftBodyCenterOfMass(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelPos3>(viewOf(world, id).centerOfMass());
}

KeelVec3 keelSoftBodyLinearVelocity(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelVec3>(viewOf(world, id).linearVelocity());
}

float keelSoftBodyVolume(const KeelWorld* world, KeelSoftBodyId id) { return viewOf(world, id).volume(); }

KeelVec3 keelSoftBodyPinForce(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelVec3>(viewOf(world, id).pinForce());
}

uint32_t keelSoftBodySubsteps(const KeelWorld* world, KeelSoftBodyId id) { return viewOf(world, id).substeps(); }

uint64_t keelSoftBodyUserData(const KeelWorld* world, KeelSoftBodyId id) { return viewOf(world, id).userData(); }

KeelVec3 keelSoftBodyWind(const KeelWorld* world, KeelSoftBodyId id) { return asC<KeelVec3>(viewOf(world, id).wind()); }

KeelBool keelSoftBodyAwake(const KeelWorld* world, KeelSoftBodyId id) {
    return asC<KeelBool>(viewOf(world, id).awake());
}

KeelStatus keelSoftBodyMovePin(KeelWorld* world, KeelSoftBodyId id, uint32_t vertex, KeelPos3 position,
                               KeelError* error) {
    return call(error, &SoftBody::movePin, handleIn(world, id), vertex, position);
}

KeelStatus keelSoftBodySetVertex(KeelWorld* world, KeelSoftBodyId id, uint32_t vertex, KeelPos3 position,
                                 KeelVec3 velocity, KeelError* error) {
    return call(error, &SoftBody::setVertex, handleIn(world, id), vertex, position, velocity);
}

KeelStatus keelSoftBodyTranslate(KeelWorld* world, KeelSoftBodyId id, KeelPos3 offset, KeelError* error) {
    return call(error, &SoftBody::translate, handleIn(world, id), offset);
}

KeelStatus keelSoftBodyApplyImpulse(KeelWorld* world, KeelSoftBodyId id, KeelVec3 impulse, KeelError* error) {
    return call(error, &SoftBody::applyImpulse, handleIn(world, id), impulse);
}

KeelStatus keelSoftBodySetWind(KeelWorld* world, KeelSoftBodyId id, KeelVec3 wind, KeelError* error) {
    return call(error, &SoftBody::setWind, handleIn(world, id), wind);
}

KeelStatus keelSoftBodyWake(KeelWorld* world, KeelSoftBodyId id, KeelError* error) {
    return call(error, &SoftBody::wake, handleIn(world, id));
}
