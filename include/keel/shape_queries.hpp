/// @file
/// Queries that take a volume: shape casts, overlaps and closest points. docs/queries.md has their rules.
#pragma once

#include <keel/queries.hpp>
#include <keel/shapes.hpp>

#include <cstdint>
#include <variant>

namespace keel {

/// A primitive, which needs no cooking, or any cooked shape without triangles. The default is `Sphere{}`.
using QueryShape = std::variant<Sphere, Box, Capsule, Cylinder, Geometry, ShapeId>;

/// A shape that moves from `position` to `position + delta` without turning. It passes a one-sided triangle whose back
/// faces its centre at the start.
struct ShapeCast {
    QueryShape shape{};    ///< What is swept.
    Pos3 position{};       ///< Of the shape's origin, m.
    Quat rotation{};       ///< Turns the shape's frame into the world's.
    Vec3 delta{};          ///< m
    QueryFilter filter{};  ///< The bodies that it can hit.
    /// m. A start that is no deeper than this in a surface only touches it, and is free to slide along it or leave.
    /// For a small shape it is cut to a quarter of the inner radius.
    float touchDepth = 0.002f;
};

/// Where a cast shape first touches a body.
struct CastHit {
    BodyId body{};                     ///< What it touches.
    float fraction = 0;                ///< How far along `delta` the shape touches, from 0 to 1.
    Pos3 point{};                      ///< On the body, m.
    Vec3 normal{};                     ///< Out of the body; unit length. In an overlap, the way out.
    std::uint32_t part = noIndex;      ///< In the compound's definition.
    std::uint32_t triangle = noIndex;  ///< In the mesh's or heightfield's definition.
    Material material{};               ///< Of the surface there.
    bool overlapping = false;          ///< It starts deeper in the body than `touchDepth`, so `fraction` is 0.
    float depth = 0;                   ///< m along `normal` that ends that overlap.
};

/// A point in the world.
struct PointQuery {
    Pos3 point{};          ///< m
    QueryFilter filter{};  ///< The bodies that it sees.
};

/// A box along the world's axes.
struct BoxQuery {
    Pos3 min{};            ///< m
    Pos3 max{};            ///< m
    QueryFilter filter{};  ///< The bodies that it sees.
    /// Tests each body's bounding box in place of its shape, which is quicker. An `Overlap` then names only the body.
    bool boundsOnly = false;
};

/// A shape that stands still in the world.
struct ShapeQuery {
    QueryShape shape{};     ///< The volume to test.
    Pos3 position{};        ///< Of the shape's origin, m.
    Quat rotation{};        ///< Turns the shape's frame into the world's.
    QueryFilter filter{};   ///< The bodies that it sees.
    bool backFaces = true;  ///< Whether it sees a one-sided triangle whose back faces its centre.
};

/// The deepest place where a query meets a body. Touching counts.
struct Overlap {
    BodyId body{};                     ///< What the query meets.
    float depth = 0;                   ///< m along `normal` that takes the query out of that part or triangle.
    Pos3 point{};                      ///< On the body, m.
    Vec3 normal{};                     ///< Out of the body; unit length.
    std::uint32_t part = noIndex;      ///< In the compound's definition.
    std::uint32_t triangle = noIndex;  ///< In the mesh's or heightfield's definition.
    Material material{};               ///< Of the surface there.
};

/// Where a surface comes nearest to a query. The query's own nearest point is `point + normal * distance`.
struct Closest {
    BodyId body{};                     ///< Whose surface it is.
    float distance = 0;                ///< m; in an overlap, minus its depth.
    Pos3 point{};                      ///< On the body, m.
    Vec3 normal{};                     ///< Out of the body; unit length.
    std::uint32_t part = noIndex;      ///< In the compound's definition.
    std::uint32_t triangle = noIndex;  ///< In the mesh's or heightfield's definition.
    Material material{};               ///< Of the surface there.
};

}  // namespace keel
