// Soft bodies in water, rays, sensors and blasts.
#include "support/catch.hpp"
#include "support/counting_allocator.hpp"
#include "support/sheets.hpp"

#include <keel/limits.hpp>

#include <Eigen/Dense>

#include <algorithm>
#include <numbers>

using namespace keel;
using namespace keel::test;

namespace {

Body addLake(World& world, const Fluid& fluid = {}, BodyType type = BodyType::Static, Pos3 top = {}) {
    return add(world, Box{{50, 10, 50}}, {.type = type, .position = top + Vec3{0, -10, 0}, .fluid = fluid});
}

/// m³ under y = 0, of the round ball that has the body's volume and centre.
double capVolumeOf(const SoftBodyView& body) {
    const double radius = std::cbrt(body.volume() * 0.75 / std::numbers::pi);
    const double draught = radius - body.centerOfMass().y;
    return std::numbers::pi * draught * draught * (radius - draught / 3);
}

/// An inflated box about the origin, of eight vertices.
SoftBodyDef inflatedBox(Vec3 half, SoftBodyDef def) {
    SoftMesh mesh{.indices = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                              2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}};
    for (int i = 0; i < 8; ++i)
        mesh.vertices.push_back({i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y, i & 4 ? half.z : -half.z});
    def.pressure = 1;
    def.stretchStiffness = 1e6f;
    return withMesh(std::move(mesh), std::move(def));
}

Eigen::Vector3d precise(Pos3 point) { return {point.x, point.y, point.z}; }

/// The fraction at which a ray meets one triangle, or 2.
double fractionAt(const SoftBodyView& body, std::size_t triangle, const Ray& ray) {
    const auto corner = [&](std::size_t i) { return precise(placeOf(body, body.indices()[3 * triangle + i])); };
    Eigen::Matrix3d sides;
    sides << corner(1) - corner(0), corner(2) - corner(0), -precise(ray.delta);
    const Eigen::Vector3d at = sides.inverse() * (precise(ray.origin) - corner(0));
    return at.minCoeff() >= 0 && at.x() + at.y() <= 1 && at.z() <= 1 ? at.z() : 2;
}

using Visits = std::vector<SoftSensorEvent>;

/// Takes steps, and gives their enters and their exits.
std::pair<Visits, Visits> visitsIn(World& world, int steps) {
    std::pair<Visits, Visits> all;
    for (int i = 0; i < steps; ++i) {
        world.step();
        std::ranges::copy(world.events().softSensorEnters, std::back_inserter(all.first));
        std::ranges::copy(world.events().softSensorExits, std::back_inserter(all.second));
    }
    return all;
}

}  // namespace

TEST_CASE("a balloon floats at its Archimedes draught") {
    const float density = GENERATE(300.0f, 20000.0f, 60000.0f);  // 1.8, 120 and 360 kg, in 0.5 m³
    const double start = GENERATE(0.6, -6.0);
    World world;
    addLake(world, {.damping = 8, .drag = 0.47f});
    const SoftBody balloon =
        add(world, ball(0.5f, {.position = {0, start, 0}, .density = density, .pressure = 1000}, 3));
    const float volume = balloon.volume();
    REQUIRE(stepsUntilAsleep(world, balloon, 1500) <= 1500);
    CHECK(balloon.volume() == Approx(volume).epsilon(0.01));
    // The lightest draws 35 mm, which is only a few times the depth of the mesh's facets.
    CHECK(1000 * capVolumeOf(balloon) == Approx(balloon.mass()).epsilon(density < 1000 ? 0.1 : 0.02));
}

TEST_CASE("a very light balloon rises at the speed that drag allows") {
    World world = makeWorld({.stepRate = GENERATE(30.0f, 240.0f)});
    addLake(world, {.damping = 0, .drag = 0.47f});
    const SoftBody balloon = add(world, ball(0.1f, {.position = {0, -15, 0}, .thickness = 1e-4f, .pressure = 1000}));
    run(world, 60);
    const double lift = (1000 * balloon.volume() - balloon.mass()) * g;
    CHECK(balloon.linearVelocity().y == Approx(std::sqrt(lift / (500 * 0.47 * std::numbers::pi * 0.01))).epsilon(0.02));
    CHECK(world.validate());
}

TEST_CASE("a raft rights itself, and carries a load deeper") {
    World world;
    addLake(world, {.damping = 60});  // It counts by the wet fraction, which is 7%.
    const SoftBody raft =
        add(world,
            inflatedBox({1, 0.2f, 1}, {.rotation = axisAngle({1, 0, 1}, 0.4f), .density = 1000, .thickness = 0.01f}));
    const auto depthOf = [&](std::uint32_t vertex) { return -placeOf(raft, vertex).y; };
    REQUIRE(stepsUntilAsleep(world, raft, 1500) <= 1500);
    for (const std::uint32_t bottom : {0U, 1U, 4U, 5U})
        CHECK(depthOf(bottom) == Approx(raft.mass() / 4000).margin(0.001));

    add(world, Box{{0.3f, 0.1f, 0.3f}}, {.position = raft.centerOfMass() + Vec3{0, 0.305f, 0}, .mass = 200});
    run(world, 10);
    REQUIRE(stepsUntilAsleep(world, raft, 1500) <= 1500);
    // The load folds it a little, so this is the mean over its bottom's two triangles.
    const double draught = (depthOf(0) + 2 * depthOf(1) + 2 * depthOf(4) + depthOf(5)) / 6;
    CHECK(draught == Approx((raft.mass() + 200) / 4000).margin(0.001));
}

TEST_CASE("sides, seams and overlaps bound the water that lifts an inflated body") {
    const auto liftOn = [](const auto& addWater) {
        World world;
        addWater(world);
        const SoftBody cube = add(world, inflatedBox({0.5f, 0.5f, 0.5f}, {.density = 1e5f, .thickness = 0.01f}));
        world.step();
        return cube.mass() * (cube.linearVelocity().y * 60 / g + 1);  // kg
    };
    const Fluid still{.damping = 0};
    const auto water = [&](World& world, Pos3 top) { addLake(world, still, BodyType::Static, top); };
    CHECK(liftOn([&](World& world) { water(world, {50.25, 2, 0}); }) == Approx(250).epsilon(0.01));
    CHECK(liftOn([&](World& world) { water(world, {0, 20.1, 0}); }) == Approx(400).epsilon(0.01));
    CHECK(liftOn([&](World& world) {
              water(world, {50, 0, 0}), water(world, {-49.8, 0, 0});
          }) == Approx(500).epsilon(0.01));
    CHECK(liftOn([&](World& world) {
              addLake(world, {.density = 600, .damping = 0}, BodyType::Static, {0, 0.25, 0});
              water(world, {0, -0.25, 0});
          }) == Approx(250 + 300).epsilon(0.01));
    CHECK(liftOn([&](World& world) {
              add(world, Box{{5, 5, 5}}, {.type = BodyType::Static, .fluid = still, .filter = {.mask = 0}});
          }) == Approx(0).margin(1));
}

TEST_CASE("cloth displaces its thickness") {
    const float density = GENERATE(20.0f, 300.0f, 800.0f);
    World world;
    // Its seams, at the side and below, must not show.
    for (const double x : {-50.0, 50.0}) {
        add(world, Box{{50, 0.1f, 50}}, {.type = BodyType::Static, .position = {x, -0.1, 0}, .fluid = Fluid{}});
        addLake(world, {}, BodyType::Static, {x, -0.2, 0});
    }
    const SoftBody mat = add(world, level(5, 1, {.position = {0, -0.3, 0}, .density = density, .thickness = 0.01f}));
    const SoftBody chainMail = add(world, level(5, 1, {.position = {3, -1, 0}, .density = 2000}));
    REQUIRE(stepsUntilAsleep(world, mat, 600) <= 600);
    CHECK(mat.centerOfMass().y == Approx(0.01 * (0.5 - density / 1000)).margin(2e-4));
    run(world, 60);
    CHECK(chainMail.linearVelocity().y == Approx(-g / 2 / 3).epsilon(0.02));
}

TEST_CASE("soft bodies drift with a current, and ride waves") {
    World world;
    addLake(world, {.flow = {1, 0, 0}});
    const Body sea =
        addLake(world, {.waves = {Wave{.amplitude = 0.2f, .wavelength = 10}}}, BodyType::Static, {0, 0, 200});
    const SoftBody leaf = add(world, level(4, 1, {.density = 900, .airDensity = 0}));
    const SoftBody barrel = add(world, ball(0.5f, {.density = 40000, .pressure = 1000, .airDensity = 0}, 2));
    const SoftBody mat = add(world, level(8, 3, {.position = {0, 0, 200}}));
    const SoftBody buoy = add(world, ball(0.3f, {.position = {0, 0.3, 205}, .pressure = 1000}, 2));
    run(world, 240);
    CHECK(leaf.linearVelocity().x == Approx(1).epsilon(0.01));
    CHECK(barrel.linearVelocity().x == Approx(1).epsilon(0.01));
    for (int moment = 0; moment < 5; ++moment) {
        run(world, 15);
        for (std::size_t vertex = 0; vertex < 64; vertex += 9)
            CHECK(world.waterSurface(sea.id(), placeOf(mat, vertex))->depth == Approx(-0.0004).margin(0.001));
        CHECK(world.waterSurface(sea.id(), buoy.centerOfMass())->depth == Approx(-0.265).margin(0.02));
    }
}

TEST_CASE("moving water wakes soft bodies, and keeps them awake") {
    World world;
    addFloor(world);
    const Body tide = addLake(world, {}, BodyType::Kinematic, {0, -0.01, 0});
    const SoftBody towel = add(world, level(4, 1, {.position = {0, 0.001, 0}}));
    REQUIRE(stepsUntilAsleep(world, towel, 100) <= 100);
    tide.setLinearVelocity({0, 0.004f, 0}).value();  // Slower than what counts as rest.
    run(world, 60);
    REQUIRE(stepsUntilAsleep(world, towel, 50) <= 50);
    run(world, 400);
    CHECK(towel.awake());
    CHECK(towel.centerOfMass().y == Approx(tide.position().y + 10.0004).margin(3e-4));
    tide.setLinearVelocity({}).value();
    REQUIRE(stepsUntilAsleep(world, towel, 100) <= 100);

    BodyDef river = world.bodyOf(tide.id()).value();
    river.fluid->flow = {0.001f, 0, 0};
    world.setBody(tide.id(), river).value();
    world.step();
    CHECK(stepsUntilAsleep(world, towel, 100) > 100);
}

TEST_CASE("soft bodies in water roll back, match on every lane width, and settle to no allocation", "[threads]") {
    CountingAllocator memory;
    World world = makeWorld({.allocator = memory.hook()});
    addLake(world, {.flow = {1, 0, 0}, .drag = 1, .waves = {Wave{.amplitude = 0.2f, .wavelength = 3}}});
    add(world, level(6, 1, {.position = {0, -0.2, 0}, .density = 30}));
    add(world, ball(0.3f, {.position = {3, -0.5, 0}, .pressure = 1000}, 2));
    Snapshot snapshot;
    world.snapshot(snapshot).value();  // After its first, a world makes room to track its changes.
    run(world, 5);
    world.snapshot(snapshot).value();
    const std::size_t allocations = memory.allocations;
    run(world, 20);
    CHECK(memory.allocations == allocations);
    for (const Simd simd : {Simd::Scalar, Simd::Sse2, Simd::Avx2, Simd::Neon}) {
        if (!isSupported(simd))
            continue;
        World other = makeWorld({.threads = 2, .simd = simd});
        other.restore(snapshot).value();
        run(other, 20);
        CHECK(other.hash() == world.hash());
    }
}

TEST_CASE("rays hit soft bodies where a test of every triangle does") {
    const Pos3 far{1e6, 0, 0};
    World world;
    const SoftBody bodies[] = {add(world, level(7, 2, {.position = far, .pinned = {0, 6}, .wind = {2, 3, 1}})),
                               add(world, ball(0.5f, {.position = far, .pressure = 100, .gravityScale = 0}, 2))};
    run(world, 20);
    Random random(5);
    int hitCount = 0;
    for (int i = 0; i < 60; ++i) {
        const Vec3 start = random.inCube(1.5f);
        const Ray ray{far + start, (random.inCube(0.7f) - start) * 1.5f};
        std::vector<std::tuple<double, SoftBodyId, std::uint32_t>> expected;
        for (const SoftBody& body : bodies) {
            std::tuple nearest{2.0, body.id(), 0U};
            for (std::uint32_t triangle = 0; triangle < body.indices().size() / 3; ++triangle)
                nearest = std::min(nearest, {fractionAt(body, triangle, ray), body.id(), triangle});
            if (std::get<0>(nearest) <= 1)
                expected.push_back(nearest);
        }
        std::ranges::sort(expected);
        std::vector<Hit> hits;
        REQUIRE(world.castRayAll(ray, [&](const Hit& hit) { hits.push_back(hit); }) == expected.size());
        REQUIRE(world.castRayAny(ray).has_value() == !hits.empty());
        for (std::size_t n = 0; n < hits.size(); ++n, ++hitCount) {
            const auto [fraction, id, triangle] = expected[n];
            const auto corner = [&, body = world.softBody(id), first = 3 * triangle](std::uint32_t k) {
                return body.positions()[body.indices()[first + k]];
            };
            const Vec3 front = normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
            CHECK((hits[n].softBody == id && hits[n].triangle == triangle && !hits[n].body));
            CHECK(hits[n].fraction == Approx(fraction).margin(1e-6));
            CHECK(dot(hits[n].normal, front) == Approx(dot(front, ray.delta) < 0 ? 1 : -1).margin(1e-5));
        }
        std::optional<Hit> batched;
        world.castRays({&ray, 1}, {&batched, 1}).value();
        for (const std::optional<Hit>& first : {world.castRay(ray), batched})
            CHECK((first ? first->fraction : 2) == (hits.empty() ? 2 : hits[0].fraction));
    }
    CHECK(hitCount > 40);

    const SoftBody balloon = bodies[1];
    world.removeSoftBody(bodies[0].id()).value();
    const Pos3 inside = balloon.origin();
    for (std::size_t i = 0; i < balloon.indices().size(); i += 3) {
        const Vec3 vertex = balloon.positions()[balloon.indices()[i]];
        CHECK(world.castRay({inside, vertex * 2}));
        CHECK(world.castRay({inside, vertex + balloon.positions()[balloon.indices()[i + 1]]}));
    }
}

TEST_CASE("a ray's filter applies to soft bodies") {
    World world;
    const Body floor = addFloor(world);
    const SoftBody sheet =
        add(world, level(3, 1, {.position = {0, 1, 0}, .material = {.friction = 0.9f}, .filter = {.category = 4}}));
    const auto cast = [&](const QueryFilter& filter) { return world.castRay({{0, 2, 0}, {0, -4, 0}, filter}).value(); };
    CHECK(cast({}).softBody == sheet.id());
    CHECK(cast({}).point == Pos3{0, 1, 0});
    CHECK(cast({}).material.friction == 0.9f);
    CHECK(cast({.mask = 3}).body == floor.id());
    CHECK(cast({.softBodies = false}).body == floor.id());
    sheet.translate({0, -1.5, 0}).value();
    CHECK(cast({}).body == floor.id());
    CHECK(cast({.ignore = floor.id()}).fraction == 0.625f);
}

TEST_CASE("a soft body enters a sensor once, and leaves when either is removed") {
    World world;
    addFloor(world);
    const Body room = add(world, Box{{2, 0.25f, 2}}, {.type = BodyType::Static, .sensor = true});
    const SoftBody sheet = add(world, level(3, 1, {.position = {0, 0.5, 0}}));
    const Visits one{{room.id(), sheet.id()}};
    CHECK(visitsIn(world, 100) == std::pair(one, Visits{}));
    REQUIRE_FALSE(sheet.awake());
    Snapshot inside;
    world.snapshot(inside).value();
    for (int ending = 0; ending < 4; ++ending) {
        world.restore(inside).value();
        SoftBodyDef hidden = world.softBodyOf(sheet.id()).value();
        hidden.filter.mask = 0;
        (ending == 0   ? world.removeSoftBody(sheet.id())
         : ending == 1 ? world.removeBody(room.id())
         : ending == 2 ? world.setSoftBody(sheet.id(), hidden)
                       : room.setPose({0, 0.3, 0}, {}))
            .value();
        CHECK(visitsIn(world, 3) == std::pair(Visits{}, one));
    }
}

TEST_CASE("a sensor of any shape sees a triangle between its vertices") {
    const double gap = GENERATE(-0.002, 0.002);
    World world = makeWorld({.gravity = {}});
    add(world, level(2, 10, {.thickness = 0.02f}));
    const BodyDef sensor{.type = BodyType::Static, .position = {1, 0.11 + gap, 2}, .sensor = true};
    add(world, Sphere{0.1f}, sensor);
    add(world, Compound{{Part{cook(Box{{0.05f, 0.05f, 0.05f}}).value(), {1, -0.05f, 0}}}}, sensor);
    add(world, Mesh{{{0, -0.1f, 0}, {1, 1, 0}, {0, 1, 1}}, {0, 1, 2}}, sensor);
    CHECK(visitsIn(world, 2).first.size() == (gap < 0 ? 3 : 0));
}

TEST_CASE("a soft body that leaves the world's range is reported once") {
    World world;
    const Pos3 edge{limits::maxCoordinate - 1, 0, 0};
    const SoftBody sheet = add(world, level(3, 1, {.position = edge, .linearVelocity = {100, 0, 0}, .airDensity = 0}));
    std::vector<SoftBodyId> lost;
    for (int i = 0; i < 10; ++i) {
        world.step();
        std::ranges::copy(world.events().softOutOfRange, std::back_inserter(lost));
    }
    CHECK(lost == std::vector{sheet.id()});
    CHECK(std::string_view(sheet.movePin(0, edge).error().message).find("range") != std::string_view::npos);
    CHECK(world.validate());
}

TEST_CASE("a blast pushes a soft body by the area that it shows") {
    World world = makeWorld({.gravity = {}});
    const SoftBody facing = add(world, level(4, 1));
    const SoftBody edgeOn = add(world, upright(4, 1));
    const SoftBody balloon = add(world, ball(0.5f, {.pressure = 100}));
    run(world, 40);
    RadialImpulse blast{.center = {0, -100, 0}, .radius = 200, .impulsePerArea = 1e9f, .falloff = 0};
    const std::uint64_t hash = world.hash();
    CHECK(world.applyRadialImpulse(blast).error().code == ErrorCode::LimitExceeded);
    blast.filter.softBodies = false;
    world.applyRadialImpulse(blast).value();
    CHECK(world.hash() == hash);
    blast = {.center = {0, -100, 0}, .radius = 200, .impulsePerArea = 2, .falloff = 0};
    world.applyRadialImpulse(blast).value();
    CHECK(facing.awake());
    CHECK(facing.linearVelocity().y * facing.mass() == Approx(2).epsilon(0.001));
    CHECK(edgeOn.linearVelocity() == Vec3{});
    CHECK(balloon.linearVelocity().y * balloon.mass() == Approx(2 * std::numbers::pi / 4).epsilon(0.05));
}
