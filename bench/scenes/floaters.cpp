#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

namespace keel::bench {

Scene floaters() {
    constexpr float width = 52;
    Scene scene{.ground = flatGround()};
    Setup& setup = scene.setup;
    addFloor(setup, width + 2);
    addWalls(setup, width, 8);
    setup.water = {.width = width + 1, .bottom = -0.5f, .surface = 4};  // It reaches into the walls and the floor.
    Random random(12);
    for (const Pos3& point :
         Lattice{.alongX = 40, .alongZ = 25, .layers = 2, .pitch = mixedPitch, .bottom = 4.7}.points()) {
        const std::uint32_t kind = random.below(4);
        addTumbled(setup, random, setup.addShape(mixedShape(random, kind)), point);
        setup.bodies.back().density = random.between(300, 900);
    }
    return scene;
}

}  // namespace keel::bench
