// Where the camera starts.
#pragma once

#include "play/camera.hpp"

#include <string_view>

namespace keel::testbed {

/// How a scene is best seen.
struct Viewpoint {
    std::uint32_t steps = 120;  ///< To a moment that is worth a picture.
    float yawDegrees = 30;
    float pitchDegrees = 22;
    float distance = 0;  ///< m from `target`. With 0, both are fitted to the world.
    Pos3 target{};
    bool showsJoints = false;  ///< For ropes, which are nothing else.
};

/// The default for a file, and for a scene that needs no other.
Viewpoint viewpointOf(std::string_view entryName);
void frame(Camera& camera, const World& world, const Viewpoint& viewpoint);
/// Keeps the camera's angles, and takes in all that can move, with the ground under it and the small things near it.
void fit(Camera& camera, const World& world);

}  // namespace keel::testbed
