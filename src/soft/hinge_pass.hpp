// The order in which a sheet's hinges are solved. Every member of `worker`'s team makes these calls.
#pragma once

#include "core/workers.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// How many passes a step of `seconds` needs for the sheet to have its bending stiffness.
float bendingPasses(const Sheet& sheet, float seconds);

/// Most cloth bends so easily that one pass a step is enough. This makes that pass, on the places that the nodes would
/// reach, and adds what it finds to the `pushes`, which spread it over the substeps.
void holdBending(Worker& worker, Sheet& sheet, const SoftKernels& kernels, float seconds);

/// A substep's pass: stretching, and bending unless that is held.
void solveHinges(Worker& worker, const Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, bool bends);

/// Of the edges as they are now. One worker makes this call.
Strains measureStrains(const SoftPass& pass, const SoftKernels& kernels);

}  // namespace keel::detail
