#include "play/framing.hpp"

#include <utility>

namespace keel::testbed {

Viewpoint viewpointOf(std::string_view entryName) {
    static constexpr std::pair<std::string_view, Viewpoint> viewpoints[] = {
        {"hello", {45}},
        {"game_loop", {150, 25, 22, 8, {2.8, 0.6, 0}}},
        {"one_way_platform", {70, 30, 7, 15, {0, 1.9, 0}}},
        {"shatter", {34, 55, 14, 8, {0, 1.3, -0.6}}},
        {"ragdoll", {155, 55, 14, 3.6f, {0, 0.9, 0}}},
        {"rope_bridge", {300, 25, 22, 7, {0, -0.3, 0}, true}},
        {"car", {330, -40, 18, 9, {0, 0.75, 0}}},
        {"character", {150, -20, 16, 13, {1.5, 1.6, 0}}},
        {"river", {240, 35, 20, 11, {0, 0.2, 0}}},
        {"streaming", {150, 15, 24, 26, {5, 0, 0}}},
        {"flag", {330, 15, 8, 3.6f, {0.6, 2.2, 0}}},
        {"drape", {70, 30, 24, 3.6f, {0, 0.55, 0}}},
        {"bouncing_ball", {70}},
        {"trampoline", {42, 30, 20, 5.8f, {0, 1.3, 0}}},
        {"netcode", {205, 35, 22, 17, {1, 0.75, 0}}},
        {"tbb_scheduler", {70}},

        {"pyramids", {10, 25, 24}},
        {"big_pyramid", {10, 20, 10}},
        {"box_pile", {120}},
        {"hull_pile", {120}},
        {"level_mesh", {100, 30, 28}},
        {"terrain", {100, 30, 28}},
        {"rays", {90, 30, 28}},
        {"asleep", {60, 30, 28}},
        {"ragdolls", {100, 30, 28}},
        {"joint_net", {60, 30, 28}},
        {"cars", {120, 30, 14, 28, {62, 0, 66}}},
        {"floaters", {100, 30, 30}},
        {"cloth", {60, 30, 30}},
        {"cloth_self", {60, 30, 30}},
        {"cloth_self_large", {110, 20, 22, 27, {0.5, 2, 0}}},
        {"balloons", {40, 30, 28}},
        {"level", {120, 30, 40}},

        {"slide_mesh", {40, 10, 18, 34}},
        {"slide_tiles", {40, 10, 18, 34}},
        {"free_spin", {100, 30, 22, 2.4f}},
        {"bounce", {40}},
        {"settle", {150, 30, 28}},
        {"heavy_100", {120, 30, 16, 5.5f, {0, 1, 0}}},
        {"heavy_1000", {120, 30, 16, 5.5f, {0, 1, 0}}},
        {"chain_10", {90, 10, 5, 27, {0, -7, 0}}},
        {"chain_100", {90, 10, 5, 27, {0, -7, 0}}},
        {"chain_1000", {90, 10, 5, 27, {0, -7, 0}}},
        {"shots", {3, -16, 8, 24, {-2, 0, 16}}},
        {"shots_dynamic_wall", {3, -16, 8, 24, {-2, 0, 16}}},
    };
    for (const auto& [name, viewpoint] : viewpoints)
        if (name == entryName)
            return viewpoint;
    return {};
}

}  // namespace keel::testbed
