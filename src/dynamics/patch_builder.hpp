// From the narrowphase's manifolds to the solver's patches.
#pragma once

#include "dynamics/body_path.hpp"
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

/// Gives a new patch that has a `grip` its static friction, unless it slips, and clears the `grip`.
void chooseFriction(PatchState& patch, const BodyMotion& a, const BodyMotion& b);

/// Turns a patch that was made where two bodies are at `fraction` of their paths into one for where they start. In the
/// world it keeps its normal and its arms, and its gaps are those that the solver will see closed at that fraction.
void rewindPatch(PatchState& patch, const BodyPath& a, const BodyPath& b, float fraction);

/// Hands each old point's impulse, with its share of the friction, to the new point that is most like it. A load so
/// carries over even when the points that bear it change.
void inheritImpulses(const PatchState& old, std::span<PatchState> patches);

}  // namespace keel::detail
