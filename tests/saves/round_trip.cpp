// A loaded world goes on as the original does.
#include "saves/checks.hpp"
#include "support/counting_allocator.hpp"
#include "support/random_calls.hpp"
#include "world/saves/shape_codec.hpp"

using namespace keel;
using namespace keel::test;

namespace {

/// Every body in the order of a query, and every contact in the order of its body's list.
std::pair<std::vector<BodyId>, std::vector<Contact>> seenIn(const World& world) {
    std::vector<BodyId> bodies;
    std::vector<Contact> contacts;
    world.overlapBox({{-200, -200, -200}, {200, 200, 200}},
                     [&](const Overlap& found) { bodies.push_back(found.body); });
    for (const BodyId body : bodies)
        world.forEachContact(body, [&](const Contact& contact) { contacts.push_back(contact); }).value();
    return {bodies, contacts};
}

void requireAlike(const World& original, const World& copy) {
    INFO("step " << original.stepCount());
    REQUIRE(differenceOf(original, copy).empty());
    REQUIRE(copy.hash() == original.hash());
    REQUIRE(sameEvents(copy.events(), original.events()));
    REQUIRE((seenIn(copy) == seenIn(original)));
}

Geometry throughBytes(const Geometry& geometry) {
    using namespace detail::saving;
    Writer out({});
    ShapesWritten written({});
    out.shapes = &written;
    write(out, geometry);
    Reader in(out.bytes(), "the test");
    ShapesRead shapes({});
    in.shapes = &shapes;
    Geometry back = read<Geometry>(in);
    if (const Status status = in.finish(); !status)
        FAIL(status.error().message);
    return back;
}

template <class T>
bool sameBits(const detail::Buffer<T>& a, const detail::Buffer<T>& b) {
    return a.size() == b.size() && std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

template <class Cooked>
const Cooked& cookedOf(const Geometry& geometry) {
    return detail::GeometryAccess::shapeOf(geometry)->as<Cooked>();
}

void checkHullSurvives(const Geometry& geometry) {
    const Geometry back = throughBytes(geometry);
    const auto& one = cookedOf<detail::HullShape>(geometry);
    const auto& other = cookedOf<detail::HullShape>(back);
    CHECK((sameBits(one.planes, other.planes) && sameBits(one.edges, other.edges) && sameBits(one.faces, other.faces) &&
           sameBits(one.vertexEdges, other.vertexEdges)));
    CHECK(back.massProperties().inertia == geometry.massProperties().inertia);
    CHECK(back.report().simplified == geometry.report().simplified);
}

}  // namespace

TEST_CASE("A world that is saved and loaded before every step never parts from one that is not", "[saves]") {
    World original = saved::makeAll();
    World copy = saved::makeAll();
    for (int step = 0; step < 70; ++step) {
        if (step == saved::stepsToSettle) {
            saved::leaveCallsPending(original);
            saved::leaveCallsPending(copy);
        }
        copy = loaded(copy.save().value(), {.simd = step % 2 == 0 ? Simd::Scalar : Simd::Best});
        REQUIRE(copy.validate());
        requireAlike(original, copy);
        run(original, 1);
        run(copy, 1);
    }
}

TEST_CASE("A save taken among random calls resumes bit for bit", "[saves]") {
    const std::uint64_t seed = GENERATE(1U, 2U);
    World original;
    World copy;
    RandomCalls calls(original, seed);
    RandomCalls sameCalls(copy, seed);
    for (int step = 0; step < 260; ++step) {
        calls.playBeforeStep(original);
        sameCalls.playBeforeStep(copy);
        if (step % 7 == 0) {
            const File file = copy.save().value();
            REQUIRE(loaded(file, {.rebuildCaches = true}).validate());
            copy = loaded(file);
            requireAlike(original, copy);
        }
        REQUIRE(original.step().hash == copy.step().hash);
    }
}

TEST_CASE("Equal worlds give equal bytes, whatever their threads, lanes and past", "[saves]") {
    const File file = saved::makeSettled().save().value();
    WorldDef def = saved::settings;
    def.threads = 3;
    def.simd = Simd::Scalar;
    def.bodyCapacity = 500;
    World world = saved::makeSettled(def);
    CHECK((world.save().value() == file));

    Snapshot snapshot;
    world.snapshot(snapshot).value();
    saved::addJoints(world);
    run(world, 5);
    CHECK((world.save().value() != file));
    world.restore(snapshot).value();
    CHECK((world.save().value() == file));
}

TEST_CASE("A save taken after a refused step resumes bit for bit", "[saves]") {
    CountingAllocator memory;
    WorldDef def = saved::settings;
    def.allocator = memory.hook();
    World world = saved::makeAll(def);
    int refusals = 0;
    while (world.stepCount() < 12) {
        memory.allowed = memory.allocations + 5;
        const bool refused = !world.step().status;
        memory.allow();
        if (!refused)
            continue;
        ++refusals;
        Snapshot before;
        world.snapshot(before).value();
        World original = makeWorld({});
        original.restore(before).value();
        World copy = loaded(world.save().value());
        run(original, 1);
        run(copy, 1);
        requireAlike(original, copy);
    }
    CHECK(refusals > 10);
}

TEST_CASE("A loaded world takes its hooks without judging pairs again", "[saves]") {
    const ContactHooks apart{.filter = [](void*, const NearPair& pair) { return pair.userDataB != 11; }};
    World world;
    world.setContactHooks(apart).value();
    saved::addBodies(world);
    run(world, 5);
    World copy = loaded(world.save().value(), {.contactHooks = apart});
    run(world, 40);
    run(copy, 40);
    requireAlike(world, copy);
    CHECK(copy.body({1, 1}).position().y < -1);
}

TEST_CASE("Bodies that left the world's range are saved too", "[saves]") {
    World world;
    const Body runaway = add(world, Sphere{}, {.position = {0, 1e8 - 10, 0}, .linearVelocity = {0, 1e4f, 0}});
    world.addJoint(BallJoint{.b = add(world, Sphere{}, {.position = {5e7, 0, 0}}).id()}).value();
    add(world, level(3, 1, {.position = {1e8 - 10, 0, 0}, .linearVelocity = {1e4f, 0, 0}, .airDensity = 0}));
    run(world, 1);
    REQUIRE(!runaway.enabled());
    REQUIRE(world.events().softOutOfRange.size() == 1);
    World copy = loaded(world.save().value());
    run(world, 2);
    run(copy, 2);
    requireAlike(world, copy);
}

TEST_CASE("Shared geometry is written once and stays shared", "[saves]") {
    Random random(3);
    const Geometry mesh = cook(toMesh(bumpyBowl(random))).value();
    World world;
    const ShapeId first = world.addShape(mesh).value();
    const std::size_t alone = world.save()->size();
    const ShapeId second = world.addShape(mesh).value();
    world.addShape(Scaled{mesh, {2, 2, 2}}).value();
    world.addShape(Compound{{Part{mesh}, Part{mesh, {0, 5, 0}}}}).value();
    const File file = world.save().value();
    CHECK(file.size() < alone + 300);
    const World copy = loaded(file);
    CHECK(copy.geometryOf(first).value() == copy.geometryOf(second).value());
}

TEST_CASE("Every hull that cooking makes is cooked again to the same bits", "[saves]") {
    Random random(4);
    for (int i = 0; i < 60; ++i) {
        const Vec3 scale{random.between(1e-3f, 30), random.between(1e-3f, 1), i % 3 == 0 ? 2e-3f : 1};
        const Vec3 offset = random.inCube(i % 4 == 0 ? 300 : 0);
        std::vector<Vec3> points(i % 10 == 0 ? 600 : 4 + random.below(30));
        for (Vec3& point : points) {
            const Vec3 unit = random.onSphere();
            point = offset + Vec3{unit.x * scale.x, unit.y * scale.y, unit.z * scale.z};
        }
        checkHullSurvives(cook(Hull{.points = points, .maxVertices = 255, .thickness = 0.01f}).value());
    }
    for (const Piece& piece : fracture(Box{{2, 0.01f, 1}}, {.count = 60, .impact = Vec3{}}).value())
        checkHullSurvives(cook(piece).value());
}

TEST_CASE("A mesh is cooked again to the same trees, and a heightfield to the same ground", "[saves]") {
    Random random(5);
    Heightfield ground = makeTerrain(66, 0.5f, [&](float, float) { return random.between(0, 1); });
    const Geometry mesh = cook(toMesh(bumpyBowl(random))).value();
    const Geometry meshBack = throughBytes(mesh);
    const auto& one = cookedOf<detail::MeshShape>(mesh);
    const auto& other = cookedOf<detail::MeshShape>(meshBack);
    CHECK((sameBits(one.vertices, other.vertices) && sameBits(one.rayClusters, other.rayClusters)));

    std::vector<std::uint16_t> choices(std::size_t{2} * 65 * 65);
    for (std::uint16_t& choice : choices)
        choice = static_cast<std::uint16_t>(random.below(2));
    ground.holes = {0, 64, 65 * 33 + 32, 65 * 65 - 1};
    ground.materials = {{.friction = 0.25f}, {.friction = 1}};
    ground.triangleMaterials = choices;
    const Geometry field = cook(ground).value();
    const Geometry fieldBack = throughBytes(field);
    const auto tilesMatch = [&](std::uint32_t column, std::uint32_t row) {
        const detail::HeightTile& a = cookedOf<detail::HeightfieldShape>(field).tileAt(column, row);
        const detail::HeightTile& b = cookedOf<detail::HeightfieldShape>(fieldBack).tileAt(column, row);
        return same<float>(a.heights, b.heights) && same<std::uint32_t>(a.holes, b.holes) &&
               same<std::uint16_t>(a.materials, b.materials);
    };
    for (std::uint32_t tile = 0; tile < 9; ++tile)
        CHECK(tilesMatch(tile % 3 * 32, tile / 3 * 32));
}
