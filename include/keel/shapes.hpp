/// @file
/// Shape definitions, and cooking them. Lengths are metres, in the shape's frame.
#pragma once

#include <keel/array.hpp>
#include <keel/geometry.hpp>
#include <keel/hooks.hpp>
#include <keel/material.hpp>
#include <keel/result.hpp>
#include <keel/types.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace keel {

/// A ball about the origin.
struct Sphere {
    float radius = 0.5f;  ///< m
};

/// A box about the origin, along the axes.
struct Box {
    Vec3 halfExtents{0.5f, 0.5f, 0.5f};  ///< m from the centre to the faces. The default is a 1 m cube.
};

/// A cylinder with half a ball on each end, about the origin and along Y.
struct Capsule {
    float radius = 0.5f;      ///< m
    float halfHeight = 0.5f;  ///< m: half of the straight part. The whole height is `2 * (halfHeight + radius)`.
};

/// About the origin and along Y; truly round.
struct Cylinder {
    float radius = 0.5f;      ///< m
    float halfHeight = 0.5f;  ///< m from the centre to each end.
};

/// The convex hull of some points.
struct Hull {
    Array<Vec3> points{};  ///< m, in any order. Those inside are dropped.
    /// A hull with more vertices is simplified to this many: from 4 to `limits::maxHullVertices`.
    std::uint32_t maxVertices = 64;
    /// m. Points that are flatter than this become a plate this thick. With 0, flat points are an error.
    float thickness = 0;
};

/// Triangles, for static and kinematic bodies.
struct Mesh {
    Array<Vec3> vertices{};          ///< m. Those at one place are welded.
    Array<std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from the front.
    bool twoSided = false;           ///< Otherwise bodies and rays pass through from behind.
    Array<Material> materials{};     ///< What `triangleMaterials` chooses from.
    /// An index into `materials` for each triangle. If empty, the body's material applies.
    Array<std::uint16_t> triangleMaterials{};
};

/// A grid of heights that faces up, for static and kinematic bodies. Cell `row * (columns - 1) + column` holds
/// triangles `2 * cell` (on its +Z side) and `2 * cell + 1` (on its +X side), which share the diagonal from its first
/// sample.
struct Heightfield {
    std::uint32_t columns = 0;     ///< Samples along X.
    std::uint32_t rows = 0;        ///< Samples along Z.
    float cellSize = 1;            ///< m between samples, along both X and Z.
    Array<float> heights{};        ///< m, row by row; the first is at the origin.
    Array<std::uint32_t> holes{};  ///< The cells that are left open.
    Array<Material> materials{};   ///< What `triangleMaterials` chooses from.
    /// An index into `materials` for each triangle. If empty, the body's material applies.
    Array<std::uint16_t> triangleMaterials{};
};

/// A shape within a definition: a `Geometry`, or a `ShapeId` if the definition goes to that id's world.
struct ShapeRef {
    ShapeRef() = default;                                       ///< Of no shape.
    ShapeRef(Geometry cooked) : geometry(std::move(cooked)) {}  ///< Shares the geometry.
    ShapeRef(ShapeId added) : id(added) {}                      ///< For `World::addShape` only.

    Geometry geometry{};  ///< Null if it names a world's shape.
    ShapeId id{};         ///< Null if it holds geometry.
};

/// One shape of a `Compound`.
struct Part {
    ShapeRef shape{};                    ///< Of any kind, another compound included.
    Vec3 position{};                     ///< Of its origin in the compound's frame, m.
    Quat rotation{};                     ///< Turns its frame into the compound's.
    std::optional<Material> material{};  ///< Otherwise the body's.
    std::optional<float> density{};      ///< kg/m³; otherwise the body's.
};

/// Shapes fixed together. One with a mesh or heightfield among its parts is for static and kinematic bodies.
struct Compound {
    Array<Part> parts{};  ///< At least one. Hits and contacts name a part by its place here.
};

/// A box, hull or mesh stretched along its axes. A negative factor mirrors it, and a mesh's front stays its front.
/// A scaled mesh shares the original's triangles.
struct Scaled {
    ShapeRef shape{};     ///< The original, which does not change.
    Vec3 scale{1, 1, 1};  ///< The factor along each axis; none may be 0.
};

/// Checks a definition and builds its geometry. Needs no world, and may run on any thread.
/// @{
KEEL_API Result<Geometry> cook(const Sphere& sphere, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Box& box, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Capsule& capsule, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Cylinder& cylinder, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Hull& hull, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Mesh& mesh, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Heightfield& heightfield, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Compound& compound, const Allocator& allocator = {});
KEEL_API Result<Geometry> cook(const Scaled& scaled, const Allocator& allocator = {});
/// @}

}  // namespace keel
