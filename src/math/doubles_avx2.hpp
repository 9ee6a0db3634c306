// Four lanes of doubles on AVX2, for files that are built for it and run only where the CPU has it.
#pragma once

#include "math/doubles.hpp"

#include <immintrin.h>

namespace keel::detail::avx2 {

struct DoubleMask4 {
    __m256d raw;
};

struct Double4 {
    __m256d raw;

    Double4() = default;
    KEEL_INLINE Double4(__m256d value) : raw(value) {}
    KEEL_INLINE Double4(double value) : raw(_mm256_set1_pd(value)) {}
};

KEEL_INLINE Double4 operator+(Double4 a, Double4 b) { return _mm256_add_pd(a.raw, b.raw); }
KEEL_INLINE Double4 operator-(Double4 a, Double4 b) { return _mm256_sub_pd(a.raw, b.raw); }
KEEL_INLINE Double4 operator*(Double4 a, Double4 b) { return _mm256_mul_pd(a.raw, b.raw); }
KEEL_INLINE Double4 operator/(Double4 a, Double4 b) { return _mm256_div_pd(a.raw, b.raw); }
KEEL_INLINE DoubleMask4 operator<(Double4 a, Double4 b) { return {_mm256_cmp_pd(a.raw, b.raw, _CMP_LT_OQ)}; }
KEEL_INLINE DoubleMask4 operator>(Double4 a, Double4 b) { return {_mm256_cmp_pd(a.raw, b.raw, _CMP_GT_OQ)}; }

KEEL_INLINE Double4 operator-(Double4 a) { return _mm256_xor_pd(a.raw, _mm256_set1_pd(-0.0)); }
KEEL_INLINE Double4 min(Double4 a, Double4 b) { return _mm256_min_pd(a.raw, b.raw); }
KEEL_INLINE Double4 max(Double4 a, Double4 b) { return _mm256_max_pd(a.raw, b.raw); }
KEEL_INLINE Double4 abs(Double4 a) { return _mm256_andnot_pd(_mm256_set1_pd(-0.0), a.raw); }
KEEL_INLINE Double4 sqrt(Double4 a) { return _mm256_sqrt_pd(a.raw); }
KEEL_INLINE Double4 select(DoubleMask4 mask, Double4 a, Double4 b) { return _mm256_blendv_pd(b.raw, a.raw, mask.raw); }
KEEL_INLINE Double4 wholePart(Double4 a) { return _mm256_cvtepi32_pd(_mm256_cvttpd_epi32(a.raw)); }

KEEL_INLINE Double4 lookUp(const double* table, Double4 index) {
    const __m128i places = _mm256_cvttpd_epi32(index.raw);
    return _mm256_setr_pd(table[_mm_cvtsi128_si32(places)], table[_mm_extract_epi32(places, 1)],
                          table[_mm_extract_epi32(places, 2)], table[_mm_extract_epi32(places, 3)]);
}

}  // namespace keel::detail::avx2

template <>
struct keel::detail::Lanes<keel::detail::avx2::Double4> {
    static constexpr uint32_t width = 4;

    static KEEL_INLINE void store(double* to, avx2::Double4 value) { _mm256_storeu_pd(to, value.raw); }

    template <class Value>
    static KEEL_INLINE avx2::Double4 gather(Value value) {
        return _mm256_setr_pd(value(0U), value(1U), value(2U), value(3U));
    }
};
