// Working across the lanes of a Float4, to search one shape's vertices, planes or edges four at a time.
#pragma once

#include "math/lanes.hpp"

#include <bit>

namespace keel::detail {

using Wide3 = Vector3<Float4>;

KEEL_INLINE Wide3 widen(const Float3& v) { return convert<Float4>(v); }
KEEL_INLINE Matrix3<Float4> widen(const Float3x3& m) { return {widen(m.x), widen(m.y), widen(m.z)}; }

KEEL_INLINE Float4 fromLanes(float a, float b, float c, float d) {
#if defined(KEEL_FLOAT4_SSE2) || defined(KEEL_FLOAT4_NEON) || defined(KEEL_FLOAT4_WASM)
    return transpose(a, b, c, d).xyz.x;
#else
    return {a, b, c, d};
#endif
}

KEEL_INLINE Wide3 fromLanes(const Float3& a, const Float3& b, const Float3& c, const Float3& d) {
    return {fromLanes(a.x, b.x, c.x, d.x), fromLanes(a.y, b.y, c.y, d.y), fromLanes(a.z, b.z, c.z, d.z)};
}

KEEL_INLINE float lane(Float4 value, uint32_t index) {
    float lanes[4];
    storeFloat4(lanes, value);
    return lanes[index];
}

KEEL_INLINE Float3 lane(const Wide3& v, uint32_t index) {
    return {lane(v.x, index), lane(v.y, index), lane(v.z, index)};
}

/// The largest lane, in every lane.
KEEL_INLINE Float4 maxAcross(Float4 value) {
    const Quad<Float4> each = transpose(value, value, value, value);
    return max(max(each.xyz.x, each.xyz.y), max(each.xyz.z, each.w));
}

/// Each component's largest lane.
KEEL_INLINE Float3 maxAcross(const Wide3& v) {
    const Quad<Float4> rows = transpose(v.x, v.y, v.z, v.z);
    const Float4 largest = max(max(rows.xyz.x, rows.xyz.y), max(rows.xyz.z, rows.w));
    return {lane(largest, 0), lane(largest, 1), lane(largest, 2)};
}

/// Ties go to the first.
KEEL_INLINE uint32_t largestAxis(const Float3& v) {
    const uint32_t last = laneBits(v.z > max(v.x, v.y));
    return (laneBits(v.y > v.x) | last) + last;
}

KEEL_INLINE uint32_t lowestBit(uint32_t bits) { return static_cast<uint32_t>(std::countr_zero(bits)); }

struct Greatest {
    float value;
    uint32_t index;  ///< Four times the group, plus the lane.
};

/// The greatest lane of `valueOf(group)` over one or more groups. Ties go to the lowest index.
template <class ValueOf>
KEEL_INLINE Greatest findGreatest(uint32_t groups, ValueOf valueOf) {
    Float4 best = valueOf(0U);
    Float4 bestFirst = 0.0f;
    Float4 first = 0.0f;
    for (uint32_t group = 1; group < groups; ++group) {
        const Float4 value = valueOf(group);
        first = first + 4.0f;
        bestFirst = max(select(value > best, first, 0.0f), bestFirst);
        best = max(value, best);
    }
    const Float4 greatest = maxAcross(best);
    const Float4 negatedIndex = select(best < greatest, -huge, fromLanes(0, -1, -2, -3) - bestFirst);
    return {lane(greatest, 0), static_cast<uint32_t>(static_cast<int32_t>(-lane(maxAcross(negatedIndex), 0)))};
}

}  // namespace keel::detail
