/// @file
/// What a renderer needs: a shape's triangles, the poses that moved, and debug drawing. See docs/drawing.md.
#pragma once

#include <keel/geometry.hpp>
#include <keel/result.hpp>
#include <keel/types.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace keel {

/// How `triangulate` cuts and shades a shape.
struct TriangulateOptions {
    /// Sides round a sphere, capsule or cylinder: from 4 to 1,024, rounded up to a multiple of 4.
    std::uint32_t segments = 32;
    /// rad, from 0 to pi. At a mesh's or heightfield's vertex, triangles that face within this share a normal.
    float creaseAngle = 0.6f;
};

/// A shape's surface, in the shape's frame. A vertex on a crease is repeated for each of its normals.
struct TriangleMesh {
    std::vector<Vec3> vertices{};          ///< m
    std::vector<Vec3> normals{};           ///< One a vertex: unit length, out of the front.
    std::vector<std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from the front.
};

/// The triangles of any shape: closed for a solid, and for a compound those of each part in turn. A two-sided triangle
/// comes once. Needs no world, and may run on any thread.
KEEL_API Result<TriangleMesh> triangulate(const Geometry& geometry, const TriangulateOptions& options = {});

/// Where to draw a body now. `World::takeMovedPoses` gives them.
struct MovedPose {
    BodyId body{};               ///< Whose it is.
    std::uint64_t userData = 0;  ///< The body's.
    Pose pose{};                 ///< As `interpolatedPose` gives it.
};

/// An sRGB colour, each part from 0 to 255.
struct Color {
    std::uint8_t r = 255;  ///< Red.
    std::uint8_t g = 255;  ///< Green.
    std::uint8_t b = 255;  ///< Blue.
    std::uint8_t a = 255;  ///< Opacity, not multiplied in.

    /// Whether all four parts are equal.
    friend bool operator==(const Color&, const Color&) = default;
};

/// What a drawn thing shows. `DrawOptions` has a switch for each.
enum class DrawLayer : std::uint8_t {
    Shapes,         ///< Solid bodies, coloured by their type and sleep.
    Sensors,        ///< Sensors that are not water.
    Water,          ///< Bodies of water, with their waves.
    SoftBodies,     ///< Soft bodies, with their pins.
    Joints,         ///< Joints' anchors, and their arms from the bodies.
    JointLimits,    ///< How far joints may move, and where they are now.
    Contacts,       ///< Points of contact between rigid bodies, with their normals.
    Bounds,         ///< Each body's bounding box.
    CentersOfMass,  ///< Dynamic bodies' centres, with their principal axes.
    Velocities,     ///< Where each centre of mass would be in 0.1 s.
};

/// A line segment to draw.
struct DrawLine {
    Vec3 from{};        ///< m from `DrawOptions::origin`, along the world's axes.
    Vec3 to{};          ///< Likewise.
    Color color{};      ///< Keel's suggestion.
    DrawLayer layer{};  ///< What it shows.
};

/// A dot to draw.
struct DrawPoint {
    Vec3 position{};    ///< m from `DrawOptions::origin`, along the world's axes.
    Color color{};      ///< Keel's suggestion.
    DrawLayer layer{};  ///< What it shows.
};

/// A triangle to draw, counter-clockwise seen from the front.
struct DrawTriangle {
    Vec3 corners[3]{};      ///< m from `DrawOptions::origin`, along the world's axes.
    Vec3 normals[3]{};      ///< At the corners: unit length, out of the front.
    Color color{};          ///< Keel's suggestion.
    DrawLayer layer{};      ///< What it shows.
    bool twoSided = false;  ///< Its back should be drawn too.
};

/// A whole body to draw, for a renderer that keeps a mesh for each geometry.
struct DrawShape {
    BodyId body{};        ///< Whose it is.
    Geometry geometry{};  ///< The body's.
    Vec3 position{};      ///< Of the shape's origin: m from `DrawOptions::origin`, along the world's axes.
    Quat rotation{};      ///< Of the shape.
    Color color{};        ///< Keel's suggestion.
    DrawLayer layer{};    ///< `Shapes` or `Sensors`.
};

/// The game's debug renderer. Any function may be null, and `line` alone can show everything. They are called on the
/// thread that called `World::draw`, and may read the world but not change it.
struct DebugDraw {
    /// Draws a line.
    void (*line)(void* context, const DrawLine& line) = nullptr;
    /// Draws a dot. Without it, a dot is a small cross of lines.
    void (*point)(void* context, const DrawPoint& point) = nullptr;
    /// Draws a triangle. With it, shapes, water and soft bodies come as surfaces; without it, as wireframes.
    void (*triangle)(void* context, const DrawTriangle& triangle) = nullptr;
    /// Draws a solid body or a sensor whole, in place of its triangles or lines.
    void (*shape)(void* context, const DrawShape& shape) = nullptr;
    void* context = nullptr;  ///< Handed to each function.
};

/// What `World::draw` shows.
struct DrawOptions {
    /// m. All that is drawn is measured from here. Put it near the camera, and floats stay exact anywhere in the world.
    Pos3 origin{};
    /// Leaves out what is wholly outside it, down to the triangles of meshes and heightfields.
    std::optional<WorldBounds> region{};
    float fraction = 1;                      ///< Rigid bodies and waves are drawn as in `interpolatedPose`.
    std::uint64_t mask = ~std::uint64_t{0};  ///< Only bodies whose `Filter::category` has a bit in here.

    bool shapes = true;          ///< See `DrawLayer::Shapes`.
    bool sensors = true;         ///< See `DrawLayer::Sensors`.
    bool water = true;           ///< See `DrawLayer::Water`.
    bool softBodies = true;      ///< See `DrawLayer::SoftBodies`.
    bool joints = true;          ///< See `DrawLayer::Joints`.
    bool jointLimits = true;     ///< See `DrawLayer::JointLimits`.
    bool contacts = false;       ///< See `DrawLayer::Contacts`.
    bool bounds = false;         ///< See `DrawLayer::Bounds`.
    bool centersOfMass = false;  ///< See `DrawLayer::CentersOfMass`.
    bool velocities = false;     ///< See `DrawLayer::Velocities`.

    float markerSize = 0.2f;      ///< m: the length of axes and normals, and the radius of limits' arcs.
    std::uint32_t segments = 16;  ///< Sides in a circle: from 4 to 1,024, rounded up to a multiple of 4.
    /// The most cells along each side of a water's surface, within the region: from 1 to 1,024.
    std::uint32_t waterCells = 64;
};

}  // namespace keel
