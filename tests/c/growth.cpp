// Programs that were compiled against an earlier or a later header than the library's.
#include "c/twins.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// The first fields of the real structs: what an earlier release could have had.
/// @{
struct EarlyBodyDef {
    std::uint32_t structSize;
    KeelBodyType type;
    KeelShapeId shape;
    KeelPos3 position;
};

struct EarlyRay {
    std::uint32_t structSize;
    KeelPos3 origin;
    KeelVec3 delta;
};

struct EarlyHit {
    KeelBodyId body;
    float fraction;
};
/// @}

/// What a later release could have.
template <class C>
struct Later {
    C known;
    std::uint64_t added;
};

constexpr std::uint64_t canary = 0xC0FFEE0DDBA11;

template <class C>
struct Fenced {
    C inside;
    std::uint64_t fence = canary;
};

template <class C, class Other>
C* posing(Other* other) {
    return reinterpret_cast<C*>(other);
}

KeelShapeId addCubeShape(Twins& twins) {
    const KeelBox box = defaults(keelInitBox);
    KeelShapeId shape{};
    keelWorldAddBox(twins.c, &box, &shape, ok());
    twins.cpp.addShape(Box{}).value();
    return shape;
}

}  // namespace

TEST_CASE("a smaller definition gets the defaults for the fields that it lacks, alone and in an array") {
    Twins twins;
    const KeelShapeId shape = addCubeShape(twins);
    // On the heap and with nothing after it, so that a sanitizer sees any read past its end.
    std::vector<EarlyBodyDef> defs(3);
    for (std::size_t i = 0; i < defs.size(); ++i) {
        REQUIRE(keelInitBodyDef(posing<KeelBodyDef>(&defs[i]), sizeof defs[i]) == KEEL_OK);
        CHECK(defs[i].structSize == sizeof(EarlyBodyDef));
        defs[i].shape = shape;
        defs[i].position.x = 2.0 * static_cast<double>(i);
    }
    keelWorldAddBodies(twins.c, posing<KeelBodyDef>(defs.data()), 2, nullptr, nullptr, ok());
    keelWorldAddBody(twins.c, posing<KeelBodyDef>(&defs[2]), nullptr, ok());

    const auto at = [&](double x) { return BodyDef{.shape = as<ShapeId>(shape), .position = {x, 0, 0}}; };
    twins.cpp.addBodies(std::vector{at(0), at(2)}).value();
    twins.cpp.addBody(at(4)).value();
    CHECK(twins.alike());
}

TEST_CASE("reading, changing and setting a smaller definition keeps the fields that it lacks") {
    Twins twins;
    const KeelBodyId id = twins.addBox({1, 1, 1}, {.linearVelocity = {1, 2, 3}, .userData = 77});
    Fenced<EarlyBodyDef> def;
    keelWorldBodyOf(twins.c, id, posing<KeelBodyDef>(&def.inside), sizeof def.inside, ok());
    CHECK(def.fence == canary);
    def.inside.position.y = 5;
    keelWorldSetBody(twins.c, id, posing<KeelBodyDef>(&def.inside), ok());
    CHECK(keelBodyPosition(twins.c, id).y == 5);
    CHECK(keelBodyUserData(twins.c, id) == 77);
    CHECK(keelBodyLinearVelocity(twins.c, id).z == 3);

    KeelHingeJoint hinge = defaults(keelInitHingeJoint);
    hinge.b = id;
    hinge.options.userData = 9;
    KeelJointId joint{};
    keelWorldAddHingeJoint(twins.c, &hinge, &joint, ok());
    hinge.structSize = offsetof(KeelHingeJoint, options);
    hinge.options.userData = 0;
    hinge.friction = 2;
    keelWorldSetHingeJoint(twins.c, joint, &hinge, ok());
    keelWorldHingeJointOf(twins.c, joint, &hinge, sizeof hinge, ok());
    CHECK((hinge.friction == 2 && hinge.options.userData == 9));

    keelWorldRemoveBody(twins.c, id, ok());
    CHECK(keelWorldSetBody(twins.c, id, posing<KeelBodyDef>(&def.inside), nullptr) == KEEL_ERROR_INVALID_ID);
}

TEST_CASE("a smaller result gets its fields and nothing past them, alone and in an array") {
    Twins twins;
    const KeelBodyId cubes[] = {twins.addCube({0, 0, 0}), twins.addCube({3, -1, 0})};
    const EarlyRay rays[] = {{sizeof(EarlyRay), {0, 4.5, 0}, {0, -8, 0}}, {sizeof(EarlyRay), {3, 5.5, 0}, {0, -8, 0}}};

    Fenced<EarlyHit> one;
    keelWorldCastRay(twins.c, posing<const KeelRay>(rays), posing<KeelHit>(&one.inside), sizeof one.inside, nullptr,
                     ok());
    CHECK((same(one.inside.body, cubes[0]) && one.inside.fraction == 0.5f && one.fence == canary));

    Fenced<EarlyHit[2]> both;
    keelWorldCastRays(twins.c, posing<const KeelRay>(rays), 2, posing<KeelHit>(both.inside), sizeof(EarlyHit), ok());
    CHECK((same(both.inside[1].body, cubes[1]) && both.inside[1].fraction == 0.75f && both.fence == canary));
}

TEST_CASE("a larger definition is taken while its new fields are zeros") {
    Twins twins;
    const KeelShapeId shape = addCubeShape(twins);
    Later<KeelBodyDef> defs[2];
    for (Later<KeelBodyDef>& def : defs) {
        def.added = canary;
        REQUIRE(keelInitBodyDef(&def.known, sizeof def) == KEEL_OK);
        CHECK((def.known.structSize == sizeof def && def.added == 0));
        def.known.shape = shape;
    }
    defs[1].known.userData = 5;
    KeelBodyId ids[2]{};
    keelWorldAddBodies(twins.c, &defs[0].known, 2, nullptr, ids, ok());
    CHECK(keelBodyUserData(twins.c, ids[1]) == 5);

    defs[1].added = 1;
    KeelError error;
    CHECK(keelWorldAddBodies(twins.c, &defs[0].known, 2, nullptr, nullptr, &error) == KEEL_ERROR_UNSUPPORTED);
    CHECK(mentions(error, "later library"));
    CHECK(keelWorldBodyCount(twins.c) == 2);
}

TEST_CASE("a larger result gets zeros in its new fields") {
    Twins twins;
    const KeelBodyId cubes[] = {twins.addCube({0, 0, 0}), twins.addCube({3, 0, 0})};
    Later<KeelMovedPose> poses[2] = {{.added = canary}, {.added = canary}};
    keelWorldTakeMovedPoses(twins.c, 1, &poses[0].known, sizeof poses[0], 2, nullptr, ok());
    for (std::size_t i = 0; i < 2; ++i)
        CHECK((same(poses[i].known.body, cubes[i]) && poses[i].added == 0));
}

TEST_CASE("a nested struct that sets a field of a later release is refused, also in an array") {
    Twins twins;
    KeelError error;
    KeelBodyDef def = defaults(keelInitBodyDef);
    def.shape = addCubeShape(twins);
    def.fluid.set = true;
    def.fluid.value.waves[5].reserved[1] = 1;
    CHECK(keelWorldAddBody(twins.c, &def, nullptr, &error) == KEEL_ERROR_UNSUPPORTED);
    CHECK(mentions(error, "KeelWave.reserved"));

    KeelPart parts[] = {keelDefaultPart(), keelDefaultPart()};
    parts[0].shape.id = parts[1].shape.id = def.shape;
    parts[1].reserved[0] = 1;
    KeelCompound compound = defaults(keelInitCompound);
    compound.parts = {parts, 2};
    CHECK(keelWorldAddCompound(twins.c, &compound, nullptr, &error) == KEEL_ERROR_UNSUPPORTED);
    CHECK(mentions(error, "KeelPart.reserved"));
    parts[0].shape.reserved[0] = 1;
    CHECK(keelWorldAddCompound(twins.c, &compound, nullptr, &error) == KEEL_ERROR_UNSUPPORTED);
    CHECK(mentions(error, "KeelShapeRef.reserved"));

    def.fluid.set = false;
    def.locks.reserved[0] = 1;
    CHECK(keelWorldAddBody(twins.c, &def, nullptr, &error) == KEEL_ERROR_UNSUPPORTED);
    CHECK(mentions(error, "KeelAxisLocks.reserved"));

    KeelFixedJoint weld = defaults(keelInitFixedJoint);
    weld.frameB.set = true;
    weld.frameB.value.reserved[1] = 1;
    CHECK(keelWorldAddFixedJoint(twins.c, &weld, nullptr, &error) == KEEL_ERROR_UNSUPPORTED);
    CHECK(mentions(error, "KeelJointFrame.reserved"));
    CHECK(twins.alike());
}

TEST_CASE("a size that no release has is refused before anything happens") {
    Twins twins;
    KeelBodyDef def = defaults(keelInitBodyDef);
    def.shape = addCubeShape(twins);
    for (const std::size_t size :
         {std::size_t{0}, std::size_t{4}, offsetof(KeelBodyDef, position) + 8, std::size_t{1} << 20}) {
        CAPTURE(size);
        KeelBodyDef wrong = def;
        CHECK(keelInitBodyDef(&wrong, size) == KEEL_ERROR_INVALID_ARGUMENT);
        CHECK(wrong.structSize == sizeof wrong);
        wrong.structSize = static_cast<std::uint32_t>(size);
        KeelError error;
        CHECK(keelWorldAddBody(twins.c, &wrong, nullptr, &error) == KEEL_ERROR_INVALID_ARGUMENT);
        CHECK(mentions(error, "sizeof(KeelBodyDef)"));
    }

    KeelBodyDef mixed[] = {def, def};
    mixed[1].structSize = sizeof(EarlyBodyDef);
    CHECK(keelWorldAddBodies(twins.c, mixed, 2, nullptr, nullptr, nullptr) == KEEL_ERROR_INVALID_ARGUMENT);
    KeelStepInfo info;
    CHECK(keelWorldStep(twins.c, &info, 12, nullptr) == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK(twins.alike());
}
