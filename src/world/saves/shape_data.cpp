// What a file holds of each kind of shape: its geometry once cleaned. Trees, planes and mass are cooked again.
#include "geometry/cooking.hpp"
#include "geometry/recook.hpp"
#include "world/saves/shape_codec.hpp"
#include "world/saves/state_fields.hpp"

namespace keel::detail::saving {

/// The kinds before it are the values of `ShapeType`.
constexpr uint8_t scaledMeshKind = 8;

struct SavedHull {
    List<Float3> vertices;
    List<StoredFace> faces;
    List<uint8_t> corners;
    List<StoredEdge> edges;
    bool simplified = false;
};
KEEL_TUPLE(StoredFace, normal, cornerCount);
KEEL_TUPLE(StoredEdge, from, to);
KEEL_RECORD(SavedHull, vertices, faces, corners, edges, simplified);

/// `Point` is `Float3` for writing and `Vec3` for reading.
template <class Point>
struct SavedMesh {
    List<Point> vertices;
    List<MeshTriangle> triangles;
    List<Material> materials;
    bool twoSided = false;
    CookReport report{};
};
template <class Point>
KEEL_LIST_FIELDS(SavedMesh<Point>, true, vertices, triangles, materials, twoSided, report);

struct SavedScaledMesh {
    const Shape* mesh = nullptr;
    Vec3 scale{1, 1, 1};
};
KEEL_RECORD(SavedScaledMesh, mesh, scale);

struct SavedHeightfield {
    uint32_t columns = 0;
    uint32_t rows = 0;
    float cellSize = 0;
    List<float> heights;
    List<uint32_t> holes;
    List<Material> materials;
    List<uint16_t> triangleMaterials;
};
KEEL_RECORD(SavedHeightfield, columns, rows, cellSize, heights, holes, materials, triangleMaterials);

struct SavedPart {
    const Shape* shape = nullptr;
    Float3 position{};
    Float3x3 axes{};
    uint32_t source = 0;
    float density = 0;
    std::optional<Material> material{};
};
KEEL_RECORD(SavedPart, shape, position, axes, source, density, material);

struct SavedCompound {
    List<SavedPart> parts;
};
KEEL_RECORD(SavedCompound, parts);

namespace {

void writeHull(Writer& out, const HullShape& hull) {
    Buffer<StoredFace> faces(out.allocator());
    Buffer<StoredEdge> edges(out.allocator());
    if (!faces.reserve(hull.faces.size()) || !edges.reserve(hull.edges.size()))
        return out.refuse();
    for (uint32_t face = 0; face < hull.faces.size(); ++face)
        faces.push({hull.planes[face].normal, hull.faces[face].cornerCount});
    for (const HullEdge& edge : hull.edges)
        edges.push({edge.vertex[0], edge.vertex[1]});
    write(out, SavedHull{hull.vertices, faces, hull.corners, edges, hull.report.simplified});
}

void writeMesh(Writer& out, const MeshShape& mesh) {
    if (mesh.source != &mesh)
        write(out, SavedScaledMesh{mesh.source, toApi(mesh.scale)});
    else
        write(out, SavedMesh<Float3>{mesh.vertices, mesh.triangles, mesh.materials, mesh.twoSided, mesh.report});
}

/// The last row and column of samples belong to the cells before them.
float heightAt(const HeightfieldShape& field, uint32_t column, uint32_t row) {
    const uint32_t cellColumn = min(column, field.columns - 2);
    const uint32_t cellRow = min(row, field.rows - 2);
    const HeightTile& tile = field.tileAt(cellColumn, cellRow);
    return tile.corner(cellColumn, cellRow)[(row - cellRow) * tile.columns + (column - cellColumn)];
}

void writeHeightfield(Writer& out, const HeightfieldShape& field) {
    const uint32_t cellCount = (field.columns - 1) * (field.rows - 1);
    Buffer<float> heights(out.allocator());
    Buffer<uint32_t> holes(out.allocator());
    Buffer<uint16_t> choices(out.allocator());
    if (!heights.reserve(size_t{field.columns} * field.rows) || !holes.reserve(field.holeCount) ||
        !choices.reserve(field.materials.empty() ? 0 : size_t{2} * cellCount))
        return out.refuse();
    for (uint32_t sample = 0; sample < field.columns * field.rows; ++sample)
        heights.push(heightAt(field, sample % field.columns, sample / field.columns));
    for (uint32_t cell = 0; cell < cellCount; ++cell) {
        const uint32_t column = cell % (field.columns - 1);
        const uint32_t row = cell / (field.columns - 1);
        const HeightTile& tile = field.tileAt(column, row);
        if (tile.isHole(column, row))
            holes.push(cell);
        const uint32_t first = 2 * (row % HeightTile::side * (tile.columns - 1) + column % HeightTile::side);
        for (uint32_t half = 0; half < 2 && !field.materials.empty(); ++half)
            choices.push(tile.materials.empty() ? bodyMaterial : tile.materials[first + half]);
    }
    const std::span<const Material> materials(field.materials.begin(), field.materials.size());
    write(out, SavedHeightfield{field.columns, field.rows, field.cellSize, heights, holes, materials, choices});
}

void writeCompound(Writer& out, const CompoundShape& compound) {
    Buffer<SavedPart> parts(out.allocator());
    if (!parts.reserve(compound.parts.size()))
        return out.refuse();
    for (const CompoundPart& part : compound.parts)
        parts.push({part.shape, part.transform.position, part.transform.rotation, part.source, part.density,
                    part.hasMaterial ? std::optional(part.material) : std::nullopt});
    write(out, SavedCompound{parts});
}

template <class Primitive>
Result<Geometry> cookSaved(const Primitive& primitive, const Allocator& allocator) {
    return cook(primitive, allocator);
}

Result<Geometry> cookSaved(const SavedHull& hull, const Allocator& allocator) {
    return recookHull({hull.vertices.items, hull.faces.items, hull.corners.items, hull.edges.items, hull.simplified},
                      allocator);
}

Result<Geometry> cookSaved(const SavedMesh<Vec3>& mesh, const Allocator& allocator) {
    return recookMesh({mesh.vertices.items, mesh.triangles.items, mesh.materials.items, mesh.twoSided, mesh.report},
                      allocator);
}

Result<Geometry> cookSaved(const SavedScaledMesh& scaled, const Allocator& allocator) {
    if (scaled.mesh == nullptr || scaled.mesh->type != ShapeType::Mesh)
        return makeError(ErrorCode::InvalidArgument, "a scaled mesh has no mesh");
    return cook(Scaled{GeometryAccess::share(*scaled.mesh), scaled.scale}, allocator);
}

/// Only a patch can leave some triangles with the body's material.
Result<Geometry> cookSaved(const SavedHeightfield& field, const Allocator& allocator) {
    Result<Geometry> bare =
        cook(Heightfield{field.columns, field.rows, field.cellSize, field.heights.items, field.holes.items}, allocator);
    if (!bare || (field.materials.items.empty() && field.triangleMaterials.items.empty()))
        return bare;
    return cookPatched(GeometryAccess::shapeOf(*bare)->as<HeightfieldShape>(),
                       {.columns = field.columns,
                        .rows = field.rows,
                        .materials = field.materials.items,
                        .triangleMaterials = field.triangleMaterials.items},
                       allocator);
}

Result<Geometry> cookSaved(const SavedCompound& compound, const Allocator& allocator) {
    Buffer<CompoundPart> parts(allocator);
    if (!parts.reserve(compound.parts.items.size()))
        return outOfMemory("a compound");
    for (const SavedPart& part : compound.parts.items)
        parts.push({.shape = part.shape,
                    .transform = {part.axes, part.position},
                    .source = part.source,
                    .density = part.density,
                    .hasMaterial = part.material.has_value(),
                    .material = part.material.value_or(Material{})});
    return cookFlatCompound(parts, allocator);
}

template <class Saved>
Result<Geometry> readAndCook(Reader& in) {
    const Floats before = std::exchange(in.floats, Floats::Finite);
    const auto saved = read<Saved>(in);
    in.floats = before;
    KEEL_TRY(in.status());
    return cookSaved(saved, in.shapes->allocator);
}

}  // namespace

void writeShapeData(Writer& out, const Shape& shape) {
    constexpr const char* names[] = {"sphere", "capsule",     "box",      "cylinder",   "hull",
                                     "mesh",   "heightfield", "compound", "scaled mesh"};
    const bool isScaled = shape.type == ShapeType::Mesh && shape.as<MeshShape>().source != &shape;
    const uint8_t kind = isScaled ? scaledMeshKind : static_cast<uint8_t>(shape.type);
    writeWorded(out, kind, names[kind]);
    noteLabel(out, out.size() - 1, "type");
    switch (shape.type) {
    case ShapeType::Sphere:
        return write(out, Sphere{shape.radius});
    case ShapeType::Capsule:
        return write(out, Capsule{shape.radius, shape.halfExtents.y});
    case ShapeType::Box:
        return write(out, Box{toApi(shape.halfExtents)});
    case ShapeType::Cylinder:
        return write(out, Cylinder{shape.halfExtents.x, shape.halfExtents.y});
    case ShapeType::Hull:
        return writeHull(out, shape.as<HullShape>());
    case ShapeType::Mesh:
        return writeMesh(out, shape.as<MeshShape>());
    case ShapeType::Heightfield:
        return writeHeightfield(out, shape.as<HeightfieldShape>());
    case ShapeType::Compound:
        return writeCompound(out, shape.as<CompoundShape>());
    }
}

Result<Geometry> readShapeData(Reader& in) {
    constexpr Result<Geometry> (*readers[])(Reader&) = {
        readAndCook<Sphere>,           readAndCook<Capsule>,       readAndCook<Box>,
        readAndCook<Cylinder>,         readAndCook<SavedHull>,     readAndCook<SavedMesh<Vec3>>,
        readAndCook<SavedHeightfield>, readAndCook<SavedCompound>, readAndCook<SavedScaledMesh>};
    const auto kind = read<uint8_t>(in);
    if (kind > scaledMeshKind)
        return makeError(ErrorCode::FileMalformed, "a shape's kind is {}, which is unknown", kind);
    return readers[kind](in);
}

}  // namespace keel::detail::saving
