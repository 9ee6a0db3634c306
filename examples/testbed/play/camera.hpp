#pragma once

#include <keel/keel.hpp>

namespace keel::testbed {

/// A place in the picture, from -1 to 1 each way, with Y up.
struct ScreenPoint {
    float x = 0;
    float y = 0;
};

/// Looks at a target from a distance, with +Y up.
struct Camera {
    static constexpr float tanHalfHeight = 0.36f;  ///< A view about 40 degrees high.

    Pos3 target{};
    float distance = 10;       ///< m
    float yaw = 0;             ///< rad. At 0 it looks along -Z; more takes it toward +X.
    float pitch = 0;           ///< rad above the target's level.
    float aspect = 16.0f / 9;  ///< Width over height.
    float clearShare = 1;      ///< Of the width, in the middle, that no panel covers.

    Vec3 forward() const;
    Vec3 right() const;
    Vec3 up() const { return cross(right(), forward()); }
    Pos3 eye() const { return target - forward() * distance; }
    /// m to where the haze hides everything.
    float reach() const;

    /// From the eye to what is seen at `point` and is 1 m ahead.
    Vec3 directionThrough(ScreenPoint point) const;
    Ray rayThrough(ScreenPoint point) const { return {.origin = eye(), .delta = directionThrough(point) * reach()}; }
    /// For a position ahead of the eye.
    ScreenPoint project(Pos3 position) const;

    /// Each answers a move of the pointer. Panning keeps what is as far as the target under it.
    /// @{
    void orbit(ScreenPoint from, ScreenPoint to);
    void pan(ScreenPoint from, ScreenPoint to);
    /// @}
    void zoom(float notches);
    void setAngles(float yawDegrees, float pitchDegrees);
};

}  // namespace keel::testbed
