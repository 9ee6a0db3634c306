// Every soft kernel, for one lane type.
#pragma once

#include "soft/hinge_kernels.hpp"
#include "soft/node_kernels.hpp"
#include "soft/surface_kernels.hpp"

namespace keel::detail {

template <class F>
consteval SoftKernels makeSoftKernels() {
    return {.advance = NodeKernels<F>::advance,
            .solveTethers = NodeKernels<F>::solveTethers,
            .applyForces = NodeKernels<F>::applyForces,
            .stretch = HingeKernels<F>::stretch,
            .bend = HingeKernels<F>::bend,
            .predict = NodeKernels<F>::predict,
            .holdCorrections = NodeKernels<F>::holdCorrections,
            .solveContacts = NodeKernels<F>::solveContacts,
            .blow = SurfaceKernels<F>::blow,
            .sumNormals = SurfaceKernels<F>::sumNormals,
            .sumMoments = NodeKernels<F>::sumMoments,
            .addField = NodeKernels<F>::addField,
            .measureStrains = HingeKernels<F>::measure};
}

}  // namespace keel::detail
