// The triangles of a mesh or heightfield, in the shape's frame. `index` numbers a triangle within its cooked shape.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

struct Triangle {
    Float3 corners[3];  ///< Counter-clockwise seen from the front, in a mirrored mesh too.
    uint32_t index;

    KEEL_INLINE Aabb bounds() const {
        return {min(min(corners[0], corners[1]), corners[2]), max(max(corners[0], corners[1]), corners[2])};
    }
    /// Out of the front, and twice as long as the area.
    KEEL_INLINE Float3 areaNormal() const { return cross(corners[1] - corners[0], corners[2] - corners[0]); }
};

/// What lies across each edge of a triangle. Edge i runs from corner i to corner (i + 1) % 3.
struct Wings {
    Float3 tips[3];  ///< The neighbour's far corner.
    bool open[3];    ///< There is no neighbour, and so no tip.
};

/// These take a mesh or a heightfield.
/// @{
Wings wingsOf(const Shape& shape, uint32_t index);
/// Null for the body's.
const Material* triangleMaterial(const Shape& shape, uint32_t index);
/// The triangle's number in the definition.
uint32_t triangleSource(const Shape& shape, uint32_t index);
inline bool isTwoSided(const Shape& shape) { return shape.type == ShapeType::Mesh && shape.as<MeshShape>().twoSided; }
/// @}

KEEL_INLINE bool isMirrored(const MeshShape& mesh) {
    return ((mesh.scale.x < 0) != (mesh.scale.y < 0)) != (mesh.scale.z < 0);
}

KEEL_INLINE Triangle triangleAt(const MeshShape& mesh, uint32_t index) {
    const uint32_t* vertex = mesh.source->triangles[index].vertex;
    const Float3* vertices = mesh.source->vertices.data();
    if (mesh.source == &mesh)
        return {{vertices[vertex[0]], vertices[vertex[1]], vertices[vertex[2]]}, index};
    const uint32_t second = isMirrored(mesh) ? 2 : 1;
    return {{multiply(vertices[vertex[0]], mesh.scale), multiply(vertices[vertex[second]], mesh.scale),
             multiply(vertices[vertex[3 - second]], mesh.scale)},
            index};
}

KEEL_INLINE Float3 pointAt(const HeightfieldShape& field, uint32_t column, uint32_t row, float height) {
    return {static_cast<float>(column) * field.cellSize, height, static_cast<float>(row) * field.cellSize};
}

KEEL_INLINE Float3 samplePoint(const HeightfieldShape& field, uint32_t column, uint32_t row) {
    const uint32_t cellColumn = min(column, field.columns - 2);
    const uint32_t cellRow = min(row, field.rows - 2);
    const HeightTile& tile = field.tileAt(cellColumn, cellRow);
    const float* corner = tile.corner(cellColumn, cellRow);
    return pointAt(field, column, row, corner[(row - cellRow) * tile.columns + column - cellColumn]);
}

/// False for a hole, and outside the grid.
KEEL_INLINE bool hasCell(const HeightfieldShape& field, uint32_t column, uint32_t row) {
    return column < field.columns - 1 && row < field.rows - 1 &&
           (field.holeCount == 0 || !field.tileAt(column, row).isHole(column, row));
}

/// The heights at a cell's corners.
struct CellHeights {
    float first, alongX, alongZ, opposite;

    static KEEL_INLINE CellHeights of(const HeightTile& tile, uint32_t column, uint32_t row) {
        const float* corner = tile.corner(column, row);
        return {corner[0], corner[1], corner[tile.columns], corner[tile.columns + 1]};
    }
    KEEL_INLINE float lowest() const { return min(min(first, alongX), min(alongZ, opposite)); }
    KEEL_INLINE float highest() const { return max(max(first, alongX), max(alongZ, opposite)); }
};

/// Calls `visit(triangle)` for both triangles of a cell.
/// @{
template <class Visit>
KEEL_INLINE void forEachInCell(const HeightfieldShape& field, uint32_t column, uint32_t row, const CellHeights& heights,
                               Visit&& visit) {
    const uint32_t cell = row * (field.columns - 1) + column;
    const Float3 first = pointAt(field, column, row, heights.first);
    const Float3 opposite = pointAt(field, column + 1, row + 1, heights.opposite);
    visit(Triangle{{first, pointAt(field, column, row + 1, heights.alongZ), opposite}, 2 * cell});
    visit(Triangle{{first, opposite, pointAt(field, column + 1, row, heights.alongX)}, 2 * cell + 1});
}

template <class Visit>
KEEL_INLINE void forEachInCell(const HeightfieldShape& field, uint32_t column, uint32_t row, Visit&& visit) {
    forEachInCell(field, column, row, CellHeights::of(field.tileAt(column, row), column, row), visit);
}
/// @}

/// `box` in the frame of the mesh's tree, padded for rounding.
inline Aabb unscaled(const MeshShape& mesh, const Aabb& box) {
    const Float3 inverse{1 / mesh.scale.x, 1 / mesh.scale.y, 1 / mesh.scale.z};
    const Float3 a = multiply(box.low, inverse);
    const Float3 b = multiply(box.high, inverse);
    const Float3 padding = max(abs(a), abs(b)) * 4e-7f;
    return {min(a, b) - padding, max(a, b) + padding};
}

template <class Visit>
void forEachTriangle(const MeshShape& mesh, const Aabb& box, Visit&& visit) {
    forEachOverlap(mesh.source->tree.data(), unscaled(mesh, box),
                   [&](uint32_t index) { visit(triangleAt(mesh, index)); });
}

template <class Visit>
void forEachTriangle(const HeightfieldShape& field, const Aabb& box, Visit&& visit) {
    if (!overlaps(field.bounds, box))
        return;
    // The factors just off 1 cover rounding, so that a box that ends on a grid line gets the cells on both sides.
    const float toLow = 0.9999995f / field.cellSize;
    const float toHigh = 1.0000005f / field.cellSize;
    const auto cellAt = [](float place, uint32_t samples) {
        return min(static_cast<uint32_t>(clamp(place, 0.0f, 1e9f)), samples - 2);
    };
    const uint32_t firstColumn = cellAt(box.low.x * toLow, field.columns);
    const uint32_t lastColumn = cellAt(box.high.x * toHigh, field.columns);
    const uint32_t lastRow = cellAt(box.high.z * toHigh, field.rows);
    const auto visitIfLevel = [&](const Triangle& triangle) KEEL_INLINE_LAMBDA {
        const Aabb bounds = triangle.bounds();
        if (bounds.low.y <= box.high.y && bounds.high.y >= box.low.y)
            visit(triangle);
    };
    for (uint32_t row = cellAt(box.low.z * toLow, field.rows); row <= lastRow; ++row) {
        for (uint32_t column = firstColumn; column <= lastColumn;) {
            const HeightTile& tile = field.tileAt(column, row);
            const uint32_t end = min(column | (HeightTile::side - 1), lastColumn) + 1;
            if (tile.range.low > box.high.y || tile.range.high < box.low.y)
                column = end;
            for (; column < end; ++column) {
                const CellHeights heights = CellHeights::of(tile, column, row);
                if (heights.lowest() <= box.high.y && heights.highest() >= box.low.y && !tile.isHole(column, row))
                    forEachInCell(field, column, row, heights, visitIfLevel);
            }
        }
    }
}

/// Calls `visit(triangle)` for each triangle of a mesh or heightfield whose bounds overlap `box`, in a fixed order.
template <class Visit>
void forEachTriangle(const Shape& shape, const Aabb& box, Visit&& visit) {
    if (shape.type == ShapeType::Mesh)
        forEachTriangle(shape.as<MeshShape>(), box, visit);
    else
        forEachTriangle(shape.as<HeightfieldShape>(), box, visit);
}

}  // namespace keel::detail
