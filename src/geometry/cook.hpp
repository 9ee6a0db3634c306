// Cooking the definitions that refer to other shapes, which a world may name by id.
#pragma once

#include "geometry/shape.hpp"

#include <keel/shapes.hpp>
#include <keel/streaming.hpp>

namespace keel::detail {

/// Finds a world's shapes. The default has no world, and finds none.
struct ShapeLookup {
    const Shape* (*find)(const void* world, ShapeId id) = nullptr;  ///< Null for a null or stale id.
    const void* world = nullptr;
};

Result<Geometry> cookCompound(const Compound& compound, const Allocator& allocator, const ShapeLookup& lookup);
/// From the parts of a compound that was cooked before, which are checked.
Result<Geometry> cookFlatCompound(std::span<const CompoundPart> parts, const Allocator& allocator);
Result<Geometry> cookScaled(const Scaled& scaled, const Allocator& allocator, const ShapeLookup& lookup);
/// A new heightfield that differs from `field` in the patch, and shares the rest.
Result<Geometry> cookPatched(const HeightfieldShape& field, const HeightfieldPatch& patch, const Allocator& allocator);

}  // namespace keel::detail
