// Rays against heightfields.
#include "collision/ray_triangle.hpp"
#include "collision/triangles.hpp"

namespace keel::detail {
namespace {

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
/// cells in each. It passes over the strips of a tile at once if it stays above or below that.
class GridWalk {
public:
    KEEL_INLINE GridWalk(const HeightfieldShape& field, const ShapeRay& line, TriangleRay& ray)
        : field_(field), ray_(ray), fastIsX_(abs(line.delta.x) >= abs(line.delta.z)), fast_(trackOf(line, fastIsX_)),
          slow_(trackOf(line, !fastIsX_)), height_{line.origin.y, line.delta.y},
          slack_(1e-12 * (abs(line.origin.y) + abs(line.delta.y))) {
        inside_ = height_.clip({-line.lead, reach()}, field.bounds.low.y - slack_, field.bounds.high.y + slack_);
        inside_ = slow_.clipToCells(fast_.clipToCells(inside_, 0, fast_.cellCount), 0, slow_.cellCount);
    }

    KEEL_INLINE void run() {
        if (inside_.from > inside_.to)
            return;
        const uint32_t lowest = fast_.lowestCell(inside_);
        const uint32_t highest = fast_.highestCell(inside_);
        const bool forward = fast_.track.speed >= 0;
        for (uint32_t step = 0; step <= highest - lowest;) {
            const uint32_t strip = forward ? lowest + step : highest - step;
            const uint32_t first = strip / side * side;
            const Interval inTiles = fast_.clipToCells(inside_, first, side);
            if (inTiles.from > reach())
                return;
            const uint32_t end = min(step + (forward ? first + side - strip : strip - first + 1), highest - lowest + 1);
            if (!nearsTiles(first, inTiles))
                step = end;
            for (; step < end; ++step) {
                if (!crossStrip(forward ? lowest + step : highest - step))
                    return;
            }
        }
    }

private:
    static constexpr uint32_t side = HeightTile::side;

    KEEL_INLINE GridTrack trackOf(const ShapeRay& line, bool alongX) const {
        const uint32_t axis = alongX ? 0 : 2;
        return {{line.origin[axis] / field_.cellSize, line.delta[axis] / field_.cellSize},
                (alongX ? field_.columns : field_.rows) - 1.0};
    }

    /// A hit just beyond the ray's reach may be rounded to it.
    KEEL_INLINE double reach() const { return ray_.reach() < 0 ? -1e300 : 1.0000002 * ray_.reach(); }

    KEEL_INLINE bool spans(const Interval& interval, float low, float high) const {
        return high >= height_.lowest(interval) - slack_ && low <= height_.highest(interval) + slack_;
    }

    KEEL_INLINE bool nearsTiles(uint32_t strip, const Interval& interval) const {
        for (uint32_t cell = slow_.lowestCell(interval) / side * side; cell <= slow_.highestCell(interval);
             cell += side) {
            const HeightRange& range = field_.tileAt(fastIsX_ ? strip : cell, fastIsX_ ? cell : strip).range;
            if (spans(interval, range.low, range.high))
                return true;
        }
        return false;
    }

    /// False if the strip is out of reach.
    KEEL_INLINE bool crossStrip(uint32_t strip) {
        const Interval inStrip = fast_.clipToCells(inside_, strip, 1);
        if (inStrip.from > reach())
            return false;
        for (uint32_t cell = slow_.lowestCell(inStrip), last = slow_.highestCell(inStrip); cell <= last; ++cell) {
            const uint32_t column = fastIsX_ ? strip : cell;
            const uint32_t row = fastIsX_ ? cell : strip;
            const HeightTile& tile = field_.tileAt(column, row);
            const CellHeights heights = CellHeights::of(tile, column, row);
            if (!spans(inStrip, heights.lowest(), heights.highest()) || tile.isHole(column, row))
                continue;
            forEachInCell(field_, column, row, heights, [&](const Triangle& triangle) {
                const auto& [a, b, c] = triangle.corners;
                ray_.test(ray_.permuted(a), ray_.permuted(b), ray_.permuted(c), triangle.index);
            });
        }
        return true;
    }

    const HeightfieldShape& field_;
    TriangleRay& ray_;
    bool fastIsX_;
    GridTrack fast_;
    GridTrack slow_;
    Track height_;
    double slack_;  ///< m, for the rounding of the ray's height.
    Interval inside_{};
};

}  // namespace

bool castRayAtHeightfield(const HeightfieldShape& field, const ShapeRay& ray, ShapeHit& nearest) {
    TriangleRay triangles(ray, false, nearest.fraction);
    GridWalk(field, ray, triangles).run();
    if (triangles.index() == none)
        return false;
    nearest = {.fraction = triangles.fraction(),
               .normal = convert<float>(normalized(triangles.normal())),
               .triangle = triangles.index(),
               .material = triangleMaterial(field, triangles.index())};
    return true;
}

}  // namespace keel::detail
