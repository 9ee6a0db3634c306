// Every soft kernel, for one lane type.
#pragma once

#include "soft/barrier_kernels.hpp"
#include "soft/hinge_kernels.hpp"
#include "soft/node_kernels.hpp"
#include "soft/surface_kernels.hpp"

namespace keel::detail {

template <class F>
consteval SoftKernels makeSoftKernels() {
    return {.advance = NodeKernels<F>::advance,
            .solveTethers = NodeKernels<F>::solveTethers,
            .applyForces = NodeKernels<F>::applyForces,
            .stack = StackedNodes<F>::stack,
            .unstack = StackedNodes<F>::unstack,
            .stretch = HingeKernels<F>::stretch,
            .bend = HingeKernels<F>::bend,
            .predict = NodeKernels<F>::predict,
            .holdCorrections = NodeKernels<F>::holdCorrections,
            .meetPlainly = BarrierKernels<F>::meetPlainly,
            .solveContacts = BarrierKernels<F>::solve,
            .blow = SurfaceKernels<F>::blow,
            .sumNormals = SurfaceKernels<F>::sumNormals,
            .findNormals = SurfaceKernels<F>::findNormals,
            .greatestSpeed = NodeKernels<F>::greatestSpeed,
            .sumMoments = NodeKernels<F>::sumMoments,
            .addField = NodeKernels<F>::addField,
            .measureStrains = HingeKernels<F>::measure};
}

}  // namespace keel::detail
