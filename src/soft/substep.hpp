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

}  // namespace keel::detail
