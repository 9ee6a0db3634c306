// Events, contacts and their hooks.
#include "c/twins.hpp"

#include <set>

using namespace keel;
using namespace keel::test;

namespace {

/// A 5 x 5 sheet.
void addSheet(Twins& twins, Pos3 position, Vec3 velocity, const std::vector<std::uint32_t>& pinned) {
    KeelSoftGrid grid = defaults(keelInitSoftGrid);
    grid.columns = grid.rows = 5;
    KeelSoftMesh mesh;
    HeldStorage storage;
    keelMakeGridMesh(&grid, &mesh, sizeof mesh, storage.out(), ok());
    KeelSoftBodyDef def = defaults(keelInitSoftBodyDef);
    def.vertices = mesh.vertices;
    def.indices = mesh.indices;
    def.position = as<KeelPos3>(position);
    def.linearVelocity = as<KeelVec3>(velocity);
    def.pinned = {pinned.data(), pinned.size()};
    def.tearStrain = {true, 0.1f};
    def.airDensity = 0;
    keelWorldAddSoftBody(twins.c, &def, nullptr, ok());
    const SoftMesh expected = makeMesh(SoftGrid{5, 5}).value();
    twins.cpp
        .addSoftBody({.vertices = expected.vertices,
                      .indices = expected.indices,
                      .position = position,
                      .linearVelocity = velocity,
                      .pinned = pinned,
                      .tearStrain = 0.1f,
                      .airDensity = 0})
        .value();
}

/// Something of every kind happens within two seconds.
void addHappenings(Twins& twins) {
    twins.addFloor();
    twins.addCube({10, 0.5, 0});
    twins.addBox({0.5f, 0.5f, 0.5f}, {.position = {20, 0.5, 0}, .linearVelocity = {0, 4, 0}, .userData = 3});
    twins.addBox({0.5f, 0.5f, 0.5f}, {.position = {-49, 0.5, 0}, .linearVelocity = {-10, 0, 0}});  // Slides off.
    twins.addBox({2, 0.1f, 2}, {.type = BodyType::Static, .position = {20, 1.5, 0}, .sensor = true, .userData = 4});
    twins.addBox({2, 0.1f, 2}, {.type = BodyType::Static, .position = {30, 2, 0}, .sensor = true});
    addSheet(twins, {30, 2.5, 0}, {}, {});
    twins.addBox({0.3f, 0.3f, 0.3f}, {.position = {0, 3.4, 0}, .linearVelocity = {0, -5, 0}});
    addSheet(twins, {0, 3, 0}, {}, {0, 1, 2, 3, 4, 20, 21, 22, 23, 24});

    const double edge = limits::maxCoordinate - 1;
    twins.addBox({0.5f, 0.5f, 0.5f}, {.position = {edge, 0, 50}, .linearVelocity = {100, 0, 0}});
    addSheet(twins, {edge, 0, 0}, {100, 0, 0}, {});

    KeelFixedJoint weld = defaults(keelInitFixedJoint);
    weld.b = twins.addCube({40, 2, 0});
    weld.anchor = {40, 2, 0};
    weld.options = {.breakForce = {true, 1}, .userData = 8};
    keelWorldAddFixedJoint(twins.c, &weld, nullptr, ok());
    twins.cpp
        .addJoint(
            FixedJoint{.b = as<BodyId>(weld.b), .anchor = {40, 2, 0}, .options = {.breakForce = 1.f, .userData = 8}})
        .value();
}

template <class C, class Native>
bool sameEvent(const C& event, const Native& expected) {
    if constexpr (requires { event.entered; })
        return same(event.visitor, expected.visitor) && (event.entered != 0) == expected.entered &&
               event.sensorUserData == expected.sensorUserData && event.visitorUserData == expected.visitorUserData;
    else if constexpr (requires { event.partB; })  // It ends in padding.
        return std::memcmp(&event, &expected, offsetof(C, partB) + sizeof event.partB) == 0;
    else
        return same(event, expected);
}

/// Returns whether the list had anything in it.
template <class C, class Native, class... Sizes>
bool checkList(const KeelWorld* world, KeelStatus (*list)(const KeelWorld*, C*, Sizes...), std::size_t promised,
               std::span<const Native> expected) {
    std::vector<C> events(promised);
    std::size_t count = 0;
    if constexpr (sizeof...(Sizes) == 4)
        list(world, events.data(), sizeof(C), events.size(), &count, ok());
    else
        list(world, events.data(), events.size(), &count, ok());
    REQUIRE((count == promised &&
             std::equal(events.begin(), events.end(), expected.begin(), expected.end(), sameEvent<C, Native>)));
    return count > 0;
}

struct Referee {
    KeelWorld* world = nullptr;
    std::uint64_t ghost = 0;  ///< The user data of the body that meets nothing.
    KeelStatus fromInside = KEEL_OK;
};

KeelContactHooks hooksOf(Referee& referee) {
    KeelContactHooks hooks = keelDefaultContactHooks();
    hooks.context = &referee;
    hooks.filter = [](void* context, const KeelNearPair* pair) -> KeelBool {
        return pair->userDataB != static_cast<Referee*>(context)->ghost;
    };
    hooks.edit = [](void* context, const KeelContact* contact, KeelContactEdit* edit) {
        auto& self = *static_cast<Referee*>(context);
        const KeelContactHooks none = keelDefaultContactHooks();
        self.fromInside = keelWorldSetContactHooks(self.world, &none, nullptr);
        edit->surfaceVelocity.x = static_cast<float>(contact->pointCount);
    };
    return hooks;
}

}  // namespace

TEST_CASE("every list of events is the C++ one") {
    Twins twins;
    addHappenings(twins);
    std::set<std::size_t> seen;
    for (int step = 0; step < 120; ++step) {
        twins.step();
        KeelEventCounts counts;
        keelWorldEventCounts(twins.c, &counts, sizeof counts, ok());
        const Events events = twins.cpp.events();
        const bool happened[] = {
            checkList(twins.c, keelEventsContactBegins, counts.contactBegins, events.contactBegins),
            checkList(twins.c, keelEventsContactEnds, counts.contactEnds, events.contactEnds),
            checkList(twins.c, keelEventsSensorEnters, counts.sensorEnters, events.sensorEnters),
            checkList(twins.c, keelEventsSensorExits, counts.sensorExits, events.sensorExits),
            checkList(twins.c, keelEventsOutOfRange, counts.outOfRange, events.outOfRange),
            checkList(twins.c, keelEventsJointBreaks, counts.jointBreaks, events.jointBreaks),
            checkList(twins.c, keelEventsHits, counts.hits, events.hits),
            checkList(twins.c, keelEventsMoved, counts.moved, events.moved),
            checkList(twins.c, keelEventsFellAsleep, counts.fellAsleep, events.fellAsleep),
            checkList(twins.c, keelEventsSensorChanges, counts.sensorChanges, events.sensorChanges),
            checkList(twins.c, keelEventsTears, counts.tears, events.tears),
            checkList(twins.c, keelEventsVertexSplits, counts.vertexSplits, events.vertexSplits),
            checkList(twins.c, keelEventsSoftSensorEnters, counts.softSensorEnters, events.softSensorEnters),
            checkList(twins.c, keelEventsSoftSensorExits, counts.softSensorExits, events.softSensorExits),
            checkList(twins.c, keelEventsSoftOutOfRange, counts.softOutOfRange, events.softOutOfRange),
        };
        for (std::size_t kind = 0; kind < std::size(happened); ++kind) {
            if (happened[kind])
                seen.insert(kind);
        }
    }
    CAPTURE(seen);
    CHECK(seen.size() == sizeof(KeelEventCounts) / sizeof(std::size_t));
}

TEST_CASE("contact hooks act as they do in C++, and a change from inside one leaves them alone") {
    Twins twins;
    twins.addFloor();
    const KeelBodyId carried = twins.addBox({0.5f, 0.5f, 0.5f}, {.position = {0, 0.5, 0}, .userData = 1});
    const KeelBodyId ghost = twins.addBox({0.5f, 0.5f, 0.5f}, {.position = {5, 0.5, 0}, .userData = 2});
    Referee referee{.world = twins.c, .ghost = 2};
    const KeelContactHooks hooks = hooksOf(referee);
    keelWorldSetContactHooks(twins.c, &hooks, ok());
    const ContactHooks expected{
        .filter = [](void* context,
                     const NearPair& pair) { return pair.userDataB != static_cast<Referee*>(context)->ghost; },
        .edit = [](void*, const Contact& contact,
                   ContactEdit& edit) { edit.surfaceVelocity.x = static_cast<float>(contact.pointCount); },
        .context = &referee};
    twins.cpp.setContactHooks(expected).value();
    twins.step(10);
    CHECK(referee.fromInside == KEEL_ERROR_INVALID_OPERATION);
    const KeelContactHooks kept = keelWorldContactHooks(twins.c);
    CHECK((kept.filter == hooks.filter && kept.edit == hooks.edit && kept.context == &referee));
    CHECK((keelBodyPosition(twins.c, ghost).y < 0.4 && keelBodyPosition(twins.c, carried).x > 0.01));

    std::vector<KeelContact> contacts;
    std::size_t count = 0;
    keelWorldForEachContact(twins.c, carried, collect<KeelContact>, &contacts, &count, ok());
    REQUIRE((contacts.size() == 1 && count == 1));
    twins.cpp
        .forEachContact(as<BodyId>(carried),
                        [&](const Contact& contact) {
                            CHECK((contacts[0].impulse == contact.impulse &&
                                   same(contacts[0].points[3].position, contact.points[3].position)));
                        })
        .value();

    referee.ghost = 9;
    keelBodyRefilter(twins.c, ghost, ok());
    twins.body(ghost).refilter().value();
    twins.step(10);
    keelWorldSetContactHooks(twins.c, nullptr, ok());
    twins.cpp.setContactHooks({}).value();
    CHECK((keelWorldContactHooks(twins.c).edit == nullptr));
    twins.step(10);
    CHECK(keelBodyPosition(twins.c, ghost).y > 0.4);
}

TEST_CASE("a hook that its mask would never let be called is refused") {
    Twins twins;
    Referee referee{.world = twins.c};
    const KeelContactHooks sound = hooksOf(referee);
    KeelError error;
    const KeelContactHooks editor{.edit = sound.edit};
    CHECK(keelWorldSetContactHooks(twins.c, &editor, &error) == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK(mentions(error, "editMask is 0"));
    const KeelContactHooks filter{.filter = sound.filter, .editMask = 1};
    CHECK(keelWorldSetContactHooks(twins.c, &filter, &error) == KEEL_ERROR_INVALID_ARGUMENT);
    CHECK(mentions(error, "filterMask is 0"));
    CHECK((keelWorldContactHooks(twins.c).edit == nullptr && keelWorldContactHooks(twins.c).filter == nullptr));

    const KeelContactHooks zeros{};
    keelWorldSetContactHooks(twins.c, &zeros, ok());
}

TEST_CASE("a blast pushes as it does in C++") {
    Twins twins;
    const KeelBodyId cube = twins.addCube({1, 0, 0});
    KeelRadialImpulse blast = defaults(keelInitRadialImpulse);
    blast.radius = 3;
    blast.impulsePerArea = 500;
    keelWorldApplyRadialImpulse(twins.c, &blast, ok());
    twins.cpp.applyRadialImpulse({.radius = 3, .impulsePerArea = 500}).value();
    CHECK(keelBodyLinearVelocity(twins.c, cube).x > 0);
    CHECK(twins.alike());
}
