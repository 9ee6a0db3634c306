// Convex shapes at rest on each other, where the contact is known in closed form.
#include "collision/contact_oracle.hpp"

namespace keel::detail::contact_test {
namespace {

Manifold restingManifold(const Geometry& a, const Geometry& b, const Transform& pose, float depth, uint32_t points) {
    const Contacts contacts = contactsOf(a, b, pose);
    REQUIRE(contacts.manifolds.size() == 1);
    REQUIRE(contacts.manifolds[0].pointCount == points);
    REQUIRE(length(contacts.manifolds[0].normal - up) < 1e-5f);
    contacts.forEachPoint(
        [&](const Manifold&, const ManifoldPoint& point) { REQUIRE(abs(point.separation + depth) < 1e-5f); });
    return contacts.manifolds[0];
}

/// Seen from above.
float areaOf(const Manifold& manifold) {
    const auto crossed = [&](uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
        const ManifoldPoint* p = manifold.points;
        return abs(cross(p[a].onB - p[b].onB, p[c].onB - p[d].onB).y) / 2;
    };
    return max(max(crossed(0, 1, 2, 3), crossed(0, 2, 1, 3)), crossed(0, 3, 1, 2));
}

}  // namespace

TEST_CASE("A cube stacked on a cube has four points that span their overlap") {
    const Geometry cube = GENERATE(cooked(Box{}), hullBox({0.5f, 0.5f, 0.5f}));
    const float depth = GENERATE(-0.01f, 0.0f, 0.001f);
    CHECK(areaOf(restingManifold(cube, cube, at({0, 1 - depth, 0}), depth, 4)) == Approx(1).margin(2e-3));
    CHECK(areaOf(restingManifold(cube, cube, at({0.5f, 1 - depth, 0}), depth, 4)) == Approx(0.5).margin(2e-3));
    CHECK(areaOf(restingManifold(cube, cube, at({0.5f, 1 - depth, -0.8f}), depth, 4)) == Approx(0.1).margin(2e-3));
    // Turned by 45 degrees the overlap is a regular octagon, whose largest square has an area of 2 - sqrt(2).
    const Transform turned{turnBy({0, 0.785398f, 0}), {0, 1 - depth, 0}};
    CHECK(areaOf(restingManifold(cube, cube, turned, depth, 4)) == Approx(0.5858).margin(2e-3));
}

TEST_CASE("Each shape rests anywhere on a 100 m slab with its exact depth and normal") {
    const Geometry slab = GENERATE(cooked(Box{{50, 0.5f, 50}}), hullBox({50, 0.5f, 50}), cooked(Cylinder{70, 0.5f}));
    const float size = GENERATE(0.005f, 0.5f);
    Random random(3);
    for (int trial = 0; trial < 50; ++trial) {
        const float depth = random.between(-0.1f, 0.1f) * min(size, 0.1f);
        const Float3 place{random.between(-45, 45), 0.5f + size - depth, random.between(-45, 45)};
        const Transform standing{turnBy(up * random.between(0, 6)), place};
        const Transform lying{standing.rotation * lyingAlongX, place};
        CAPTURE(slab.type(), size, trial);
        restingManifold(slab, cooked(Sphere{size}), standing, depth, 1);
        restingManifold(slab, cooked(Capsule{size, size}), lying, depth, 2);
        restingManifold(slab, cooked(Box{{size, size, size}}), standing, depth, 4);
        restingManifold(slab, hullBox(splat(size)), standing, depth, 4);
        const Manifold onCap = restingManifold(slab, cooked(Cylinder{size, size}), standing, depth, 4);
        REQUIRE(areaOf(onCap) == Approx(2 * size * size).epsilon(0.02));
        REQUIRE(onCap.b.rollingRadius == 0);
    }
}

TEST_CASE("A cylinder on its side touches straight below its axis, however far it has rolled") {
    const Geometry floor = GENERATE(cooked(Box{{5, 0.5f, 5}}), hullBox({5, 0.5f, 5}));
    const Geometry cylinder = cooked(Cylinder{0.3f, 0.4f});
    for (int step = 0; step < 200; ++step) {
        const Transform pose{turnBy({0.0371f * static_cast<float>(step), 0, 0}) * lyingAlongX, {1, 0.799f, 2}};
        const Manifold manifold = restingManifold(floor, cylinder, pose, 0.001f, 2);
        REQUIRE(abs(manifold.points[0].onB.x - manifold.points[1].onB.x) == Approx(0.8));
        REQUIRE(abs(manifold.points[0].onB.z - 2) < 1e-6f);
        REQUIRE(manifold.b.rollingRadius == 0.3f);
        REQUIRE(manifold.b.radius == 0);
    }
}

TEST_CASE("Capsules and cylinders that lie along each other touch at both ends of their overlap") {
    const Geometry a = GENERATE(cooked(Capsule{0.2f, 0.5f}), cooked(Cylinder{0.2f, 0.5f}));
    const Geometry b = GENERATE(cooked(Capsule{0.1f, 0.5f}), cooked(Cylinder{0.1f, 0.5f}));
    const Float3 aside{0.6f, 0, 0.8f};
    const Contacts contacts = contactsOf(a, b, at(aside * 0.299f + up * 0.25f));
    REQUIRE(contacts.manifolds.size() == 1);
    const Manifold& manifold = contacts.manifolds[0];
    REQUIRE(manifold.pointCount == 2);
    CHECK(length(manifold.normal - aside) < 1e-5f);
    CHECK(abs(manifold.points[0].onB.y - manifold.points[1].onB.y) == Approx(0.75));
    CHECK(contacts.deepest() == Approx(-0.001).margin(1e-6));
    CHECK(manifold.a.rollingRadius == 0.2f);
    CHECK(manifold.b.rollingRadius == 0.1f);
}

TEST_CASE("A capsule that lies along a box's edge has two points") {
    const Float3 diagonal{0, 0.6f, 0.8f};
    const Transform pose{lyingAlongX, Float3{0, 0.5f, 0.5f} + diagonal * 0.099f};
    const Contacts contacts = contactsOf(cooked(Box{}), cooked(Capsule{0.1f, 0.3f}), pose);
    REQUIRE(contacts.manifolds.size() == 1);
    CHECK(contacts.manifolds[0].pointCount == 2);
    CHECK(length(contacts.manifolds[0].normal - diagonal) < 1e-5f);
}

TEST_CASE("A box that is tipped a little keeps its raised corners as speculative points") {
    const Geometry floor = cooked(Box{{5, 0.5f, 5}});
    const Geometry cube = GENERATE(cooked(Box{}), hullBox({0.5f, 0.5f, 0.5f}));
    CHECK(contactsOf(floor, cube, {turnBy({0.01f, 0, 0}), {0, 1.005f, 0}}).manifolds.at(0).pointCount == 4);
    CHECK(contactsOf(floor, cube, {turnBy({0.05f, 0, 0}), {0, 1.025f, 0}}).manifolds.at(0).pointCount == 2);
}

}  // namespace keel::detail::contact_test
