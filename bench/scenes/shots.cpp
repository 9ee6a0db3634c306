#include "scenes/accuracy.hpp"
#include "scenes/parts.hpp"

namespace keel::bench {
namespace {

constexpr float wallReach = 30;  // m from its middle to its edges.

/// The wall, which faces along X, is the first body.
Setup firingRange(Motion wallMotion) {
    Setup setup;
    setup.addBody({.motion = wallMotion, .shape = setup.addShape(BoxSpec{{0.01f, wallReach, wallReach}})});
    const std::array shapes{setup.addShape(BallSpec{0.03f}), setup.addShape(BoxSpec{{0.1f, 0.005f, 0.1f}}),
                            setup.addShape(CapsuleSpec{.radius = 0.01f, .halfHeight = 0.2f})};
    Random random(7);
    for (const Pos3 point : Lattice{.alongZ = 40, .layers = 25, .bottom = -12}.points()) {
        setup.addBody({.shape = shapes[setup.bodies.size() % shapes.size()],
                       .position = {random.between(-10, -5), point.y, point.z},
                       .rotation = random.rotation(),
                       .linearVelocity = {random.between(50, 300), 0, 0},
                       .angularVelocity = random.onSphere(30),
                       .bullet = wallMotion == Motion::Dynamic});
    }
    return setup;
}

/// A shot that glances past the wall's edge keeps the side that it had.
std::size_t countPassing(const Engine& engine, Motion wallMotion) {
    const Setup setup = firingRange(wallMotion);
    const auto simulation = engine.build(setup);
    std::vector<bool> behind(setup.bodies.size());
    for (int step = 0; step < stepsPerSecond; ++step) {
        simulation->step();
        const Pose wall = simulation->pose(0);
        for (std::size_t shot = 1; shot < behind.size(); ++shot) {
            const Double3 place = toLocal(wall, simulation->pose(shot).position);
            if (!isFinite(place))
                behind[shot] = true;
            else if (std::max(std::abs(place.y), std::abs(place.z)) < static_cast<double>(wallReach))
                behind[shot] = place.x > 0;
        }
    }
    return static_cast<std::size_t>(std::count(behind.begin(), behind.end(), true));
}

}  // namespace

std::size_t shots(const Engine& engine) { return countPassing(engine, Motion::Static); }
std::size_t shotsDynamicWall(const Engine& engine) { return countPassing(engine, Motion::Dynamic); }

}  // namespace keel::bench
