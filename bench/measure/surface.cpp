#include "measure/surface.hpp"

namespace keel::bench {
namespace {

bool crossesFromFront(const Triangle& triangle, Double3 from, Double3 to) {
    const Double3 normal = normalOf(triangle);
    if (dot(normal, from - triangle[0]) < 0 || dot(normal, to - triangle[0]) >= 0)
        return false;
    // A shared edge gives its two triangles exactly opposite values, so one of them takes the segment.
    const auto passesInside = [&](Double3 a, Double3 b) { return dot(to - from, cross(a - from, b - from)) <= 0; };
    return passesInside(triangle[0], triangle[1]) && passesInside(triangle[1], triangle[2]) &&
           passesInside(triangle[2], triangle[0]);
}

std::vector<Extent> extentsOf(const std::vector<Triangle>& triangles) {
    std::vector<Extent> extents(triangles.size());
    std::ranges::transform(triangles, extents.begin(), [](const Triangle& triangle) { return extentOf(triangle); });
    return extents;
}

}  // namespace

MeshSpec meshOf(const HeightfieldSpec& field) {
    MeshSpec mesh;
    const std::uint32_t side = field.samples;
    for (std::uint32_t row = 0; row < side; ++row) {
        for (std::uint32_t column = 0; column < side; ++column) {
            const std::uint32_t i = row * side + column;
            mesh.vertices.push_back({static_cast<float>(column) * field.cellSize, field.heights[i],
                                     static_cast<float>(row) * field.cellSize});
            if (row + 1 < side && column + 1 < side)
                mesh.indices.insert(mesh.indices.end(), {i, i + side, i + side + 1, i, i + side + 1, i + 1});
        }
    }
    return mesh;
}

std::vector<Triangle> trianglesOf(const MeshSpec& mesh, const Pose& pose) {
    std::vector<Triangle> triangles(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
        triangles[i / 3][i % 3] = toWorld(pose, mesh.vertices[mesh.indices[i]]);
    return triangles;
}

std::vector<Triangle> trianglesOf(const Setup& setup) {
    std::vector<Triangle> all;
    for (const BodySpec& body : setup.bodies) {
        const auto add = [&](const MeshSpec& mesh) {
            const std::vector<Triangle> triangles = trianglesOf(mesh, {body.position, body.rotation});
            all.insert(all.end(), triangles.begin(), triangles.end());
        };
        if (const auto* mesh = std::get_if<MeshSpec>(&setup.shapes[body.shape]))
            add(*mesh);
        if (const auto* field = std::get_if<HeightfieldSpec>(&setup.shapes[body.shape]))
            add(meshOf(*field));
    }
    return all;
}

Surface::Surface(std::vector<Triangle> triangles) : triangles_(std::move(triangles)), tree_(extentsOf(triangles_)) {}

bool Surface::isCrossed(Double3 from, Double3 to) const {
    return std::ranges::any_of(near(extentOf(std::array{from, to})),
                               [&](const Triangle& triangle) { return crossesFromFront(triangle, from, to); });
}

std::vector<Triangle> Surface::near(const Extent& extent) const {
    std::vector<Triangle> found;
    for (const std::size_t index : tree_.meeting(extent))
        found.push_back(triangles_[index]);
    return found;
}

}  // namespace keel::bench
