// Float4 on NEON. Include math/lanes.hpp, not this.
#pragma once

#include <arm_neon.h>

namespace keel::detail {

struct Mask4 {
    uint32x4_t raw;
};

struct Float4 {
    float32x4_t raw;

    Float4() = default;
    KEEL_INLINE Float4(float32x4_t value) : raw(value) {}
    KEEL_INLINE Float4(float value) : raw(vdupq_n_f32(value)) {}
};

KEEL_INLINE Float4 operator+(Float4 a, Float4 b) { return vaddq_f32(a.raw, b.raw); }
KEEL_INLINE Float4 operator-(Float4 a, Float4 b) { return vsubq_f32(a.raw, b.raw); }
KEEL_INLINE Float4 operator*(Float4 a, Float4 b) { return vmulq_f32(a.raw, b.raw); }
KEEL_INLINE Float4 operator/(Float4 a, Float4 b) { return vdivq_f32(a.raw, b.raw); }
KEEL_INLINE Mask4 operator<(Float4 a, Float4 b) { return {vcltq_f32(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {vcleq_f32(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator>(Float4 a, Float4 b) { return {vcgtq_f32(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator>=(Float4 a, Float4 b) { return {vcgeq_f32(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator==(Float4 a, Float4 b) { return {vceqq_f32(a.raw, b.raw)}; }

KEEL_INLINE Float4 operator-(Float4 a) { return vnegq_f32(a.raw); }
KEEL_INLINE Float4 select(Mask4 mask, Float4 a, Float4 b) { return vbslq_f32(mask.raw, a.raw, b.raw); }
// NEON's own minimum and maximum treat zeros and NaN differently from the other back ends.
KEEL_INLINE Float4 min(Float4 a, Float4 b) { return select(a < b, a, b); }
KEEL_INLINE Float4 max(Float4 a, Float4 b) { return select(a > b, a, b); }
KEEL_INLINE Float4 abs(Float4 a) { return vabsq_f32(a.raw); }
KEEL_INLINE Float4 sqrt(Float4 a) { return vsqrtq_f32(a.raw); }
KEEL_INLINE Mask4 both(Mask4 a, Mask4 b) { return {vandq_u32(a.raw, b.raw)}; }
KEEL_INLINE Mask4 either(Mask4 a, Mask4 b) { return {vorrq_u32(a.raw, b.raw)}; }
KEEL_INLINE uint32_t laneBits(Mask4 mask) {
    constexpr uint32_t bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask.raw, vld1q_u32(bits)));
}

KEEL_INLINE Float4 loadFloat4(const void* from) { return vld1q_f32(static_cast<const float*>(from)); }
KEEL_INLINE void storeFloat4(void* to, Float4 value) { vst1q_f32(static_cast<float*>(to), value.raw); }

/// `a - b` in double precision, rounded to floats; the fourth lane is zero.
KEEL_INLINE Float4 difference(const Double3& a, const Double3& b) {
    const float32x2_t xy = vcvt_f32_f64(vsubq_f64(vld1q_f64(&a.x), vld1q_f64(&b.x)));
    return vcombine_f32(xy, vset_lane_f32(static_cast<float>(a.z - b.z), vdup_n_f32(0), 0));
}

KEEL_INLINE Quad<Float4> transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
    const float32x4x2_t ac = vzipq_f32(a.raw, c.raw);
    const float32x4x2_t bd = vzipq_f32(b.raw, d.raw);
    const float32x4x2_t low = vzipq_f32(ac.val[0], bd.val[0]);
    const float32x4x2_t high = vzipq_f32(ac.val[1], bd.val[1]);
    return {{low.val[0], low.val[1], high.val[0]}, high.val[1]};
}

}  // namespace keel::detail
