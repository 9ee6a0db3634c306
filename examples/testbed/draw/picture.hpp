// What a frame shows, as plain data. Positions are metres from the eye, so that floats are exact anywhere in the world.
#pragma once

#include "play/viewer.hpp"

#include <unordered_map>
#include <vector>

namespace keel::testbed {

/// The marks on a surface. The shaders know these numbers.
enum class Finish : std::uint32_t {
    Plain,
    Box,        ///< Dark edges.
    Quartered,  ///< Shows the spin of a round shape.
    Ground,     ///< A chequer, fixed to the world.
    GroundBox,  ///< Both.
    Cloth,      ///< Paler behind.
    Water,
};

struct Instance {
    Vec3 position{};
    Vec3 scale{1, 1, 1};
    Quat rotation{};
    Color color{};
    Finish finish = Finish::Plain;
};

/// The instances of one geometry. All boxes share one, as do all spheres and all cylinders.
struct Batch {
    Geometry geometry{};
    std::vector<Instance> instances{};
};

/// Triangles that change every frame.
struct Sheet {
    TriangleMesh mesh{};
    Instance instance{};
};

struct Mark {
    Vec3 position{};
    Color color{};
};

struct Picture {
    using Batches = std::unordered_map<const void*, Batch>;  ///< By the geometry's identity.

    Camera camera{};
    Batches solids{};
    Batches glass{};  ///< Sensors, and the walls that would hide the target.
    std::vector<Sheet> cloths{};
    Sheet water{};
    bool isUnderWater = false;
    std::vector<Mark> lines{};  ///< Two a line.
    std::vector<Mark> dots{};
};

/// Toward the sun; unit length.
inline constexpr Vec3 sunDirection{-0.48f, 0.8f, 0.36f};

/// It shares the world's geometry, so it must go before the viewer does.
Picture pictureOf(const Viewer& viewer);

}  // namespace keel::testbed
