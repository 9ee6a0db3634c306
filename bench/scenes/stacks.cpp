// Scenes of bodies on flat floors.
#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

namespace keel::bench {
namespace {

/// One cube deep. The cubes touch their neighbours.
void addPyramid(Setup& setup, std::size_t cube, int base, Pos3 centre) {
    for (int row = 0; row < base; ++row)
        for (const Pos3 p : Lattice{.alongX = base - row, .bottom = 0.5 + row}.points())
            setup.addBody({.shape = cube, .position = {centre.x + p.x, p.y, centre.z}});
}

Scene pyramidsAt(const Lattice& places, int base, float floorWidth = 120) {
    Scene scene{.ground = flatGround()};
    addFloor(scene.setup, floorWidth);
    const std::size_t cube = scene.setup.addShape(BoxSpec{});
    for (const Pos3 centre : places.points())
        addPyramid(scene.setup, cube, base, centre);
    return scene;
}

/// A bin as tall as the lattice, with a body at each of its points. `nextShape(setup, random)` gives each one's shape.
template <class NextShape>
Scene pile(float binWidth, const Lattice& lattice, NextShape nextShape) {
    Scene scene{.ground = flatGround()};
    addFloor(scene.setup, binWidth + 2);
    addWalls(scene.setup, binWidth, static_cast<float>(lattice.bottom + lattice.layers * lattice.pitch));
    Random random(1);
    for (const Pos3 point : lattice.points())
        addTumbled(scene.setup, random, nextShape(scene.setup, random), point);
    return scene;
}

Scene mixedPile(float binWidth, int side, int layers) {
    return pile(binWidth, {.alongX = side, .alongZ = side, .layers = layers, .pitch = mixedPitch, .bottom = 1},
                [](Setup& setup, Random& random) { return setup.addShape(mixedShape(random, setup.bodies.size())); });
}

Scene cubePile(float binWidth, int alongX, int alongZ) {
    return pile(binWidth, {.alongX = alongX, .alongZ = alongZ, .layers = 15, .pitch = 1.25, .bottom = 1},
                [cube = std::optional<std::size_t>()](Setup& setup, Random&) mutable {
                    if (!cube)
                        cube = setup.addShape(BoxSpec{{0.35f, 0.35f, 0.35f}});
                    return *cube;
                });
}

/// 50,000 static blocks with a sleeping crate on each, round a clearing at the origin.
void addSleepingTown(Setup& setup) {
    constexpr double clearing = 8;
    const std::size_t block = setup.addShape(BoxSpec{});
    const std::size_t crate = setup.addShape(BoxSpec{{0.25f, 0.25f, 0.25f}});
    const std::size_t total = setup.bodies.size() + 100'000;
    for (const Pos3 p : Lattice{.alongX = 224, .alongZ = 224, .pitch = 2}.points()) {
        if (std::max(std::abs(p.x), std::abs(p.z)) < clearing || setup.bodies.size() == total)
            continue;
        setup.addBody({.motion = Motion::Static, .shape = block, .position = {p.x, 0.5, p.z}});
        setup.addBody({.motion = Motion::Asleep, .shape = crate, .position = {p.x, 1.25, p.z}});
    }
}

}  // namespace

Scene pyramids() { return pyramidsAt({.alongX = 8, .alongZ = 8, .pitch = 12}, 10); }
Scene bigPyramid() { return pyramidsAt({}, 60); }
Scene smallPile() { return mixedPile(7, 5, 6); }

Scene boxPile() { return cubePile(18, 14, 14); }
Scene pyramidsTenfold() { return pyramidsAt({.alongX = 20, .alongZ = 32, .pitch = 12}, 10, 400); }
Scene boxPileTenfold() { return cubePile(57, 44, 45); }

Scene hullPile() {
    return pile(15, {.alongX = 12, .alongZ = 12, .layers = 14, .pitch = 1.2, .bottom = 1},
                [](Setup& setup, Random& random) { return setup.addShape(rock(random, 0.55f)); });
}

Scene asleep() {
    Scene scene = mixedPile(7, 5, 2);
    scene.setup.allowSleep = true;
    for (BodySpec& body : scene.setup.bodies)
        if (body.motion == Motion::Dynamic)
            body.motion = Motion::Restless;
    scene.warmUpSteps = 10;  // An engine may put off indexing new bodies until it steps.
    scene.twin = {"alone", "its awake bodies alone", scene.setup};
    addSleepingTown(scene.setup);
    return scene;
}

}  // namespace keel::bench
