// Taking the sheets of one island through a step.
#pragma once

#include "dynamics/solver/solver.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// What every sheet's step shares.
struct SoftStep {
    const SoftKernels* kernels;
    StepSettings settings;
};

/// Substep `index` of `count`. Every member of `worker`'s team makes the call. `rigid` is the group of the dynamic
/// bodies that the sheets touch, or null if there are none.
void takeSubstep(Worker& worker, std::span<Sheet* const> sheets, const SoftStep& step, const Group* rigid,
                 uint32_t index, uint32_t count);

/// After its last substep, of `count`: damps the sheet, sets its next count, and brings all else up to date.
void concludeStep(Sheet& sheet, const SoftStep& step, uint32_t count);

/// Raises a taut sheet's substeps as a heavier body first comes near. Raising them once the load had stretched it would
/// stiffen a spring that is already wound, and throw the load off.
void foreseeLoad(Sheet& sheet, const Bodies& bodies, const StepSettings& settings);

/// The fewest substeps that a sheet may take: the world's, or as many as its bending stiffness needs.
uint32_t leastSubsteps(const Sheet& sheet, const StepSettings& settings);

}  // namespace keel::detail
