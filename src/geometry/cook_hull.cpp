#include "geometry/cooking.hpp"
#include "geometry/hull_polygons.hpp"
#include "geometry/hull_thinning.hpp"

namespace keel {
namespace detail {
namespace {

using Points = std::span<const Vec3>;

/// How far rounding can put a point from the plane of three others, as a share of the largest coordinate.
constexpr double roundingShare = 4e-7;
/// Points that span no more than this many roundings have no width.
constexpr double flatRoundings = 8;
/// Detail under this share of the hull's length is smoothed away, unless the hull is very thin.
constexpr double detailShare = 5e-6;

Double3 precise(const Vec3& point) { return convert<double>(fromApi(point)); }

/// The space between two parallel planes.
struct Slab {
    Double3 normal{};
    double low = huge;
    double high = -huge;

    double width() const { return high - low; }
};

Slab slabAround(Points points, const Double3& normal) {
    Slab slab{normal};
    for (const Vec3& point : points) {
        const double height = dot(normal, precise(point));
        slab = {normal, min(slab.low, height), max(slab.high, height)};
    }
    return slab;
}

/// How far the points reach, in metres.
struct Spread {
    Double3 lowCorner;
    double length;    ///< The longest side of their box.
    double rounding;  ///< What float coordinates blur at this distance from the origin.
    Slab slab;        ///< Within a small factor of the thinnest.

    bool isFlat() const { return slab.width() <= flatRoundings * rounding; }
};

/// Refuses points that span no area.
Result<Spread> measureSpread(Points points) {
    Aabb box = Aabb::empty();
    for (const Vec3& point : points)
        box = merged(box, fromApi(point));
    const double longest = maxComponent(convert<double>(box.high) - convert<double>(box.low));
    const double rounding = roundingShare * maxComponent(max(abs(box.low), abs(box.high)));
    if (longest < max<double>(limits::minShapeSize, flatRoundings * rounding))
        return makeError(ErrorCode::DegenerateGeometry,
                         "Hull.points are a single point, at ({:g}, {:g}, {:g}); give 4 or more that span a volume",
                         points[0].x, points[0].y, points[0].z);
    const WideTriangle wide = findWideTriangle(points.size(), [&](uint32_t i) { return precise(points[i]); });
    const Double3 line = precise(points[wide.b]) - precise(points[wide.a]);
    const Double3 normal = cross(line, precise(points[wide.c]) - precise(points[wide.a]));
    if (length(normal) <= flatRoundings * rounding * length(line))
        return makeError(
            ErrorCode::DegenerateGeometry,
            "Hull.points are collinear, on a line {:g} m long; give points that span a volume, or use a Capsule",
            length(line));
    return Spread{convert<double>(box.low), longest, rounding, slabAround(points, normalized(normal))};
}

Error coplanarError(const Spread& spread) {
    return makeError(
        ErrorCode::DegenerateGeometry,
        "Hull.points are coplanar, to within {:.2g} m; give points that span a volume, or a Hull.thickness "
        "above {:.2g} to make a plate",
        spread.slab.width(), max<double>(limits::minShapeSize, 2 * flatRoundings * spread.rounding));
}

Result<Geometry> cookSolid(Points points, const Spread& spread, uint32_t budget, const Allocator& allocator) {
    if (spread.isFlat())
        return coplanarError(spread);
    const double stepsPerMetre = (hullGridSize - 1) / spread.length;
    const double tolerance =
        stepsPerMetre * max(spread.rounding, min(detailShare * spread.length, spread.slab.width() / 64));
    // Thinning a hull that is a few times too fine keeps more volume than stopping at the budget does.
    const uint32_t ample = 3 * budget + 64;
    Buffer<GridPoint> grid(allocator);
    Quickhull hull(allocator);
    if (!grid.reserve(points.size()) || !hull.reserve(points.size(), ample))
        return outOfMemory("a hull");
    for (const Vec3& point : points)
        grid.push({convert<int32_t>((precise(point) - spread.lowCorner) * stepsPerMetre), grid.size()});

    const Quickhull::Outcome outcome = hull.build(grid, tolerance, ample);
    const Thinning thinning =
        outcome == Quickhull::Outcome::Flat ? Thinning::Flat : thinHull(hull, grid, tolerance, budget);
    if (thinning == Thinning::Flat)
        return coplanarError(spread);

    Draft<HullShape> shape(allocator);
    if (thinning == Thinning::OutOfMemory || !shape || !shape->vertices.reserve(grid.size()))
        return outOfMemory("a hull");
    for (const GridPoint& vertex : grid)
        shape->vertices.push(fromApi(points[vertex.source]));
    if (!buildPolygons(hull, tolerance, *shape))
        return outOfMemory("a hull");
    measureSolid(*shape);
    shape->report.simplified = thinning == Thinning::Simplified || outcome == Quickhull::Outcome::Partial;
    return shape.finish();
}

/// Flattens the points on to the middle of `slab`, and puts a copy of them on each side.
Result<Geometry> cookPlate(const Hull& hull, const Slab& slab, const Allocator& allocator) {
    Buffer<Vec3> sides(allocator);
    if (!sides.reserve(2 * hull.points.size()))
        return outOfMemory("a hull");
    for (const Vec3& point : hull.points) {
        const double toMiddle = (slab.low + slab.high) / 2 - dot(slab.normal, precise(point));
        for (const double side : {-0.5, 0.5})
            sides.push(toApi(convert<float>(precise(point) + slab.normal * (toMiddle + side * hull.thickness))));
    }
    const Result<Spread> spread = measureSpread(sides);
    KEEL_TRY(spread);
    return cookSolid(sides, *spread, hull.maxVertices, allocator);
}

/// The thinnest of the slabs that lie along a face of `shape`, which is the hull of `points`.
Slab thinnestSlab(Points points, const HullShape& shape) {
    const uint32_t face = bestIndex(shape.planes.size(), [&](uint32_t i) {
        float lowest = huge;
        for (const Float3& vertex : shape.vertices)
            lowest = min(lowest, dot(shape.planes[i].normal, vertex));
        return lowest - shape.planes[i].offset;
    });
    return slabAround(points, normalized(convert<double>(shape.planes[face].normal)));
}

Status checkHull(const Hull& hull) {
    if (hull.points.empty())
        return makeError(ErrorCode::DegenerateGeometry,
                         "Hull.points is empty; give 4 or more points that span a volume");
    KEEL_TRY(checkCount("Hull.points", hull.points.size(), limits::maxHullPoints));
    KEEL_TRY(checkRange("Hull.maxVertices", hull.maxVertices, 4, limits::maxHullVertices));
    if (hull.thickness != 0)
        KEEL_TRY(checkSize("Hull.thickness", hull.thickness));
    return checkPoints("Hull.points", hull.points);
}

}  // namespace

void measureSolid(HullShape& shape) {
    enclose(shape, shape.vertices);
    shape.unitMass = integrateUnitMass(shape);
    shape.innerCenter = convert<float>(shape.unitMass.center);
    double nearest = huge;
    for (const Plane& plane : shape.planes)
        nearest = min(nearest, plane.offset - dot(convert<double>(plane.normal), convert<double>(shape.innerCenter)));
    shape.innerRadius = shape.thinnest = static_cast<float>(max(nearest, 0.0));
    shape.report.vertices = shape.vertices.size();
    shape.report.faces = shape.faces.size();
}

}  // namespace detail

Result<Geometry> cook(const Hull& hull, const Allocator& allocator) {
    using namespace detail;
    const FloatMode mode;
    KEEL_TRY(checkHull(hull));
    const Result<Spread> spread = measureSpread(hull.points);
    KEEL_TRY(spread);
    if (hull.thickness > 0 && spread->isFlat())
        return cookPlate(hull, spread->slab, allocator);
    Result<Geometry> solid = cookSolid(hull.points, *spread, hull.maxVertices, allocator);
    if (!solid || hull.thickness == 0)
        return solid;
    const Slab slab = thinnestSlab(hull.points, GeometryAccess::shapeOf(*solid)->as<HullShape>());
    return slab.width() < hull.thickness ? cookPlate(hull, slab, allocator) : std::move(solid);
}

}  // namespace keel
