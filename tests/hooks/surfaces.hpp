// Measuring sets of triangles.
#pragma once

#include "support/scenes.hpp"

#include <array>
#include <map>

namespace keel::test {

using Face = std::array<Vec3, 3>;

inline std::vector<Face> facesOf(const TriangleMesh& mesh) {
    std::vector<Face> faces;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        faces.push_back({mesh.vertices.at(mesh.indices[i]), mesh.vertices.at(mesh.indices[i + 1]),
                         mesh.vertices.at(mesh.indices[i + 2])});
    return faces;
}

inline Vec3 areaNormalOf(const Face& face) { return cross(face[1] - face[0], face[2] - face[0]) / 2; }

/// By the divergence theorem; negative if the faces look in.
inline double volumeOf(const std::vector<Face>& faces) {
    double sum = 0;
    for (const Face& face : faces)
        sum += dot(face[0], areaNormalOf(face)) / 3;
    return sum;
}

/// Whether each edge is run along as often one way as the other.
inline bool isClosed(const std::vector<Face>& faces) {
    std::map<std::array<float, 6>, int> balance;
    for (const Face& face : faces) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 a = face[i];
            const Vec3 b = face[(i + 1) % 3];
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    for (const auto& [edge, count] : balance) {
        if (count != 0)
            return false;
    }
    return !faces.empty();
}

}  // namespace keel::test
