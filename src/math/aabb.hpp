// Axis-aligned boxes.
#pragma once

#include "math/transform.hpp"

namespace keel::detail {

struct Aabb {
    Float3 low;
    Float3 high;

    /// Overlaps nothing, and leaves a box that it is merged with as it was.
    static KEEL_INLINE Aabb empty() { return {splat(huge), splat(-huge)}; }
    static KEEL_INLINE Aabb around(const Float3& center, const Float3& half) { return {center - half, center + half}; }

    KEEL_INLINE Float3 center() const { return (low + high) * 0.5f; }
    KEEL_INLINE Float3 halfExtents() const { return (high - low) * 0.5f; }
    KEEL_INLINE float halfArea() const {
        const Float3 size = high - low;
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

KEEL_INLINE Aabb merged(const Aabb& a, const Aabb& b) { return {min(a.low, b.low), max(a.high, b.high)}; }
KEEL_INLINE Aabb merged(const Aabb& a, const Float3& point) { return {min(a.low, point), max(a.high, point)}; }
KEEL_INLINE Aabb inflated(const Aabb& a, float margin) { return {a.low - splat(margin), a.high + splat(margin)}; }

/// Touching counts.
KEEL_INLINE bool overlaps(const Aabb& a, const Aabb& b) {
    return minComponent(min(a.high - b.low, b.high - a.low)) >= 0;
}

KEEL_INLINE bool contains(const Aabb& outer, const Aabb& inner) {
    return minComponent(min(inner.low - outer.low, outer.high - inner.high)) >= 0;
}

/// The box round `box` once `t` has placed it.
KEEL_INLINE Aabb transformed(const Transform& t, const Aabb& box) {
    return Aabb::around(t * box.center(), abs(t.rotation) * box.halfExtents());
}

}  // namespace keel::detail
