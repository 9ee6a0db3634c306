// What a caller can get wrong, and how it is told.
#include "c/twins.hpp"

#include <cmath>
#include <stdexcept>

using namespace keel;
using namespace keel::test;

TEST_CASE("an error from C++ keeps its code and message, and the callback hears of each error once") {
    std::vector<KeelError> heard;
    KeelWorldDef def = defaults(keelInitWorldDef);
    def.onError = {.report = noteError, .context = &heard};
    Twins twins(&def);

    KeelError error{};
    CHECK(keelWorldSetGravity(twins.c, {NAN, 0, 0}, &error) == KEEL_ERROR_INVALID_ARGUMENT);
    const Error expected = twins.cpp.setGravity({NAN, 0, 0}).error();
    CHECK(error.code == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK(std::string(error.message) == expected.message);
    REQUIRE(heard.size() == 1);
    CHECK(std::string(heard[0].message) == expected.message);

    CHECK(keelWorldAddBody(twins.c, nullptr, nullptr, &error) == KEEL_ERROR_INVALID_ARGUMENT);
    REQUIRE(heard.size() == 2);
    CHECK(mentions(heard[1], "KeelBodyDef is null"));

    CHECK(keelWorldSetGravity(twins.c, {}, &error) == KEEL_OK);
    CHECK(mentions(error, "KeelBodyDef is null"));

    KeelRay ray = defaults(keelInitRay);
    KeelHit hit;
    KeelBool found = true;
    CHECK(keelWorldCastRay(twins.c, &ray, &hit, sizeof hit, &found, nullptr) == KEEL_OK);
    CHECK((!found && heard.size() == 3));

    def.substeps = 0;
    KeelWorld* refused = twins.c;
    CHECK(keelWorldCreate(&def, &refused, nullptr) == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK((refused == nullptr && heard.size() == 4));
}

TEST_CASE("null pointers and counts that cannot be are refused") {
    Twins twins;
    const KeelBodyId cube = twins.addCube({});
    const KeelRay ray = defaults(keelInitRay);
    const KeelSoftGrid grid = defaults(keelInitSoftGrid);
    KeelSoftMesh mesh;
    KeelHull hull = defaults(keelInitHull);
    hull.points = {nullptr, 4};
    KeelError error;

    for (const KeelStatus status :
         {keelInitBox(nullptr, sizeof(KeelBox)), keelWorldCreate(nullptr, nullptr, nullptr),
          keelWorldStep(nullptr, nullptr, 0, nullptr), keelBodyWake(nullptr, cube, nullptr),
          keelSoftBodyWake(nullptr, {}, nullptr), keelBodySetMaterial(twins.c, cube, nullptr, nullptr),
          keelWorldSetBody(nullptr, cube, nullptr, nullptr),
          keelWorldBodyOf(twins.c, cube, nullptr, sizeof(KeelBodyDef), nullptr),
          keelWorldAddGeometry(twins.c, nullptr, nullptr, nullptr),
          keelWorldAddBodies(twins.c, nullptr, 1, nullptr, nullptr, nullptr),
          keelWorldRemoveBodies(twins.c, nullptr, 1, nullptr, nullptr),
          keelWorldListBodies(twins.c, nullptr, 1, nullptr, nullptr),
          keelWorldCastRays(twins.c, &ray, 1, nullptr, sizeof(KeelHit), nullptr),
          keelMakeGridMesh(&grid, &mesh, sizeof mesh, nullptr, nullptr), keelWorldRestore(twins.c, nullptr, nullptr),
          keelCharacterMove(twins.c, nullptr, nullptr, nullptr), keelReplayStep(nullptr, nullptr),
          keelWorldAddHull(twins.c, &hull, nullptr, &error)})
        CHECK(status == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK(mentions(error, "KeelHull.points is a null array with a count of 4"));

    const KeelVec3 point{};
    hull.points = {&point, static_cast<std::size_t>(-1)};
    CHECK(keelWorldAddHull(twins.c, &hull, nullptr, nullptr) == KEEL_ERROR_LIMIT_EXCEEDED);
    CHECK(twins.alike());
}

TEST_CASE("a null handle reads as zeros, and may be freed") {
    CHECK(keelWorldHash(nullptr) == 0);
    CHECK(same(keelBodyPosition(nullptr, {0, 1}), Pos3{}));
    CHECK(keelSoftBodyPositions(nullptr, {0, 1}).count == 0);
    CHECK(keelGeometryVolume(nullptr) == 0);
    CHECK(keelGeometryRetain(nullptr) == nullptr);
    CHECK(keelHashLogEntries(nullptr).count == 0);
    CHECK(keelReplayWorld(nullptr) == nullptr);
    CHECK(keelSnapshotEmpty(nullptr));
    keelWorldDestroy(nullptr);
    keelGeometryRelease(nullptr);
    keelStorageFree(nullptr);
    keelSnapshotDestroy(nullptr);
}

TEST_CASE("an unknown enumerator is refused, also one whose low byte is known") {
    Twins twins;
    const KeelBodyId cube = twins.addCube({});
    KeelError error;
    for (const std::uint32_t value : {17U, 256U, 0xFFFFFFFFU}) {
        KeelBodyDef def;
        keelWorldBodyOf(twins.c, cube, &def, sizeof def, ok());
        def.material.frictionCombine = value;
        CHECK(keelWorldAddBody(twins.c, &def, nullptr, &error) == KEEL_ERROR_INVALID_ARGUMENT);
        CHECK(mentions(error, ("KeelMaterial.frictionCombine is " + std::to_string(value)).c_str()));
        CHECK(keelBodySetType(twins.c, cube, value, &error) == KEEL_ERROR_INVALID_ARGUMENT);
        CHECK(mentions(error, "KeelBodyType"));

        KeelShapeQuery query = defaults(keelInitShapeQuery);
        query.shape.type = value;
        CHECK(keelWorldOverlapShape(twins.c, &query, nullptr, nullptr, nullptr, &error) == KEEL_ERROR_INVALID_ARGUMENT);
        CHECK(mentions(error, "KeelQueryShape.type"));
        CHECK_FALSE(keelSimdIsSupported(value));
        CHECK(std::string(keelSimdName(value)) == "unknown");
    }
    CHECK(twins.alike());
}

TEST_CASE("any byte but 0 is true") {
    Twins twins;
    KeelBodyDef def;
    keelWorldBodyOf(twins.c, twins.addCube({}), &def, sizeof def, ok());
    def.sensor = 0x80;
    KeelBodyId id{};
    keelWorldAddBody(twins.c, &def, &id, ok());
    CHECK(keelBodySensor(twins.c, id) == 1);
}

TEST_CASE("an exception from a callback does not cross the C API") {
    Twins twins;
    const KeelBeforeStep fail = [](void*) { throw std::runtime_error("from a host in C++"); };
    const KeelBeforeStep starve = [](void*) { throw std::bad_alloc(); };
    CHECK(keelWorldAdvance(twins.c, 0.02, fail, nullptr, nullptr, nullptr, 0, nullptr) == KEEL_ERROR_INVALID_OPERATION);
    Twins other;
    CHECK(keelWorldAdvance(other.c, 0.02, starve, nullptr, nullptr, nullptr, 0, nullptr) == KEEL_ERROR_OUT_OF_MEMORY);
}

TEST_CASE("each allocation of a world and its handles may be refused, and none is lost") {
    const KeelBox box = defaults(keelInitBox);
    std::size_t allowed = 0;
    for (KeelStatus status = KEEL_ERROR_OUT_OF_MEMORY; status != KEEL_OK; ++allowed) {
        REQUIRE(status == KEEL_ERROR_OUT_OF_MEMORY);
        CountingAllocator counting{.allowed = allowed};
        {
            KeelWorldDef def = defaults(keelInitWorldDef);
            def.allocator = inC(counting);
            HeldWorld world;
            HeldGeometry geometry;
            Held<KeelSnapshot, keelSnapshotDestroy> snapshot;
            Held<KeelHashLog, keelHashLogDestroy> log;
            status = keelWorldCreate(&def, world.out(), nullptr);
            status = status != KEEL_OK ? status : keelCookBox(&box, &def.allocator, geometry.out(), nullptr);
            status = status != KEEL_OK ? status : keelWorldAddGeometry(world, geometry, nullptr, nullptr);
            status = status != KEEL_OK ? status : keelSnapshotCreate(&def.allocator, snapshot.out(), nullptr);
            status = status != KEEL_OK ? status : keelWorldSnapshot(world, snapshot, nullptr);
            status = status != KEEL_OK ? status : keelHashLogCreate(8, &def.allocator, log.out(), nullptr);
        }
        REQUIRE(counting.liveBytes == 0);
    }
    CHECK(allowed > 8);
}
