// Cooked shapes as the library sees them. All lengths are metres, in the shape's frame.
#pragma once

#include "core/buffer.hpp"
#include "core/shared_array.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/mass.hpp"

#include <keel/geometry.hpp>
#include <keel/material.hpp>

#include <atomic>

namespace keel::detail {

/// What all shapes have. Spheres, capsules, boxes and cylinders need no more; the others derive from it.
struct Shape {
    ShapeType type = ShapeType::Sphere;
    bool hasTriangles = false;  ///< A mesh, a heightfield, or a compound with one: it has no inside.

    /// Sphere: zeros. Capsule: (0, half height, 0). Box: its own. Cylinder: (radius, half height, radius).
    Float3 halfExtents{};
    /// A sphere or capsule is its core, a point or segment, grown by this. Zero for the rest.
    float radius = 0;

    Aabb bounds{};
    /// A ball that lies inside the solid, about its centroid; for a compound, inside its largest part.
    Float3 innerCenter{};
    float innerRadius = 0;
    /// The least `innerRadius` of a compound's solid parts; for a convex shape, its own; zero with no solid.
    float thinnest = 0;
    /// No point of the shape is further than this from the centre of `bounds`.
    float outerRadius = 0;
    /// At a density of 1. For a compound, of all its solid parts.
    MassData unitMass{};
    CookReport report{};

    Allocator allocator{};
    mutable std::atomic<uint32_t> references{1};

    bool isConvex() const { return type <= ShapeType::Hull; }

    template <class Derived>
    const Derived& as() const {
        assert(type == Derived::kind);
        return static_cast<const Derived&>(*this);
    }
};

void retain(const Shape& shape);
/// Frees the shape when its last reference goes.
void release(const Shape& shape);

/// The way between the public handle and the shape.
struct GeometryAccess {
    static const Shape* shapeOf(const Geometry& geometry) { return geometry.shape_; }

    /// Takes over one reference.
    static Geometry adopt(const Shape* shape) {
        Geometry geometry;
        geometry.shape_ = shape;
        return geometry;
    }

    /// Adds a reference.
    static Geometry share(const Shape& shape) {
        retain(shape);
        return adopt(&shape);
    }
};

/// The points `p` with `dot(normal, p) == offset`.
struct Plane {
    Float3 normal;
    float offset;
};

/// A convex polygon, as a run of `HullShape::corners`.
struct HullFace {
    uint16_t firstCorner;
    uint16_t cornerCount;
};

/// Runs counter-clockwise round `face[0]` from `vertex[0]` to `vertex[1]`, and the other way round `face[1]`.
struct HullEdge {
    uint8_t vertex[2];
    uint16_t face[2];
};

/// A closed convex polyhedron. Faces that are coplanar within rounding are one polygon.
struct HullShape : Shape {
    static constexpr ShapeType kind = ShapeType::Hull;
    explicit HullShape(const Allocator& memory = {}) : Shape{.type = kind, .allocator = memory} {}

    Buffer<Float3> vertices{allocator};
    Buffer<Plane> planes{allocator};  ///< One a face, facing out. No vertex is outside one by more than rounding.
    Buffer<HullFace> faces{allocator};
    Buffer<uint8_t> corners{allocator};  ///< Vertex indices, counter-clockwise seen from outside.
    Buffer<HullEdge> edges{allocator};   ///< Each once.
    /// Vertex v's edges are `vertexEdges[firstVertexEdge[v]]` up to `vertexEdges[firstVertexEdge[v + 1]]`.
    Buffer<uint16_t> firstVertexEdge{allocator};
    Buffer<uint16_t> vertexEdges{allocator};
    /// `vertices` and `planes` in fours; the last entry fills the spare lanes.
    Buffer<Vector3<Float4>> wideVertices{allocator};
    Buffer<Quad<Float4>> widePlanes{allocator};
};

/// In a triangle, stands for the body's material.
inline constexpr uint16_t bodyMaterial = 0xFFFF;

/// Edge i runs from vertex i to vertex (i + 1) % 3.
struct MeshTriangle {
    uint32_t vertex[3];
    uint32_t wing[3];  ///< The far vertex of the triangle across each edge, or `none` at an open edge.
    uint32_t source;   ///< Its number in the definition.
    uint16_t material;
};

/// Some of a mesh's triangles that are stored side by side, with all that a ray needs of them in one place. Their
/// vertices follow it: every x, then every y, then every z. Then come their numbers in the definition.
struct RayCluster {
    static constexpr uint32_t maxTriangles = 16;
    static constexpr uint32_t maxVertices = 15;
    static constexpr uint32_t reversedBit = 1U << maxVertices;

    /// Sixteen bits each, from the lowest: one for each corner, and `reversedBit` if their rising order is clockwise.
    uint64_t triangles[maxTriangles / 4]{};
    uint32_t firstTriangle = 0;
    uint32_t vertexCount = 0;

    KEEL_INLINE const float* coordinates(size_t axis) const {
        return reinterpret_cast<const float*>(this + 1) + axis * vertexCount;
    }
    KEEL_INLINE uint32_t sourceOf(uint32_t triangle) const {
        uint32_t source = 0;
        std::memcpy(&source, coordinates(3) + (triangle - firstTriangle), sizeof source);
        return source;
    }
};

/// How many `BoxNode`s make one node of a mesh's `rayTree`.
inline constexpr uint32_t rayTreeSpan = 2;

/// Welded, cleaned triangles. A scaled instance holds none of its own.
struct MeshShape : Shape {
    static constexpr ShapeType kind = ShapeType::Mesh;
    explicit MeshShape(const Allocator& memory = {}) : Shape{.type = kind, .hasTriangles = true, .allocator = memory} {}

    const MeshShape* source = this;  ///< Holds the arrays below. An instance keeps a reference to it.
    Float3 scale{1, 1, 1};           ///< Takes `source`'s vertices and tree into this shape's frame.
    bool twoSided = false;

    Buffer<Float3> vertices{allocator};
    Buffer<MeshTriangle> triangles{allocator};
    Buffer<BoxNode> tree{allocator};  ///< Its items are indices into `triangles`.
    Buffer<Material> materials{allocator};

    /// Rays scatter over a mesh, and so wait mostly for memory. These are the three arrays above at a quarter of the
    /// size, and with half as many steps down to a triangle.
    /// @{
    Buffer<BoxNode> rayTree{allocator};  ///< Its items are where `RayCluster`s start in `rayClusters`.
    Buffer<uint64_t> rayClusters{allocator};
    /// @}
};

struct HeightRange {
    float low = huge;
    float high = -huge;
};

/// A square of a heightfield's cells, cut short at the far edges. Tiles repeat the samples on their borders, so that a
/// cell's corners are all in one. Its functions take a cell by its place in the heightfield.
struct HeightTile {
    static constexpr uint32_t side = 32;  ///< Cells.

    SharedArray<float> heights;       ///< Row by row.
    SharedArray<uint32_t> holes;      ///< For each row of cells, a bit for each open one. May be empty if none is.
    SharedArray<uint16_t> materials;  ///< By triangle. May be empty if all have the body's.
    HeightRange range;
    uint32_t columns = 0;  ///< Samples.

    /// The height at a cell's first corner. The next row's is `columns` further on.
    KEEL_INLINE const float* corner(uint32_t column, uint32_t row) const {
        return &heights[row % side * columns + column % side];
    }
    KEEL_INLINE bool isHole(uint32_t column, uint32_t row) const {
        return !holes.empty() && (holes[row % side] >> column % side & 1) != 0;
    }
};

/// A run of tiles. An edit copies the lists of only the pages that it touches.
struct HeightPage {
    static constexpr uint32_t capacity = 128;

    SharedArray<HeightTile> tiles;
    HeightRange range;
};

/// Triangles are numbered as in the definition. An edited heightfield is a new shape, which shares most of its arrays.
struct HeightfieldShape : Shape {
    static constexpr ShapeType kind = ShapeType::Heightfield;
    explicit HeightfieldShape(const Allocator& memory = {})
        : Shape{.type = kind, .hasTriangles = true, .allocator = memory} {}

    uint32_t columns = 0;
    uint32_t rows = 0;
    float cellSize = 0;
    uint32_t tilesAcross = 0;
    uint32_t holeCount = 0;
    SharedArray<HeightPage> pages;  ///< Of the tiles, row by row.
    SharedArray<Material> materials;

    /// The tile that has a cell.
    KEEL_INLINE const HeightTile& tileAt(uint32_t column, uint32_t row) const {
        const uint32_t index = row / HeightTile::side * tilesAcross + column / HeightTile::side;
        return pages[index / HeightPage::capacity].tiles[index % HeightPage::capacity];
    }
};

/// Never itself a compound: nested ones are flattened.
struct CompoundPart {
    const Shape* shape;  ///< The compound keeps a reference to it.
    Transform transform;
    uint32_t source;  ///< The number, in the definition, of the part that it is or came from.
    float density;    ///< kg/m³, or 0 for the body's.
    bool hasMaterial;
    Material material;
};

struct CompoundShape : Shape {
    static constexpr ShapeType kind = ShapeType::Compound;
    explicit CompoundShape(const Allocator& memory = {}) : Shape{.type = kind, .allocator = memory} {}

    Buffer<CompoundPart> parts{allocator};
    Buffer<BoxNode> tree{allocator};  ///< Its items are indices into `parts`.
};

}  // namespace keel::detail
