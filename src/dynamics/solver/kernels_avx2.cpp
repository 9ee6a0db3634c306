// Built for AVX2. It must emit no function that another file could share, or a CPU without AVX2 might run it.
#include "dynamics/solver/kernel_table.hpp"

#if defined(KEEL_FLOAT4_SSE2)
#include "math/lanes_avx2.hpp"

namespace keel::detail {

constinit const Kernels avx2Kernels = makeKernels<avx2::Float8>(Simd::Avx2);

}  // namespace keel::detail
#endif
