// Rain on a mesh that the user gives.
#include "scenes/parts.hpp"
#include "scenes/scene.hpp"

#include <map>
#include <stdexcept>

namespace keel::bench {
namespace {

constexpr std::size_t bodyCount = 1000;
constexpr double clearance = 2;    // m from the mesh to the lowest body of a column.
constexpr int maxPerColumn = 100;  // The top one falls for 5 s.

/// Picks random points of the triangles that face up, evenly as seen from above.
class UpwardFaces {
public:
    explicit UpwardFaces(const std::vector<Triangle>& triangles) {
        for (const Triangle& triangle : triangles) {
            const double area = normalOf(triangle).y / 2;
            if (area > 0)
                byAreaSoFar_.emplace(area_ += area, triangle);
        }
    }

    bool empty() const { return byAreaSoFar_.empty(); }

    Double3 pick(Random& random) const {
        const Triangle& triangle = byAreaSoFar_.lower_bound(area_ * static_cast<double>(random.between(0, 1)))->second;
        const double u = random.between(0, 1);
        const double v = random.between(0, 1);
        return triangle[0] + (triangle[1] - triangle[0]) * std::max(u, v) +
               (triangle[2] - triangle[1]) * std::min(u, v);
    }

private:
    std::map<double, Triangle> byAreaSoFar_;
    double area_ = 0;
};

/// Hands out places in the columns of a grid, above the mesh and clear of each other.
class Columns {
public:
    explicit Columns(const Surface& surface) : surface_(surface) {}

    /// None if the nearest column is full, or a body would fall down it without meeting a front face.
    std::optional<Pos3> placeAbove(Double3 point) {
        const double x = std::round(point.x / mixedPitch) * mixedPitch;
        const double z = std::round(point.z / mixedPitch) * mixedPitch;
        const Extent all = surface_.extent();
        const std::array ends{Double3{x, all.high.y + 1, z}, Double3{x, all.low.y - 1, z}};
        int& count = counts_[{x, z}];
        if (count == maxPerColumn || !surface_.isCrossed(ends[0], ends[1]))
            return std::nullopt;

        double top = -infinity;
        for (const Triangle& triangle : surface_.near(extentOf(ends, mixedPitch / 2)))
            top = std::max(top, extentOf(triangle).high.y);
        return Pos3{x, top + clearance + mixedPitch * count++, z};
    }

private:
    const Surface& surface_;
    std::map<std::pair<double, double>, int> counts_;
};

}  // namespace

Scene level(const MeshSpec& mesh) {
    const std::vector<Triangle> triangles = trianglesOf(mesh);
    Scene scene{.ground = {.surface = std::make_shared<Surface>(triangles)}};
    Setup& setup = scene.setup;
    setup.addBody({.motion = Motion::Static, .shape = setup.addShape(mesh)});

    const UpwardFaces faces(triangles);
    Columns columns(*scene.ground.surface);
    Random random(4);
    std::size_t placed = 0;
    for (std::size_t tries = 0; placed < bodyCount; ++tries) {
        if (faces.empty() || tries == 100 * bodyCount)
            throw std::runtime_error(
                "the mesh has too little surface facing up to rain 1,000 bodies on (about 16 square "
                "metres are needed); check --mesh-scale and --mesh-up");
        if (const std::optional<Pos3> place = columns.placeAbove(faces.pick(random)))
            addTumbled(setup, random, setup.addShape(mixedShape(random, placed++)), *place);
    }
    return scene;
}

}  // namespace keel::bench
