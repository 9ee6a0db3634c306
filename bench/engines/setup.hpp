// A world as plain data, which every engine builds in its own way. SI units, Y up.
#pragma once

#include "engines/joint_specs.hpp"

#include <keel/types.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace keel::bench {

inline constexpr int stepsPerSecond = 60;
inline constexpr float stepSeconds = 1.0f / stepsPerSecond;

struct BallSpec {
    float radius = 0.5f;
};

struct BoxSpec {
    Vec3 halfExtents{0.5f, 0.5f, 0.5f};
};

/// Along Y.
struct CapsuleSpec {
    float radius = 0.5f;
    float halfHeight = 0.5f;  ///< Of the straight part.
};

struct HullSpec {
    std::vector<Vec3> points{};
};

/// One-sided; for static bodies.
struct MeshSpec {
    std::vector<Vec3> vertices{};
    std::vector<std::uint32_t> indices{};  ///< Three a triangle, counter-clockwise seen from the front.
};

/// A square grid with its first sample at the origin; for static bodies. Each cell is split along the diagonal from
/// its first sample.
struct HeightfieldSpec {
    std::uint32_t samples = 0;  ///< Along each side.
    float cellSize = 1;
    std::vector<float> heights{};  ///< Row by row; a row runs along X.
};

using ShapeSpec = std::variant<BallSpec, BoxSpec, CapsuleSpec, HullSpec, MeshSpec, HeightfieldSpec>;

enum class Motion : std::uint8_t {
    Dynamic,
    Static,
    Asleep,    ///< Dynamic, and starts asleep.
    Restless,  ///< Dynamic, and never sleeps.
};

/// No body has damping or rolling resistance.
struct BodySpec {
    Motion motion = Motion::Dynamic;
    std::size_t shape = 0;  ///< An index into `Setup::shapes`.
    Pos3 position{};
    Quat rotation{};
    Vec3 linearVelocity{};
    Vec3 angularVelocity{};
    float density = 1000;
    float friction = 0.5f;
    float restitution = 0;
    bool bullet = false;      ///< Asks for continuous collision against moving bodies, where that is opt-in.
    bool gyroscopic = false;  ///< Asks for the gyroscopic torque, where that is opt-in.

    bool startsAwake() const { return motion == Motion::Dynamic || motion == Motion::Restless; }
};

/// Still water under a square about the Y axis. Each engine slows bodies in it by its own usual rule.
struct WaterSpec {
    static constexpr float density = 1000;  ///< kg/m³

    float width = 1;
    float bottom = 0;
    float surface = 1;
};

/// Cloth, or a balloon if it has pressure. It has friction 0.5, and otherwise each engine's own stiffness and damping.
struct SoftSpec {
    static constexpr float density = 300;       ///< kg/m³
    static constexpr float thickness = 0.002f;  ///< m

    MeshSpec mesh{};
    Pos3 position{};
    float pressure = 0;  ///< Pa
    bool selfCollision = false;
};

struct Setup {
    float gravity = 9.81f;  ///< m/s², downward.
    bool allowSleep = false;
    std::vector<ShapeSpec> shapes{};
    std::vector<BodySpec> bodies{};
    std::vector<JointSpec> joints{};
    std::optional<WaterSpec> water{};
    std::vector<SoftSpec> softBodies{};

    std::size_t softVertexCount() const {
        std::size_t count = 0;
        for (const SoftSpec& body : softBodies)
            count += body.mesh.vertices.size();
        return count;
    }

    /// Each returns the new item's index.
    /// @{
    std::size_t addShape(ShapeSpec shape) {
        shapes.push_back(std::move(shape));
        return shapes.size() - 1;
    }
    std::size_t addBody(const BodySpec& body) {
        bodies.push_back(body);
        return bodies.size() - 1;
    }
    /// @}
};

}  // namespace keel::bench
