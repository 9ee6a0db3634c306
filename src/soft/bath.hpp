// Water as a sheet sees it in one step. The world fills these in.
#pragma once

#include "math/transform.hpp"

namespace keel::detail {

/// What waves do at a place.
struct Ripple {
    Float3 orbit{};      ///< m/s of the water's circling.
    float rise = 0;      ///< m of the surface above its level, as the step begins.
    float riseRate = 0;  ///< m/s
};

/// One side of a bath. The water is where `dot(normal, point) < offset`.
struct BathFace {
    Float3 normal;
    float offset;
};

/// A box of water, measured from the sheet's origin as the step begins.
struct Bath {
    /// A point's coordinates along `axes`, `elapsed` seconds into the step.
    Float3 placeOf(const Float3& point, float elapsed) const {
        return transposeTimes(axes, point - velocity * elapsed);
    }
    /// m/s, without the waves.
    Float3 flowAt(const Float3& point) const { return flow + cross(spin, point); }

    uint32_t body;
    float density;  ///< kg/m³
    float damping;  ///< 1/s
    float drag;
    Float3x3 axes;  ///< Y is up.
    Float3 low;     ///< m along `axes`.
    Float3 high;
    Float3 velocity;  ///< Of the box, m/s.
    Float3 flow;      ///< Of the water at the origin, m/s.
    Float3 spin;      ///< rad/s

    /// Cloth feels the waves node by node, from here in its `ripples`; `none` if there are none.
    uint32_t firstRipple = none;
    /// An inflated body feels them as one plane: this at the origin, and the gradient of its rise.
    /// @{
    Ripple swell{};
    Float3 slope{};
    /// @}

    /// Room for the faces that cut an inflated body in a substep; `none` of them if it is wholly outside.
    /// @{
    uint32_t cutCount = 0;
    BathFace cuts[6]{};
    /// @}
};

}  // namespace keel::detail
