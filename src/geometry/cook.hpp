// Cooking the definitions that refer to other shapes, which a world may name by id.
#pragma once

#include "geometry/shape.hpp"

#include <keel/shapes.hpp>

namespace keel::detail {

/// Finds a world's shapes. The default has no world, and finds none.
struct ShapeLookup {
    const Shape* (*find)(const void* world, ShapeId id) = nullptr;  ///< Null for a null or stale id.
    const void* world = nullptr;
};

Result<Geometry> cookCompound(const Compound& compound, const Allocator& allocator, const ShapeLookup& lookup);
Result<Geometry> cookScaled(const Scaled& scaled, const Allocator& allocator, const ShapeLookup& lookup);

}  // namespace keel::detail
