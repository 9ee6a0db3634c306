#include "collision/ray_cast.hpp"
#include "support/catch.hpp"
#include "support/solids.hpp"

#include <optional>

using namespace keel;
using namespace keel::detail;
using namespace keel::test;

namespace {

std::optional<ShapeHit> cast(const Geometry& geometry, const Float3& origin, const Float3& delta, float reach = 1) {
    ShapeHit hit{.fraction = reach};
    return castRay(cooked(geometry), origin, delta, hit) ? std::optional(hit) : std::nullopt;
}

/// The least distance from the solid along a ray, by ternary search: distance to a convex set is convex.
double closestApproach(const Solid& solid, const Double3& origin, const Double3& delta) {
    double low = 0;
    double high = 1;
    while (high - low > 1e-7) {
        const double third = (high - low) / 3;
        if (solid.distanceTo(origin + delta * (low + third)) < solid.distanceTo(origin + delta * (high - third)))
            high -= third;
        else
            low += third;
    }
    return solid.distanceTo(origin + delta * low);
}

struct TriangleHit {
    double fraction = 2;
    uint32_t triangle = none;
    Double3 normal{};
};

TriangleHit bruteForce(const std::vector<Corners>& triangles, const Double3& origin, const Double3& delta,
                       bool twoSided) {
    TriangleHit nearest;
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        const Double3 normal = normalOf(triangles[i]);
        const double rise = dot(normal, delta);
        const double fraction = dot(normal, triangles[i][0] - origin) / rise;
        if ((rise < 0 || twoSided) && fraction >= 0 && fraction <= std::min(1.0, nearest.fraction) &&
            distanceToTriangle(triangles[i], origin + delta * fraction) < 1e-10)
            nearest = {fraction, i, rise < 0 ? normal : -normal};
    }
    return nearest;
}

void compareWithBruteForce(const Geometry& geometry, const std::vector<Corners>& triangles, bool twoSided,
                           int fewestHits = 100) {
    Random random(5);
    const Aabb& bounds = cooked(geometry).bounds;
    const auto nearby = [&] {
        return bounds.center() + multiply(fromApi(random.inCube(1)), bounds.halfExtents() + splat(1.0f));
    };
    int hits = 0;
    for (uint32_t trial = 0; trial < 1000; ++trial) {
        const Float3 origin = nearby();
        Float3 delta = nearby() - origin;
        if (trial % 4 == 0)
            delta[trial % 3] = 0;
        const TriangleHit expected = bruteForce(triangles, precise(origin), precise(delta), twoSided);
        const std::optional<ShapeHit> hit = cast(geometry, origin, delta);
        REQUIRE(hit.has_value() == (expected.triangle != none));
        if (!hit)
            continue;
        ++hits;
        REQUIRE(hit->triangle == expected.triangle);
        REQUIRE(hit->fraction == Approx(expected.fraction).margin(1e-6));
        REQUIRE(length(precise(hit->normal) - expected.normal) < 1e-6);
    }
    CHECK(hits > fewestHits);
}

}  // namespace

TEST_CASE("A ray enters a convex shape where its distance first reaches zero") {
    Random random(1);
    for (const ShapeType type : convexTypes) {
        int hits = 0;
        for (uint32_t trial = 0; trial < 600; ++trial) {
            CAPTURE(type, trial);
            const Solid solid = randomSolid(type, random);
            const Float3 origin = fromApi(random.inCube(2));
            Float3 delta = (fromApi(random.inCube(0.7f)) - origin) * 1.2f;
            for (uint32_t zeros = 0; zeros < trial % 5 / 2; ++zeros)
                delta[(trial + zeros) % 3] = 0;
            const std::optional<ShapeHit> hit = cast(solid.geometry, origin, delta);
            if (solid.distanceTo(precise(origin)) < 0) {
                REQUIRE(!hit);
            } else if (!hit) {
                REQUIRE(closestApproach(solid, precise(origin), precise(delta)) > -1e-6);
            } else {
                ++hits;
                const Double3 point = precise(origin) + precise(delta) * double{hit->fraction};
                REQUIRE(std::abs(solid.distanceTo(point)) < 2e-6);
                REQUIRE(solid.reach(precise(hit->normal)) == Approx(dot(precise(hit->normal), point)).margin(2e-6));
                REQUIRE(length(hit->normal) == Approx(1));
                REQUIRE(dot(hit->normal, delta) < 0);
                REQUIRE(!cast(solid.geometry, origin, delta, hit->fraction * 0.999f));
            }
        }
        CHECK(hits > 80);
    }
}

TEST_CASE("A ray from 100 km away finds the true normal of a 1 cm round shape") {
    Random random(2);
    for (const ShapeType type : {ShapeType::Sphere, ShapeType::Capsule, ShapeType::Cylinder}) {
        const Geometry shape = makeSolid(type, {0.01f, 0.01f, 0.01f}, random).geometry;
        const std::optional<ShapeHit> hit = cast(shape, {-1e5f, 0, 0.006f}, {2e5f, 0, 0});
        REQUIRE(hit);
        CHECK(length(hit->normal - Float3{-0.8f, 0, 0.6f}) < 1e-6f);
        CHECK(!cast(shape, {-1e5f, 0, 0.01001f}, {2e5f, 0, 0}));
    }
}

TEST_CASE("A ray that starts on a surface hits only if it heads in") {
    const Geometry tetrahedron =
        cook(Hull{.points = {{-1, 0.5f, -1}, {1, 0.5f, -1}, {0, 0.5f, 1}, {0, -1, 0}}}).value();
    for (const Geometry& shape :
         {*cook(Sphere{}), *cook(Box{}), *cook(Cylinder{}), *cook(Capsule{0.25f, 0.25f}), tetrahedron}) {
        const std::optional<ShapeHit> hit = cast(shape, {0, 0.5f, 0}, {0, -3, 0});
        REQUIRE(hit);
        CHECK(hit->fraction == 0);
        CHECK(hit->normal == Float3{0, 1, 0});
        CHECK(!cast(shape, {0, 0.5f, 0}, {0, 3, 0}));
        CHECK(!cast(shape, {0, 0.5f, 0}, {}));
    }
}

TEST_CASE("Rays at triangles agree with brute force") {
    Random random(3);
    const Ground ground(12, 0.7f, 0.8f, random);
    std::vector<Corners> triangles = ground.triangles();
    Mesh mesh = ground.mesh();
    Heightfield field = ground.heightfield();
    SECTION("mesh") {
        mesh.twoSided = GENERATE(false, true);
        compareWithBruteForce(cook(mesh).value(), triangles, mesh.twoSided);
    }
    SECTION("scaled and mirrored mesh") {
        const Vec3 scale = GENERATE(Vec3{2, 0.5f, 3}, Vec3{-1, 1, 1}, Vec3{-0.3f, -2, 1}, Vec3{-1, -3, -2});
        for (Corners& t : triangles) {
            for (Double3& corner : t)
                corner = multiply(corner, precise(scale));
            if (scale.x * scale.y * scale.z < 0)
                std::swap(t[1], t[2]);
        }
        compareWithBruteForce(cook(Scaled{*cook(mesh), scale}).value(), triangles, false);
    }
    SECTION("heightfield with holes") {
        field.holes = {0, 17, 60, 61, 120};
        for (const size_t cell : field.holes)
            triangles[2 * cell] = triangles[2 * cell + 1] = {Double3{-99, 0, 0}, {-99, 0, 1}, {-98, 0, 0}};
        compareWithBruteForce(cook(field).value(), triangles, false);
    }
}

TEST_CASE("Rays at loose triangles agree with brute force") {
    Random random(8);
    const uint32_t count = GENERATE(3U, 150U);
    std::vector<Vec3> vertices;
    std::vector<uint32_t> indices;
    std::vector<Corners> triangles(count);
    for (Corners& triangle : triangles) {
        for (Double3& corner : triangle) {
            indices.push_back(static_cast<uint32_t>(vertices.size()));
            corner = precise(vertices.emplace_back(random.inCube(20)));
        }
    }
    compareWithBruteForce(cook(Mesh{vertices, indices, true}).value(), triangles, true, count == 3 ? 20 : 100);
}

TEST_CASE("Rays at a heightfield of many tiles agree with those at its mesh") {
    Random random(9);
    Ground ground(100, 0.5f, 0.2f, random);
    for (size_t i = 0; i < ground.heights.size(); ++i)  // Terraces, so that rays pass over and under whole tiles.
        ground.heights[i] = ground.vertices[i].y += static_cast<float>((i / 3400 + i % 100 / 34) % 3) * 3;
    const Geometry mesh = cook(ground.mesh()).value();
    const Geometry field = cook(ground.heightfield()).value();
    int hits = 0;
    for (int trial = 0; trial < 5000; ++trial) {
        const auto anywhere = [&] {
            return Float3{random.between(-5, 55), random.between(-2, 9), random.between(-5, 55)};
        };
        const Float3 origin = anywhere();
        const Float3 delta = anywhere() - origin;
        const ShapeHit expected = cast(mesh, origin, delta).value_or(ShapeHit{});
        const ShapeHit hit = cast(field, origin, delta).value_or(ShapeHit{});
        REQUIRE(hit.triangle == expected.triangle);
        REQUIRE(hit.fraction == Approx(expected.fraction));
        hits += hit.triangle != none ? 1 : 0;
    }
    CHECK(hits > 1000);
}

TEST_CASE("No ray leaks through a shared edge or vertex") {
    Random random(4);
    const float cell = GENERATE(0.013f, 0.5f, 730.0f);
    const float roughness = GENERATE(0.0f, 0.1f);
    const Ground ground(20, cell, roughness * cell, random);
    const Geometry mesh = cook(ground.mesh()).value();
    const Geometry field = cook(ground.heightfield()).value();
    const Geometry mirrored = cook(Scaled{mesh, {-0.7f, 1, 1}}).value();
    for (uint32_t trial = 0; trial < 5000; ++trial) {
        const uint32_t row = 1 + random.below(17);
        const uint32_t vertex = 20 * row + 1 + random.below(17);
        const uint32_t steps[] = {0, 1, 20, 21};
        const Float3 start = fromApi(ground.vertices[vertex]);
        const Float3 target =
            start + (fromApi(ground.vertices[vertex + steps[trial % 4]]) - start) * random.between(0, 1);
        const Float3 slant = trial % 3 == 0 ? Float3{} : fromApi(random.inCube(0.5f));
        const Float3 away = (Float3{0, 1, 0} + slant) * (trial % 5 == 0 ? 100 * cell : 0.01f * cell);
        const Float3 origin = target + away;
        REQUIRE(cast(mesh, origin, (target - origin) * 2));
        REQUIRE(cast(field, origin, (target - origin) * 2));
        REQUIRE(cast(mirrored, multiply(origin, {-0.7f, 1, 1}), multiply(target - origin, {-1.4f, 2, 2})));
    }
}

TEST_CASE("A ray hits the nearest of a compound's parts") {
    Random random(6);
    std::vector<Part> parts;
    for (size_t i = 0; i < 40; ++i)
        parts.push_back({randomSolid(convexTypes[i % 5], random).geometry, random.inCube(4), random.rotation()});
    const Geometry compound = cook(Compound{parts}).value();
    int hits = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Float3 origin = fromApi(random.inCube(6));
        const Float3 delta = fromApi(random.inCube(6)) - origin;
        ShapeHit expected;
        for (uint32_t i = 0; i < parts.size(); ++i) {
            const Quaternion<double> turn = precise(parts[i].rotation);
            const Float3 localOrigin = rounded(unrotate(turn, precise(origin) - precise(parts[i].position)));
            if (const auto hit = cast(parts[i].shape.geometry, localOrigin, rounded(unrotate(turn, precise(delta))),
                                      expected.fraction))
                expected = {hit->fraction, rounded(rotate(turn, precise(hit->normal))), i};
        }
        const ShapeHit hit = cast(compound, origin, delta).value_or(ShapeHit{});
        REQUIRE(hit.part == expected.part);
        REQUIRE(hit.fraction == Approx(expected.fraction).margin(1e-5));
        REQUIRE(length(hit.normal - expected.normal) < 1e-3f);
        hits += hit.part != none ? 1 : 0;
    }
    CHECK(hits > 200);
}

TEST_CASE("A hit has its triangle's material, or else its part's") {
    Random random(7);
    const Ground ground(2, 1, 0, random);
    Mesh painted = ground.mesh();
    painted.materials = {{.friction = 0.1f}, {.friction = 0.2f}};
    painted.triangleMaterials = {1, 0};
    const Geometry compound = cook(Compound{{{.shape = *cook(painted), .material = Material{.friction = 0.3f}},
                                             {*cook(ground.heightfield()), {2, 0, 0}, {}, Material{.friction = 0.4f}},
                                             {*cook(Box{}), {4, 0, 0}}}})
                                  .value();
    const auto hitAt = [&](float x) { return cast(compound, {x, 1, 0.4f}, {0, -2, 0}).value(); };
    CHECK(hitAt(0.1f).material->friction == 0.2f);
    CHECK(hitAt(0.9f).material->friction == 0.1f);
    CHECK(hitAt(2.9f).material->friction == 0.4f);
    CHECK(hitAt(2.9f).triangle == 1);
    CHECK(hitAt(4).material == nullptr);
    CHECK(hitAt(4).triangle == none);
}
