#include "dynamics/solver/kernel_table.hpp"

namespace keel::detail {

constinit const Kernels scalarKernels = makeKernels<float>(Simd::Scalar);

}  // namespace keel::detail
