// Shape definitions, and cooking them. Lengths are metres, in the shape's frame.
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

struct Sphere {
    float radius = 0.5f;
};

struct Box {
    Vec3 halfExtents{0.5f, 0.5f, 0.5f};
};

/// Along Y.
struct Capsule {
    float radius = 0.5f;
    float halfHeight = 0.5f;  ///< Of the straight part.
};

/// Along Y; truly round.
struct Cylinder {
    float radius = 0.5f;
    float halfHeight = 0.5f;
};

/// The convex hull of some points.
struct Hull {
    Array<Vec3> points{};
    /// A hull with more vertices is simplified to this many: from 4 to `limits::maxHullVertices`.
    std::uint32_t maxVertices = 64;
    /// Points that are flatter than this become a plate this thick. With 0, flat points are an error.
    float thickness = 0;
};

/// Triangles, for static and kinematic bodies.
struct Mesh {
    Array<Vec3> vertices{};
    Array<std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from the front.
    bool twoSided = false;           ///< Otherwise bodies and rays pass through from behind.
    Array<Material> materials{};
    /// An index into `materials` for each triangle. If empty, the body's material applies.
    Array<std::uint16_t> triangleMaterials{};
};

/// A grid of heights that faces up, for static and kinematic bodies. Cell `row * (columns - 1) + column` holds
/// triangles `2 * cell` (on its +Z side) and `2 * cell + 1` (on its +X side), which share the diagonal from its first
/// sample.
struct Heightfield {
    std::uint32_t columns = 0;  ///< Samples along X.
    std::uint32_t rows = 0;     ///< Samples along Z.
    float cellSize = 1;
    Array<float> heights{};        ///< Row by row; the first is at the origin.
    Array<std::uint32_t> holes{};  ///< The cells that are left open.
    Array<Material> materials{};
    /// An index into `materials` for each triangle. If empty, the body's material applies.
    Array<std::uint16_t> triangleMaterials{};
};

/// A shape within a definition: a `Geometry`, or a `ShapeId` if the definition goes to that id's world.
struct ShapeRef {
    ShapeRef() = default;
    ShapeRef(Geometry cooked) : geometry(std::move(cooked)) {}
    ShapeRef(ShapeId added) : id(added) {}

    Geometry geometry{};
    ShapeId id{};
};

struct Part {
    ShapeRef shape{};
    Vec3 position{};
    Quat rotation{};
    std::optional<Material> material{};  ///< Otherwise the body's.
    std::optional<float> density{};      ///< kg/m³; otherwise the body's.
};

/// Shapes fixed together. One with a mesh or heightfield among its parts is for static and kinematic bodies.
struct Compound {
    Array<Part> parts{};
};

/// A box, hull or mesh stretched along its axes. A negative factor mirrors it, and a mesh's front stays its front.
/// A scaled mesh shares the original's triangles.
struct Scaled {
    ShapeRef shape{};
    Vec3 scale{1, 1, 1};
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
