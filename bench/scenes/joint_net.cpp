#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

namespace keel::bench {

Scene jointNet() {
    constexpr int side = 60;
    Scene scene{.ground = flatGround()};  // With no floor: a bead that falls that far is lost.
    Setup& setup = scene.setup;
    const auto tie = [&](std::size_t a, std::size_t b) {
        const Pos3 p = setup.bodies[a].position;
        const Pos3 q = setup.bodies[b].position;
        if (setup.bodies[a].startsAwake() || setup.bodies[b].startsAwake())
            setup.joints.push_back({.a = a, .b = b, .anchor = {(p.x + q.x) / 2, p.y, (p.z + q.z) / 2}});
    };

    const std::size_t shape = setup.addShape(BallSpec{0.2f});
    for (const Pos3 point : Lattice{.alongX = side, .alongZ = side, .pitch = 0.5, .bottom = 30}.points()) {
        const std::size_t row = setup.bodies.size() / side;
        const bool fixed = row == 0 || row == side - 1;
        const std::size_t bead =
            setup.addBody({.motion = fixed ? Motion::Static : Motion::Dynamic, .shape = shape, .position = point});
        if (bead % side > 0)
            tie(bead - 1, bead);
        if (row > 0)
            tie(bead - side, bead);
    }
    return scene;
}

}  // namespace keel::bench
