// Keeps bodies from catching on the seams between flush bodies and parts.
#pragma once

#include "dynamics/rigid_state.hpp"

namespace keel::detail {

/// Drops the points of a pair's manifolds that lie on such seams. Returns how many manifolds are left, at the front.
/// Moving neighbours are sought only if `anyKinematicMoves`.
uint32_t dropSeamContacts(const RigidState& state, const Pair& pair, const CollideInput& input, bool anyKinematicMoves,
                          std::span<Manifold> manifolds);

}  // namespace keel::detail
