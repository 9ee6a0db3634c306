/// @file
/// Cooked shapes.
#pragma once

#include <keel/material.hpp>
#include <keel/types.hpp>

#include <cstdint>
#include <optional>

namespace keel {

namespace detail {
struct Shape;
struct GeometryAccess;
}  // namespace detail

/// What a `Geometry` is. A `Scaled` shape has the type of its original.
enum class ShapeType : std::uint8_t {
    Sphere,       ///< From a `keel::Sphere`.
    Capsule,      ///< From a `keel::Capsule`.
    Box,          ///< From a `keel::Box`.
    Cylinder,     ///< From a `keel::Cylinder`.
    Hull,         ///< From a `keel::Hull` or a `Piece`.
    Mesh,         ///< From a `keel::Mesh`.
    Heightfield,  ///< From a `keel::Heightfield`.
    Compound      ///< From a `keel::Compound`.
};

/// In lower case, such as "box".
KEEL_API const char* nameOf(ShapeType type);

/// How a solid's mass is spread, in the shape's frame.
struct MassProperties {
    float mass = 0;          ///< kg
    Vec3 center{};           ///< m
    Vec3 inertia{};          ///< kg m², about the principal axes through `center`.
    Quat inertiaRotation{};  ///< Turns the principal axes into the shape's frame.
};

/// What cooking kept of a hull or mesh, and what it cleaned away.
struct CookReport {
    std::uint32_t vertices = 0;             ///< Kept.
    std::uint32_t faces = 0;                ///< Kept: a mesh's or heightfield's triangles, a hull's polygons.
    std::uint32_t weldedVertices = 0;       ///< Merged into another at the same place.
    std::uint32_t degenerateTriangles = 0;  ///< Dropped: no area, or a sliver.
    std::uint32_t repeatedTriangles = 0;    ///< Dropped: the same as an earlier one.
    bool simplified = false;                ///< The hull had more vertices than its budget.
};

struct CookedPart;

/// An immutable, reference-counted shape. Copies share it, across worlds and threads. The default is null, and reads
/// as zeros.
class KEEL_API Geometry {
public:
    Geometry() = default;                          ///< Null.
    Geometry(const Geometry& other) noexcept;      ///< Shares the shape.
    Geometry(Geometry&& other) noexcept;           ///< Leaves `other` null.
    Geometry& operator=(Geometry other) noexcept;  ///< Shares `other`'s shape, and lets its own go.
    ~Geometry();                                   ///< The last copy frees the shape.

    bool valid() const { return shape_ != nullptr; }  ///< Whether it is not null.
    ShapeType type() const;                           ///< The kind that it was cooked into.
    /// In the shape's frame.
    Bounds bounds() const;
    /// m³. Meshes and heightfields have none.
    float volume() const;
    /// For a density in kg/m³; zeros unless that is positive and finite. A compound's parts keep their own densities.
    MassProperties massProperties(float density = 1000) const;
    CookReport report() const;  ///< What cooking kept and dropped.

    float radius() const;      ///< m, of a sphere, capsule or cylinder; 0 for any other shape.
    float halfHeight() const;  ///< m, of a capsule's or cylinder's straight part; 0 for any other shape.
    Vec3 halfExtents() const;  ///< m, of a box; zeros for any other shape.
    bool twoSided() const;     ///< Whether it is a two-sided mesh, or a compound with one.
    /// A compound's parts, with those of nested compounds in their place; 0 for any other shape.
    std::uint32_t partCount() const;
    /// One of them. Past the last, its geometry is null.
    CookedPart part(std::uint32_t index) const;
    /// The same for all copies of one cooked shape, and no other's while it lives: a key for a renderer's cache.
    const void* identity() const { return shape_; }

    /// Whether both refer to the same cooked shape.
    friend bool operator==(const Geometry&, const Geometry&) = default;

private:
    friend struct detail::GeometryAccess;
    const detail::Shape* shape_ = nullptr;
};

/// A part of a cooked compound.
struct CookedPart {
    Geometry geometry{};                 ///< Never itself a compound.
    Vec3 position{};                     ///< m, in the compound's frame.
    Quat rotation{};                     ///< In the compound's frame.
    std::optional<Material> material{};  ///< Otherwise the body's.
    std::optional<float> density{};      ///< kg/m³; otherwise the body's.
    std::uint32_t source = noIndex;      ///< The part of the definition that it came from, as in `Hit::part`.
};

}  // namespace keel
