#include "soft/kernel_table.hpp"

namespace keel::detail {

const SoftKernels& softKernelsFor(Simd simd) {
    static constexpr SoftKernels scalar = makeSoftKernels<float>();
    static constexpr SoftKernels fourWide = makeSoftKernels<Float4>();
#if defined(KEEL_HAS_AVX2) && defined(KEEL_FLOAT4_SSE2)
    if (simd == Simd::Avx2)
        return avx2SoftKernels;
#endif
    return simd == Simd::Scalar ? scalar : fourWide;
}

}  // namespace keel::detail
