// Cooking a heightfield, and a patched copy of one.
#include "geometry/cooking.hpp"
#include "geometry/height_tiles.hpp"

#include <algorithm>

namespace keel {

using namespace detail;

namespace {

Status checkGrid(const Heightfield& field) {
    if (field.columns < 2 || field.rows < 2)
        return makeError(ErrorCode::InvalidArgument,
                         "Heightfield.columns and rows are {} and {}; give 2 or more of each", field.columns,
                         field.rows);
    const uint64_t samples = uint64_t{field.columns} * field.rows;
    if (samples > limits::maxMeshVertices)
        return makeError(ErrorCode::LimitExceeded,
                         "Heightfield.columns and rows are {} and {}; give at most {} samples", field.columns,
                         field.rows, limits::maxMeshVertices);
    if (field.heights.size() != samples)
        return makeError(ErrorCode::InvalidArgument, "Heightfield.heights has {} items; give columns times rows, {}",
                         field.heights.size(), samples);
    const double longestSide = detail::max(field.columns, field.rows) - 1;
    return checkRange("Heightfield.cellSize", field.cellSize, limits::minShapeSize, limits::maxShapeSize / longestSide);
}

Status checkHeights(const char* array, std::span<const float> heights) {
    for (size_t i = 0; i < heights.size(); ++i) {
        const float height = heights[i];
        if (!isFinite(height) || detail::abs(height) > limits::maxShapeSize)
            return makeError(isFinite(height) ? ErrorCode::LimitExceeded : ErrorCode::InvalidArgument,
                             "{}[{}] is {:g}; give a finite height no further than {:g} from zero", array, i, height,
                             limits::maxShapeSize);
    }
    return {};
}

Status checkCells(const char* array, std::span<const uint32_t> cells, uint32_t cellCount) {
    for (size_t i = 0; i < cells.size(); ++i) {
        if (cells[i] >= cellCount)
            return makeError(ErrorCode::InvalidArgument, "{}[{}] is {}; give an index below the number of cells, {}",
                             array, i, cells[i], cellCount);
    }
    return {};
}

Status checkPatch(const HeightfieldShape& field, const HeightfieldPatch& patch, const GridRect& rect) {
    if (patch.columns == 0 || patch.rows == 0)
        return makeError(ErrorCode::InvalidArgument,
                         "HeightfieldPatch.columns and rows are {} and {}; give 1 or more of each", patch.columns,
                         patch.rows);
    if (uint64_t{patch.firstColumn} + patch.columns > field.columns ||
        uint64_t{patch.firstRow} + patch.rows > field.rows)
        return makeError(
            ErrorCode::InvalidArgument,
            "HeightfieldPatch has {} columns from {} and {} rows from {}; keep it within the heightfield's "
            "{} columns and {} rows",
            patch.columns, patch.firstColumn, patch.rows, patch.firstRow, field.columns, field.rows);
    if (!patch.heights.empty() && patch.heights.size() != size_t{patch.columns} * patch.rows)
        return makeError(ErrorCode::InvalidArgument,
                         "HeightfieldPatch.heights has {} items; give columns times rows, {}, or none",
                         patch.heights.size(), patch.columns * patch.rows);
    KEEL_TRY(checkHeights("HeightfieldPatch.heights", patch.heights));
    KEEL_TRY(checkCells("HeightfieldPatch.holes", patch.holes, rect.cellCount()));
    KEEL_TRY(checkCells("HeightfieldPatch.filled", patch.filled, rect.cellCount()));
    static_assert(HeightfieldPatch::bodyMaterial == bodyMaterial);
    return checkTriangleMaterials("HeightfieldPatch", patch.materials, patch.triangleMaterials,
                                  size_t{2} * rect.cellCount(), bodyMaterial);
}

/// Paints the rectangle's triangles, after adding to the shape's materials those that it lacks.
Status paint(HeightfieldShape& field, const GridRect& rect, std::span<const Material> materials,
             std::span<const uint16_t> choices) {
    if (choices.empty())
        return {};
    Buffer<uint16_t> renumbered(field.allocator);
    if (!renumbered.reserve(materials.size()))
        return outOfMemory("a heightfield");
    const uint32_t known = field.materials.size();
    uint32_t count = known;
    for (const Material& material : materials) {
        const Material* same = std::find(field.materials.begin(), field.materials.end(), material);
        const auto index = static_cast<uint32_t>(same - field.materials.begin());
        renumbered.push(static_cast<uint16_t>(index < known ? index : count++));
    }
    if (count > limits::maxMaterials)
        return makeError(ErrorCode::LimitExceeded,
                         "HeightfieldPatch.materials brings the heightfield's materials to {}, over {}; use those that "
                         "it has, or cook it afresh",
                         count, limits::maxMaterials);
    if (count > known) {
        Material* all = field.materials.own(field.allocator, count);
        if (all == nullptr)
            return outOfMemory("a heightfield");
        for (size_t i = 0; i < materials.size(); ++i)
            all[renumbered[i]] = materials[i];
    }
    return writeMaterials(field, rect, choices, renumbered) ? Status{} : outOfMemory("a heightfield");
}

void setGrid(HeightfieldShape& field, uint32_t columns, uint32_t rows, float cellSize) {
    field.columns = columns;
    field.rows = rows;
    field.cellSize = cellSize;
    field.tilesAcross = divideRoundingUp(columns - 1, HeightTile::side);
    field.report.vertices = columns * rows;
}

}  // namespace

Result<Geometry> cook(const Heightfield& heightfield, const Allocator& allocator) {
    const FloatMode mode;
    KEEL_TRY(checkGrid(heightfield));
    const GridRect whole{0, 0, heightfield.columns, heightfield.rows};
    KEEL_TRY(checkHeights("Heightfield.heights", heightfield.heights));
    KEEL_TRY(checkCells("Heightfield.holes", heightfield.holes, whole.cellCount()));
    KEEL_TRY(checkTriangleMaterials("Heightfield", heightfield.materials, heightfield.triangleMaterials,
                                    size_t{2} * whole.cellCount()));

    Draft<HeightfieldShape> shape(allocator);
    if (!shape)
        return outOfMemory("a heightfield");
    setGrid(*shape, heightfield.columns, heightfield.rows, heightfield.cellSize);
    if (!writeHeights(*shape, whole, heightfield.heights) || !writeHoles(*shape, whole, heightfield.holes, true))
        return outOfMemory("a heightfield");
    KEEL_TRY(paint(*shape, whole, heightfield.materials, heightfield.triangleMaterials));
    return shape.finish();
}

Result<Geometry> detail::cookPatched(const HeightfieldShape& field, const HeightfieldPatch& patch,
                                     const Allocator& allocator) {
    const GridRect rect{patch.firstColumn, patch.firstRow, patch.columns, patch.rows};
    KEEL_TRY(checkPatch(field, patch, rect));
    Draft<HeightfieldShape> shape(allocator);
    if (!shape)
        return outOfMemory("a heightfield");
    setGrid(*shape, field.columns, field.rows, field.cellSize);
    shape->bounds = field.bounds;
    shape->outerRadius = field.outerRadius;
    shape->holeCount = field.holeCount;
    shape->pages = field.pages;
    shape->materials = field.materials;
    if ((!patch.heights.empty() && !writeHeights(*shape, rect, patch.heights)) ||
        !writeHoles(*shape, rect, patch.filled, false) || !writeHoles(*shape, rect, patch.holes, true))
        return outOfMemory("a heightfield");
    KEEL_TRY(paint(*shape, rect, patch.materials, patch.triangleMaterials));
    return shape.finish();
}

}  // namespace keel
