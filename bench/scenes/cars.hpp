#pragma once

#include "engines/engine.hpp"

namespace keel::bench {

/// A rear-driven car that faces +X: a 1,200 kg chassis, then four 20 kg balls for wheels.
class Car {
public:
    static constexpr float wheelRadius = 0.35f;  ///< m
    static constexpr float wheelbase = 2.6f;     ///< m
    static constexpr float stiffness = 30'000;   ///< N/m, of each spring.

    /// Adds it with its wheels on `ground`, and its springs unloaded.
    Car(Setup& setup, Pos3 ground);

    std::size_t chassis() const { return chassis_; }
    /// `speed` is in m/s, and `steering` in radians to the left.
    void drive(Simulation& simulation, float speed, float steering) const;

private:
    std::size_t chassis_;
    std::size_t firstJoint_;
};

}  // namespace keel::bench
