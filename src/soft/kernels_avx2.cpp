// Built for AVX2. It must emit no function that another file could share, or a CPU without AVX2 might run it.
#include "soft/kernel_table.hpp"

#if defined(KEEL_FLOAT4_SSE2)
#include "math/lanes_avx2.hpp"

namespace keel::detail {

constinit const SoftKernels avx2SoftKernels = makeSoftKernels<avx2::Float8>();

}  // namespace keel::detail
#endif
