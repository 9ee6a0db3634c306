// A triangle mesh as a few convex hulls.
//
// Each connected piece is cut by planes along its axes, always where that leaves the least volume of hulls, to a fixed
// depth. Cuts that saved too little are then undone from the leaves up, so one that pays only later, as the first
// through a ring does, is kept.
#pragma once

#include "io/gltf/meshes.hpp"

#include <keel/shapes.hpp>

namespace keel::detail::reading::gltf {

struct ConvexParts {
    std::vector<Geometry> hulls;  ///< Empty if the mesh has no area, or was too much work.
    bool exact = true;            ///< Every piece was closed and convex already.
};

/// `mesh` is in metres, and counter-clockwise. The work, counted in triangles, is taken from `budget`.
Result<ConvexParts> findConvexParts(const Triangles& mesh, uint64_t& budget, const Allocator& allocator);

}  // namespace keel::detail::reading::gltf
