// Soft bodies.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

void checkSameSoftBody(Twins& twins, KeelSoftBodyId id) {
    const KeelWorld* world = twins.c;
    const SoftBody body = twins.cpp.softBody(as<SoftBodyId>(id));
    CHECK((keelSoftBodyValid(world, id) != 0) == body.valid());
    CHECK(same(keelSoftBodyOrigin(world, id), body.origin()));
    CHECK(sameItems(keelSoftBodyPositions(world, id), body.positions()));
    CHECK(sameItems(keelSoftBodyNormals(world, id), body.normals()));
    CHECK(sameItems(keelSoftBodyVelocities(world, id), body.velocities()));
    CHECK(sameItems(keelSoftBodyIndices(world, id), body.indices()));
    CHECK(keelSoftBodyMass(world, id) == body.mass());
    CHECK(same(keelSoftBodyCenterOfMass(world, id), body.centerOfMass()));
    CHECK(same(keelSoftBodyLinearVelocity(world, id), body.linearVelocity()));
    CHECK(keelSoftBodyVolume(world, id) == body.volume());
    CHECK(same(keelSoftBodyPinForce(world, id), body.pinForce()));
    CHECK(keelSoftBodySubsteps(world, id) == body.substeps());
    CHECK(keelSoftBodyUserData(world, id) == body.userData());
    CHECK((keelSoftBodyAwake(world, id) != 0) == body.awake());
}

}  // namespace

TEST_CASE("a balloon acts as it does in C++") {
    Twins twins;
    const KeelBodyId basket = twins.addBox({0.05f, 0.05f, 0.05f}, {.position = {0, 4, 0}});
    KeelSoftSphere sphere = defaults(keelInitSoftSphere);
    sphere.divisions = 2;
    KeelSoftMesh mesh;
    HeldStorage meshStorage;
    keelMakeSphereMesh(&sphere, &mesh, sizeof mesh, meshStorage.out(), ok());
    const SoftMesh expectedMesh = makeMesh(SoftSphere{.divisions = 2}).value();

    const std::uint32_t pin = 0;
    const KeelAttachment ropes[] = {{.vertex = 5, .body = basket}, {.vertex = 6, .body = basket}};
    KeelSoftBodyDef def = defaults(keelInitSoftBodyDef);
    def.vertices = mesh.vertices;
    def.indices = mesh.indices;
    def.position = {0, 5, 0};
    def.pinned = {&pin, 1};
    def.attachments = {ropes, 2};
    def.pressure = 100;
    def.userData = 3;
    KeelSoftBodyId id{};
    keelWorldAddSoftBody(twins.c, &def, &id, ok());
    const SoftBodyId expectedId = twins.cpp
                                      .addSoftBody({.vertices = expectedMesh.vertices,
                                                    .indices = expectedMesh.indices,
                                                    .position = {0, 5, 0},
                                                    .pinned = {0},
                                                    .attachments = {{5, as<BodyId>(basket)}, {6, as<BodyId>(basket)}},
                                                    .pressure = 100,
                                                    .userData = 3})
                                      .value();
    const SoftBody body = twins.cpp.softBody(expectedId);

    KeelWorld* world = twins.c;
    const auto agree = [&](KeelStatus status, const Status& expected) {
        CHECK((status == KEEL_OK && expected));
        twins.step();
        CHECK(twins.alike());
    };
    agree(keelSoftBodyMovePin(world, id, 0, {0, 5.5, 0}, ok()), body.movePin(0, {0, 5.5, 0}));
    agree(keelSoftBodySetVertex(world, id, 9, {0, 5, 0.3}, {1, 0, 0}, ok()), body.setVertex(9, {0, 5, 0.3}, {1, 0, 0}));
    agree(keelSoftBodyTranslate(world, id, {0.1, 0, 0}, ok()), body.translate({0.1, 0, 0}));
    agree(keelSoftBodyApplyImpulse(world, id, {0, 0, 1}, ok()), body.applyImpulse({0, 0, 1}));
    agree(keelSoftBodySetWind(world, id, {3, 0, 0}, ok()), body.setWind({3, 0, 0}));
    CHECK((same(keelSoftBodyWind(world, id), Vec3{3, 0, 0}) && body.wind() == Vec3{3, 0, 0}));
    agree(keelSoftBodyWake(world, id, ok()), body.wake());
    checkSameSoftBody(twins, id);

    HeldStorage defStorage;
    keelWorldSoftBodyOf(world, id, &def, sizeof def, defStorage.out(), ok());
    SoftBodyDef expected = twins.cpp.softBodyOf(expectedId).value();
    REQUIRE(def.attachments.count == 2);
    CHECK((def.attachments.data[1].anchor.set &&
           same(def.attachments.data[1].anchor.value, *expected.attachments[1].anchor)));
    def.pressure = expected.pressure = 200;
    agree(keelWorldSetSoftBody(world, id, &def, ok()), twins.cpp.setSoftBody(expectedId, expected));

    KeelSoftBodyId listed{};
    keelWorldListSoftBodies(world, &listed, 1, nullptr, ok());
    CHECK((same(listed, id) && keelWorldSoftBodyCount(world) == 1));
    agree(keelWorldRemoveSoftBody(world, id, ok()), twins.cpp.removeSoftBody(expectedId));
    checkSameSoftBody(twins, id);
}
