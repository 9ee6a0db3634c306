// The shapes of KHR_implicit_shapes.
#pragma once

#include "io/gltf/physics/layout.hpp"

namespace keel::detail::reading::gltf {

/// What a shape is wanted for.
enum class ShapeUse : uint8_t {
    Surface,  ///< A static or kinematic collider, which may be triangles.
    Solid,    ///< A dynamic collider or a trigger, which must have an inside.
};

/// m. A solid that is flat becomes a plate this thick.
inline constexpr float plateThickness = 0.002f;

/// Cooks an item of `shapes`, stretched, for a node. The geometry is null if the shape's type is not known.
Result<Geometry> cookImplicit(const Layout& layout, uint32_t node, const JsonValue& shape, const Double3x3& stretch,
                              ShapeUse use, const Allocator& allocator);

}  // namespace keel::detail::reading::gltf
