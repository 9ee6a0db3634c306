// Choosing a manifold's few points from many.
#pragma once

#include "collision/manifold.hpp"

#include <span>

namespace keel::detail {

/// A list with its room inside it, left uninitialised.
template <class T, uint32_t Capacity>
struct FixedList {
    uint32_t count = 0;
    T items[Capacity];

    FixedList() {}  // NOLINT(modernize-use-equals-default): `= default` would let `{}` zero the items.

    bool full() const { return count == Capacity; }
    KEEL_INLINE void add(const T& item) { addIf(true, item); }
    /// Without a branch, so it needs room either way.
    KEEL_INLINE void addIf(bool wanted, const T& item) {
        assert(count < Capacity);
        items[count] = item;
        count += wanted ? 1 : 0;
    }

    KEEL_INLINE T& operator[](uint32_t index) { return items[index]; }
    KEEL_INLINE const T& operator[](uint32_t index) const { return items[index]; }
    uint32_t size() const { return count; }
    T* data() { return items; }
    const T* data() const { return items; }
    T* begin() { return items; }
    T* end() { return items + count; }
    const T* begin() const { return items; }
    const T* end() const { return items + count; }
};

/// The most points that clipping one face of a hull by another leaves, with a few to spare.
inline constexpr uint32_t maxClipPoints = 520;

using PointList = FixedList<ManifoldPoint, maxClipPoints>;

/// `huge` if there are no points.
KEEL_INLINE float leastSeparation(std::span<const ManifoldPoint> points) {
    float least = huge;
    for (const ManifoldPoint& point : points)
        least = min(point.separation, least);
    return least;
}

/// Gives the manifold, whose normal is set, the deepest of one or more points and up to three others that span the
/// most area. Points that add next to nothing are left out.
void choosePoints(std::span<const ManifoldPoint> points, Manifold& manifold);

/// The same, but keeps all the points if they fit.
KEEL_INLINE void keepPoints(std::span<const ManifoldPoint> points, Manifold& manifold) {
    if (points.size() > maxManifoldPoints)
        return choosePoints(points, manifold);
    manifold.pointCount = 0;
    for (const ManifoldPoint& point : points)
        manifold.points[manifold.pointCount++] = point;
}

}  // namespace keel::detail
