// Choosing the points whose Voronoi cells are a fracture's pieces.
#pragma once

#include "geometry/site_grid.hpp"

#include <keel/fracture.hpp>

namespace keel::detail {

/// Fills `sites` with `options.count` points of `whole`, which is `shape` as a polyhedron. No two are nearer than a
/// quarter of their even spacing.
Status scatterSites(const Shape& shape, const Polyhedron& whole, const FractureOptions& options, SiteGrid& sites);

}  // namespace keel::detail
