// A boat carries a crate down a river while the tide comes in.
#include <keel/keel.hpp>

#include <cstdio>

using namespace keel;

namespace {

constexpr float tideSpeed = 0.02f;  // m/s

// The water is kinematic so that it can rise, and deep enough that its bottom stays under the bed.
BodyId addRiver(World& world) {
    const ShapeId bed = world.addShape(Box{.halfExtents = {200, 0.5f, 10}}).value();
    const ShapeId water = world.addShape(Box{.halfExtents = {200, 5, 10}}).value();
    world.addBody({.type = BodyType::Static, .shape = bed, .position = {0, -3.5, 0}}).value();
    const Fluid fluid{.flow = {1.5f, 0, 0}, .drag = 1, .waves = {Wave{.amplitude = 0.05f, .wavelength = 12}}};
    return world
        .addBody({.type = BodyType::Kinematic,
                  .shape = water,
                  .position = {0, -5, 0},
                  .linearVelocity = {0, tideSpeed, 0},
                  .fluid = fluid})
        .value();
}

// A boat displaces water with the air inside it, so its shape is solid and its mass is given.
BodyId addBoat(World& world) {
    const Hull hull{.points = {{3, 0.4f, 0},
                               {1.5f, 0.4f, 1.2f},
                               {1.5f, 0.4f, -1.2f},
                               {-2.5f, 0.4f, 1.2f},
                               {-2.5f, 0.4f, -1.2f},
                               {1.5f, -0.4f, 0.8f},
                               {1.5f, -0.4f, -0.8f},
                               {-2.2f, -0.4f, 0.8f},
                               {-2.2f, -0.4f, -0.8f}}};
    return world.addBody({.shape = world.addShape(hull).value(), .position = {0, 0.2, 0}, .mass = 1500.0f}).value();
}

struct Scene {
    BodyId river;
    BodyId boat;
    BodyId crate;

    explicit Scene(World& world) : river(addRiver(world)), boat(addBoat(world)) {
        const ShapeId box = world.addShape(Box{.halfExtents = {0.5f, 0.3f, 0.5f}}).value();
        crate = world.addBody({.shape = box, .position = {-0.2, 0.9, 0}, .mass = 500.0f}).value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);
    const BodyView boat = world.body(scene.boat);
    const BodyView crate = world.body(scene.crate);

    for (int seconds = 10; seconds <= 30; seconds += 10) {
        for (int step = 0; step < 600; ++step)
            world.step().status.value();
        const WaterSurface surface = world.waterSurface(scene.river, boat.position()).value();
        std::printf("%d s: the river is at %.1f m; the boat makes %.1f m/s and displaces %.1f m3; the crate is %s\n",
                    seconds, surface.point.y, boat.linearVelocity().x, boat.wetPart().volume,
                    crate.wetPart().volume == 0 ? "dry" : "wet");
    }
}
