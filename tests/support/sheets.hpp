// Soft bodies for test scenes, and ways to measure them.
#pragma once

#include "support/scenes.hpp"

namespace keel::test {

inline SoftBodyDef withMesh(SoftMesh mesh, SoftBodyDef def) {
    def.vertices = std::move(mesh.vertices);
    def.indices = std::move(mesh.indices);
    return def;
}

/// A level square of `side` vertices each way, `size` metres across.
inline SoftBodyDef level(std::uint32_t side, float size, SoftBodyDef def = {}) {
    return withMesh(makeMesh(SoftGrid{side, side, {size, 0, 0}, {0, 0, size}}).value(), std::move(def));
}

/// The same upright, with its first row on top.
inline SoftBodyDef upright(std::uint32_t side, float size, SoftBodyDef def = {}) {
    return withMesh(makeMesh(SoftGrid{side, side, {size, 0, 0}, {0, -size, 0}}).value(), std::move(def));
}

inline SoftBodyDef ball(float radius, SoftBodyDef def, std::uint32_t divisions = 4) {
    return withMesh(makeMesh(SoftSphere{radius, divisions}).value(), std::move(def));
}

inline SoftBody add(World& world, const SoftBodyDef& def) { return world.softBody(world.addSoftBody(def).value()); }

inline std::vector<std::uint32_t> firstRow(std::uint32_t side) {
    std::vector<std::uint32_t> row;
    for (std::uint32_t column = 0; column < side; ++column)
        row.push_back(column);
    return row;
}

inline std::vector<std::uint32_t> corners(std::uint32_t side) {
    return {0, side - 1, side * (side - 1), side * side - 1};
}

inline std::vector<std::uint32_t> rim(std::uint32_t side) {
    std::vector<std::uint32_t> vertices;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        if (i < side || i >= side * (side - 1) || i % side == 0 || i % side == side - 1)
            vertices.push_back(i);
    }
    return vertices;
}

inline Pos3 placeOf(const SoftBodyView& body, std::size_t vertex) { return body.origin() + body.positions()[vertex]; }

inline double lowestOf(const SoftBodyView& body) {
    double lowest = placeOf(body, 0).y;
    for (std::size_t i = 1; i < body.positions().size(); ++i)
        lowest = placeOf(body, i).y < lowest ? placeOf(body, i).y : lowest;
    return lowest;
}

inline float fastestOf(const SoftBodyView& body) {
    float fastest = 0;
    for (const Vec3 velocity : body.velocities())
        fastest = length(velocity) > fastest ? length(velocity) : fastest;
    return fastest;
}

/// Calls `visit(point)` for points spread over every triangle, its edges included.
template <class Visit>
void forEachSurfacePoint(const SoftBodyView& body, int divisions, Visit visit) {
    const auto positions = body.positions();
    const auto indices = body.indices();
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const Vec3 a = positions[indices[first]];
        const Vec3 u = (positions[indices[first + 1]] - a) / static_cast<float>(divisions);
        const Vec3 v = (positions[indices[first + 2]] - a) / static_cast<float>(divisions);
        for (int i = 0; i <= divisions; ++i) {
            for (int j = 0; i + j <= divisions; ++j)
                visit(body.origin() + (a + u * static_cast<float>(i) + v * static_cast<float>(j)));
        }
    }
}

inline int stepsUntilAsleep(World& world, const SoftBodyView& body, int limit) {
    return stepsUntil(world, limit, [&] { return !body.awake(); });
}

}  // namespace keel::test
