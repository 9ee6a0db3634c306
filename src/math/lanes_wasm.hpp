// Float4 on WebAssembly's 128-bit SIMD. Include math/lanes.hpp, not this.
#pragma once

#include <wasm_simd128.h>

namespace keel::detail {

struct Mask4 {
    v128_t raw;
};

struct Float4 {
    v128_t raw;

    Float4() = default;
    KEEL_INLINE Float4(v128_t value) : raw(value) {}
    KEEL_INLINE Float4(float value) : raw(wasm_f32x4_splat(value)) {}
};

KEEL_INLINE Float4 operator+(Float4 a, Float4 b) { return wasm_f32x4_add(a.raw, b.raw); }
KEEL_INLINE Float4 operator-(Float4 a, Float4 b) { return wasm_f32x4_sub(a.raw, b.raw); }
KEEL_INLINE Float4 operator*(Float4 a, Float4 b) { return wasm_f32x4_mul(a.raw, b.raw); }
KEEL_INLINE Float4 operator/(Float4 a, Float4 b) { return wasm_f32x4_div(a.raw, b.raw); }
KEEL_INLINE Mask4 operator<(Float4 a, Float4 b) { return {wasm_f32x4_lt(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {wasm_f32x4_le(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator>(Float4 a, Float4 b) { return {wasm_f32x4_gt(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator>=(Float4 a, Float4 b) { return {wasm_f32x4_ge(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator==(Float4 a, Float4 b) { return {wasm_f32x4_eq(a.raw, b.raw)}; }

KEEL_INLINE Float4 operator-(Float4 a) { return wasm_f32x4_neg(a.raw); }
// On a tie or a NaN, the pseudo-minimum and pseudo-maximum give their first operand, where Keel gives its second.
KEEL_INLINE Float4 min(Float4 a, Float4 b) { return wasm_f32x4_pmin(b.raw, a.raw); }
KEEL_INLINE Float4 max(Float4 a, Float4 b) { return wasm_f32x4_pmax(b.raw, a.raw); }
KEEL_INLINE Float4 abs(Float4 a) { return wasm_f32x4_abs(a.raw); }
KEEL_INLINE Float4 sqrt(Float4 a) { return wasm_f32x4_sqrt(a.raw); }
KEEL_INLINE Mask4 both(Mask4 a, Mask4 b) { return {wasm_v128_and(a.raw, b.raw)}; }
KEEL_INLINE Mask4 either(Mask4 a, Mask4 b) { return {wasm_v128_or(a.raw, b.raw)}; }
KEEL_INLINE uint32_t laneBits(Mask4 mask) { return static_cast<uint32_t>(wasm_i32x4_bitmask(mask.raw)); }
KEEL_INLINE Float4 select(Mask4 mask, Float4 a, Float4 b) { return wasm_v128_bitselect(a.raw, b.raw, mask.raw); }

KEEL_INLINE Float4 loadFloat4(const void* from) { return wasm_v128_load(from); }
KEEL_INLINE void storeFloat4(void* to, Float4 value) { wasm_v128_store(to, value.raw); }

/// `a - b` in double precision, rounded to floats; the fourth lane is zero.
KEEL_INLINE Float4 difference(const Double3& a, const Double3& b) {
    const v128_t xy = wasm_f32x4_demote_f64x2_zero(wasm_f64x2_sub(wasm_v128_load(&a.x), wasm_v128_load(&b.x)));
    return wasm_f32x4_replace_lane(xy, 2, static_cast<float>(a.z - b.z));
}

KEEL_INLINE Quad<Float4> transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
    const v128_t abLow = wasm_i32x4_shuffle(a.raw, b.raw, 0, 4, 1, 5);
    const v128_t abHigh = wasm_i32x4_shuffle(a.raw, b.raw, 2, 6, 3, 7);
    const v128_t cdLow = wasm_i32x4_shuffle(c.raw, d.raw, 0, 4, 1, 5);
    const v128_t cdHigh = wasm_i32x4_shuffle(c.raw, d.raw, 2, 6, 3, 7);
    return {{wasm_i64x2_shuffle(abLow, cdLow, 0, 2), wasm_i64x2_shuffle(abLow, cdLow, 1, 3),
             wasm_i64x2_shuffle(abHigh, cdHigh, 0, 2)},
            wasm_i64x2_shuffle(abHigh, cdHigh, 1, 3)};
}

}  // namespace keel::detail
