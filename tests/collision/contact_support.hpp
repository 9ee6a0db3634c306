// Shapes, poses and calls that the contact tests share.
#pragma once

#include "collision/collide.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <keel/shapes.hpp>

#include <vector>

namespace keel::detail::contact_test {

using test::Random;

inline constexpr float margin = 0.02f;
inline constexpr Float3 up{0, 1, 0};
inline constexpr ShapeType convexTypes[] = {ShapeType::Sphere, ShapeType::Capsule, ShapeType::Box, ShapeType::Cylinder,
                                            ShapeType::Hull};

template <class Definition>
Geometry cooked(const Definition& definition) {
    const Result<Geometry> geometry = cook(definition);
    REQUIRE(geometry);
    return *geometry;
}

inline const Shape& shapeOf(const Geometry& geometry) { return *GeometryAccess::shapeOf(geometry); }

inline Geometry rock(Random& random, uint32_t pointCount = 16, float radius = 0.55f) {
    std::vector<Vec3> points(pointCount);
    for (Vec3& point : points)
        point = random.onSphere(radius);
    return cooked(Hull{.points = points, .maxVertices = 255});
}

inline Geometry hullBox(const Float3& half) {
    std::vector<Vec3> points;
    for (const float x : {-half.x, half.x})
        for (const float y : {-half.y, half.y})
            for (const float z : {-half.z, half.z})
                points.push_back({x, y, z});
    return cooked(Hull{.points = points});
}

/// About a metre across.
inline Geometry randomConvex(ShapeType type, Random& random) {
    const Vec3 size{random.between(0.15f, 0.5f), random.between(0.15f, 0.5f), random.between(0.15f, 0.5f)};
    switch (type) {
    case ShapeType::Sphere:
        return cooked(Sphere{size.x});
    case ShapeType::Capsule:
        return cooked(Capsule{size.x * 0.6f, size.y});
    case ShapeType::Box:
        return cooked(Box{size});
    case ShapeType::Cylinder:
        return cooked(Cylinder{size.x, size.y});
    default:
        return rock(random);
    }
}

inline Float3x3 randomTurn(Random& random) { return toMatrix(fromApi(random.rotation())); }
inline Float3x3 turnBy(const Float3& turn) { return toMatrix(fromRotationVector(turn)); }
inline Transform at(const Float3& position) { return {Float3x3::identity(), position}; }

/// Takes the Y axis exactly to the X axis.
inline constexpr Float3x3 lyingAlongX{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}};

/// What a pair keeps between calls.
struct Caches {
    ConvexCache convex;
    TriangleCache triangles;
};

struct Contacts {
    std::vector<Manifold> manifolds;
    float clearance;

    /// `huge` if there are no points.
    float deepest() const {
        float least = huge;
        forEachPoint([&](const Manifold&, const ManifoldPoint& point) { least = min(least, point.separation); });
        return least;
    }

    template <class Visit>
    void forEachPoint(Visit visit) const {
        for (const Manifold& manifold : manifolds)
            for (uint32_t i = 0; i < manifold.pointCount; ++i)
                visit(manifold, manifold.points[i]);
    }
};

inline Contacts contactsOf(const Geometry& a, const Geometry& b, const Transform& bInA, Caches& caches) {
    std::vector<Manifold> manifolds(32);
    TriangleCache* triangles = a.type() == ShapeType::Mesh ? &caches.triangles : nullptr;
    const CollideResult result =
        collide({&shapeOf(a), &shapeOf(b), bInA, margin, &caches.convex, triangles}, manifolds);
    manifolds.resize(result.count);
    return {manifolds, result.clearance};
}

inline Contacts contactsOf(const Geometry& a, const Geometry& b, const Transform& bInA) {
    Caches cold;
    return contactsOf(a, b, bInA, cold);
}

/// Slides `start` by the share of `path` at which `gapAt(pose)` rises through `gap`.
template <class GapAt>
Transform slideToGap(const Transform& start, const Float3& path, float gap, GapAt gapAt) {
    float inner = 0;
    float outer = 1;
    for (int halving = 0; halving < 16; ++halving) {
        const float middle = (inner + outer) / 2;
        (gapAt(Transform{start.rotation, start.position + path * middle}) < gap ? inner : outer) = middle;
    }
    return {start.rotation, start.position + path * outer};
}

}  // namespace keel::detail::contact_test
