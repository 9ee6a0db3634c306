// The constraints that are solved one by one: ties and touches. `rigid` is the group that holds their dynamic bodies,
// and may be null if they have none.
#pragma once

#include "dynamics/solver/kernels.hpp"
#include "soft/sheet.hpp"

namespace keel::detail {

/// Damping that slowed only a sheet's own nodes would leave a heavy load bobbing on it for ever. So a force on a load
/// grows with the speed at which the load closes on the sheet as a whole (after Hunt and Crossley, 1975).
struct LoadDamper {
    float rate;         ///< s/m: the share that a force gains for each m/s.
    Float3 velocity;    ///< Of the sheet as a whole, m/s.
    float inverseMass;  ///< 1/kg, of what has that velocity.
    Float3 reaction{};  ///< kg m, that the sheet is owed in return.
    float carried = 0;  ///< kg m: the sum of the pushes.
};

void solveTies(const SoftPass& pass, std::span<const Tie> ties, const Group* rigid, LoadDamper& damper);
void pushTouches(const SoftPass& pass, std::span<Touch> touches, const Group* rigid, LoadDamper& damper);
/// Friction comes after every push. In between it would resist moves that a later push undoes, and drive the body.
void gripTouches(const SoftPass& pass, std::span<const Touch> touches, const Group* rigid);

/// Slows the see-sawing of the edges and triangles that rest on something. Their contacts are found only once a step,
/// and so lag behind it and feed it.
void stillSpans(const SoftPass& pass, std::span<const Touch> spans);

/// The velocity pass, after the last substep: gives the contacts that were struck their restitution.
void bounce(const SoftPass& pass, const SheetScratch& contacts, const Group* rigid);

}  // namespace keel::detail
