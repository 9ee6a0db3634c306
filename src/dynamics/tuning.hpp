// The constants that decide how bodies behave. Changing one changes results.
#pragma once

namespace keel::detail::tuning {

/// m. Surfaces this near already have contact points, which act only if the gap would close.
inline constexpr float contactMargin = 0.02f;
/// m. Bodies begin to touch within the first gap, and go on touching until the second.
inline constexpr float touchGap = 0.001f;
inline constexpr float partGap = 0.005f;

/// An overlap is pushed out as by a damped spring. Its frequency is this share of the substep rate.
inline constexpr float contactFrequency = 0.25f;
inline constexpr float contactDampingRatio = 10;
/// How many times that frequency holds against a static body, so that a pile cannot press a body through the ground.
inline constexpr float staticStiffening = 2;
/// m/s. An overlap is pushed out no faster.
inline constexpr float maxPushSpeed = 3;
/// m/s. A slower approach does not bounce, so that bouncing ends.
inline constexpr float minBounceSpeed = 1;

/// An island sleeps when, for `sleepDelay` seconds, no point of it has moved faster than `sleepSpeed` m/s, nor gained
/// `sleepSpeedGain` m/s: a body that is slowly gathering speed is being pushed.
inline constexpr float sleepDelay = 0.5f;
inline constexpr float sleepSpeed = 0.05f;
inline constexpr float sleepSpeedGain = 0.004f;

}  // namespace keel::detail::tuning
