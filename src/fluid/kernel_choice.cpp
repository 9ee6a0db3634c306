#include "fluid/hull_kernel.hpp"
#include "fluid/round_kernel.hpp"

namespace keel::detail {
namespace {

constexpr FluidKernels scalarFluidKernels{RoundKernel<double>::cut, HullKernel<float>::cut};
constexpr FluidKernels fourWideFluidKernels{RoundKernel<double>::cut, HullKernel<Float4>::cut};

}  // namespace

const FluidKernels& fluidKernelsFor(Simd simd) {
#if defined(KEEL_HAS_AVX2) && defined(KEEL_FLOAT4_SSE2)
    if (simd == Simd::Avx2)
        return avx2FluidKernels;
#endif
    return simd == Simd::Scalar ? scalarFluidKernels : fourWideFluidKernels;
}

void FluidKernels::cut(ShapeType type, const Cut* cuts, uint32_t count, Portion* wet) const {
    if (type != ShapeType::Box)
        return (type == ShapeType::Hull ? cutHulls : cutRounds)(cuts, count, wet);
    for (uint32_t i = 0; i < count; ++i)
        wet[i] = cutBox(*cuts[i].shape, cuts[i].side);
}

Portion portionBehind(const Shape& convex, const CutPlane& side) {
    const Cut cut{&convex, side};
    Portion wet;
    fourWideFluidKernels.cut(convex.type, &cut, 1, &wet);
    return wet;
}

}  // namespace keel::detail
