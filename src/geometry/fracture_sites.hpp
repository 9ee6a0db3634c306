// Choosing the points whose Voronoi cells are a fracture's pieces.
#pragma once

#include "geometry/site_grid.hpp"

#include <keel/fracture.hpp>

namespace keel::detail {

/// Fills `sites` with `options.count` points of `whole`, which lies in `frame`. No two are nearer than a
/// quarter of their even spacing.
Status scatterSites(const Polyhedron& whole, const CuttingFrame& frame, const FractureOptions& options,
                    SiteGrid& sites);

}  // namespace keel::detail
