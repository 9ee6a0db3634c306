// Eight lanes on AVX2, for files that are built for it and run only where the CPU has it.
#pragma once

#include "math/lanes.hpp"

#include <immintrin.h>

namespace keel::detail::avx2 {

struct Mask8 {
    __m256 raw;
};

struct Float8 {
    __m256 raw;

    Float8() = default;
    KEEL_INLINE Float8(__m256 value) : raw(value) {}
    KEEL_INLINE Float8(float value) : raw(_mm256_set1_ps(value)) {}
};

KEEL_INLINE Float8 operator+(Float8 a, Float8 b) { return _mm256_add_ps(a.raw, b.raw); }
KEEL_INLINE Float8 operator-(Float8 a, Float8 b) { return _mm256_sub_ps(a.raw, b.raw); }
KEEL_INLINE Float8 operator*(Float8 a, Float8 b) { return _mm256_mul_ps(a.raw, b.raw); }
KEEL_INLINE Float8 operator/(Float8 a, Float8 b) { return _mm256_div_ps(a.raw, b.raw); }
KEEL_INLINE Mask8 operator<(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_LT_OQ)}; }
KEEL_INLINE Mask8 operator<=(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_LE_OQ)}; }
KEEL_INLINE Mask8 operator>(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_GT_OQ)}; }
KEEL_INLINE Mask8 operator>=(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_GE_OQ)}; }
KEEL_INLINE Mask8 operator==(Float8 a, Float8 b) { return {_mm256_cmp_ps(a.raw, b.raw, _CMP_EQ_OQ)}; }

KEEL_INLINE Float8 operator-(Float8 a) { return _mm256_xor_ps(a.raw, _mm256_set1_ps(-0.0f)); }
KEEL_INLINE Float8 min(Float8 a, Float8 b) { return _mm256_min_ps(a.raw, b.raw); }
KEEL_INLINE Float8 max(Float8 a, Float8 b) { return _mm256_max_ps(a.raw, b.raw); }
KEEL_INLINE Float8 abs(Float8 a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a.raw); }
KEEL_INLINE Float8 sqrt(Float8 a) { return _mm256_sqrt_ps(a.raw); }
KEEL_INLINE Mask8 both(Mask8 a, Mask8 b) { return {_mm256_and_ps(a.raw, b.raw)}; }
KEEL_INLINE Mask8 either(Mask8 a, Mask8 b) { return {_mm256_or_ps(a.raw, b.raw)}; }
KEEL_INLINE uint32_t laneBits(Mask8 mask) { return static_cast<uint32_t>(_mm256_movemask_ps(mask.raw)); }
KEEL_INLINE Float8 select(Mask8 mask, Float8 a, Float8 b) { return _mm256_blendv_ps(b.raw, a.raw, mask.raw); }

/// Transposes the low halves as one four-by-four matrix, and the high halves as another.
KEEL_INLINE Quad<Float8> transposeHalves(Float8 a, Float8 b, Float8 c, Float8 d) {
    const __m256 abLow = _mm256_unpacklo_ps(a.raw, b.raw);
    const __m256 abHigh = _mm256_unpackhi_ps(a.raw, b.raw);
    const __m256 cdLow = _mm256_unpacklo_ps(c.raw, d.raw);
    const __m256 cdHigh = _mm256_unpackhi_ps(c.raw, d.raw);
    return {{_mm256_shuffle_ps(abLow, cdLow, 0x44), _mm256_shuffle_ps(abLow, cdLow, 0xEE),
             _mm256_shuffle_ps(abHigh, cdHigh, 0x44)},
            _mm256_shuffle_ps(abHigh, cdHigh, 0xEE)};
}

KEEL_INLINE Float8 loadHalves(const void* low, const void* high) {
    return _mm256_loadu2_m128(static_cast<const float*>(high), static_cast<const float*>(low));
}

KEEL_INLINE void storeHalves(void* low, void* high, Float8 value) {
    _mm256_storeu2_m128(static_cast<float*>(high), static_cast<float*>(low), value.raw);
}

}  // namespace keel::detail::avx2

template <>
struct keel::detail::Lanes<keel::detail::avx2::Float8> {
    using Float8 = avx2::Float8;
    static constexpr uint32_t width = 8;

    static KEEL_INLINE Float8 load(const float* from) { return _mm256_loadu_ps(from); }
    static KEEL_INLINE void store(float* to, Float8 value) { _mm256_storeu_ps(to, value.raw); }

    template <class Address>
    static KEEL_INLINE Quad<Float8> gather(Address address) {
        return transposeHalves(avx2::loadHalves(address(0U), address(4U)), avx2::loadHalves(address(1U), address(5U)),
                               avx2::loadHalves(address(2U), address(6U)), avx2::loadHalves(address(3U), address(7U)));
    }

    template <class To, class From>
    static KEEL_INLINE Vector3<Float8> differences(To to, From from) {
        const auto rows = [&](uint32_t lane) KEEL_INLINE_LAMBDA {
            return Float8(_mm256_set_m128(difference(*to(lane + 4), *from(lane + 4)).raw,
                                          difference(*to(lane), *from(lane)).raw));
        };
        return transposeHalves(rows(0), rows(1), rows(2), rows(3)).xyz;
    }

    template <class Address>
    static KEEL_INLINE void scatter(Address address, const Quad<Float8>& quad) {
        const Quad<Float8> rows = transposeHalves(quad.xyz.x, quad.xyz.y, quad.xyz.z, quad.w);
        storeHalves(address(0U), address(4U), rows.xyz.x);
        storeHalves(address(1U), address(5U), rows.xyz.y);
        storeHalves(address(2U), address(6U), rows.xyz.z);
        storeHalves(address(3U), address(7U), rows.w);
    }
};
