// What the scenes need of a physics engine. An engine that fails throws std::runtime_error.
#pragma once

#include "engines/counting_heap.hpp"
#include "engines/setup.hpp"

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace keel::bench {

struct Velocity {
    Vec3 linear{};   ///< Of the centre of mass, m/s.
    Vec3 angular{};  ///< In the world's frame, rad/s.
};

/// The segment from `origin` to `origin + delta`.
struct RaySpec {
    Pos3 origin{};
    Vec3 delta{};
};

struct StageTime {
    const char* name = "";
    double seconds = 0;
};

inline constexpr std::size_t snapshotRing = 8;

/// One engine's world, built from a `Setup`. Bodies and joints go by their index in it.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    /// Moves time on by `stepSeconds`.
    virtual void step() = 0;
    /// Steers and drives a joint that is a wheel, until the next call.
    virtual void controlWheel(std::size_t joint, WheelControl control) = 0;
    virtual Pose pose(std::size_t body) const = 0;
    virtual Velocity velocity(std::size_t body) const = 0;
    virtual std::size_t awakeCount() const = 0;
    /// A soft body's vertices, m from any one point.
    virtual std::vector<Vec3> softVertices(std::size_t /*body*/) const { return {}; }
    /// How far along the ray the nearest hit is, from 0 to 1.
    virtual std::optional<float> castRay(const RaySpec& ray) const = 0;
    /// For an engine that `rollsBack`: a slot is below `snapshotRing`.
    /// @{
    virtual void snapshot(std::size_t /*slot*/) {}
    virtual void restore(std::size_t /*slot*/) {}
    /// @}
    /// Since the world was made. Engines whose hook is global count all their living worlds together.
    virtual HeapUse heapUse() const = 0;
    /// Where the last step's time went, if the engine says.
    virtual std::vector<StageTime> stageTimes() const { return {}; }
    /// The instruction set that the engine chose at run time, if it chooses one.
    virtual std::string instructionSet() const { return {}; }
};

struct Engine {
    std::string name{};
    std::string version{};  ///< Given for peers.
    std::function<std::unique_ptr<Simulation>(const Setup&)> build{};
    /// An engine sits out the scenes that need what it lacks.
    /// @{
    bool floats = true;
    bool hasSoftBodies = true;
    bool hasSelfCollision = false;
    bool rollsBack = false;
    /// @}

    bool canRun(const Setup& setup) const {
        return (floats || !setup.water) &&
               (setup.softBodies.empty() ||
                (hasSoftBodies && (hasSelfCollision || !setup.softBodies[0].selfCollision)));
    }
};

}  // namespace keel::bench
