// Rigid bodies, and water.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

void checkSameBody(Twins& twins, KeelBodyId id) {
    const KeelWorld* world = twins.c;
    const Body body = twins.body(id);
    CHECK((keelBodyValid(world, id) != 0) == body.valid());
    CHECK(same(keelBodyPosition(world, id), body.position()));
    CHECK(same(keelBodyRotation(world, id), body.rotation()));
    CHECK(same(keelBodyPose(world, id), body.pose()));
    CHECK(same(keelBodyInterpolatedPose(world, id, 0.3f), body.interpolatedPose(0.3f)));
    CHECK(same(keelBodyCenterOfMass(world, id), body.centerOfMass()));
    CHECK(same(keelBodyToLocal(world, id, {1, 2, 3}), body.toLocal({1, 2, 3})));
    CHECK(same(keelBodyToWorld(world, id, {1, 2, 3}), body.toWorld({1, 2, 3})));
    CHECK(same(keelBodyBounds(world, id), body.bounds()));
    CHECK(same(keelBodyLinearVelocity(world, id), body.linearVelocity()));
    CHECK(same(keelBodyAngularVelocity(world, id), body.angularVelocity()));
    CHECK(same(keelBodyVelocityAt(world, id, {1, 2, 3}), body.velocityAt({1, 2, 3})));
    CHECK(same(keelBodyAngularMomentum(world, id), body.angularMomentum()));
    CHECK(keelBodyMass(world, id) == body.mass());
    CHECK(keelBodyKineticEnergy(world, id) == body.kineticEnergy());
    CHECK(keelBodyType(world, id) == static_cast<KeelBodyType>(body.type()));
    CHECK(same(keelBodyShape(world, id), body.shape()));
    CHECK(keelBodyMaterial(world, id).friction == body.material().friction);
    CHECK(keelBodyFilter(world, id).group == body.filter().group);
    CHECK(keelBodyUserData(world, id) == body.userData());
    CHECK((keelBodyAwake(world, id) != 0) == body.awake());
    CHECK((keelBodyEnabled(world, id) != 0) == body.enabled());
    CHECK((keelBodySensor(world, id) != 0) == body.sensor());
    CHECK((keelBodyWater(world, id) != 0) == body.water());
    KeelMassProperties mass;
    keelBodyMassProperties(world, id, &mass, sizeof mass, ok());
    CHECK(same(mass, body.massProperties()));
}

}  // namespace

TEST_CASE("a body's definition goes in and comes out whole") {
    Twins twins;
    const KeelBodyId id = twins.addCube({});
    KeelBodyDef def;
    keelWorldBodyOf(twins.c, id, &def, sizeof def, ok());
    def.rotation = {0, 0.6f, 0, 0.8f};
    def.angularVelocity = {1, 2, 3};
    def.material.staticFriction = {true, 0.9f};
    def.material.restitutionCombine = KEEL_COMBINE_MINIMUM;
    def.linearDamping = 0.1f;
    def.userData = 1ULL << 40;
    def.locks.linearZ = true;
    def.filter.group = -3;
    def.mass = {true, 7};
    def.centerOfMass = {true, {0.1f, 0, 0}};
    def.allowSleep = false;
    const BodyDef expected{.shape = as<ShapeId>(def.shape),
                           .rotation = {0, 0.6f, 0, 0.8f},
                           .angularVelocity = {1, 2, 3},
                           .material = {.staticFriction = 0.9f, .restitutionCombine = Combine::Minimum},
                           .linearDamping = 0.1f,
                           .userData = 1ULL << 40,
                           .locks = {.linearZ = true},
                           .filter = {.group = -3},
                           .mass = 7.f,
                           .centerOfMass = Vec3{0.1f, 0, 0},
                           .allowSleep = false};
    keelWorldSetBody(twins.c, id, &def, ok());
    twins.cpp.setBody(as<BodyId>(id), expected).value();
    twins.step(3);
    checkSameBody(twins, id);

    keelWorldBodyOf(twins.c, id, &def, sizeof def, ok());
    keelWorldAddBody(twins.c, &def, nullptr, ok());
    twins.cpp.addBody(twins.cpp.bodyOf(as<BodyId>(id)).value()).value();
    CHECK(twins.alike());

    keelWorldRemoveBody(twins.c, id, ok());
    twins.cpp.removeBody(as<BodyId>(id)).value();
    checkSameBody(twins, id);
    CHECK(keelBodyWake(twins.c, id, nullptr) == KEEL_ERROR_INVALID_ID);
}

TEST_CASE("each change of a body does what it does in C++") {
    Twins twins;
    const KeelShapeId slab = keelBodyShape(twins.c, twins.addFloor());
    const KeelBodyId id = twins.addCube({0, 0.5, 0});
    const Body body = twins.body(id);
    KeelWorld* world = twins.c;
    const auto agree = [&](KeelStatus status, const Status& expected) {
        CHECK((status == KEEL_OK && expected));
        twins.step();
        CHECK(twins.alike());
    };
    while (body.awake())
        twins.step();
    CHECK((keelWorldAwakeBodyCount(world) == 0 && !keelBodyAwake(world, id)));
    agree(keelBodyWake(world, id, ok()), body.wake());
    agree(keelBodySetPose(world, id, {1, 20, 3}, {0.6f, 0, 0, 0.8f}, ok()),
          body.setPose({1, 20, 3}, {0.6f, 0, 0, 0.8f}));
    agree(keelBodySetPosition(world, id, {2, 20, 3}, ok()), body.setPose({2, 20, 3}));
    agree(keelBodySetLinearVelocity(world, id, {1, 2, 3}, ok()), body.setLinearVelocity({1, 2, 3}));
    agree(keelBodySetAngularVelocity(world, id, {3, 2, 1}, ok()), body.setAngularVelocity({3, 2, 1}));
    agree(keelBodyApplyForce(world, id, {90, 0, 0}, ok()), body.applyForce({90, 0, 0}));
    agree(keelBodyApplyForceAt(world, id, {90, 0, 0}, {2, 21, 3}, ok()), body.applyForce({90, 0, 0}, {2, 21, 3}));
    agree(keelBodyApplyTorque(world, id, {0, 90, 0}, ok()), body.applyTorque({0, 90, 0}));
    agree(keelBodyApplyImpulse(world, id, {0, 0, 90}, ok()), body.applyImpulse({0, 0, 90}));
    agree(keelBodyApplyImpulseAt(world, id, {0, 0, 90}, {2, 21, 3}, ok()), body.applyImpulse({0, 0, 90}, {2, 21, 3}));
    agree(keelBodyApplyAngularImpulse(world, id, {90, 0, 0}, ok()), body.applyAngularImpulse({90, 0, 0}));
    agree(keelBodySetUserData(world, id, 12, ok()), body.setUserData(12));

    KeelMaterial material = keelDefaultMaterial();
    material.friction = 0.25f;
    agree(keelBodySetMaterial(world, id, &material, ok()), body.setMaterial({.friction = 0.25f}));
    KeelFilter filter = keelDefaultFilter();
    filter.group = 4;
    agree(keelBodySetFilter(world, id, &filter, ok()), body.setFilter({.group = 4}));
    agree(keelBodySetType(world, id, KEEL_BODY_KINEMATIC, ok()), body.setType(BodyType::Kinematic));
    agree(keelBodyMoveTo(world, id, {3, 20, 3}, {0, 0, 0, 1}, ok()), body.moveTo({3, 20, 3}, {}));
    agree(keelBodyMoveToPosition(world, id, {4, 20, 3}, ok()), body.moveTo({4, 20, 3}));
    agree(keelBodySetShape(world, id, slab, ok()), body.setShape(as<ShapeId>(slab)));
    agree(keelBodySetEnabled(world, id, false, ok()), body.setEnabled(false));
    checkSameBody(twins, id);
}

TEST_CASE("batches, and lists that are shorter than what there is") {
    Twins twins;
    KeelBodyDef def;
    keelWorldBodyOf(twins.c, twins.addCube({}), &def, sizeof def, ok());
    KeelBodyDef defs[] = {def, def, def};
    std::vector<BodyDef> expected;
    for (std::size_t i = 0; i < 3; ++i) {
        defs[i].position.x = 2 + 2 * static_cast<double>(i);
        expected.push_back({.shape = as<ShapeId>(def.shape), .position = as<Pos3>(defs[i].position)});
    }
    KeelBatchOptions options = defaults(keelInitBatchOptions);
    options.wakeNeighbors = false;
    KeelBodyId ids[3];
    std::vector<BodyId> expectedIds(3);
    keelWorldAddBodies(twins.c, defs, 3, &options, ids, ok());
    twins.cpp.addBodies(expected, expectedIds, {.wakeNeighbors = false}).value();
    CHECK(sameItems(KeelBodyIdArray{ids, 3}, expectedIds));

    KeelBodyId listed[3]{};
    std::size_t count = 0;
    keelWorldListBodies(twins.c, listed, 2, &count, ok());
    CHECK((count == 4 && same(listed[1], ids[0]) && same(listed[2], BodyId{})));

    keelWorldRemoveBodies(twins.c, ids, 2, nullptr, ok());
    twins.cpp.removeBodies(std::span(expectedIds).first(2)).value();
    CHECK(keelWorldBodyCount(twins.c) == 2);
    CHECK(twins.alike());
}

TEST_CASE("a box floats on waves as it does in C++") {
    Twins twins;
    const KeelBodyId pool = twins.addBox({5, 2, 5}, {.type = BodyType::Static, .position = {0, -2, 0}});
    const KeelBodyId raft = twins.addCube({});
    KeelBodyDef def;
    keelWorldBodyOf(twins.c, pool, &def, sizeof def, ok());
    CHECK((!def.fluid.set && def.fluid.value.density == keelDefaultFluid().density));
    def.fluid.set = true;
    def.fluid.value.density = 2000;
    def.fluid.value.waves[1] = keelDefaultWave();
    def.fluid.value.waves[1].amplitude = 0.1f;
    keelWorldSetBody(twins.c, pool, &def, ok());
    BodyDef expected = twins.cpp.bodyOf(as<BodyId>(pool)).value();
    expected.fluid = Fluid{.density = 2000, .waves = {Wave{}, Wave{.amplitude = 0.1f}}};
    twins.cpp.setBody(as<BodyId>(pool), expected).value();
    twins.step(20);
    checkSameBody(twins, pool);

    KeelWetPart wet;
    keelBodyWetPart(twins.c, raft, &wet, sizeof wet, ok());
    CHECK((same(wet, twins.body(raft).wetPart()) && wet.fraction > 0.3f));
    KeelWaterSurface surface;
    keelWorldWaterSurface(twins.c, pool, {1, -1, 0}, 0.5f, &surface, sizeof surface, ok());
    const WaterSurface there = twins.cpp.waterSurface(as<BodyId>(pool), {1, -1, 0}, 0.5f).value();
    CHECK((same(surface.point, there.point) && same(surface.normal, there.normal) && surface.depth == there.depth));
}
