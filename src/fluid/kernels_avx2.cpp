// Built for AVX2. It must emit no function that another file could share, or a CPU without AVX2 might run it.
#include "fluid/kernels.hpp"

#if defined(KEEL_FLOAT4_SSE2)
#include "fluid/hull_kernel.hpp"
#include "fluid/round_kernel.hpp"
#include "math/doubles_avx2.hpp"
#include "math/lanes_avx2.hpp"

namespace keel::detail {

constinit const FluidKernels avx2FluidKernels{RoundKernel<avx2::Double4>::cut, HullKernel<avx2::Float8>::cut};

}  // namespace keel::detail
#endif
