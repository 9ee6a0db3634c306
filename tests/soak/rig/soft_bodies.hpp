#pragma once

#include "soak/rig/scene.hpp"

namespace keel::soak {

/// Adds a cloth, which may be pinned or tied to a body, or an inflated ball, if there is room for it.
void addAnySoftBody(Scene& scene);
/// Makes some call on one of the soft bodies.
void touchSoftBody(Scene& scene);

}  // namespace keel::soak
