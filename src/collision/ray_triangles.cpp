// Rays against meshes and heightfields.
#include "collision/ray_cast.hpp"
#include "collision/triangles.hpp"

namespace keel::detail {
namespace {

/// Finds the nearest of the triangles that it is shown, by Woop, Benthin and Wald's watertight test (2013). Space is
/// sheared so that the ray becomes the Z axis. The triangles on an edge then compute the same number for the side of it
/// that the ray passes, so no ray slips between them.
class TriangleRay {
public:
    KEEL_INLINE TriangleRay(const Double3& origin, const Double3& delta, bool twoSided, float reach)
        : twoSided_(twoSided), reach_(reach) {
        const Double3 size = abs(delta);
        z_ = size.x >= size.y && size.x >= size.z ? 0 : 1 + laneBits(size.z > size.y);
        x_ = (z_ + (delta[z_] > 0 ? 1 : 2)) % 3;
        y_ = 3 - x_ - z_;
        const double rate = 1 / delta[z_];
        shear_ = {delta[x_] * rate, delta[y_] * rate, rate};
        shearedOrigin_ = {origin[x_], origin[y_], origin[z_]};
    }

    KEEL_INLINE void test(const Float3& cornerA, const Float3& cornerB, const Float3& cornerC, uint32_t index) {
        const Double3 a = sheared(cornerA);
        const Double3 b = sheared(cornerB);
        const Double3 c = sheared(cornerC);
        // The corners' weights, which are all positive where the ray meets the front.
        const Double3 weights{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
        if (minComponent(weights) < 0 && (!twoSided_ || maxComponent(weights) > 0))
            return;
        const double total = weights.x + weights.y + weights.z;
        if (total == 0)
            return;
        const auto fraction = static_cast<float>(dot(weights, {a.z, b.z, c.z}) * shear_.z / total);
        if (fraction < 0 || fraction > reach_)
            return;
        const Double3 first = convert<double>(cornerA);
        const Double3 normal = cross(convert<double>(cornerB) - first, convert<double>(cornerC) - first);
        reach_ = abs(fraction);
        normal_ = total > 0 ? normal : -normal;
        index_ = index;
    }

    /// The fraction of the nearest hit so far.
    const float& reach() const { return reach_; }

    /// Its triangle's index, or `none`.
    uint32_t index() const { return index_; }
    /// Against the ray, and of any length.
    const Double3& normal() const { return normal_; }

private:
    KEEL_INLINE Double3 sheared(const Float3& point) const {
        const Double3 offset = Double3{point[x_], point[y_], point[z_]} - shearedOrigin_;
        return {offset.x - shear_.x * offset.z, offset.y - shear_.y * offset.z, offset.z};
    }

    uint32_t x_, y_, z_;  ///< The axes, ordered so that the ray runs mostly along the last.
    Double3 shearedOrigin_;
    Double3 shear_;
    bool twoSided_;
    float reach_;
    Double3 normal_{};
    uint32_t index_ = none;
};

/// Some of the ray, by its fractions; none if they are out of order.
struct Interval {
    double from;
    double to;
};

/// One coordinate of the ray.
struct Track {
    double start;
    double speed;
    double rate = speed == 0 ? 0 : 1 / speed;

    /// The part of `interval` in which it is from `low` to `high`.
    KEEL_INLINE Interval clip(const Interval& interval, double low, double high) const {
        if (speed == 0)
            return start >= low && start <= high ? interval : Interval{1, 0};
        const double a = (low - start) * rate;
        const double b = (high - start) * rate;
        return {max(interval.from, min(a, b)), min(interval.to, max(a, b))};
    }

    KEEL_INLINE double lowest(const Interval& interval) const {
        return start + min(speed * interval.from, speed * interval.to);
    }
    KEEL_INLINE double highest(const Interval& interval) const {
        return start + max(speed * interval.from, speed * interval.to);
    }
};

/// The ray along one of a heightfield's sides, in cells.
struct GridTrack {
    Track track;
    double cellCount;
    /// Covers the rounding of the samples' places, so that a ray along a grid line tries the cells on both sides.
    double padding = 2e-7 * cellCount;

    KEEL_INLINE Interval clipToCells(const Interval& interval, double first, double count) const {
        return track.clip(interval, first - padding, first + count + padding);
    }
    KEEL_INLINE uint32_t lowestCell(const Interval& interval) const { return cellAt(track.lowest(interval) - padding); }
    KEEL_INLINE uint32_t highestCell(const Interval& interval) const {
        return cellAt(track.highest(interval) + padding);
    }
    KEEL_INLINE uint32_t cellAt(double place) const { return static_cast<uint32_t>(clamp(place, 0.0, cellCount - 1)); }
};

/// Crosses the grid one strip of cells at a time, along the side on which the ray moves faster, so that it touches few
/// cells in each.
void walkGrid(const HeightfieldShape& field, const Double3& origin, const Double3& delta, TriangleRay& ray) {
    const GridTrack alongX{{origin.x / field.cellSize, delta.x / field.cellSize}, field.columns - 1.0};
    const GridTrack alongZ{{origin.z / field.cellSize, delta.z / field.cellSize}, field.rows - 1.0};
    const Track height{origin.y, delta.y};
    const double slack = 1e-12 * (abs(origin.y) + abs(delta.y));
    Interval inside = height.clip({0, ray.reach()}, field.bounds.low.y - slack, field.bounds.high.y + slack);
    inside = alongZ.clipToCells(alongX.clipToCells(inside, 0, alongX.cellCount), 0, alongZ.cellCount);
    if (inside.from > inside.to)
        return;
    const bool stripsAreColumns = abs(delta.x) >= abs(delta.z);
    const GridTrack& fast = stripsAreColumns ? alongX : alongZ;
    const GridTrack& slow = stripsAreColumns ? alongZ : alongX;
    const uint32_t lowest = fast.lowestCell(inside);
    const uint32_t highest = fast.highestCell(inside);
    for (uint32_t step = 0; step <= highest - lowest; ++step) {
        const uint32_t strip = fast.track.speed >= 0 ? lowest + step : highest - step;
        const Interval inStrip = fast.clipToCells(inside, strip, 1);
        if (inStrip.from > ray.reach())
            return;
        const double low = height.lowest(inStrip) - slack;
        const double high = height.highest(inStrip) + slack;
        for (uint32_t cell = slow.lowestCell(inStrip), last = slow.highestCell(inStrip); cell <= last; ++cell) {
            const uint32_t column = stripsAreColumns ? strip : cell;
            const uint32_t row = stripsAreColumns ? cell : strip;
            const HeightTile& tile = field.tileAt(column, row);
            const CellHeights heights = CellHeights::of(tile, column, row);
            if (heights.highest() >= low && heights.lowest() <= high && !tile.isHole(column, row))
                forEachInCell(field, column, row, heights, [&](const Triangle& triangle) {
                    ray.test(triangle.corners[0], triangle.corners[1], triangle.corners[2], triangle.index);
                });
        }
    }
}

}  // namespace

/// Works in the frame of the source's triangles, where a mirrored mesh's front is the usual one.
bool castRayAtMesh(const MeshShape& mesh, const Float3& origin, const Float3& delta, ShapeHit& nearest) {
    const Double3 unscale{1.0 / mesh.scale.x, 1.0 / mesh.scale.y, 1.0 / mesh.scale.z};
    const Double3 from = multiply(convert<double>(origin), unscale);
    const Double3 along = multiply(convert<double>(delta), unscale);
    const RayTriangle* triangles = mesh.source->rayTriangles.data();
    const Float3* vertices = mesh.source->vertices.data();
    TriangleRay ray(from, along, mesh.twoSided, nearest.fraction);
    const auto testRun = [&](uint32_t item) KEEL_INLINE_LAMBDA {
        const auto [first, count] = TriangleRun::fromItem(item);
        prefetch(&triangles[first + count / 2]);
        prefetch(&triangles[first + count - 1]);
        for (uint32_t index = first; index < first + count; ++index) {
            const uint32_t* corner = triangles[index].vertex;
            ray.test(vertices[corner[0]], vertices[corner[1]], vertices[corner[2]], index);
        }
    };
    forEachAlong(mesh.source->rayTree.data(), {convert<float>(from), convert<float>(along), {}}, ray.reach(), testRun);
    if (ray.index() == none)
        return false;
    nearest = {.fraction = ray.reach(),
               .normal = convert<float>(normalized(multiply(ray.normal(), unscale))),
               .triangle = triangles[ray.index()].source,
               .material = mesh.source->materials.empty() ? nullptr : triangleMaterial(mesh, ray.index())};
    return true;
}

bool castRayAtHeightfield(const HeightfieldShape& field, const Float3& origin, const Float3& delta, ShapeHit& nearest) {
    TriangleRay ray(convert<double>(origin), convert<double>(delta), false, nearest.fraction);
    walkGrid(field, convert<double>(origin), convert<double>(delta), ray);
    if (ray.index() == none)
        return false;
    nearest = {.fraction = ray.reach(),
               .normal = convert<float>(normalized(ray.normal())),
               .triangle = ray.index(),
               .material = triangleMaterial(field, ray.index())};
    return true;
}

}  // namespace keel::detail
