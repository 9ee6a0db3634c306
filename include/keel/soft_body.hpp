/// @file
/// Soft bodies, cloth and inflated shapes: their definition and their handles. See docs/soft-bodies.md.
#pragma once

#include <keel/array.hpp>
#include <keel/body.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace keel {

/// Ties a vertex to a rigid body, both ways. It lapses when the body is removed.
struct Attachment {
    std::uint32_t vertex = 0;      ///< Its place in `SoftBodyDef::vertices`.
    BodyId body{};                 ///< Of any type.
    std::optional<Vec3> anchor{};  ///< m, in the body's frame. By default, where the vertex is now.
};

/// An open mesh is cloth. A closed one with `pressure` keeps its volume.
struct SoftBodyDef {
    Array<Vec3> vertices{};           ///< The shape at rest, m. Those at one place are welded.
    Array<std::uint32_t> indices{};   ///< Three a triangle, counter-clockwise seen from the front.
    Pos3 position{};                  ///< Where `vertices` start from, m.
    Quat rotation{};                  ///< Turns `vertices` about `position`, at the start.
    Vec3 linearVelocity{};            ///< m/s, at the start.
    float density = 300;              ///< kg/m³, of the sheet.
    float thickness = 0.002f;         ///< m. Other things are kept half this from the sheet's middle.
    Array<std::uint32_t> pinned{};    ///< Vertices that stay where they are, or where `movePin` takes them.
    Array<Attachment> attachments{};  ///< Vertices that are tied to rigid bodies.
    Vec3 wind{};                      ///< m/s
    float pressure = 0;               ///< Pa, above the air's. More makes a firmer body.
    bool selfCollision = false;       ///< Whether it meets itself.
    bool softCollision = false;       ///< Whether it meets other soft bodies; it is enough that one of two asks.

    /// By default these follow from the sheet's weight and size. They mean the same at any mesh spacing.
    /// @{
    std::optional<float> stretchStiffness{};  ///< N/m: the tension across a metre's width, over the strain.
    std::optional<float> shearStiffness{};    ///< N/m, likewise. It acts where pairs of triangles make rectangles.
    std::optional<float> bendStiffness{};     ///< N m: the moment across a metre's width, over the curvature.
    /// @}
    float damping = 1;  ///< 1/s. Slows its changes of shape, and not its motion as a whole.
    /// An edge that is stretched by more than this share of its length tears, which `Events::tears` reports. By
    /// default none does. A rectangle's diagonal never tears, and an inflated body that tears loses its `pressure`.
    std::optional<float> tearStrain{};

    float airDensity = 1.2f;  ///< kg/m³; 0 for no air.
    float drag = 1.2f;        ///< The coefficient of the air's force along the flow; a flat plate's by default.
    float lift = 1.2f;        ///< Likewise, across the flow.

    Material material{};         ///< Its friction and restitution count.
    Filter filter{};             ///< What it meets, as for a rigid body.
    float gravityScale = 1;      ///< Multiplies the world's gravity.
    bool allowSleep = true;      ///< False keeps it awake.
    std::uint64_t userData = 0;  ///< The game's own. Keel only hands it back.
};

/// Vertices and triangles for a `SoftBodyDef`.
struct SoftMesh {
    std::vector<Vec3> vertices{};          ///< m
    std::vector<std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from the front.
};

/// A flat sheet about the origin. Vertex `row * columns + column` is that far along `down` and `across`.
struct SoftGrid {
    std::uint32_t columns = 16;  ///< Vertices along `across`.
    std::uint32_t rows = 16;     ///< Vertices along `down`.
    Vec3 across{1, 0, 0};        ///< m, from the first column to the last.
    Vec3 down{0, 0, 1};          ///< m, from the first row to the last. The front faces `cross(down, across)`.
};

/// A closed ball about the origin, of nearly equal triangles: 10 `divisions`² + 2 vertices.
struct SoftSphere {
    float radius = 0.5f;          ///< m
    std::uint32_t divisions = 4;  ///< How many edges each of an icosahedron's is cut into.
};

/// The vertices and triangles of that shape. Needs no world.
/// @{
KEEL_API Result<SoftMesh> makeMesh(const SoftGrid& grid);
KEEL_API Result<SoftMesh> makeMesh(const SoftSphere& sphere);
/// @}

/// A light handle for reading a soft body. One whose id is null or stale reads as zeros and empty arrays.
/// The arrays are in the order of the definition's vertices, followed by those that tears have added. They last until
/// the next step, restore or change of it.
class KEEL_API SoftBodyView {
public:
    SoftBodyView() = default;  ///< Of no soft body.

    bool valid() const;                    ///< Whether the soft body is still in its world.
    SoftBodyId id() const { return id_; }  ///< The id that it was made with, even if that is stale.

    /// m. It jumps after the body, so that floats near it stay exact.
    Pos3 origin() const;
    std::span<const Vec3> positions() const;   ///< m from `origin()`.
    std::span<const Vec3> normals() const;     ///< Unit length, out of the front.
    std::span<const Vec3> velocities() const;  ///< m/s
    /// The definition's triangles, in its order. A tear renumbers some of their corners.
    std::span<const std::uint32_t> indices() const;

    float mass() const;           ///< kg
    Pos3 centerOfMass() const;    ///< m
    Vec3 linearVelocity() const;  ///< Of the centre of mass, m/s.
    float volume() const;         ///< m³ that it encloses; 0 unless it is closed.
    /// N with which its pins, and the static and kinematic bodies that it is attached to, held it in the last step.
    Vec3 pinForce() const;
    std::uint32_t substeps() const;  ///< How many its loads call for.

    Vec3 wind() const;               ///< m/s
    std::uint64_t userData() const;  ///< As in its `SoftBodyDef`.
    bool awake() const;              ///< Whether the next step would move it.

protected:
    friend class World;
    SoftBodyView(detail::WorldCore* world, SoftBodyId id) : world_(world), id_(id) {}

    detail::WorldCore* world_ = nullptr;
    SoftBodyId id_{};
};

/// A light handle for reading and changing a soft body. A change wakes it. One whose id is null or stale refuses
/// writes.
class KEEL_API SoftBody : public SoftBodyView {
public:
    SoftBody() = default;  ///< Of no soft body.

    /// Takes a pinned vertex to a place over the next step, drawing the sheet after it. It then stays there.
    Status movePin(std::uint32_t vertex, Pos3 position) const;
    /// Puts any vertex there at once.
    Status setVertex(std::uint32_t vertex, Pos3 position, Vec3 velocity = {}) const;
    /// Moves all of it at once, with its pins. m.
    Status translate(Pos3 offset) const;
    /// Changes every free vertex's velocity alike. N s.
    Status applyImpulse(Vec3 impulse) const;
    Status setWind(Vec3 wind) const;  ///< m/s
    Status wake() const;              ///< Ends its sleep, and changes nothing else.

private:
    friend class World;
    using SoftBodyView::SoftBodyView;
};

}  // namespace keel
