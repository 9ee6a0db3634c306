#pragma once

#include "soak/rig/scene.hpp"

namespace keel::soak {

/// A dynamic body of any shape, at a free place if `apart` and one is found. Adds its shape to the world.
BodyDef anyBodyDef(Scene& scene, bool apart);
/// With a belt's speed now and then, if the scene is driving.
Material anyMaterial(Scene& scene);
/// It always meets the room.
Filter anyFilter(Dice& dice);
/// m from the origin of the body's shape to the furthest corner of its bounds.
float reachOf(const World& world, ShapeId shape);

}  // namespace keel::soak
