// The game's say in a query: stopping it, and choosing the bodies that it sees.
#include "support/catch.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <functional>

using namespace keel;
using namespace keel::test;

namespace {

template <class Callable, auto callable>
constexpr bool takes = std::is_constructible_v<Callable, decltype(callable)>;

void returnsNothing(int) {}
bool returnsBool(int) { return true; }
int returnsInt(int) { return 0; }
bool returnsBoolUnasked() { return true; }

static_assert(takes<Callback<int>, returnsNothing> && !takes<Callback<int>, returnsBool>);
static_assert(!takes<Callback<int>, returnsInt> && !takes<Callback<int>, returnsBoolUnasked>);
static_assert(takes<VisitCallback<int>, returnsNothing> && takes<VisitCallback<int>, returnsBool>);
static_assert(takes<VisitCallback<int>, returnsBoolUnasked> && !takes<VisitCallback<int>, returnsInt>);

/// Balls that all hold the origin, and lie a little further along X one after another. There are more than a ray or a
/// cast finds in one walk.
struct Cluster {
    static constexpr std::uint32_t size = 150;
    World world = makeWorld({.threads = 2});

    /// With `evenOnly`, the others are there but disabled, so that ids stay the same.
    explicit Cluster(bool evenOnly = false) {
        for (std::uint32_t i = 0; i < size; ++i)
            add(world, Sphere{1}, {.position = {0.005 * i, 0, 0}, .enabled = !evenOnly || i % 2 == 0});
    }
};

using BodyVisit = VisitCallback<BodyId>;
using ManyQuery = std::function<std::uint32_t(const World&, const QueryFilter&, BodyVisit)>;

auto byBody(BodyVisit visit) {
    return [visit](const auto& found) { return visit(found.body); };
}

Ray rayThroughCluster(const QueryFilter& filter) { return {{5, 0, 0}, {-10, 0, 0}, filter}; }
ShapeCast castThroughCluster(const QueryFilter& filter) {
    return {.position = {5, 0, 0}, .delta = {-10, 0, 0}, .filter = filter};
}

/// Each finds all of a `Cluster`.
std::vector<ManyQuery> queriesForMany() {
    return {[](auto& world, auto& filter, auto visit) {
                return world.castRayAll(rayThroughCluster(filter), byBody(visit));
            },
            [](auto& world, auto& filter, auto visit) {
                return world.castShapeAll(castThroughCluster(filter), byBody(visit));
            },
            [](auto& world, auto& filter, auto visit) { return world.overlapPoint({.filter = filter}, byBody(visit)); },
            [](auto& world, auto& filter, auto visit) { return world.overlapShape({.filter = filter}, byBody(visit)); },
            [](auto& world, auto& filter, auto visit) {
                return world.overlapBox({{}, {1, 1, 1}, filter}, byBody(visit));
            },
            [](auto& world, auto& filter, auto visit) {
                return world.overlapBox({{}, {1, 1, 1}, filter, true}, byBody(visit));
            },
            [](auto& world, auto& filter, auto visit) {
                return world.surfacesNear({.position = {1, 0, 0}, .filter = filter}, 0, byBody(visit));
            }};
}

std::vector<BodyId> foundBy(const ManyQuery& query, const World& world, const QueryFilter& filter) {
    std::vector<BodyId> found;
    const std::uint32_t count = query(world, filter, [&](BodyId body) { found.push_back(body); });
    CHECK(count == found.size());
    return found;
}

std::vector<BodyId> nearestOfEachQuery(const World& world, const QueryFilter& filter) {
    const std::vector<Ray> rays(100, rayThroughCluster(filter));
    std::vector<std::optional<Hit>> hits(rays.size());
    world.castRays(rays, hits).value();
    return {world.castRay(rays[0]).value().body, hits.back().value().body,
            world.castShape(castThroughCluster(filter)).value().body,
            world.closestToPoint({{5, 0, 0}, filter}, 9).value().body,
            world.closestToShape({.position = {5, 0, 0}, .filter = filter}, 9).value().body};
}

bool hasEvenIndex(void*, BodyId body) { return body.index % 2 == 0; }

}  // namespace

TEST_CASE("A visitor that returns false has seen the start of the list, and is called no more") {
    const Cluster cluster;
    for (const ManyQuery& query : queriesForMany()) {
        const std::vector<BodyId> all = foundBy(query, cluster.world, {});
        REQUIRE(all.size() == Cluster::size);
        for (const std::uint32_t wanted : {1U, 32U, 64U, 65U, Cluster::size}) {
            std::vector<BodyId> seen;
            const auto untilEnough = [&](BodyId body) {
                seen.push_back(body);
                return seen.size() < wanted;
            };
            CHECK(query(cluster.world, {}, untilEnough) == wanted);
            CHECK(seen == std::vector(all.begin(), all.begin() + wanted));
        }
    }
}

TEST_CASE("A visitor stops between the surfaces, or the contacts, of one body") {
    World world;
    const Geometry foot = cook(Box{}).value();
    addFloor(world);
    const Body bench = add(world, Compound{{Part{foot, {-1, 0, 0}}, Part{foot, {1, 0, 0}}}}, {.position = {0, 0.5, 0}});
    const Body load = add(world, Box{}, {.position = {1, 1.5, 0}});
    run(world, 2);
    int calls = 0;
    const auto stop = [&] { return ++calls < 0; };

    const ShapeQuery between{.shape = Sphere{0.1f}, .position = {0, 0.7, 0}, .filter = {.ignore = load.id()}};
    CHECK(world.surfacesNear(between, 0.45f, {}) == 2);
    CHECK(world.surfacesNear(between, 0.45f, stop) == 1);

    std::uint32_t contacts = 0;
    const std::uint32_t count = world.forEachContact(bench.id(), [&] { ++contacts; }).value();
    CHECK((count == contacts && count >= 2));
    CHECK(world.forEachContact(bench.id(), stop).value() == 1);
    CHECK(calls == 2);
}

TEST_CASE("A query finds what it would if the bodies that accept refuses were not there", "[threads]") {
    const Cluster whole;
    const Cluster half(true);
    const QueryFilter filter{.accept = hasEvenIndex};
    for (const ManyQuery& query : queriesForMany()) {
        std::vector<BodyId> found = foundBy(query, whole.world, filter);
        std::vector<BodyId> expected = foundBy(query, half.world, {});
        std::sort(found.begin(), found.end());
        std::sort(expected.begin(), expected.end());
        CHECK((found == expected && found.size() == Cluster::size / 2));
    }
    CHECK(nearestOfEachQuery(whole.world, filter) == nearestOfEachQuery(half.world, {}));
    CHECK(nearestOfEachQuery(whole.world, filter) != nearestOfEachQuery(whole.world, {}));
    CHECK_FALSE(whole.world.castRayAny(rayThroughCluster({.accept = [](void*, BodyId) { return false; }})));
}

TEST_CASE("accept hears only of what passes the rest of the filter, and cannot change the world") {
    World world;
    const BodyId seen = add(world, Sphere{1}, {}).id();
    const BodyId ignored = add(world, Sphere{1}, {}).id();
    add(world, Sphere{1}, {.sensor = true});
    add(world, Sphere{1}, {.filter = {.category = 2}});
    std::function<void(BodyId)> meddle = [&](BodyId body) {
        CHECK(body == seen);
        CHECK(world.castRay(rayThroughCluster({})));
        CHECK(world.removeBody(body).error().code == ErrorCode::InvalidOperation);
    };
    const auto accept = [](void* call, BodyId body) {
        (*static_cast<decltype(meddle)*>(call))(body);
        return true;
    };
    const QueryFilter filter{.mask = 1, .ignore = ignored, .accept = accept, .context = &meddle};
    for (const ManyQuery& query : queriesForMany())
        CHECK(foundBy(query, world, filter) == std::vector{seen});
    CHECK(nearestOfEachQuery(world, filter) == std::vector(5, seen));
    CHECK(world.removeBody(seen));
}

TEST_CASE("A blast refuses a filter that has an accept") {
    World world;
    const Body ball = add(world, Sphere{}, {.position = {1, 0, 0}});
    const Status status =
        world.applyRadialImpulse({.radius = 3, .impulsePerArea = 9, .filter = {.accept = hasEvenIndex}});
    CHECK_THAT(status.error().message, containsText("RadialImpulse.filter.accept"));
    CHECK(ball.linearVelocity() == Vec3{});
}
