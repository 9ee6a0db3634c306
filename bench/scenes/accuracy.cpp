#include "scenes/accuracy.hpp"

#include "measure/joint_gaps.hpp"
#include "scenes/hills.hpp"
#include "scenes/parts.hpp"

namespace keel::bench {
namespace {

void runFor(Simulation& simulation, double seconds) {
    for (long step = std::lround(seconds * stepsPerSecond); step > 0; --step)
        simulation.step();
}

/// The largest value of `measure()` after any of the steps; infinite if it was ever NaN.
template <class Measure>
double largestOver(Simulation& simulation, double seconds, Measure measure) {
    double largest = -infinity;
    for (long step = std::lround(seconds * stepsPerSecond); step > 0; --step) {
        simulation.step();
        const double value = measure();
        largest = std::isnan(value) ? infinity : std::max(largest, value);
    }
    return largest;
}

/// The top cube is the last body.
Setup tower(int cubes, Pos3 base) {
    constexpr float jitter = 0.01f;
    Setup setup;
    addFloor(setup, 100, base);
    const std::size_t cube = setup.addShape(BoxSpec{});
    Random random(5);
    for (int i = 0; i < cubes; ++i) {
        const Double3 offset = Vec3{random.between(-jitter, jitter), 0, random.between(-jitter, jitter)};
        setup.addBody({.shape = cube, .position = {base.x + offset.x, base.y + 0.5 + i, base.z + offset.z}});
    }
    return setup;
}

Double3 moveOfLast(const Setup& setup, const Simulation& simulation) {
    return Double3(simulation.pose(setup.bodies.size() - 1).position) - setup.bodies.back().position;
}

Double3 moveOfTowerTop(const Engine& engine, Pos3 base) {
    const Setup setup = tower(10, base);
    const auto simulation = engine.build(setup);
    runFor(*simulation, 30);
    return moveOfLast(setup, *simulation);
}

/// The floor is at height 0, and reaches 24 m from the origin along X and 8 m along Z.
Slide slideOver(const Engine& engine, const Setup& floor) {
    const auto worstChange = [&](ShapeSpec shape) {
        constexpr Vec3 velocity{19.9f, 0, 1.9975f};  // 20 m/s, askew so as to cross seams of both directions.
        Setup setup = floor;
        const std::size_t body = setup.addBody({.shape = setup.addShape(std::move(shape)),
                                                .position = {-20.3, 0.5, -2.2},
                                                .linearVelocity = velocity,
                                                .friction = 0});
        const auto simulation = engine.build(setup);
        return largestOver(*simulation, 2,
                           [&] { return length(Double3(simulation->velocity(body).linear) - velocity); });
    };
    return {.box = worstChange(BoxSpec{}), .ball = worstChange(BallSpec{})};
}

struct Spin {
    Double3 momentum;
    double energy;
};

/// Of a box, up to a constant factor.
Spin spinOf(Double3 half, Quat rotation, Double3 angularVelocity) {
    const Double3 w = turnedBack(rotation, angularVelocity);
    const Double3 squares{half.x * half.x, half.y * half.y, half.z * half.z};
    const Double3 momentum{(squares.y + squares.z) * w.x, (squares.x + squares.z) * w.y, (squares.x + squares.y) * w.z};
    return {turned(rotation, momentum), dot(momentum, w)};
}

ShapeSpec debris(Random& random, std::size_t index) {
    if (index % 3 == 0)
        return BoxSpec{{random.between(0.25f, 0.4f), random.between(0.25f, 0.4f), random.between(0.25f, 0.4f)}};
    if (index % 3 == 1)
        return rock(random, 0.55f);
    return BoxSpec{{0.8f, 0.03f, 0.15f}};
}

}  // namespace

TowerFar towerFar(const Engine& engine) {
    const Double3 atOrigin = moveOfTowerTop(engine, {});
    const Double3 away = moveOfTowerTop(engine, {100'000, 0, 100'000});
    return {.driftAtOrigin = length(atOrigin), .driftFar = length(away), .difference = length(away - atOrigin)};
}

double tower30(const Engine& engine) {
    const Setup setup = tower(30, {});
    const auto simulation = engine.build(setup);
    return largestOver(*simulation, 30, [&] { return length(moveOfLast(setup, *simulation)); });
}

double heavyOnLight(const Engine& engine, float massRatio) {
    Setup setup;
    addFloor(setup, 100);
    const std::size_t cube = setup.addShape(BoxSpec{});
    setup.addBody({.shape = cube, .position = {0, 0.5, 0}, .density = 100});
    setup.addBody({.shape = cube, .position = {0, 1.5, 0}, .density = 100 * massRatio});
    const auto simulation = engine.build(setup);
    return largestOver(*simulation, 10, [&] { return -moveOfLast(setup, *simulation).y; });
}

double chainStretch(const Engine& engine, float load) {
    constexpr std::size_t links = 30;
    constexpr double pitch = 0.5;
    constexpr CapsuleSpec bar{.radius = 0.05f, .halfHeight = 0.2f};
    constexpr BallSpec ball{0.25f};
    constexpr float barVolume = ballVolume(bar.radius) * (1 + 1.5f * bar.halfHeight / bar.radius);
    constexpr Quat alongX{0, 0, 0.70710678f, 0.70710678f};

    Setup setup{.shapes = {bar, ball}};
    setup.addBody({.motion = Motion::Static, .position = {0, 0, 5}});  // Holds the first joint, from out of the way.
    for (std::size_t i = 0; i < links; ++i) {
        const bool last = i + 1 == links;
        const double start = pitch * static_cast<double>(i);
        setup.addBody({.shape = last ? 1U : 0U,
                       .position = {start + pitch / 2, 0, 0},
                       .rotation = alongX,
                       .density = last ? load / ballVolume(ball.radius) : 1 / barVolume});
        setup.joints.push_back({.a = i, .b = i + 1, .anchor = {start, 0, 0}});
    }
    const auto simulation = engine.build(setup);
    return largestOver(*simulation, 10, [&] { return jointGaps(setup, *simulation).sum; }) / (links * pitch);
}

Slide slideMesh(const Engine& engine) {
    constexpr std::size_t samples = 49;
    Setup floor;
    const MeshSpec mesh = meshOf({.samples = samples, .heights = std::vector<float>(samples * samples)});
    floor.addBody({.motion = Motion::Static, .shape = floor.addShape(mesh), .position = {-24, 0, -24}, .friction = 0});
    return slideOver(engine, floor);
}

Slide slideTiles(const Engine& engine) {
    Setup floor;
    const std::size_t tile = floor.addShape(BoxSpec{});
    for (const Pos3 point : Lattice{.alongX = 48, .alongZ = 16, .bottom = -0.5}.points())
        floor.addBody({.motion = Motion::Static, .shape = tile, .position = point, .friction = 0});
    return slideOver(engine, floor);
}

FreeSpin freeSpin(const Engine& engine) {
    constexpr Vec3 half{0.1f, 0.2f, 0.4f};
    constexpr Vec3 spin{0.1f, 10, 0.1f};  // Slightly off the axis, or it would never tumble.
    Setup setup{.gravity = 0};
    const std::size_t brick =
        setup.addBody({.shape = setup.addShape(BoxSpec{half}), .angularVelocity = spin, .gyroscopic = true});
    const auto simulation = engine.build(setup);

    int flips = 0;
    for (int step = 0; step < 60 * stepsPerSecond; ++step) {
        simulation->step();
        const double upright = turned(simulation->pose(brick).rotation, {0, 1, 0}).y;
        flips += (flips % 2 == 0 ? upright < -0.5 : upright > 0.5) ? 1 : 0;
    }
    const Spin before = spinOf(half, {}, spin);
    const Spin after = spinOf(half, simulation->pose(brick).rotation, simulation->velocity(brick).angular);
    return {.momentumError = length(after.momentum - before.momentum) / length(before.momentum),
            .energyError = std::abs(after.energy / before.energy - 1),
            .flips = flips};
}

double bounce(const Engine& engine) {
    constexpr double drop = 5;
    constexpr double lastFlight = 2.5;  // s; a whole one takes 2.02.
    Setup setup;
    addFloor(setup, 100);
    setup.addBody({.shape = setup.addShape(BallSpec{0.5f}), .position = {0, 0.5 + drop, 0}, .restitution = 1});
    const auto simulation = engine.build(setup);
    runFor(*simulation, 30 - lastFlight);
    return std::abs(largestOver(*simulation, lastFlight, [&] { return moveOfLast(setup, *simulation).y; })) / drop;
}

Settle settle(const Engine& engine) {
    const Hills hills;
    Setup setup{.allowSleep = true};
    hills.addAsMesh(setup);
    Random random(6);
    for (Pos3 point : Lattice{.alongX = 25, .alongZ = 24, .pitch = 2}.points()) {
        point.y = random.between(8, 14);
        addTumbled(setup, random, setup.addShape(debris(random, setup.bodies.size())), hills.lifted(point));
    }

    const auto simulation = engine.build(setup);
    LossWatch watch(setup, hills.ground());
    int steps = 0;
    for (; steps < 15 * stepsPerSecond && simulation->awakeCount() > 0; ++steps) {
        simulation->step();
        watch.look(*simulation);
    }
    return {.secondsToSleep = simulation->awakeCount() == 0 ? static_cast<double>(steps) / stepsPerSecond : infinity,
            .lost = watch.losses().lost};
}

}  // namespace keel::bench
