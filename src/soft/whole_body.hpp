// What acts on a sheet as a whole: its gas, its damping, and the bounce of an inflated one.
#pragma once

#include "dynamics/solver/solver.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// The rigid motion that has a sheet's momentum and angular momentum.
struct MeanMotion {
    Float3 center;  ///< Of mass, m from the origin.
    Float3 linear;
    Float3 angular;
};

MeanMotion meanMotionOf(const Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels,
                        bool ofCorrections = false);

/// Pushes the skin out with the body's pressure, and with more or less where that is needed to keep its volume.
void solveGas(Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels);
/// Constraints that are solved in sequence leave a torque, which would spin a resting ball. Takes it back, and
/// resists rolling. `load` is what presses it to the ground, times the substep squared: kg m.
void correctSpin(Sheet& sheet, const SoftPass& pass, const SoftKernels& kernels, float load);

/// Draws each node's velocity towards that of the whole, or of the pins if there are any (Müller et al., "Position
/// Based Dynamics", 2007). `seconds` is the step's.
void dampShape(Sheet& sheet, const SoftKernels& kernels, float seconds);

/// An inflated body bounces as one: its few nodes that touch the ground hold almost none of its momentum. Call the
/// first once its contacts are known, and the second after the step.
/// @{
void noteImpact(Sheet& sheet, const SoftKernels& kernels, float seconds);

void finishImpact(Sheet& sheet, const SoftKernels& kernels, float seconds);
/// @}

/// The most level of the contacts that a sheet touches, `elapsed` seconds into the step; null if there is none.
const NodeContact* groundOf(const Sheet& sheet, const Float3& gravity, float elapsed);
/// Stops an inflated body from bobbing and rocking on the ground, which is motion of the whole, and so is not damped.
void settleOnGround(Sheet& sheet, const SoftKernels& kernels, const StepSettings& settings);

}  // namespace keel::detail
