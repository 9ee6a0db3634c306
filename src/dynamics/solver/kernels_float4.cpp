#include "dynamics/solver/kernel_table.hpp"

namespace keel::detail {

#if defined(KEEL_FLOAT4_SSE2)
constinit const Kernels float4Kernels = makeKernels<Float4>(Simd::Sse2);
#elif defined(KEEL_FLOAT4_NEON)
constinit const Kernels float4Kernels = makeKernels<Float4>(Simd::Neon);
#elif defined(KEEL_FLOAT4_WASM)
constinit const Kernels float4Kernels = makeKernels<Float4>(Simd::Wasm);
#endif

}  // namespace keel::detail
