// Scenes on the hills.
#include "scenes/hills.hpp"
#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

namespace keel::bench {
namespace {

Scene rainOnHills(void (Hills::*addGround)(Setup&) const, const Hills& hills = Hills(), int alongX = 40,
                  int alongZ = 40) {
    Scene scene{.ground = hills.ground()};
    (hills.*addGround)(scene.setup);
    Random random(2);
    for (Pos3 point : Lattice{.alongX = alongX, .alongZ = alongZ, .pitch = 2}.points()) {
        point.y = random.between(2, 6);
        // Drawn, so that the kinds don't fall in stripes.
        const std::uint32_t kind = random.below(4);
        addTumbled(scene.setup, random, scene.setup.addShape(mixedShape(random, kind)), hills.lifted(point));
    }
    return scene;
}

/// From well above the bodies, downward at any slant.
RaySpec rayIntoHills(Random& random) {
    const Pos3 origin{random.between(-40, 40), random.between(5, 20), random.between(-40, 40)};
    const Vec3 delta = random.onSphere(random.between(30, 60));
    return {origin, {delta.x, -std::abs(delta.y), delta.z}};
}

}  // namespace

Scene levelMesh() { return rainOnHills(&Hills::addAsMesh); }
Scene levelMeshTenfold() { return rainOnHills(&Hills::addAsMesh, Hills(632), 125, 128); }
Scene terrain() { return rainOnHills(&Hills::addAsHeightfield); }

Scene rays() {
    Scene scene = levelMesh();
    scene.warmUpSteps = 90;  // All have landed by then.
    scene.rays.resize(500 * raysPerStep);
    Random random(3);
    for (RaySpec& ray : scene.rays)
        ray = rayIntoHills(random);
    return scene;
}

}  // namespace keel::bench
