// A shape's Voronoi cells, cut one at a time.
#pragma once

#include "geometry/site_grid.hpp"
#include "geometry/wireframe.hpp"

#include <keel/fracture.hpp>

namespace keel::detail {

class VoronoiCells {
public:
    explicit VoronoiCells(const Allocator& allocator)
        : whole_(allocator), cell_(allocator), sites_(allocator), uncut_(allocator), wires_(allocator),
          found_(allocator), shell_(allocator) {}

    /// Checks the shape and the options, and chooses the sites.
    Status prepare(const Shape& shape, const FractureOptions& options);
    /// Of all the cells together, m³.
    double wholeVolume() const { return frame_.volumeOut(bulkOf(whole_).volume); }
    /// Works out one site's cell, for the calls below.
    Status cut(uint32_t site);

    /// About its centroid. A face's label is the site across it.
    const Polyhedron& cell() const { return cell_; }
    /// The cell's volume, and its centroid in the shape's frame.
    const Bulk& bulk() const { return bulk_; }

private:
    struct Neighbour {
        double distanceSquared;
        uint32_t site;
        uint32_t band;
    };

    void findShell(uint32_t site, double inner, double outer);
    bool cutByNeighbours(uint32_t site);
    double securityRadius(const Double3& center) const;

    CuttingFrame frame_;  ///< Of all but `cell_` and `bulk_`.
    Polyhedron whole_;
    Polyhedron cell_;
    Bulk bulk_{};
    SiteGrid sites_;
    Wireframe uncut_;
    Wireframe wires_;  ///< Of the cell that is being cut.
    Buffer<Neighbour> found_;
    Buffer<Neighbour> shell_;
};

}  // namespace keel::detail
