// From the narrowphase's manifolds to the solver's patches.
#pragma once

#include "dynamics/contacts.hpp"

namespace keel::detail {

/// The two bodies of a pair, as they stood when it was collided.
struct PatchSource {
    Transform bInA;
    Float3 centerA;  ///< In A's frame.
    Float3 centerB;  ///< In B's frame.
    const Material* materialA;
    const Material* materialB;
};

/// A patch with no impulses yet.
PatchState makePatch(const Manifold& manifold, const PatchSource& source);

/// Hands an old patch's impulses to the new patch that is most like it, each point's to the nearest point. A load so
/// carries over even when the points that bear it change.
void inheritImpulses(const PatchState& old, std::span<PatchState> patches);

}  // namespace keel::detail
