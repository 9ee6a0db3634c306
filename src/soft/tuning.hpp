// The constants that decide how soft bodies behave. Changing one changes results.
#pragma once

namespace keel::detail::soft_tuning {

/// m/s². Default stiffness follows a sheet's weight under this, whatever the world's gravity is.
inline constexpr float standardGravity = 9.81f;
/// The strain at the top of a sheet that hangs at its full size.
inline constexpr float hangingStrain = 0.001f;
/// Woven cloth shears far more easily than it stretches, which is what lets it drape. A skin does not.
inline constexpr float clothShear = 0.0005f;
inline constexpr float skinShear = 0.5f;
/// Peirce's bending length, (bending stiffness / weight per area)^(1/3), as a share of the sheet's size.
inline constexpr float bendingLength = 0.04f;
/// The share by which pressure may swell a body.
inline constexpr float mostSwelling = 0.005f;

/// A pass over the edges leaves them a little stretched, by 1 / substeps². A body takes as many substeps as keep the
/// root mean square of that strain under a tolerance, plus `elasticShare` of the strain that its stiffness allows.
/// The tolerance is tighter under pressure or a dynamic body, where a little stretch makes a deep sag.
inline constexpr float freeStrain = 0.01f;
inline constexpr float loadedStrain = 0.005f;
inline constexpr float elasticShare = 0.7f;
/// s for which fewer substeps must have been enough before it takes fewer, and then between reductions. A sheet that
/// stiffened at each bounce of a load and eased in between would feed the bouncing.
inline constexpr float easingDelay = 1;
inline constexpr float easingInterval = 0.1f;
/// The share of its size that an inflated body moves in a substep as it strikes something.
inline constexpr float impactTravel = 0.01f;
/// Substeps a second with which a taut sheet meets a load of its own mass.
inline constexpr float loadRate = 500;

/// A tether gives its vertex no more than this, m/s²: enough for the cloth's own weight, and nothing for a load on it.
inline constexpr float mostTetherPull = 3 * standardGravity;

/// m. What comes this near in a step gets a contact, which acts only if the gap would close.
inline constexpr float contactMargin = 0.02f;
/// Between nodes, a shape may take this share of the sheet's half thickness before it gets a contact of its own.
inline constexpr float spanSlack = 0.75f;
/// Nodes keep clear of a round shape by what the triangles between them would cut off it, if that is under this share
/// of its radius. Contacts on those triangles would do the same, but see-saw from step to step, the more so under a
/// load.
inline constexpr float mostLift = 0.03f;
inline constexpr float mostLoadLift = 0.1f;
/// 1/s, for the see-sawing of an edge or triangle that rests on something.
inline constexpr float stillingRate = 90;
/// m. What is no deeper than this behind a one-sided triangle is brought back to its front.
inline constexpr float backDepth = 0.05f;
/// m/s. An overlap is pushed out no faster. That goes for one that a pinch keeps up within a step too, which would
/// otherwise fling the sheet anew in every substep.
inline constexpr float pushSpeed = 1;

/// m/s over its anchor's speed: the fastest that a tied vertex is drawn in.
inline constexpr float tieSpeed = 3;
/// 1/s. A tie closes at least this share of its gap a second, whatever `tieSpeed` says.
inline constexpr float tieRate = 30;
/// A body has at least this share of the inertia that a vertex which is tied to it has about it.
inline constexpr float tieBallast = 0.25f;

/// The share of its speed through the air that drags along a sheet, for each unit of the drag coefficient.
inline constexpr float skinFriction = 0.05f;
/// The air acts on no more than this many times a node's area at rest. On cloth that is stretched further, a substep's
/// drag would more than reverse the flow, and grow without bound.
inline constexpr float mostBlownArea = 1.5f;

/// 1/s. An inflated body that has met the ground too slowly to bounce loses its bobbing at this rate.
inline constexpr float settlingRate = 12;

/// It sleeps when, for `sleepDelay` seconds, no vertex has moved faster than `sleepSpeed` m/s, and it has not strayed
/// `sleepDistance` metres (less if it is small).
inline constexpr float sleepDelay = 0.5f;
inline constexpr float sleepSpeed = 0.1f;
inline constexpr float sleepDistance = 0.003f;

}  // namespace keel::detail::soft_tuning
