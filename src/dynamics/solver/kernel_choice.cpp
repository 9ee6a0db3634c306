#include "dynamics/solver/kernels.hpp"

#if defined(KEEL_HAS_AVX2) && defined(_MSC_VER)
#include <intrin.h>
#endif

namespace keel::detail {
namespace {

const Kernels* avx2IfRunnable() {
#if !defined(KEEL_HAS_AVX2) || !defined(KEEL_FLOAT4_SSE2)
    return nullptr;
#elif defined(_MSC_VER)
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    const bool systemSavesRegisters = (basic[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
    return systemSavesRegisters && (extended[1] >> 5 & 1) != 0 ? &avx2Kernels : nullptr;
#else
    __builtin_cpu_init();  // A world may be made before main.
    return __builtin_cpu_supports("avx2") ? &avx2Kernels : nullptr;
#endif
}

const Kernels* float4IfBuilt() {
#if defined(KEEL_FLOAT4_SSE2) || defined(KEEL_FLOAT4_NEON) || defined(KEEL_FLOAT4_WASM)
    return &float4Kernels;
#else
    return nullptr;
#endif
}

}  // namespace

const Kernels* kernelsFor(Simd simd) {
    for (const Kernels* kernels : {avx2IfRunnable(), float4IfBuilt(), &scalarKernels}) {
        if (kernels != nullptr && (simd == Simd::Best || simd == kernels->simd))
            return kernels;
    }
    return nullptr;
}

}  // namespace keel::detail
