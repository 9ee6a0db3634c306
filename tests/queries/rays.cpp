#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <thread>

using namespace keel;
using namespace keel::test;

namespace {

bool sameHit(const std::optional<Hit>& a, const std::optional<Hit>& b) {
    return a && b
               ? a->body == b->body && a->fraction == b->fraction && a->point == b->point && a->normal == b->normal &&
                     a->part == b->part && a->triangle == b->triangle && a->material == b->material
               : !a && !b;
}

std::vector<Hit> allHits(const World& world, const Ray& ray) {
    std::vector<Hit> hits;
    const std::uint32_t count = world.castRayAll(ray, [&](const Hit& hit) { hits.push_back(hit); });
    REQUIRE(count == hits.size());
    return hits;
}

/// Every kind of shape, awake and at rest, some of them twice in the same place.
struct Jumble {
    Random random{7};
    World world;
    std::vector<BodyId> bodies;

    explicit Jumble(const WorldDef& def = {}) : world(makeWorld(def)) {
        std::vector<ShapeId> shapes = addEveryShape(world, random);
        const Heightfield bumps = makeTerrain(9, 0.25f, [&](float, float) { return random.between(0, 0.3f); });
        shapes.push_back(world.addShape(bumps).value());
        shapes.push_back(world.addShape(toMesh(bumps)).value());
        shapes.push_back(world.addShape(Compound{{Part{shapes[7]}, Part{shapes[8], {0, 1, 0}}}}).value());
        for (std::size_t i = 0; i < 90; ++i) {
            BodyDef body{.type = BodyType::Kinematic,
                         .shape = shapes[i % shapes.size()],
                         .position = random.inCube(3),
                         .rotation = random.rotation()};
            for (std::size_t copy = 0; copy < (i % 3 == 0 ? 2 : 1); ++copy) {
                body.linearVelocity.x = static_cast<float>(random.below(2));
                bodies.push_back(world.addBody(body).value());
            }
        }
    }

    Ray anyRay() { return {.origin = random.inCube(3), .delta = random.onSphere(6)}; }
};

}  // namespace

TEST_CASE("A ray sees the world as it is now, without a step") {
    World world;
    const Body cube = add(world, Box{{1, 1, 1}}, {.material = {.friction = 0.3f}});
    const Ray down{.origin = {0, 10, 0}, .delta = {0, -20, 0}};
    Snapshot before;
    world.snapshot(before).value();
    const Hit hit = world.castRay(down).value();
    CHECK(sameHit(world.castRayAny(down), hit));
    CHECK(hit.body == cube.id());
    CHECK(hit.fraction * 20 == Approx(9));
    CHECK(hit.point.y == Approx(1));
    CHECK(hit.normal == Vec3{0, 1, 0});
    CHECK(hit.material.friction == 0.3f);

    cube.setPose({0, 3, 0}).value();
    CHECK(world.castRay(down).value().fraction * 20 == Approx(6));
    world.restore(before).value();
    CHECK(world.castRay(down).value().fraction * 20 == Approx(9));
    world.removeBody(cube.id()).value();
    CHECK_FALSE(world.castRay(down));
}

TEST_CASE("A ray's filter passes over categories, sensors and one body") {
    World world;
    const Body sensor = add(world, Box{}, {.type = BodyType::Static, .position = {2, 0, 0}, .sensor = true});
    const Body first = add(world, Box{}, {.position = {4, 0, 0}});
    const Body second = add(world, Box{}, {.position = {6, 0, 0}, .filter = {.category = 2}});
    const auto struck = [&](const QueryFilter& filter) {
        return world.castRay({.delta = {10, 0, 0}, .filter = filter}).value().body;
    };
    CHECK(struck({}) == first.id());
    CHECK(struck({.sensors = true}) == sensor.id());
    CHECK(struck({.mask = 2}) == second.id());
    CHECK(struck({.ignore = first.id()}) == second.id());
}

TEST_CASE("An invalid ray finds nothing, and is reported") {
    int reported = 0;
    World world = makeWorld({.onError = {[](void* count, const Error&) { ++*static_cast<int*>(count); }, &reported}});
    addFloor(world);
    const Ray bad = GENERATE(Ray{.origin = {0, NAN, 0}, .delta = {0, -1, 0}},
                             Ray{.origin = {0, 1, 0}, .delta = {0, -INFINITY, 0}}, Ray{.origin = {0, 1, 0}});
    CHECK_FALSE(world.castRay(bad));
    CHECK_FALSE(world.castRayAny(bad));
    CHECK(allHits(world, bad).empty());
    const Ray rays[] = {{.origin = {0, 1, 0}, .delta = {0, -2, 0}}, bad};
    std::optional<Hit> hits[2];
    CHECK(std::string(world.castRays(rays, hits).error().message).starts_with("rays[1]: Ray."));
    CHECK(std::string(world.castRays({rays, 1}, hits).error().message).starts_with("hits has 2 items"));
    CHECK_FALSE(hits[0]);
    CHECK(reported == 5);
}

TEST_CASE("A ray finds the nearest of many moving and resting balls, far from the origin too") {
    const Pos3 middle{GENERATE(0.0, 1e7), 0, 0};
    Random random(6);
    World world = makeWorld({.gravity = {}});
    const ShapeId shape = world.addShape(Sphere{}).value();
    std::vector<BodyId> balls;
    for (int i = 0; i < 300; ++i) {
        const BodyType type = i % 2 == 0 ? BodyType::Static : BodyType::Kinematic;
        balls.push_back(world
                            .addBody({.type = type,
                                      .shape = shape,
                                      .position = middle + random.inCube(8),
                                      .linearVelocity = random.inCube(3)})
                            .value());
    }
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        run(world, i % 10 == 0 ? 1 : 0);
        const Ray ray{.origin = middle + random.inCube(8), .delta = random.onSphere(15)};
        double nearest = 1;
        for (const BodyId id : balls) {
            const Vec3 toBall = world.body(id).position() - ray.origin;
            const double along = dot(toBall, ray.delta) / 15.0;
            const double entry = (along - std::sqrt(0.25 - (dot(toBall, toBall) - along * along))) / 15;
            nearest = entry >= 0 && entry < nearest ? entry : nearest;
        }
        const std::optional<Hit> hit = world.castRay(ray);
        REQUIRE((hit ? hit->fraction : 1) == Approx(nearest).margin(1e-4));
        hits += hit ? 1 : 0;
    }
    CHECK(hits > 50);
}

TEST_CASE("Every kind of ray query agrees with casting at each body alone") {
    Jumble scene;
    World& world = scene.world;
    std::vector<World> alone(scene.bodies.size());
    for (std::size_t i = 0; i < alone.size(); ++i) {
        const BodyDef def = world.bodyOf(scene.bodies[i]).value();
        add(alone[i], world.geometryOf(def.shape).value(), def);
    }
    const std::uint64_t hash = world.hash();
    int ties = 0;
    int notNearest = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Ray ray = scene.anyRay();
        std::vector<Hit> expected;
        for (std::size_t i = 0; i < alone.size(); ++i) {
            if (const std::optional<Hit> hit = alone[i].castRay(ray))
                expected.emplace_back(*hit).body = scene.bodies[i];
        }
        std::stable_sort(expected.begin(), expected.end(),
                         [](const Hit& a, const Hit& b) { return a.fraction < b.fraction; });
        const std::vector<Hit> all = allHits(world, ray);
        REQUIRE(std::equal(all.begin(), all.end(), expected.begin(), expected.end(), sameHit));
        REQUIRE(sameHit(world.castRay(ray), expected.empty() ? std::nullopt : std::optional(expected[0])));
        const std::optional<Hit> any = world.castRayAny(ray);
        REQUIRE(any.has_value() == !expected.empty());
        if (!any)
            continue;
        // A short ray in through the point that it gives finds the same surface.
        const std::size_t body = any->body.index;
        const Hit there = alone[body].castRay({any->point - ray.delta * 1e-5f, ray.delta * 2e-5f}).value();
        REQUIRE(dot(there.normal, any->normal) > 0.999f);
        notNearest += any->fraction > expected[0].fraction ? 1 : 0;
        ties += expected.size() > 1 && expected[0].fraction == expected[1].fraction ? 1 : 0;
    }
    CHECK(ties > 30);
    CHECK(notNearest > 30);
    CHECK(world.hash() == hash);
}

TEST_CASE("Rays give the same hits after a restore into another world") {
    Jumble scene;
    run(scene.world, 10);
    Snapshot saved;
    scene.world.snapshot(saved).value();
    World other;
    addFloor(other);
    other.restore(saved).value();
    for (int trial = 0; trial < 300; ++trial) {
        const Ray ray = scene.anyRay();
        REQUIRE(sameHit(scene.world.castRay(ray), other.castRay(ray)));
        REQUIRE(sameHit(scene.world.castRayAny(ray), other.castRayAny(ray)));
    }
}

TEST_CASE("A ray through hundreds of bodies gives each once, by distance and then by id") {
    World world;
    const ShapeId plate = world.addShape(Box{{0.1f, 1, 1}}).value();
    const std::uint32_t count = GENERATE(64U, 300U);
    Random random(8);
    std::vector<std::pair<double, BodyId>> expected;
    for (std::uint32_t i = 0; i < count; ++i) {
        const double x = i % 3 == 0 ? 7 : 1 + random.below(40);
        expected.emplace_back(x, world.addBody({.shape = plate, .position = {x, 0, 0}, .awake = i % 2 == 0}).value());
    }
    std::sort(expected.begin(), expected.end());
    std::vector<std::pair<double, BodyId>> found;
    for (const Hit& hit : allHits(world, {.delta = {50, 0, 0}}))
        found.emplace_back(std::round(hit.point.x), hit.body);
    CHECK(found == expected);
}

TEST_CASE("A ray's callback may query the world, but not change it") {
    World world;
    const BodyId floor = addFloor(world).id();
    const Ray down{.origin = {0, 1, 0}, .delta = {0, -2, 0}};
    std::optional<Hit> inner;
    world.castRayAll(down, [&](const Hit& hit) {
        CHECK(world.castRays({&down, 1}, {&inner, 1}));
        CHECK(world.removeBody(hit.body).error().code == ErrorCode::InvalidOperation);
    });
    CHECK(inner.value().body == floor);
    CHECK(world.removeBody(floor));
}

TEST_CASE("A ray from the point of a hit is free heading out, and stopped at once heading in") {
    Random random(9);
    World world;
    std::vector<ShapeId> shapes = addEveryShape(world, random);
    shapes.pop_back();  // A compound has corners in which a ray heads out of one part and into another.
    const Heightfield level = makeTerrain(9, 0.25f, [](float, float) { return 0.1f; });
    shapes.insert(shapes.end(), {world.addShape(level).value(), world.addShape(toMesh(level)).value()});
    const Pos3 place{GENERATE(3.0, 1e7), 2, 1};
    for (const ShapeId shape : shapes) {
        const BodyId body =
            world.addBody({.type = BodyType::Static, .shape = shape, .position = place, .rotation = random.rotation()})
                .value();
        int hits = 0;
        for (int trial = 0; trial < 300; ++trial) {
            const Vec3 away = random.onSphere(40);
            const std::optional<Hit> hit = world.castRay({place + random.inCube(0.2f) + away, away * -2.0f});
            if (!hit || dot(hit->normal, away) < 8)
                continue;
            ++hits;
            const Vec3 out = hit->normal + random.inCube(0.3f);
            REQUIRE(!world.castRay({hit->point, out}));
            REQUIRE(world.castRay({hit->point, -out}).value().fraction < 2e-5f);
        }
        CHECK(hits > 10);
        world.removeBody(body).value();
    }
}

TEST_CASE("No ray slips between flush bodies, however far away it starts") {
    Random random(10);
    World world;
    const Heightfield tile = makeTerrain(5, 0.5f, [](float x, float z) { return 0.1f * (x * x + z * z); });
    const ShapeId shapes[] = {world.addShape(tile).value(), world.addShape(toMesh(tile)).value()};
    for (const double x : {0, 2}) {
        for (const double z : {0, 2})
            world.addBody({.type = BodyType::Static, .shape = shapes[x == z], .position = {x, 0, z}}).value();
    }
    for (int trial = 0; trial < 3000; ++trial) {
        const float z = trial % 4 == 0 ? 2 : random.between(0.1f, 0.4f);
        const Pos3 onSeam{2 + 1e-7 * random.between(-1, 1), trial % 4 == 0 ? 0.2 : 0.2 - 0.15 * z, z};
        const Vec3 away = (Vec3{0, 1, 0} + random.inCube(0.5f)) * (trial % 3 == 0 ? 1e5f : 3.0f);
        REQUIRE(world.castRay({onSeam + away, away * -2.0f}));
    }
}

TEST_CASE("Batches of rays give what single rays give, from many threads at once", "[threads]") {
    Jumble scene({.threads = 3});
    std::vector<Ray> rays(500);
    std::generate(rays.begin(), rays.end(), [&] { return scene.anyRay(); });
    const World& world = scene.world;
    std::vector<std::optional<Hit>> expected(rays.size());
    std::transform(rays.begin(), rays.end(), expected.begin(), [&](const Ray& ray) { return world.castRay(ray); });
    int agreed[3] = {};
    std::vector<std::thread> callers;
    for (int& count : agreed) {
        callers.emplace_back([&] {
            for (int round = 0; round < 8; ++round) {
                std::vector<std::optional<Hit>> hits(rays.size(), Hit{});
                count += world.castRays(rays, hits) && std::equal(hits.begin(), hits.end(), expected.begin(), sameHit);
            }
        });
    }
    for (std::thread& caller : callers)
        caller.join();
    CHECK(agreed[0] + agreed[1] + agreed[2] == 24);
}

TEST_CASE("A batch of rays goes to the game's scheduler, but never from inside a hook") {
    struct Game {
        const World* world = nullptr;
        std::vector<Ray> rays = std::vector<Ray>(200, {.origin = {9, 1, 9}, .delta = {0, -2, 0}});
        int runs = 0;
        int runsInHook = 0;
        int batches = 0;

        void cast() {
            std::vector<std::optional<Hit>> hits(rays.size());
            world->castRays(rays, hits).value();
            batches += std::all_of(hits.begin(), hits.end(), [](const auto& hit) { return hit.has_value(); });
        }
    } game;
    const auto runInTurn = [](void* context, std::uint32_t count, Scheduler::Task task, void* data) {
        ++static_cast<Game*>(context)->runs;
        for (std::uint32_t i = 0; i < count; ++i)
            task(data, i);
    };
    const auto edit = [](void* context, const Contact&, ContactEdit&) {
        Game& self = *static_cast<Game*>(context);
        const int before = self.runs;
        self.cast();
        self.runsInHook += self.runs - before;
    };
    World world = makeWorld({.threads = 2, .scheduler = {runInTurn, &game}});
    game.world = &world;
    addFloor(world);
    add(world, Box{}, {.position = {0, 0.5, 0}});
    game.cast();
    CHECK(game.runs == 1);
    world.setContactHooks({.edit = edit, .context = &game}).value();
    run(world, 1);
    CHECK(game.batches == 2);
    CHECK(game.runsInHook == 0);
}
