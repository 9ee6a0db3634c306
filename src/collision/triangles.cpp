#include "collision/triangles.hpp"

namespace keel::detail {
namespace {

Wings meshWings(const MeshShape& mesh, uint32_t index) {
    const MeshTriangle& triangle = mesh.source->triangles[index];
    const bool mirrored = isMirrored(mesh);
    Wings wings{};
    for (uint32_t edge = 0; edge < 3; ++edge) {
        const uint32_t tip = triangle.wing[mirrored ? 2 - edge : edge];
        wings.open[edge] = tip == none;
        if (tip != none)
            wings.tips[edge] = multiply(mesh.source->vertices[tip], mesh.scale);
    }
    return wings;
}

Wings heightfieldWings(const HeightfieldShape& field, uint32_t index) {
    /// The neighbour's cell and its far sample, in columns and rows from this cell.
    struct Neighbour {
        int32_t cell[2];
        int32_t tip[2];
    };
    static constexpr Neighbour neighbours[2][3] = {{{{-1, 0}, {-1, 0}}, {{0, 1}, {1, 2}}, {{0, 0}, {1, 0}}},
                                                   {{{0, 0}, {0, 1}}, {{1, 0}, {2, 1}}, {{0, -1}, {0, -1}}}};
    const uint32_t column = index / 2 % (field.columns - 1);
    const uint32_t row = index / 2 / (field.columns - 1);
    const auto moved = [](uint32_t place, int32_t step) { return place + static_cast<uint32_t>(step); };
    const HeightTile& tile = field.tileAt(column, row);
    const auto isInner = [](uint32_t cell, uint32_t samples) {
        return cell % HeightTile::side - 1 < HeightTile::side - 2 && cell + 2 < samples;
    };
    const bool isDeepInTile = isInner(column, field.columns) && isInner(row, field.rows) && tile.holes.empty();
    const auto wingAt = [&](uint32_t edge, Wings& wings) KEEL_INLINE_LAMBDA {
        const Neighbour& next = neighbours[index % 2][edge];
        const uint32_t tipColumn = moved(column, next.tip[0]);
        const uint32_t tipRow = moved(row, next.tip[1]);
        if (isDeepInTile) {
            const int32_t toTip = next.tip[1] * static_cast<int32_t>(tile.columns) + next.tip[0];
            wings.tips[edge] = pointAt(field, tipColumn, tipRow, tile.corner(column, row)[toTip]);
        } else if (hasCell(field, moved(column, next.cell[0]), moved(row, next.cell[1]))) {
            wings.tips[edge] = samplePoint(field, tipColumn, tipRow);
        } else {
            wings.open[edge] = true;
        }
    };
    Wings wings{};
    wingAt(0, wings), wingAt(1, wings), wingAt(2, wings);
    return wings;
}

const Material* pick(const auto& materials, uint16_t index) {
    return index == bodyMaterial ? nullptr : &materials[index];
}

const Material* heightfieldMaterial(const HeightfieldShape& field, uint32_t index) {
    if (field.materials.empty())
        return nullptr;
    const uint32_t column = index / 2 % (field.columns - 1);
    const uint32_t row = index / 2 / (field.columns - 1);
    const HeightTile& tile = field.tileAt(column, row);
    const uint32_t cell = row % HeightTile::side * (tile.columns - 1) + column % HeightTile::side;
    return tile.materials.empty() ? nullptr : pick(field.materials, tile.materials[2 * cell + index % 2]);
}

}  // namespace

Wings wingsOf(const Shape& shape, uint32_t index) {
    return shape.type == ShapeType::Mesh ? meshWings(shape.as<MeshShape>(), index)
                                         : heightfieldWings(shape.as<HeightfieldShape>(), index);
}

const Material* triangleMaterial(const Shape& shape, uint32_t index) {
    if (shape.type == ShapeType::Mesh) {
        const MeshShape& source = *shape.as<MeshShape>().source;
        return pick(source.materials, source.triangles[index].material);
    }
    return heightfieldMaterial(shape.as<HeightfieldShape>(), index);
}

uint32_t triangleSource(const Shape& shape, uint32_t index) {
    return shape.type == ShapeType::Mesh ? shape.as<MeshShape>().source->triangles[index].source : index;
}

}  // namespace keel::detail
