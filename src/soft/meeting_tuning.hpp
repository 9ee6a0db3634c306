// The constants that decide how sheets meet themselves and each other. Changing one changes results.
#pragma once

namespace keel::detail::meeting_tuning {

/// Features that are foreseen to come within reach are watched through the step. The reach is this share of the mesh's
/// spacing, up to a bound in metres, and no less than some times the thickness (under two, to keep to the next layer);
inline constexpr float reachShare = 0.15f;
inline constexpr float mostReach = 0.008f;
inline constexpr float leastThicknesses = 1.6f;
/// plus this share of their relative travel, and this share of the travel that rigid bodies will take from them.
inline constexpr float travelDoubt = 0.5f;
inline constexpr float impactDoubt = 0.3f;

/// Edges that are nearest at an end are left to that node's meetings, unless they slide this share of the thickness.
inline constexpr float edgeSlide = 0.2f;

/// Features of one sheet are kept no further apart than the first share of their distance at rest, and are watched
/// only within the second.
inline constexpr float restGapShare = 0.6f;
inline constexpr float restReachShare = 0.8f;

/// A connected patch whose normals all lie within 75° of one direction is taken not to touch itself.
inline constexpr float coneCos = 0.258819f;
inline constexpr float coneSin = 0.965926f;
/// Nor do triangles of such a patch whose normals have a greater cosine between them than this.
inline constexpr float alikeCos = 0.5f;

/// m/s. Features that start a substep too near each other are parted no faster.
inline constexpr float partingSpeed = 0.5f;
/// A substep passes over the meetings again while one was deeper than this share of its gap, up to a count.
inline constexpr float depthTolerance = 0.3f;
inline constexpr unsigned mostPasses = 32;
/// A rigid load presses layers flat in every substep, and what a pass left of that would keep them trembling.
inline constexpr float loadedTolerance = 0.05f;

/// m/s². Where sheets have crossed, a meeting gives its nodes no more than this: enough to bear the cloth, and too
/// little to lock it.
inline constexpr float tangleAcceleration = 40;
/// m/s. Nodes on the wrong side are drawn back no faster.
inline constexpr float releaseSpeed = 0.25f;

/// An inflated body presses on a few nodes, and so calls for the substeps of a rigid load this many times as heavy.
inline constexpr float inflatedLoad = 9;

/// m/s, out of its plane, for the edge of an exactly flat sheet that meets something edge first.
inline constexpr float nudgeSpeed = 0.001f;

}  // namespace keel::detail::meeting_tuning
