// A rear-driven car on four wheel joints speeds up, coasts round a bend, and brakes.
#include <keel/keel.hpp>

#include <cmath>
#include <cstdio>
#include <utility>
#include <vector>

using namespace keel;

namespace {

constexpr float wheelRadius = 0.35f;  // m
constexpr float wheelbase = 2.6f;     // m
constexpr float topSpeed = 50;        // m/s
constexpr float engineTorque = 400;   // N m on each rear wheel
constexpr float brakeTorque = 700;    // N m on each wheel

/// It faces +X, with +Z to its right.
struct Car {
    BodyId chassis;
    std::vector<JointId> wheels;
};

struct Controls {
    float throttle = 0;   // -1, in reverse, to 1
    float brake = 0;      // 0 to 1
    float curvature = 0;  // One over the turning radius in metres; positive to the left.
};

Car buildCar(World& world, Material material) {
    const ShapeId shell = world.addShape(Box{.halfExtents = {2, 0.25f, 0.8f}}).value();
    const ShapeId tyre = world.addShape(Sphere{wheelRadius}).value();
    Car car{world.addBody({.shape = shell, .position = {0, 0.75, 0}, .mass = 1200.0f}).value(), {}};
    for (const float x : {wheelbase / 2, -wheelbase / 2}) {
        for (const float z : {-0.8f, 0.8f}) {
            const Vec3 hub{x, -0.4f, z};
            const Pos3 position = world.body(car.chassis).toWorld(hub);
            const BodyId wheel =
                world.addBody({.shape = tyre, .position = position, .material = material, .mass = 20.0f}).value();
            const WheelJoint joint{.a = car.chassis,
                                   .b = wheel,
                                   .anchor = hub,
                                   .axis = {0, 1, 0},
                                   .axle = Vec3{0, 0, 1},
                                   .limits = Range{-0.2f, 0.2f},
                                   .spring = {.stiffness = 30'000, .damping = 3000}};
            car.wheels.push_back(world.addJoint(joint).value());
        }
    }
    return car;
}

Motor motorFor(Controls controls, bool driven) {
    if (controls.brake > 0)
        return {.speed = 0, .maxForce = controls.brake * brakeTorque};
    // Rolling toward +X is a negative turn about +Z.
    return {.speed = (controls.throttle < 0 ? topSpeed : -topSpeed) / wheelRadius,
            .maxForce = driven ? std::abs(controls.throttle) * engineTorque : 0};
}

/// A game calls this whenever the controls change, which may be every step.
void control(World& world, const Car& car, Controls controls) {
    for (const JointId id : car.wheels) {
        WheelJoint wheel = world.jointOf<WheelJoint>(id).value();
        const bool front = wheel.anchor.x > 0;
        wheel.motor = motorFor(controls, !front);
        if (front) {  // Each axle points at the centre of the turn, so that no tyre scrubs (Ackermann steering).
            const auto z = static_cast<float>(wheel.anchor.z);
            wheel.axle = normalized({wheelbase * controls.curvature, 0, 1 + z * controls.curvature});
        }
        world.setJoint(id, wheel).value();
    }
}

/// The seconds at which the controls change. The car first settles on its springs.
constexpr std::pair<std::uint64_t, Controls> testDrive[] = {
    {0, {.brake = 1}}, {2, {.throttle = 1}}, {5, {.curvature = 1.0f / 15}}, {8, {.brake = 1}}};

struct Scene {
    Car car;

    explicit Scene(World& world) {
        constexpr Material grippy{.friction = 1, .rollingResistance = 0};
        const ShapeId slab = world.addShape(Box{.halfExtents = {100, 0.5f, 100}}).value();
        world.addBody({.type = BodyType::Static, .shape = slab, .position = {0, -0.5, 0}, .material = grippy}).value();
        car = buildCar(world, grippy);
    }

    void step(World& world) const {
        for (const auto& [second, controls] : testDrive)
            if (world.stepCount() == 60 * second)
                control(world, car, controls);
        world.step().status.value();
    }
};

}  // namespace

int main() {
    World world;
    const Scene scene(world);
    const Body chassis = world.body(scene.car.chassis);
    const auto driveUntil = [&](std::uint64_t second) {
        while (world.stepCount() < 60 * second)
            scene.step(world);
    };

    driveUntil(5);
    std::printf("After 3 s of throttle the car does %.1f m/s.\n", length(chassis.linearVelocity()));

    driveUntil(8);
    const float rearSpeed = length(chassis.velocityAt(chassis.toWorld({-wheelbase / 2, 0, 0})));
    std::printf("It turns left on a radius of %.0f m.\n", rearSpeed / chassis.angularVelocity().y);

    driveUntil(13);
    std::printf("Braked, it is %s, and its springs sag %.2f m.\n", chassis.awake() ? "awake" : "asleep",
                world.jointState(scene.car.wheels[0]).value().translation);
}
