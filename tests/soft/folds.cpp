// Soft bodies that meet themselves and each other.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/sheets.hpp"

#include <algorithm>

using namespace keel;
using namespace keel::test;

namespace {

struct Corner {
    double at[3];
    std::size_t id;
};

struct Facet {
    Corner corners[3];
    double low[3];
    double high[3];
};

/// Six times the signed volume of a tetrahedron.
double volumeOf(const Corner& a, const Corner& b, const Corner& c, const Corner& d) {
    double sum = 0;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        sum += (d.at[i] - a.at[i]) *
               ((b.at[j] - a.at[j]) * (c.at[k] - a.at[k]) - (b.at[k] - a.at[k]) * (c.at[j] - a.at[j]));
    }
    return sum;
}

bool hasEdgeThrough(const Facet& one, const Facet& other) {
    const auto& [a, b, c] = other.corners;
    for (int i = 0; i < 3; ++i) {
        const Corner& p = one.corners[i];
        const Corner& q = one.corners[(i + 1) % 3];
        const bool joined =
            p.id == a.id || p.id == b.id || p.id == c.id || q.id == a.id || q.id == b.id || q.id == c.id;
        if (joined || volumeOf(a, b, c, p) * volumeOf(a, b, c, q) >= 0)
            continue;
        const double turn = volumeOf(p, q, a, b);
        if (turn * volumeOf(p, q, b, c) > 0 && turn * volumeOf(p, q, c, a) > 0)
            return true;
    }
    return false;
}

std::vector<Facet> facetsOf(const std::vector<SoftBody>& bodies) {
    std::vector<Facet> facets;
    std::size_t firstId = 0;
    for (const SoftBody& body : bodies) {
        const auto indices = body.indices();
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            Facet& facet = facets.emplace_back();
            for (std::size_t i = 0; i < 3; ++i) {
                const Pos3 place = placeOf(body, indices[first + i]);
                facet.corners[i] = {{place.x, place.y, place.z}, firstId + indices[first + i]};
            }
            const auto& [a, b, c] = facet.corners;
            for (int axis = 0; axis < 3; ++axis) {
                facet.low[axis] = std::min({a.at[axis], b.at[axis], c.at[axis]});
                facet.high[axis] = std::max({a.at[axis], b.at[axis], c.at[axis]});
            }
        }
        firstId += body.positions().size();
    }
    return facets;
}

/// The pairs of triangles that cross, by trying all whose boxes overlap.
int crossingsOf(const std::vector<SoftBody>& bodies) {
    const std::vector<Facet> facets = facetsOf(bodies);
    const Facet* const end = facets.data() + facets.size();
    int count = 0;
    for (const Facet* one = facets.data(); one != end; ++one) {
        for (const Facet* other = one + 1; other != end; ++other) {
            bool apart = false;
            for (int axis = 0; axis < 3 && !apart; ++axis)
                apart = one->low[axis] > other->high[axis] || other->low[axis] > one->high[axis];
            count += !apart && (hasEdgeThrough(*one, *other) || hasEdgeThrough(*other, *one)) ? 1 : 0;
        }
    }
    return count;
}

Quat turnedBy(float angle) { return axisAngle({0, 1, 0}, angle); }

/// A sheet asleep on another, which is pinned 1 m up.
struct Shelf {
    World world;
    SoftBody lower = add(world, level(4, 1, {.position = {0, 1, 0}, .pinned = firstRow(16), .softCollision = true}));
    SoftBody upper = add(world, level(4, 0.5f, {.position = {0, 1.01, 0}, .rotation = turnedBy(0.3f)}));
};

/// Folds, a crossing, a rigid load and two balloons, in three islands.
void addCrowd(World& world) {
    addFloor(world);
    add(world, upright(7, 0.5f, {.position = {0, 0.27, 0}, .linearVelocity = {0, -2, 0}, .selfCollision = true}));
    add(world, level(5, 0.6f, {.position = {2, 0.05, 0}, .softCollision = true, .material = {.restitution = 0.3f}}));
    add(world, level(4, 0.5f, {.position = {2, 0.1, 0}, .rotation = axisAngle({1, 1, 0}, 0.5f)}));
    add(world, Box{{0.1f, 0.1f, 0.1f}}, {.position = {2, 0.35, 0}, .mass = 1});
    for (const double height : {0.2, 0.62})
        add(world, ball(0.2f, {.position = {4, height, 0}, .pressure = 100, .softCollision = true}, 1));
}

std::vector<std::uint64_t> nextHashes(World& world, int steps) {
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < steps; ++i)
        hashes.push_back(world.step().hash);
    return hashes;
}

}  // namespace

TEST_CASE("cloth lowered edge first folds without passing through itself") {
    World world;
    addFloor(world);
    SoftBodyDef def = upright(25, 1,
                              {.position = {0, 0.505, 0},
                               .density = 100,
                               .thickness = 0.005f,
                               .pinned = firstRow(25),
                               .selfCollision = true});
    const SoftBody cloth = add(world, def);
    REQUIRE(cloth.mass() == Approx(0.5));
    for (int step = 0; step < 180; ++step) {
        for (const std::uint32_t pin : def.pinned)
            cloth.movePin(pin, placeOf(cloth, pin) + Vec3{0, -0.3f / 60, 0}).value();
        run(world, 1);
    }
    def.pinned = {};
    world.setSoftBody(cloth.id(), def).value();
    CHECK(stepsUntil(world, 300, [&] { return !cloth.awake(); }) < 300);
    CHECK(fastestOf(cloth) < 0.01f);
    CHECK(crossingsOf({cloth}) == 0);
    // One flat layer would have its centre 2.5 mm up.
    CHECK(cloth.centerOfMass().y > 0.005);
}

TEST_CASE("sheets dropped from 2 m lie a thickness apart, if one asks and the filters pass") {
    const int variant = GENERATE(0, 1, 2);
    World world;
    addFloor(world);
    std::vector<SoftBody> sheets;
    for (int i = 0; i < 3; ++i) {
        SoftBodyDef def{.position = {0, i == 0 ? 0.002 : 2 + 0.05 * i, 0},
                        .rotation = turnedBy(0.4f * static_cast<float>(i)),
                        .thickness = 0.004f,
                        .softCollision = variant != 1 && i != 1,
                        .airDensity = 0};
        def.filter.group = variant == 2 ? -1 : 0;
        sheets.push_back(add(world, level(6, 1 - 0.28f * static_cast<float>(i), def)));
    }
    stepsUntilAsleep(world, sheets[2], 200);
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK_FALSE(sheets[i].awake());
        const double layer = variant == 0 ? static_cast<double>(i) : 0;
        CHECK(sheets[i].centerOfMass().y == Approx(0.002 + 0.004 * layer).margin(0.001));
    }
    CHECK((variant != 0 || crossingsOf(sheets) == 0));
}

TEST_CASE("strips with no vertex over each other meet by their edges") {
    World world;
    const auto strip = [&](Vec3 along, Vec3 across, const SoftBodyDef& def) {
        return add(world, withMesh(makeMesh(SoftGrid{2, 2, along, across}).value(), def));
    };
    strip({1, 0, 0}, {0, 0, 0.2f}, {.pinned = {0, 1, 2, 3}, .softCollision = true});
    const SoftBody upper = strip({0, 0, 0.6f}, {0.2f, 0, 0}, {.position = {0, 0.5, 0}, .airDensity = 0});
    run(world, 90);
    CHECK(upper.centerOfMass().y == Approx(0.002).margin(0.0005));
}

TEST_CASE("a sheet slides on another as far as friction lets it") {
    World world;
    const Material material{.friction = 0.4f};
    add(world, level(9, 2, {.pinned = firstRow(81), .softCollision = true, .material = material}));
    const SoftBody slider = add(
        world,
        level(
            3, 0.3f,
            {.position = {-0.5, 0.002, 0.03}, .linearVelocity = {2.5f, 0, 0}, .airDensity = 0, .material = material}));
    run(world, 50);
    CHECK(slider.centerOfMass().x + 0.5 == Approx(2.5 * 2.5 / (2 * 0.4 * 9.81)).epsilon(0.05));
}

TEST_CASE("a sheet bounces off another by its restitution") {
    World world = makeWorld({.gravity = {0, 0, 0}});
    add(world, level(2, 2, {.pinned = firstRow(4), .softCollision = true, .material = {.restitution = 0.5f}}));
    const SoftBody thrown =
        add(world, level(3, 0.3f, {.position = {0.5, 0.1, 0.1}, .linearVelocity = {0, -4, 0}, .airDensity = 0}));
    run(world, 5);
    CHECK(thrown.linearVelocity().y == Approx(2).epsilon(0.05));
}

TEST_CASE("balls, inflated or limp, thrown at each other keep their momentum, and gain no energy") {
    const float speed = GENERATE(2.0f, 20.0f);
    const float pressure = GENERATE(0.0f, 500.0f);
    World world = makeWorld({.gravity = {0, 0, 0}});
    SoftBodyDef def{.pressure = pressure, .softCollision = true, .airDensity = 0, .material = {.restitution = 0.3f}};
    const SoftBody struck = add(world, ball(0.3f, def, 2));
    def.position = {-0.7, 0.02, 0};
    def.rotation = axisAngle({1, 2, 3}, 1);
    def.linearVelocity = {speed, 0, 0};
    def.density *= 2;
    const SoftBody thrown = add(world, ball(0.3f, def, 2));
    run(world, 30);

    const float drift = length((struck.linearVelocity() + thrown.linearVelocity() * 2) / 2 - def.linearVelocity);
    CHECK(drift < (pressure > 0 ? 1e-3f : 1e-4f) * speed);
    CHECK(struck.linearVelocity().x > speed / 2);
    CHECK(length(struck.linearVelocity() - thrown.linearVelocity()) < speed);
    if (pressure == 0)
        return;
    CHECK(struck.linearVelocity().x > thrown.linearVelocity().x);
    CHECK(struck.centerOfMass().x > thrown.centerOfMass().x);
    CHECK(crossingsOf({struck, thrown}) == 0);
}

TEST_CASE("cloth rests on a stack of balloons") {
    World world;
    addFloor(world);
    for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}})
        add(world, Box{{0.3f, 1.5f, 0.3f}}, {.type = BodyType::Static, .position = Pos3{} + side * 0.61f});
    std::vector<SoftBody> bodies;
    for (const double height : {0.3, 0.92})
        bodies.push_back(
            add(world, ball(0.3f, {.position = {0, height, 0}, .pressure = 500, .softCollision = true}, 2)));
    bodies.push_back(add(world, level(6, 0.55f, {.position = {0, 1.25, 0}})));
    CHECK(stepsUntilAsleep(world, bodies[2], 400) < 400);
    CHECK_FALSE(bodies[0].awake());
    CHECK(bodies[1].centerOfMass().y - bodies[0].centerOfMass().y == Approx(0.56).margin(0.04));
    CHECK(lowestOf(bodies[2]) > bodies[1].centerOfMass().y - 0.1);
    CHECK(crossingsOf(bodies) == 0);
}

TEST_CASE("what lies within the thickness at rest does not push itself apart") {
    // Two sheets of 1 cm cells and 3 cm thickness in one mesh, 1 mm apart, as the sides of a tear are.
    SoftMesh mesh = makeMesh(SoftGrid{8, 8, {0.07f, 0, 0}, {0, 0, 0.07f}}).value();
    const SoftMesh half = mesh;
    for (const Vec3 vertex : half.vertices)
        mesh.vertices.push_back(vertex + Vec3{0.071f, 0, 0});
    for (const std::uint32_t index : half.indices)
        mesh.indices.push_back(index + 64);
    World world = makeWorld({.gravity = {0, 0, 0}});
    const SoftBody body = add(world, withMesh(mesh, {.thickness = 0.03f, .selfCollision = true}));
    run(world, 3);
    CHECK(fastestOf(body) < 1e-4f);
}

TEST_CASE("the sides of a tear do not push each other") {
    const auto tear = [](bool selfCollision) {
        World world = makeWorld({.gravity = {0, 0, 0}});
        const SoftBody sheet = add(
            world,
            level(7, 0.6f, {.thickness = 0.02f, .pinned = rim(7), .selfCollision = selfCollision, .tearStrain = 0.1f}));
        for (int step = 0; step < 20; ++step) {
            sheet.movePin(3, placeOf(sheet, 3) + Vec3{0, 0, -0.004f}).value();
            run(world, 1);
        }
        return std::vector(sheet.positions().begin(), sheet.positions().end());
    };
    const std::vector<Vec3> expected = tear(false);
    const std::vector<Vec3> places = tear(true);
    REQUIRE(expected.size() > 49);
    REQUIRE(places.size() == expected.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        CHECK(length(places[i] - expected[i]) < 0.001f);
}

TEST_CASE("sheets that start crossed come free") {
    World world;
    addFloor(world);
    const std::vector sheets{
        add(world, level(9, 1, {.position = {0, 0.2, 0}, .softCollision = true})),
        add(world, level(8, 0.8f, {.position = {0, 0.25, 0}, .rotation = axisAngle({1, 0.2f, 0.3f}, 0.4f)}))};
    REQUIRE(crossingsOf(sheets) > 10);
    CHECK(stepsUntilAsleep(world, sheets[0], 300) < 300);
    CHECK(crossingsOf(sheets) == 0);
}

TEST_CASE("sheets sleep together, and one wakes when what it lay on changes") {
    Shelf shelf;
    stepsUntilAsleep(shelf.world, shelf.lower, 100);
    REQUIRE_FALSE(shelf.upper.awake());
    run(shelf.world, 3);
    REQUIRE_FALSE(shelf.upper.awake());
    CHECK(shelf.upper.centerOfMass().y == Approx(1.002).margin(0.0005));

    bool falls = true;
    SECTION("removed") { shelf.world.removeSoftBody(shelf.lower.id()).value(); }
    SECTION("moved") { shelf.lower.translate({5, 0, 0}).value(); }
    SECTION("no longer solid") {
        SoftBodyDef def = shelf.world.softBodyOf(shelf.lower.id()).value();
        def.softCollision = false;
        shelf.world.setSoftBody(shelf.lower.id(), def).value();
    }
    SECTION("woken") {
        shelf.lower.wake().value();
        falls = false;
    }
    run(shelf.world, 1);
    CHECK(shelf.upper.awake());
    CHECK(shelf.upper.linearVelocity().y == Approx(falls ? -9.81 / 60 : 0).margin(0.02));
}

TEST_CASE("meeting sheets give the same bits on every lane width and thread count", "[threads]") {
    const auto hashes = [](Simd simd, std::uint32_t threads) {
        World world = makeWorld({.threads = threads, .simd = simd});
        addCrowd(world);
        return nextHashes(world, 20);
    };
    const std::vector<std::uint64_t> expected = hashes(Simd::Scalar, 1);
    for (const Simd simd : {Simd::Sse2, Simd::Avx2, Simd::Neon})
        CHECK((!isSupported(simd) || hashes(simd, 1) == expected));
    CHECK(hashes(Simd::Best, 3) == expected);
}

TEST_CASE("meeting sheets carry on alike after a restore, or a refused step") {
    World world;
    addCrowd(world);
    run(world, 10);
    Snapshot snapshot;
    world.snapshot(snapshot).value();
    const std::vector<std::uint64_t> expected = nextHashes(world, 15);
    world.restore(snapshot).value();
    CHECK(nextHashes(world, 15) == expected);

    CountingAllocator memory;
    {
        World other = makeWorld({.allocator = memory.hook()});
        other.restore(snapshot).value();
        for (const std::uint64_t hash : expected) {
            do
                memory.allowed = memory.allocations + 1;
            while (!other.step().status);
            REQUIRE(other.hash() == hash);
        }
    }
    CHECK(memory.liveBytes == 0);
}

TEST_CASE("settled sheets step without allocating") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    addFloor(world);
    const SoftBodyDef def{.position = {0, 0.01, 0}, .selfCollision = true, .softCollision = true, .allowSleep = false};
    add(world, level(5, 1, def));
    const SoftBody upper = add(world, level(5, 0.5f, {.position = {0, 0.03, 0}, .rotation = turnedBy(0.3f)}));
    run(world, 30);
    const std::size_t allocations = memory.allocations;
    run(world, 30);
    CHECK(upper.awake());
    CHECK(memory.allocations == allocations);
}
