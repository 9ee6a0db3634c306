// Float4 on SSE2. Include math/lanes.hpp, not this.
#pragma once

#include <emmintrin.h>

namespace keel::detail {

struct Mask4 {
    __m128 raw;
};

struct Float4 {
    __m128 raw;

    Float4() = default;
    KEEL_INLINE Float4(__m128 value) : raw(value) {}
    KEEL_INLINE Float4(float value) : raw(_mm_set1_ps(value)) {}
};

KEEL_INLINE Float4 operator+(Float4 a, Float4 b) { return _mm_add_ps(a.raw, b.raw); }
KEEL_INLINE Float4 operator-(Float4 a, Float4 b) { return _mm_sub_ps(a.raw, b.raw); }
KEEL_INLINE Float4 operator*(Float4 a, Float4 b) { return _mm_mul_ps(a.raw, b.raw); }
KEEL_INLINE Float4 operator/(Float4 a, Float4 b) { return _mm_div_ps(a.raw, b.raw); }
KEEL_INLINE Mask4 operator<(Float4 a, Float4 b) { return {_mm_cmplt_ps(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator<=(Float4 a, Float4 b) { return {_mm_cmple_ps(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator>(Float4 a, Float4 b) { return {_mm_cmpgt_ps(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator>=(Float4 a, Float4 b) { return {_mm_cmpge_ps(a.raw, b.raw)}; }
KEEL_INLINE Mask4 operator==(Float4 a, Float4 b) { return {_mm_cmpeq_ps(a.raw, b.raw)}; }

KEEL_INLINE Float4 operator-(Float4 a) { return _mm_xor_ps(a.raw, _mm_set1_ps(-0.0f)); }
KEEL_INLINE Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a.raw, b.raw); }
KEEL_INLINE Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a.raw, b.raw); }
KEEL_INLINE Float4 abs(Float4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0f), a.raw); }
KEEL_INLINE Float4 sqrt(Float4 a) { return _mm_sqrt_ps(a.raw); }
KEEL_INLINE Mask4 both(Mask4 a, Mask4 b) { return {_mm_and_ps(a.raw, b.raw)}; }
KEEL_INLINE Mask4 either(Mask4 a, Mask4 b) { return {_mm_or_ps(a.raw, b.raw)}; }
KEEL_INLINE uint32_t laneBits(Mask4 mask) { return static_cast<uint32_t>(_mm_movemask_ps(mask.raw)); }
KEEL_INLINE Float4 select(Mask4 mask, Float4 a, Float4 b) {
    return _mm_or_ps(_mm_and_ps(mask.raw, a.raw), _mm_andnot_ps(mask.raw, b.raw));
}

KEEL_INLINE Float4 loadFloat4(const void* from) { return _mm_loadu_ps(static_cast<const float*>(from)); }
KEEL_INLINE void storeFloat4(void* to, Float4 value) { _mm_storeu_ps(static_cast<float*>(to), value.raw); }

/// `a - b` in double precision, rounded to floats; the fourth lane is zero.
KEEL_INLINE Float4 difference(const Double3& a, const Double3& b) {
    const __m128 xy = _mm_cvtpd_ps(_mm_sub_pd(_mm_loadu_pd(&a.x), _mm_loadu_pd(&b.x)));
    return _mm_movelh_ps(xy, _mm_cvtpd_ps(_mm_sub_pd(_mm_load_sd(&a.z), _mm_load_sd(&b.z))));
}

KEEL_INLINE Quad<Float4> transpose(Float4 a, Float4 b, Float4 c, Float4 d) {
    _MM_TRANSPOSE4_PS(a.raw, b.raw, c.raw, d.raw);
    return {{a, b, c}, d};
}

}  // namespace keel::detail
