// Float4 in plain C++, for CPUs with no back end of their own. Include math/lanes.hpp, not this.
#pragma once

namespace keel::detail {

struct Mask4 {
    uint32_t bits;
};

struct Float4 {
    float lane[4];

    Float4() = default;
    KEEL_INLINE Float4(float value) : lane{value, value, value, value} {}
    KEEL_INLINE Float4(float a, float b, float c, float d) : lane{a, b, c, d} {}
};

template <class Operation>
KEEL_INLINE Float4 eachLane(Operation operation) {
    return {operation(0U), operation(1U), operation(2U), operation(3U)};
}

template <class Test>
KEEL_INLINE Mask4 testLanes(Test test) {
    return {laneBits(test(0U)) | laneBits(test(1U)) << 1 | laneBits(test(2U)) << 2 | laneBits(test(3U)) << 3};
}

KEEL_INLINE Float4 operator+(Float4 a, Float4 b) {
    return eachLane([&](uint32_t i) { return a.lane[i] + b.lane[i]; });
}
KEEL_INLINE Float4 operator-(Float4 a, Float4 b) {
    return eachLane([&](uint32_t i) { return a.lane[i] - b.lane[i]; });
}
KEEL_INLINE Float4 operator*(Float4 a, Float4 b) {
    return eachLane([&](uint32_t i) { return a.lane[i] * b.lane[i]; });
}
KEEL_INLINE Float4 operator/(Float4 a, Float4 b) {
    return eachLane([&](uint32_t i) { return a.lane[i] / b.lane[i]; });
}
KEEL_INLINE Mask4 operator<(Float4 a, Float4 b) {
    return testLanes([&](uint32_t i) { return a.lane[i] < b.lane[i]; });
}
KEEL_INLINE Mask4 operator<=(Float4 a, Float4 b) {
    return testLanes([&](uint32_t i) { return a.lane[i] <= b.lane[i]; });
}
KEEL_INLINE Mask4 operator>(Float4 a, Float4 b) {
    return testLanes([&](uint32_t i) { return a.lane[i] > b.lane[i]; });
}
KEEL_INLINE Mask4 operator>=(Float4 a, Float4 b) {
    return testLanes([&](uint32_t i) { return a.lane[i] >= b.lane[i]; });
}
KEEL_INLINE Mask4 operator==(Float4 a, Float4 b) {
    return testLanes([&](uint32_t i) { return a.lane[i] == b.lane[i]; });
}

KEEL_INLINE Float4 select(Mask4 mask, Float4 a, Float4 b) {
    return eachLane([&](uint32_t i) { return (mask.bits >> i & 1) != 0 ? a.lane[i] : b.lane[i]; });
}
KEEL_INLINE Float4 operator-(Float4 a) {
    return eachLane([&](uint32_t i) { return -a.lane[i]; });
}
KEEL_INLINE Float4 min(Float4 a, Float4 b) { return select(a < b, a, b); }
KEEL_INLINE Float4 max(Float4 a, Float4 b) { return select(a > b, a, b); }
KEEL_INLINE Float4 abs(Float4 a) {
    return eachLane([&](uint32_t i) { return abs(a.lane[i]); });
}
KEEL_INLINE Float4 sqrt(Float4 a) {
    return eachLane([&](uint32_t i) { return sqrt(a.lane[i]); });
}
KEEL_INLINE Mask4 both(Mask4 a, Mask4 b) { return {a.bits & b.bits}; }
KEEL_INLINE Mask4 either(Mask4 a, Mask4 b) { return {a.bits | b.bits}; }
KEEL_INLINE uint32_t laneBits(Mask4 mask) { return mask.bits; }

KEEL_INLINE Float4 loadFloat4(const void* from) {
    Float4 value;
    std::memcpy(value.lane, from, sizeof value.lane);
    return value;
}

KEEL_INLINE void storeFloat4(void* to, Float4 value) { std::memcpy(to, value.lane, sizeof value.lane); }

/// `a - b` in double precision, rounded to floats; the fourth lane is zero.
KEEL_INLINE Float4 difference(const Double3& a, const Double3& b) {
    const Float3 rounded = convert<float>(a - b);
    return {rounded.x, rounded.y, rounded.z, 0};
}

KEEL_INLINE Quad<Float4> transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
    const auto column = [&](uint32_t i) { return Float4{a.lane[i], b.lane[i], c.lane[i], d.lane[i]}; };
    return {{column(0), column(1), column(2)}, column(3)};
}

}  // namespace keel::detail
