#pragma once

#include "engines/setup.hpp"
#include "measure/space.hpp"

#include <optional>
#include <vector>

namespace keel::bench {

/// All the points within `radius` of a convex core, which may be a point, a segment or flat.
struct Solid {
    std::vector<Double3> vertices{};
    std::vector<Double3> normals{};                   ///< Of the faces; of any length and either sign.
    std::vector<std::array<std::size_t, 2>> edges{};  ///< Indices into `vertices`.
    double radius = 0;
};

/// None for a mesh or heightfield.
std::optional<Solid> solidOf(const ShapeSpec& shape);
Solid solidOf(const Triangle& triangle);
Solid placed(Solid solid, const Pose& pose);
/// A point well inside a convex shape, in its frame. A hull's origin need not be one.
Double3 centreOf(const ShapeSpec& shape);

/// The shortest move that parts two solids, in metres, or `atLeast` if that is more. A larger `atLeast` is quicker.
double overlapOf(const Solid& a, const Solid& b, double atLeast = 0);

}  // namespace keel::bench
