#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

#include <keel/soft_body.hpp>

namespace keel::bench {
namespace {

SoftSpec softSpec(SoftMesh mesh, Pos3 position) {
    return {.mesh = {std::move(mesh.vertices), std::move(mesh.indices)}, .position = position};
}

/// Square sheets with 10 cm between vertices, each a little off the middle of a ball half as wide as itself.
Scene drapes(int alongX, int alongZ, std::uint32_t side, bool selfCollision) {
    const float size = 0.1f * static_cast<float>(side - 1);
    Scene scene{.ground = flatGround()};
    Setup& setup = scene.setup;
    addFloor(setup, 2 * size * static_cast<float>(alongX + 1));
    const std::size_t ball = setup.addShape(BallSpec{size / 4});
    Random random(13);
    for (const Pos3& point :
         Lattice{.alongX = alongX, .alongZ = alongZ, .pitch = 2 * size, .bottom = size / 4}.points()) {
        setup.addBody({.motion = Motion::Static, .shape = ball, .position = point});
        const Pos3 above{point.x + random.between(-0.1f, 0.1f), size / 2 + 0.5, point.z + random.between(-0.1f, 0.1f)};
        setup.softBodies.push_back(softSpec(makeMesh(SoftGrid{side, side, {size, 0, 0}, {0, 0, size}}).value(), above));
        setup.softBodies.back().selfCollision = selfCollision;
    }
    return scene;
}

}  // namespace

Scene cloth() { return drapes(4, 4, 32, false); }

Scene clothSelf() {
    Scene scene = drapes(4, 4, 32, true);
    scene.twin = {"cloth", "the same without self-collision", cloth().setup};
    return scene;
}

Scene clothSelfLarge() {
    Scene scene = drapes(2, 1, 101, true);
    scene.twin = {"tenth", "sheets of a tenth as many vertices", drapes(2, 1, 32, true).setup};
    return scene;
}

Scene balloons() {
    Scene scene{.ground = flatGround()};
    Setup& setup = scene.setup;
    addFloor(setup, 40);
    Random random(14);
    for (const Pos3& point : Lattice{.alongX = 8, .alongZ = 8, .pitch = 3, .bottom = 1}.points()) {
        const Pos3 place{point.x, point.y + random.between(0, 1.5f), point.z};
        setup.softBodies.push_back(softSpec(makeMesh(SoftSphere{}).value(), place));
        setup.softBodies.back().pressure = 200;
    }
    return scene;
}

}  // namespace keel::bench
