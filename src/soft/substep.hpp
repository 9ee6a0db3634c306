// Taking the sheets of one island through a step.
#pragma once

#include "dynamics/solver/solver.hpp"
#include "soft/encounter.hpp"

namespace keel::detail {

/// What every sheet's step shares.
struct SoftStep {
    const SoftKernels* kernels;
    StepSettings settings;
};

/// The sheets of one island, and their encounters.
struct SoftCrowd {
    std::span<Sheet* const> sheets;
    std::span<SheetEncounter* const> encounters;
};

/// Substep `index` of `count`. Every member of `worker`'s team makes the call. `rigid` is the group of the dynamic
/// bodies that the sheets touch, or null if there are none.
void takeSubstep(Worker& worker, const SoftCrowd& crowd, const SoftStep& step, const Group* rigid, uint32_t index,
                 uint32_t count);

/// After its last substep, of `count`: damps the sheet, sets its next count, and brings all else up to date.
void concludeStep(Sheet& sheet, const SoftStep& step, uint32_t count);

/// Raises a taut sheet's substeps as a heavier body first comes near. Raising them once the load had stretched it would
/// stiffen a spring that is already wound, and throw the load off. `softLoad` is `softLoadOf` its encounters, at most.
void foreseeLoad(Sheet& sheet, float softLoad, const Bodies& bodies, const StepSettings& settings);

/// kg that the other sheet of an encounter counts as, as a load on the one on `side`.
float softLoadOf(const SheetEncounter& encounter, uint32_t side);

/// The fewest substeps that a sheet may take: the world's, or as many as its bending stiffness needs.
uint32_t leastSubsteps(const Sheet& sheet, const StepSettings& settings);

/// Notes that an inflated body is about to strike something fixed, and gives it the substeps for that.
void foreseeImpact(Sheet& sheet, const SoftStep& step);

}  // namespace keel::detail
