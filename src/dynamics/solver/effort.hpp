// How many substeps each island takes. docs/stacking.md has the rules.
#pragma once

#include "dynamics/islands.hpp"
#include "dynamics/rigid_state.hpp"

namespace keel::detail {

struct StepSettings;

/// How an island is stepped.
struct Pace {
    uint32_t substeps = 0;
    /// The share of an overlap that contacts come to overlook. They meet a sudden squeeze with their whole stiffness,
    /// and soon relax to the rest of it, as a standard linear solid does. So a heavy body does not bounce on them.
    float give = 0;
};

/// Brings the awake bodies' `Effort` up to date with their islands' loads.
void judgeEfforts(RigidState& state, const Islands& islands, const StepSettings& settings, const Workers& workers);

/// After `judgeEfforts`. Only an island that is `strained` or has a companion can differ from the world.
Pace paceOf(const Bodies& bodies, const Islands& islands, const Island& island, const StepSettings& settings);

/// Readies an island's patches and joints for another pace. Between steps they are all at the world's, so that a stored
/// impulse means the same force whatever its island did.
void changePace(RigidState& state, const Islands& islands, const Assemblies& assemblies, const Island& island,
                Pace from, Pace to);

}  // namespace keel::detail
