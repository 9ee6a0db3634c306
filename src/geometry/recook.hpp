// Making a hull or mesh again from what cooking kept of it. The data may come from anywhere, and all of it is checked.
#pragma once

#include "geometry/shape.hpp"

#include <keel/result.hpp>

namespace keel::detail {

struct StoredFace {
    Float3 normal;
    uint16_t cornerCount;
};

struct StoredEdge {
    uint8_t from;
    uint8_t to;
};

struct StoredHull {
    std::span<const Float3> vertices;
    std::span<const StoredFace> faces;
    std::span<const uint8_t> corners;  ///< Face by face.
    std::span<const StoredEdge> edges;
    bool simplified;
};

struct StoredMesh {
    std::span<const Vec3> vertices;
    std::span<const MeshTriangle> triangles;  ///< In any order.
    std::span<const Material> materials;
    bool twoSided;
    CookReport report;
};

Result<Geometry> recookHull(const StoredHull& stored, const Allocator& allocator);
Result<Geometry> recookMesh(const StoredMesh& stored, const Allocator& allocator);

}  // namespace keel::detail
