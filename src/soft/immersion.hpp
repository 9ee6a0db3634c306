// How much of a sheet is in water.
#pragma once

#include "soft/sheet.hpp"

namespace keel::detail {

/// The wet part of an inflated body, or of one node's slab of cloth.
struct Immersion {
    float fraction = 0;   ///< Of the whole that is wet.
    float displaced = 0;  ///< kg; for a node, kg/m².
    Float3 moment{};      ///< kg m of that, about the centre that was given.
    float draught = 0;    ///< m from its bottom to its top.

    /// Means over it.
    /// @{
    float damping = 0;      ///< 1/s
    float drag = 0;         ///< kg/m³: the density times the coefficient.
    Float3 flow{};          ///< m/s
    Float3 spin{};          ///< rad/s
    float surfaceRate = 0;  ///< m/s at which the surface rises.
    /// @}
};

/// Of the volume that a closed sheet encloses, `elapsed` seconds into the step. `center` is a point in its midst, and
/// every bath is taken to be `margin` metres larger.
Immersion immersionOfBody(Sheet& sheet, const Float3& center, float elapsed, float margin);

/// Of a node that is at `position`, without `moment` or `draught`. `yield` is the distance that the lift of
/// each kg/m² displaced will take it back up, m; the answer is for where it then is.
Immersion immersionOfNode(const Sheet& sheet, uint32_t node, const Float3& position, float elapsed, float yield);

}  // namespace keel::detail
