// Writing a heightfield's tiles. Each call copies only the shared arrays that it changes, and is false if memory was
// refused, which leaves the shape fit only to be released.
#pragma once

#include "geometry/shape.hpp"

#include <span>

namespace keel::detail {

/// A rectangle of a heightfield's samples, with the cells between them.
struct GridRect {
    uint32_t firstColumn;
    uint32_t firstRow;
    uint32_t columns;
    uint32_t rows;

    uint32_t cellCount() const { return (columns - 1) * (rows - 1); }
};

/// Sets the samples, given row by row, and the shape's bounds. A new shape is made by writing all of them.
[[nodiscard]] bool writeHeights(HeightfieldShape& field, const GridRect& rect, std::span<const float> heights);
/// Opens or closes some of the rectangle's cells.
[[nodiscard]] bool writeHoles(HeightfieldShape& field, const GridRect& rect, std::span<const uint32_t> cells,
                              bool open);
/// Gives the rectangle's triangle i the material `renumbered[choices[i]]`, or the body's for that choice.
[[nodiscard]] bool writeMaterials(HeightfieldShape& field, const GridRect& rect, std::span<const uint16_t> choices,
                                  std::span<const uint16_t> renumbered);

/// Holds the rectangle's samples and every triangle that has one of them as a corner.
Aabb boundsAround(const HeightfieldShape& field, const GridRect& rect);

}  // namespace keel::detail
