// A node's `motion`.
#pragma once

#include "io/gltf/physics/layout.hpp"

namespace keel::detail::reading::gltf {

struct Motion {
    BodyDef def;  ///< With its type, velocities and mass.
    Frame frame;
};

Result<Motion> readMotion(const Layout& layout, uint32_t node, float density);

/// What a dynamic body with this definition and shape will have.
MassProperties massOfBody(const BodyDef& def, const Geometry& shape);

}  // namespace keel::detail::reading::gltf
