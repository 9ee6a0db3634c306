// Sample shapes, each with an account of itself in double precision that owes nothing to the library.
#pragma once

#include "geometry/shape.hpp"
#include "support/random.hpp"

#include <keel/shapes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace keel::test {

using detail::Double3;
using detail::Float3;

inline Double3 precise(const Float3& v) { return detail::convert<double>(v); }
inline Double3 precise(const Vec3& v) { return precise(detail::fromApi(v)); }
inline Float3 rounded(const Double3& v) { return detail::convert<float>(v); }
inline detail::Quaternion<double> precise(const Quat& q) {
    return normalized(detail::Quaternion<double>{{q.x, q.y, q.z}, q.w});
}

inline const detail::Shape& cooked(const Geometry& geometry) { return *detail::GeometryAccess::shapeOf(geometry); }

using Corners = std::array<Double3, 3>;

inline Double3 normalOf(const Corners& t) { return normalized(cross(t[1] - t[0], t[2] - t[0])); }

inline double distanceToTriangle(const Corners& t, const Double3& point) {
    const Double3 normal = normalOf(t);
    double toEdges = INFINITY;
    bool isOverFace = true;
    for (size_t i = 0; i < 3; ++i) {
        const Double3 edge = t[(i + 1) % 3] - t[i];
        const Double3 away = point - t[i];
        toEdges = std::min(toEdges, length(away - edge * std::clamp(dot(away, edge) / dot(edge, edge), 0.0, 1.0)));
        isOverFace = isOverFace && dot(cross(edge, away), normal) >= 0;
    }
    return isOverFace ? std::abs(dot(point - t[0], normal)) : toEdges;
}

/// Every triple of points that has all the others behind it.
inline std::vector<Corners> bruteForceHull(const std::vector<Vec3>& points) {
    std::vector<Corners> faces;
    for (size_t a = 0; a < points.size(); ++a) {
        for (size_t b = a + 1; b < points.size(); ++b) {
            for (size_t c = a + 1; c < points.size(); ++c) {
                const Corners face{precise(points[a]), precise(points[b]), precise(points[c])};
                const auto isBehind = [&](const Vec3& p) { return dot(normalOf(face), precise(p) - face[0]) < 1e-12; };
                if (b != c && std::all_of(points.begin(), points.end(), isBehind))
                    faces.push_back(face);
            }
        }
    }
    return faces;
}

struct Solid {
    Geometry geometry{};
    Double3 half{};  ///< Of a box or cylinder, or a capsule's core.
    double radius = 0;
    std::vector<Corners> faces{};  ///< Of a hull.

    /// Negative inside.
    double distanceTo(const Double3& point) const {
        if (!faces.empty())
            return distanceToHull(point);
        const Double3 beyond = geometry.type() == ShapeType::Cylinder
                                   ? Double3{std::hypot(point.x, point.z) - half.x, std::abs(point.y) - half.y, -1e9}
                                   : abs(point) - half;
        return length(max(beyond, Double3{})) + std::min(maxComponent(beyond), 0.0) - radius;
    }

    /// How far it reaches along a unit direction.
    double reach(const Double3& direction) const {
        if (geometry.type() == ShapeType::Cylinder)
            return half.x * std::hypot(direction.x, direction.z) + half.y * std::abs(direction.y);
        double furthest = faces.empty() ? dot(abs(direction), half) + radius : -1e9;
        for (const Corners& face : faces) {
            for (const Double3& corner : face)
                furthest = std::max(furthest, dot(direction, corner));
        }
        return furthest;
    }

private:
    double distanceToHull(const Double3& point) const {
        double height = -1e9;
        double distance = 1e9;
        for (const Corners& face : faces) {
            const double above = dot(normalOf(face), point - face[0]);
            height = std::max(height, above);
            if (above > 0)
                distance = std::min(distance, distanceToTriangle(face, point));
        }
        return height > 0 ? distance : height;
    }
};

inline constexpr ShapeType convexTypes[] = {ShapeType::Sphere, ShapeType::Capsule, ShapeType::Box, ShapeType::Cylinder,
                                            ShapeType::Hull};

/// A solid of about these half extents. Round ones take their radius from X.
inline Solid makeSolid(ShapeType type, const Vec3& half, Random& random) {
    switch (type) {
    case ShapeType::Sphere:
        return {cook(Sphere{half.x}).value(), {}, half.x};
    case ShapeType::Capsule:
        return {cook(Capsule{half.x, half.y}).value(), {0, half.y, 0}, half.x};
    case ShapeType::Box:
        return {cook(Box{half}).value(), precise(half)};
    case ShapeType::Cylinder:
        return {cook(Cylinder{half.x, half.y}).value(), {half.x, half.y, half.x}};
    default:
        std::vector<Vec3> points(10);
        for (Vec3& point : points)
            point = toApi(multiply(detail::fromApi(random.onSphere()), detail::fromApi(half)));
        return {.geometry = cook(Hull{.points = points}).value(), .faces = bruteForceHull(points)};
    }
}

inline Solid randomSolid(ShapeType type, Random& random) {
    const Vec3 half{random.between(0.1f, 1), random.between(0.1f, 1), random.between(0.1f, 1)};
    return makeSolid(type, half, random);
}

/// Rough ground, as a heightfield and as a mesh with the same triangles in the same order.
struct Ground {
    uint32_t side;
    float cellSize;
    std::vector<float> heights;
    std::vector<Vec3> vertices;
    std::vector<uint32_t> indices;

    Ground(uint32_t samples, float cell, float roughness, Random& random) : side(samples), cellSize(cell) {
        for (uint32_t i = 0; i < side * side; ++i) {
            const uint32_t row = i / side;
            heights.push_back(random.between(-roughness, roughness));
            vertices.push_back({static_cast<float>(i % side) * cell, heights.back(), static_cast<float>(row) * cell});
            if (i % side + 1 < side && row + 1 < side)
                indices.insert(indices.end(), {i, i + side, i + side + 1, i, i + side + 1, i + 1});
        }
    }

    Mesh mesh() const { return {.vertices = vertices, .indices = indices}; }
    Heightfield heightfield() const {
        return {.columns = side, .rows = side, .cellSize = cellSize, .heights = heights};
    }

    std::vector<Corners> triangles() const {
        std::vector<Corners> all;
        for (size_t i = 0; i < indices.size(); i += 3)
            all.push_back(
                {precise(vertices[indices[i]]), precise(vertices[indices[i + 1]]), precise(vertices[indices[i + 2]])});
        return all;
    }
};

}  // namespace keel::test
