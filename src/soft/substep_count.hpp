// How many substeps a sheet takes.
#pragma once

#include "soft/substep.hpp"

namespace keel::detail {

/// After a step of `taken` substeps, sets the count for the next: more at once, and fewer slowly.
void chooseSubsteps(Sheet& sheet, const Strains& strains, const StepSettings& settings, uint32_t taken);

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
