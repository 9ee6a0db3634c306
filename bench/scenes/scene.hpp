// The scenes that are timed.
#pragma once

#include "engines/engine.hpp"
#include "measure/losses.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace keel::bench {

/// A thousand, so that milliseconds a step are microseconds a ray.
inline constexpr std::size_t raysPerStep = 1000;

/// A scene less one of its costs. Keel is timed on both in the same run, to show that cost.
struct Twin {
    std::string_view key{};  ///< One word, for JSON.
    std::string_view summary{};
    Setup setup{};
};

struct Scene {
    Setup setup{};
    Ground ground{};
    std::uint32_t warmUpSteps = 0;  ///< Run first, and not timed.
    /// If there are any, the world stands still after its warm-up, and each timed step casts the next `raysPerStep`.
    std::vector<RaySpec> rays{};
    std::optional<Twin> twin{};
    /// What a game does before each timed step, given the step's number. It is timed with the step.
    std::function<void(Simulation&, std::uint32_t)> beforeStep{};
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
Scene ragdolls();
Scene jointNet();
Scene cars();
Scene floaters();
Scene cloth();
Scene clothSelf();
Scene clothSelfLarge();
Scene balloons();
/// With ten times the bodies, on ten times the ground.
/// @{
Scene pyramidsTenfold();
Scene boxPileTenfold();
Scene levelMeshTenfold();
/// @}
/// Throws std::runtime_error if the mesh has too little upward surface to rain on.
Scene level(const MeshSpec& mesh);

}  // namespace keel::bench
