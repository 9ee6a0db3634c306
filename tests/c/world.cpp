// A world's settings, hooks, stepping and statistics.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

TEST_CASE("a world has its definition's settings and hooks") {
    struct Calls {
        int runs = 0;
        int openZones = 0;
        int zones = 0;
    } calls;
    std::vector<KeelError> heard;
    KeelWorldDef def = defaults(keelInitWorldDef);
    def.gravity = {1, -3, 0};
    def.stepRate = 100;
    def.simd = KEEL_SIMD_SCALAR;
    def.threads = 2;
    def.onError = {.report = noteError, .context = &heard};
    def.scheduler.context = def.profiler.context = &calls;
    def.scheduler.run = [](void* context, std::uint32_t count, KeelTask task, void* data) {
        ++static_cast<Calls*>(context)->runs;
        for (std::uint32_t i = 0; i < count; ++i)
            task(data, i);
    };
    def.profiler.beginZone = [](void* context, const char*) -> std::uint64_t {
        ++static_cast<Calls*>(context)->zones;
        return ++static_cast<Calls*>(context)->openZones;
    };
    def.profiler.endZone = [](void* context, std::uint64_t) { --static_cast<Calls*>(context)->openZones; };

    Twins twins(&def);
    twins.cpp = makeWorld({.gravity = {1, -3, 0}, .stepRate = 100});
    twins.addFloor();
    for (int row = 0; row < 20; ++row) {
        for (int column = 0; column < 20; ++column)
            twins.addCube({2.0 * column, 0.5, 2.0 * row});
    }
    twins.step(2);
    CHECK((calls.runs > 0 && calls.zones > 0 && calls.openZones == 0));
    CHECK(keelWorldStepCount(twins.c) == 2);
    CHECK(keelWorldStepRate(twins.c) == 100);
    CHECK(keelWorldHash(twins.c) == twins.cpp.hash());
    CHECK(keelSimdIsSupported(keelWorldSimd(twins.c)));
    CHECK(std::string(keelSimdName(keelWorldSimd(twins.c))) == "scalar");
    keelWorldValidate(twins.c, ok());

    keelWorldSetGravity(twins.c, {0, -1, 2}, ok());
    CHECK(same(keelWorldGravity(twins.c), Vec3{0, -1, 2}));
    KeelWorldDef now;
    keelWorldDefinition(twins.c, &now, sizeof now, ok());
    CHECK((now.gravity.z == 2 && now.threads == 2 && now.scheduler.run == def.scheduler.run));
    CHECK((now.onError.report == noteError && now.onError.context == &heard));
}

TEST_CASE("advancing calls back round each step") {
    Twins twins;
    twins.addCube({});
    std::vector<KeelStepInfo> calls;
    const KeelBeforeStep before = [](void* list) { static_cast<std::vector<KeelStepInfo>*>(list)->emplace_back(); };
    KeelAdvanceInfo info;
    keelWorldAdvance(twins.c, 0.21, before, append<KeelStepInfo>, &calls, &info, sizeof info, ok());
    const AdvanceInfo expected = twins.cpp.advance(0.21);
    CHECK((info.steps == 8 && info.droppedSeconds == expected.droppedSeconds && info.fraction == expected.fraction));
    REQUIRE(calls.size() == 16);
    CHECK((calls[14].index == 0 && calls[15].index == 8 && calls[15].hash == twins.cpp.hash()));

    CHECK(keelWorldAdvance(twins.c, -1, nullptr, nullptr, nullptr, &info, sizeof info, nullptr) ==
          KEEL_ERROR_INVALID_ARGUMENT);
    CHECK((info.steps == 0 && info.status == KEEL_ERROR_INVALID_ARGUMENT));
}

TEST_CASE("statistics are those of the C++ world") {
    Twins twins;
    twins.addFloor();
    twins.addCube({0, 0.5, 0});
    twins.step();
    KeelStepCounters counters;
    keelWorldCounters(twins.c, &counters, sizeof counters, ok());
    CHECK((same(counters, twins.cpp.counters()) && counters.patches == 1));
    KeelMemoryStats memory;
    keelWorldMemoryStats(twins.c, &memory, sizeof memory, ok());
    CHECK((same(memory, twins.cpp.memoryStats()) && memory.bytes > 0));
    KeelStepProfile profile;
    profile.solver = -1;
    keelWorldProfile(twins.c, &profile, sizeof profile, ok());
    CHECK(profile.solver >= 0);
}

TEST_CASE("the arithmetic is Keel's own") {
    const Quat turn = axisAngle({1, 2, 3}, 0.7f);
    const Quat tilt = axisAngle({0, 0, 1}, 2);
    CHECK(same(keelAxisAngle({1, 2, 3}, 0.7f), turn));
    CHECK(same(keelQuatMultiply(as<KeelQuat>(turn), as<KeelQuat>(tilt)), turn * tilt));
    CHECK(same(keelRotate(as<KeelQuat>(turn), {4, 5, 6}), rotate(turn, {4, 5, 6})));
    CHECK(same(keelNormalized({4, 5, 6}), normalized({4, 5, 6})));
    CHECK(keelLength({3, 4, 12}) == 13);
}

TEST_CASE("a character walks as it does in C++, and rolls back by a copy") {
    Twins twins;
    const KeelBodyId floor = twins.addFloor();
    const KeelBodyId wall = twins.addBox({0.5f, 2, 5}, {.type = BodyType::Static, .position = {2, 2, 0}});
    KeelCharacterDef def = defaults(keelInitCharacterDef);
    def.size = keelDefaultCharacterSize();
    def.size.height = 1.5f;
    def.tuning = keelDefaultCharacterTuning();
    def.tuning.mass = 60;
    KeelCharacter walker;
    keelCharacterAdd(twins.c, &def, &walker, sizeof walker, ok());
    Character expected = addCharacter(twins.cpp, {.size = {.height = 1.5f}, .tuning = {.mass = 60}}).value();
    keelCharacterPlace(twins.c, &walker, {0, 0.1, 1}, ok());
    placeCharacter(twins.cpp, expected, {0, 0.1, 1}).value();

    Held<KeelSnapshot, keelSnapshotDestroy> snapshot;
    keelSnapshotCreate(nullptr, snapshot.out(), ok());
    CHECK(keelSnapshotEmpty(snapshot));
    keelWorldSnapshot(twins.c, snapshot, ok());
    CHECK_FALSE(keelSnapshotEmpty(snapshot));
    const KeelCharacter start = walker;
    KeelCharacterInput input = defaults(keelInitCharacterInput);
    input.velocity = {3, 0, 0};
    input.crouch = true;
    for (int i = 0; i < 10; ++i) {
        keelCharacterMove(twins.c, &walker, i < 5 ? &input : nullptr, ok());
        keelWorldStep(twins.c, nullptr, 0, ok());
    }
    keelWorldRestore(twins.c, snapshot, ok());
    walker = start;

    for (int i = 0; i < 60; ++i) {
        keelCharacterMove(twins.c, &walker, &input, ok());
        moveCharacter(twins.cpp, expected, {.velocity = {3, 0, 0}, .crouch = true}).value();
        twins.step();
    }
    CHECK(same(walker.position, expected.position));
    CHECK((walker.grounded && walker.crouching && same(walker.ground.body, floor) && same(walker.wall.body, wall)));
    KeelBytes bytes{};
    HeldStorage storage;
    keelCharacterSave(&walker, &bytes, storage.out(), ok());
    CHECK(sameItems(bytes, saveCharacter(expected).value()));
    walker = {};
    keelCharacterLoad(bytes, &walker, sizeof walker, ok());
    CHECK(same(walker.position, expected.position));
    keelCharacterRemove(twins.c, &walker, ok());
    removeCharacter(twins.cpp, expected).value();
    CHECK(twins.alike());
}

TEST_CASE("the library is of the headers' release") {
    CHECK(keelLibraryVersion() == KEEL_VERSION);
    CHECK(libraryVersion() == KEEL_VERSION);
    CHECK(KEEL_MAKE_VERSION(0, 999, 999) < KEEL_MAKE_VERSION(1, 0, 0));
}

TEST_CASE("kinds have their names") {
    CHECK(std::string(keelShapeTypeName(KEEL_SHAPE_COMPOUND)) == "compound");
    CHECK(std::string(keelBodyTypeName(KEEL_BODY_KINEMATIC)) == "kinematic");
    CHECK(std::string(keelJointTypeName(KEEL_JOINT_SIX_DOF)) == "six-dof");
    CHECK(std::string(keelJointTypeName(256)) == "unknown");
    CHECK(std::string(nameOf(static_cast<BodyType>(3))) == "unknown");
}

TEST_CASE("a shape or a joint is valid until it is removed") {
    Twins twins;
    KeelBallJoint def = defaults(keelInitBallJoint);
    def.b = twins.addCube({});
    const KeelShapeId shape = keelBodyShape(twins.c, def.b);
    KeelJointId joint{};
    keelWorldAddBallJoint(twins.c, &def, &joint, ok());
    CHECK((keelShapeValid(twins.c, shape) && keelJointValid(twins.c, joint)));
    CHECK_FALSE((keelShapeValid(nullptr, shape) || keelJointValid(nullptr, joint)));
    keelWorldRemoveBody(twins.c, def.b, ok());
    keelWorldRemoveShape(twins.c, shape, ok());
    CHECK_FALSE((keelShapeValid(twins.c, shape) || keelJointValid(twins.c, joint)));
}
