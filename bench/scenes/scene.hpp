// The scenes that are timed.
#pragma once

#include "engines/engine.hpp"
#include "measure/losses.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace keel::bench {

/// A thousand, so that milliseconds a step are microseconds a ray.
inline constexpr std::size_t raysPerStep = 1000;

struct Scene {
    Setup setup{};
    Ground ground{};
    std::uint32_t warmUpSteps = 0;  ///< Run first, and not timed.
    /// If there are any, the world stands still after its warm-up, and each timed step casts the next `raysPerStep`.
    std::vector<RaySpec> rays{};
    /// The awake bodies without the others, to time Keel on as well.
    std::optional<Setup> alone{};
};

Scene pyramids();
Scene bigPyramid();
Scene boxPile();
Scene hullPile();
Scene levelMesh();
Scene terrain();
Scene rays();
Scene smallPile();
Scene asleep();
/// Throws std::runtime_error if the mesh has too little upward surface to rain on.
Scene level(const MeshSpec& mesh);

}  // namespace keel::bench
