/// @file
/// Changing large parts of a world at once.
#pragma once

#include <keel/array.hpp>
#include <keel/material.hpp>

#include <cstdint>

namespace keel {

/// For `World::addBodies` and `World::removeBodies`.
struct BatchOptions {
    /// Whether sleepers wake that a removed body touched or was jointed to, or that an added one touches. A body that
    /// is added awake wakes what it touches in any case.
    bool wakeNeighbors = true;
};

/// A rectangle of a heightfield's samples, with the cells between them. Its samples, cells and triangles are numbered
/// as in a `Heightfield` of the rectangle's size. What an empty array stands for stays as it was.
struct HeightfieldPatch {
    /// In `triangleMaterials`, stands for the body's material.
    static constexpr std::uint16_t bodyMaterial = 0xFFFF;

    std::uint32_t firstColumn = 0;  ///< Of its first sample, along X in the heightfield.
    std::uint32_t firstRow = 0;     ///< Likewise, along Z.
    std::uint32_t columns = 0;      ///< Samples along X.
    std::uint32_t rows = 0;         ///< Samples along Z.
    Array<float> heights{};         ///< m, row by row.
    Array<std::uint32_t> holes{};   ///< The cells to open.
    Array<std::uint32_t> filled{};  ///< The cells to close. One that is in `holes` too ends open.
    Array<Material> materials{};    ///< What `triangleMaterials` chooses from.
    /// For each triangle, an index into `materials`, or `bodyMaterial`.
    Array<std::uint16_t> triangleMaterials{};
};

}  // namespace keel
