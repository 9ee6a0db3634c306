// A cell is the whole shape, cut half way to each other site, nearest first. A site more than twice as far off as the
// cell's furthest vertex cannot cut it (the security radius of Lévy and Bonneel, 2013), so the work for each cell does
// not grow with their number.
#include "geometry/voronoi.hpp"

#include "geometry/cooking.hpp"
#include "geometry/fracture_sites.hpp"

namespace keel::detail {
namespace {

/// The pieces of a shape whose inner radius is under this share of its outer one would be too flat for a hull.
constexpr float leastBreakableThickness = 1e-5f;

Status checkBreakable(const Shape& shape) {
    if (shape.type != ShapeType::Box && shape.type != ShapeType::Hull)
        return makeError(ErrorCode::InvalidArgument, "the shape is a {}, which cannot be cut; give a box or a hull",
                         nameOf(shape.type));
    if (shape.innerRadius < leastBreakableThickness * shape.outerRadius)
        return makeError(ErrorCode::DegenerateGeometry,
                         "the shape is {:.2g} m thick and {:.2g} m across, too thin to cut; make it at least {:.2g} m "
                         "thick",
                         2 * shape.innerRadius, 2 * shape.outerRadius, 2 * leastBreakableThickness * shape.outerRadius);
    return {};
}

Status checkFractureOptions(const FractureOptions& options) {
    KEEL_TRY(checkRange("FractureOptions.count", options.count, 1, limits::maxPieces));
    if (options.impact)
        KEEL_TRY(checkVector("FractureOptions.impact", *options.impact, limits::maxCoordinate));
    if (options.impactRadius)
        KEEL_TRY(checkSize("FractureOptions.impactRadius", *options.impactRadius));
    return {};
}

}  // namespace

Status VoronoiCells::prepare(const Shape& shape, const FractureOptions& options) {
    KEEL_TRY(checkBreakable(shape));
    KEEL_TRY(checkFractureOptions(options));
    frame_ = CuttingFrame(shape);
    if (!whole_.assign(shape, frame_) || !uncut_.assign(whole_) || !found_.reserve(options.count) ||
        !shell_.reserve(options.count))
        return outOfMemory("a fracture");
    return scatterSites(whole_, frame_, options, sites_);
}

Status VoronoiCells::cut(uint32_t site) {
    if (!wires_.assign(uncut_) || !cutByNeighbours(site) || !wires_.toPolyhedron(cell_))
        return outOfMemory("a fracture");
    const Bulk bulk = bulkOf(cell_);
    for (Double3& vertex : cell_.vertices)
        vertex = frame_.offsetOut(vertex - bulk.centroid);
    bulk_ = {frame_.volumeOut(bulk.volume), frame_.pointOut(bulk.centroid)};
    return {};
}

/// Lists the other sites from `inner` up to `outer` away, nearest first. The order only saves work, so a counting sort
/// into bands is close enough.
void VoronoiCells::findShell(uint32_t site, double inner, double outer) {
    constexpr uint32_t bands = 64;
    const double scale = bands / (squared(outer) - squared(inner));
    uint32_t places[bands] = {};
    found_.clear();
    sites_.forEachWithin(sites_[site], outer, [&](uint32_t other, double distanceSquared) {
        if (other == site || distanceSquared < squared(inner))
            return;
        const auto band = static_cast<uint32_t>(min((distanceSquared - squared(inner)) * scale, bands - 1.0));
        found_.push({distanceSquared, other, band});
        ++places[band];
    });
    uint32_t total = 0;
    for (uint32_t& place : places)
        total += std::exchange(place, total);
    shell_.copyFrom(found_);
    for (const Neighbour& neighbour : found_)
        shell_[places[neighbour.band]++] = neighbour;
}

/// The two cells beside a plane work it out to the same bits, but for the normal's sign.
bool VoronoiCells::cutByNeighbours(uint32_t site) {
    const Double3 center = sites_[site];
    double security = securityRadius(center);
    double inner = 0;
    double outer = 1.5 * sites_.binSize();
    while (inner < security) {
        findShell(site, inner, outer);
        for (const auto& [distanceSquared, other, band] : shell_) {
            if (distanceSquared >= squared(security))
                continue;
            const HalfSpace nearer{sites_[other] - center, (sites_[other] + center) * 0.5};
            const Wireframe::Outcome outcome = wires_.cut(nearer, other);
            if (outcome == Wireframe::Outcome::OutOfMemory)
                return false;
            if (outcome == Wireframe::Outcome::Cut)
                security = securityRadius(center);
        }
        inner = std::exchange(outer, min(1.5 * outer, security));
    }
    return true;
}

double VoronoiCells::securityRadius(const Double3& center) const {
    double furthest = 0;
    for (const Double3& vertex : wires_.vertices())
        furthest = max(furthest, lengthSquared(vertex - center));
    return 2 * sqrt(furthest);
}

}  // namespace keel::detail
