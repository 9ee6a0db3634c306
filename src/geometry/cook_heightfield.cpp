#include "geometry/cooking.hpp"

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

Status checkSamples(const Heightfield& field, uint32_t cellCount) {
    for (size_t i = 0; i < field.heights.size(); ++i) {
        const float height = field.heights[i];
        if (!isFinite(height) || detail::abs(height) > limits::maxShapeSize)
            return makeError(isFinite(height) ? ErrorCode::LimitExceeded : ErrorCode::InvalidArgument,
                             "Heightfield.heights[{}] is {:g}; give a finite height no further than {:g} from zero", i,
                             height, limits::maxShapeSize);
    }
    for (size_t i = 0; i < field.holes.size(); ++i) {
        if (field.holes[i] >= cellCount)
            return makeError(ErrorCode::InvalidArgument,
                             "Heightfield.holes[{}] is {}; give an index below the number of cells, {}", i,
                             field.holes[i], cellCount);
    }
    return checkTriangleMaterials("Heightfield", field.materials, field.triangleMaterials, size_t{2} * cellCount);
}

Aabb boundsOf(const Heightfield& field) {
    const Float3 farCorner{static_cast<float>(field.columns - 1) * field.cellSize, -huge,
                           static_cast<float>(field.rows - 1) * field.cellSize};
    Aabb bounds{{0, huge, 0}, farCorner};
    for (const float height : field.heights)
        bounds = merged(bounds, Float3{0, height, 0});
    return bounds;
}

}  // namespace

Result<Geometry> cook(const Heightfield& heightfield, const Allocator& allocator) {
    const FloatMode mode;
    KEEL_TRY(checkGrid(heightfield));
    const uint32_t cellCount = (heightfield.columns - 1) * (heightfield.rows - 1);
    KEEL_TRY(checkSamples(heightfield, cellCount));

    Draft<HeightfieldShape> shape(allocator);
    if (!shape || !shape->heights.assign(heightfield.heights) || !shape->materials.assign(heightfield.materials) ||
        !shape->triangleMaterials.assign(heightfield.triangleMaterials) ||
        !shape->holes.assign(heightfield.holes.empty() ? 0 : cellCount, 0))
        return outOfMemory("a heightfield");
    shape->columns = heightfield.columns;
    shape->rows = heightfield.rows;
    shape->cellSize = heightfield.cellSize;
    shape->bounds = boundsOf(heightfield);
    shape->outerRadius = length(shape->bounds.halfExtents());
    shape->report = {.vertices = shape->heights.size(), .faces = 2 * cellCount};
    for (const uint32_t cell : heightfield.holes) {
        if (std::exchange(shape->holes[cell], uint8_t{1}) == 0)
            shape->report.faces -= 2;
    }
    return shape.finish();
}

}  // namespace keel
