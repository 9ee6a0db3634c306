// The compact copy of a mesh that rays use.
#pragma once

#include "geometry/shape.hpp"

namespace keel::detail {

/// Fills `rayTree` and `rayClusters` from `triangles` and `tree`. False if memory is refused.
[[nodiscard]] bool prepareForRays(MeshShape& mesh);

}  // namespace keel::detail
