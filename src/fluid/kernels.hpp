// The boundary between buoyancy and its kernels, which are compiled once for each instruction set.
#pragma once

#include "fluid/portion.hpp"

#include <keel/world.hpp>

namespace keel::detail {

/// A convex shape, and the one side behind which it is wet.
struct Cut {
    const Shape* shape;
    CutPlane side;
};

struct FluidKernels {
    /// For `count` shapes, all of one type.
    using CutAll = void (*)(const Cut* cuts, uint32_t count, Portion* wet);

    CutAll cutRounds;
    CutAll cutHulls;

    void cut(ShapeType type, const Cut* cuts, uint32_t count, Portion* wet) const;
};

/// The instruction set must be one that this build and CPU have.
const FluidKernels& fluidKernelsFor(Simd simd);

/// Defined only in builds that have it.
extern const FluidKernels avx2FluidKernels;

}  // namespace keel::detail
