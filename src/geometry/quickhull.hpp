// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) on an integer grid. Which side of a triangle a point lies on is
// decided exactly, so the result is closed and convex whatever the input.
#pragma once

#include "core/buffer.hpp"
#include "math/vector.hpp"

namespace keel::detail {

/// Coordinates run from 0 to this, which keeps a cross product within 64 bits.
inline constexpr int32_t hullGridSize = 1 << 30;

struct GridPoint {
    Vector3<int32_t> position;
    uint32_t source;  ///< The caller's number for it.
};

/// All lengths are grid steps.
class Quickhull {
public:
    /// Edge i runs from vertex i to vertex (i + 1) % 3, counter-clockwise seen from outside.
    struct Triangle {
        uint32_t vertex[3];     ///< Indices into the points.
        uint32_t neighbour[3];  ///< Across each edge.
        Vector3<std::int64_t> normal;
        double doubleArea;      ///< The length of `normal`.
        uint32_t firstOutside;  ///< Heads a list of points above it that are yet to be added, the highest first.
        double topHeight;
        bool isLit;  ///< Seen from the point in hand.

        Double3 unitNormal() const { return convert<double>(normal) / doubleArea; }
        /// The edge that starts at one of its vertices.
        uint32_t edgeFrom(uint32_t point) const {
            return (vertex[1] == point ? 1U : 0U) + (vertex[2] == point ? 2U : 0U);
        }
    };

    /// What a point would add to the hull.
    struct Gain {
        double volume = 0;
        double distance = 0;
    };

    enum class Outcome : uint8_t { Whole, Partial, Flat };

    explicit Quickhull(const Allocator& allocator)
        : links_(allocator), triangles_(allocator), lit_(allocator), cone_(allocator) {}

    /// Makes room for `build`, which allocates nothing.
    [[nodiscard]] bool reserve(size_t pointCount, uint32_t maxVertices);

    /// Adds the furthest points first, until the rest are within `tolerance` or the hull has `maxVertices`, which
    /// leaves it `Partial`. Borrows `points`.
    Outcome build(std::span<const GridPoint> points, double tolerance, uint32_t maxVertices);

    std::span<const GridPoint> points() const { return points_; }
    std::span<const Triangle> triangles() const { return triangles_; }
    /// The four points that it started from, which span a volume.
    std::span<const uint32_t, 4> seeds() const { return seeds_; }
    Double3 position(uint32_t point) const { return convert<double>(points_[point].position); }
    Gain gainFrom(const GridPoint& point) const;

private:
    struct Link {
        uint32_t nextOutside;
        uint32_t coneTriangle;  ///< For a point on the horizon, the new triangle whose first edge starts there.
    };

    bool chooseSeeds();
    void startFromSeeds();
    uint32_t addTriangle(uint32_t a, uint32_t b, uint32_t c);
    void removeTriangle(uint32_t index);
    double sixVolumes(const Triangle& base, const GridPoint& apex) const;
    double distanceTo(const Triangle& triangle, const GridPoint& point) const;
    void assignToCone(uint32_t point);
    uint32_t highestTriangle() const;
    uint32_t takeEye(uint32_t triangle, double tolerance);
    void light(uint32_t first, uint32_t eye);
    void raiseCone(uint32_t eye);
    void removeLit();

    std::span<const GridPoint> points_;
    uint32_t seeds_[4] = {};
    Buffer<Link> links_;  ///< One a point.
    Buffer<Triangle> triangles_;
    Buffer<uint32_t> lit_;
    Buffer<uint32_t> cone_;  ///< The newest triangles.
};

/// The index below `count` with the highest score; the first, if they tie.
template <class Score>
uint32_t bestIndex(size_t count, Score score) {
    uint32_t best = 0;
    double highest = score(0U);
    for (uint32_t i = 1; i < count; ++i) {
        if (const double value = score(i); value > highest) {
            highest = value;
            best = i;
        }
    }
    return best;
}

/// Three points that lie far apart: the ends of a long line, and the furthest from it.
struct WideTriangle {
    uint32_t a, b, c;
};

template <class Position>
WideTriangle findWideTriangle(size_t count, Position position) {
    const auto furthestFrom = [&](const Double3& from) {
        return bestIndex(count, [&](uint32_t i) { return lengthSquared(position(i) - from); });
    };
    const uint32_t a = furthestFrom(position(0U));
    const Double3 start = position(a);
    const uint32_t b = furthestFrom(start);
    const Double3 line = position(b) - start;
    return {a, b, bestIndex(count, [&](uint32_t i) { return lengthSquared(cross(line, position(i) - start)); })};
}

}  // namespace keel::detail
