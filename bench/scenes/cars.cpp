#include "scenes/cars.hpp"

#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

#include <keel/math.hpp>

namespace keel::bench {

Car::Car(Setup& setup, Pos3 ground) : chassis_(setup.bodies.size()), firstJoint_(setup.joints.size()) {
    constexpr Vec3 half{2, 0.25f, 0.8f};
    setup.addBody({.shape = setup.addShape(BoxSpec{half}),
                   .position = ground + Vec3{0, 0.75f, 0},
                   .density = 1200 / (8 * half.x * half.y * half.z)});
    const std::size_t tyre = setup.addShape(BallSpec{wheelRadius});
    for (const bool front : {true, false}) {
        for (const float side : {-half.z, half.z}) {
            const Pos3 hub = ground + Vec3{(front ? wheelbase : -wheelbase) / 2, wheelRadius, side};
            const WheelSpec wheel{.travel = 0.2f,
                                  .stiffness = stiffness,
                                  .damping = 3000,
                                  .maxTorque = front ? 0.0f : 300.0f,
                                  .steers = front};
            const std::size_t body =
                setup.addBody({.shape = tyre, .position = hub, .density = 20 / ballVolume(wheelRadius)});
            setup.joints.push_back({.a = chassis_, .b = body, .anchor = hub, .kind = wheel});
        }
    }
}

void Car::drive(Simulation& simulation, float speed, float steering) const {
    for (std::size_t side = 0; side < 2; ++side) {
        simulation.controlWheel(firstJoint_ + side, {.steering = steering});
        simulation.controlWheel(firstJoint_ + 2 + side, {.spin = -speed / wheelRadius});
    }
}

Scene cars() {
    Scene scene{.ground = flatGround()};
    addFloor(scene.setup, 400);
    std::vector<Car> fleet;
    for (const Pos3 place : Lattice{.alongX = 10, .alongZ = 10, .pitch = 20}.points())
        fleet.emplace_back(scene.setup, place);

    scene.beforeStep = [fleet](Simulation& simulation, std::uint32_t step) {
        constexpr std::size_t period = std::size_t{4} * stepsPerSecond;  // Steps in one weave.
        for (std::size_t i = 0; i < fleet.size(); ++i) {
            const float phase = static_cast<float>((step + 7 * i) % period) / period;
            fleet[i].drive(simulation, 8, 0.15f * (std::abs(4 * phase - 2) - 1));
        }
    };
    return scene;
}

}  // namespace keel::bench
