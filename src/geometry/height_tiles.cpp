#include "geometry/height_tiles.hpp"

namespace keel::detail {
namespace {

constexpr uint32_t tileSide = HeightTile::side;

/// The part of a run of samples that lies in one tile, along one side.
struct TileRun {
    uint32_t tile;
    uint32_t tileSamples;  ///< How many the tile has along this side.
    uint32_t inTile;       ///< Where the part starts.
    uint32_t inRun;        ///< Likewise.
    uint32_t samples;
};

/// Calls `visit(part)` for each tile that has one of `count` samples from `first`, out of `total`, while it is true.
template <class Visit>
bool forEachTileRun(uint32_t first, uint32_t count, uint32_t total, Visit visit) {
    const uint32_t lastTile = min(first + count - 1, total - 2) / tileSide;
    for (uint32_t tile = (max(first, 1U) - 1) / tileSide; tile <= lastTile; ++tile) {
        const uint32_t start = tile * tileSide;
        const uint32_t end = min(start + tileSide + 1, total);
        const uint32_t from = max(first, start);
        if (!visit(TileRun{tile, end - start, from - start, from - first, min(first + count, end) - from}))
            return false;
    }
    return true;
}

template <class Visit>
bool forEachTileOf(const HeightfieldShape& field, const GridRect& rect, Visit visit) {
    return forEachTileRun(rect.firstRow, rect.rows, field.rows, [&](const TileRun& z) {
        return forEachTileRun(rect.firstColumn, rect.columns, field.columns,
                              [&](const TileRun& x) { return visit(x, z); });
    });
}

/// The tile, for writing, in a page that no other shape has. Null if memory is refused.
HeightTile* ownTile(HeightfieldShape& field, uint32_t tileColumn, uint32_t tileRow) {
    const uint32_t tileCount = field.tilesAcross * divideRoundingUp(field.rows - 1, tileSide);
    const uint32_t index = tileRow * field.tilesAcross + tileColumn;
    const uint32_t page = index / HeightPage::capacity;
    HeightPage* pages = field.pages.own(field.allocator, divideRoundingUp(tileCount, HeightPage::capacity));
    if (pages == nullptr)
        return nullptr;
    HeightTile* tiles =
        pages[page].tiles.own(field.allocator, min(tileCount - page * HeightPage::capacity, HeightPage::capacity));
    return tiles != nullptr ? &tiles[index % HeightPage::capacity] : nullptr;
}

HeightRange merged(const HeightRange& a, const HeightRange& b) { return {min(a.low, b.low), max(a.high, b.high)}; }

/// Of tiles or pages.
template <class Part>
HeightRange rangeOf(const SharedArray<Part>& parts) {
    HeightRange range;
    for (const Part& part : parts)
        range = merged(range, part.range);
    return range;
}

HeightRange rangeOf(const SharedArray<float>& heights) {
    const uint32_t inFours = heights.size() / 4 * 4;
    Float4 low = huge;
    Float4 high = -huge;
    for (uint32_t i = 0; i < inFours; i += 4) {
        low = min(low, loadFloat4(&heights[i]));
        high = max(high, loadFloat4(&heights[i]));
    }
    float lows[4];
    float highs[4];
    storeFloat4(lows, low);
    storeFloat4(highs, high);
    HeightRange range;
    for (uint32_t i = 0; i < 4; ++i) {
        const float rest = heights[heights.size() - 1 - i];
        range = merged(merged(range, {lows[i], highs[i]}), {rest, rest});
    }
    return range;
}

Aabb boundsOfSamples(const HeightfieldShape& field, const GridRect& rect, const HeightRange& range) {
    const auto place = [&](uint32_t sample) { return static_cast<float>(sample) * field.cellSize; };
    return {{place(rect.firstColumn), range.low, place(rect.firstRow)},
            {place(rect.firstColumn + rect.columns - 1), range.high, place(rect.firstRow + rect.rows - 1)}};
}

}  // namespace

bool writeHeights(HeightfieldShape& field, const GridRect& rect, std::span<const float> heights) {
    const bool written = forEachTileOf(field, rect, [&](const TileRun& x, const TileRun& z) {
        HeightTile* tile = ownTile(field, x.tile, z.tile);
        float* to = tile != nullptr ? tile->heights.own(field.allocator, x.tileSamples * z.tileSamples) : nullptr;
        if (to == nullptr)
            return false;
        tile->columns = x.tileSamples;
        for (size_t row = 0; row < z.samples; ++row)
            std::memcpy(&to[(z.inTile + row) * x.tileSamples + x.inTile],
                        &heights[(z.inRun + row) * rect.columns + x.inRun], x.samples * sizeof(float));
        tile->range = rangeOf(tile->heights);
        return true;
    });
    if (!written)
        return false;
    HeightPage* pages = field.pages.own(field.allocator, field.pages.size());
    uint32_t measured = none;
    forEachTileOf(field, rect, [&](const TileRun& x, const TileRun& z) {
        const uint32_t page = (z.tile * field.tilesAcross + x.tile) / HeightPage::capacity;
        if (std::exchange(measured, page) != page)
            pages[page].range = rangeOf(pages[page].tiles);
        return true;
    });
    field.bounds = boundsOfSamples(field, {0, 0, field.columns, field.rows}, rangeOf(field.pages));
    field.outerRadius = length(field.bounds.halfExtents());
    return true;
}

bool writeHoles(HeightfieldShape& field, const GridRect& rect, std::span<const uint32_t> cells, bool open) {
    for (const uint32_t cell : cells) {
        const uint32_t column = rect.firstColumn + cell % (rect.columns - 1);
        const uint32_t row = rect.firstRow + cell / (rect.columns - 1);
        if (field.tileAt(column, row).isHole(column, row) == open)
            continue;
        HeightTile* tile = ownTile(field, column / tileSide, row / tileSide);
        uint32_t* rows = tile != nullptr ? tile->holes.own(field.allocator, tileSide) : nullptr;
        if (rows == nullptr)
            return false;
        rows[row % tileSide] ^= 1U << column % tileSide;
        field.holeCount = open ? field.holeCount + 1 : field.holeCount - 1;
    }
    field.report.faces = 2 * ((field.columns - 1) * (field.rows - 1) - field.holeCount);
    return true;
}

bool writeMaterials(HeightfieldShape& field, const GridRect& rect, std::span<const uint16_t> choices,
                    std::span<const uint16_t> renumbered) {
    return forEachTileOf(field, rect, [&](const TileRun& x, const TileRun& z) {
        if (x.samples == 1 || z.samples == 1)
            return true;
        HeightTile* tile = ownTile(field, x.tile, z.tile);
        const uint32_t triangles = 2 * (x.tileSamples - 1) * (z.tileSamples - 1);
        uint16_t* materials = tile != nullptr ? tile->materials.own(field.allocator, triangles, bodyMaterial) : nullptr;
        if (materials == nullptr)
            return false;
        for (size_t row = 0; row + 1 < z.samples; ++row) {
            const uint16_t* from = &choices[2 * ((z.inRun + row) * (rect.columns - 1) + x.inRun)];
            uint16_t* to = &materials[2 * ((z.inTile + row) * (x.tileSamples - 1) + x.inTile)];
            for (uint32_t i = 0; i < 2 * (x.samples - 1); ++i)
                to[i] = from[i] == bodyMaterial ? bodyMaterial : renumbered[from[i]];
        }
        return true;
    });
}

Aabb boundsAround(const HeightfieldShape& field, const GridRect& rect) {
    GridRect wider{max(rect.firstColumn, 1U) - 1, max(rect.firstRow, 1U) - 1, 0, 0};
    wider.columns = min(rect.firstColumn + rect.columns + 1, field.columns) - wider.firstColumn;
    wider.rows = min(rect.firstRow + rect.rows + 1, field.rows) - wider.firstRow;
    HeightRange range;
    forEachTileOf(field, wider, [&](const TileRun& x, const TileRun& z) {
        const HeightTile& tile = field.tileAt(x.tile * tileSide, z.tile * tileSide);
        for (uint32_t row = z.inTile; row < z.inTile + z.samples; ++row) {
            for (const float height : std::span(&tile.heights[row * tile.columns + x.inTile], x.samples))
                range = merged(range, {height, height});
        }
        return true;
    });
    return boundsOfSamples(field, wider, range);
}

}  // namespace keel::detail
