#include "world/drawing/shading.hpp"

#include "collision/triangles.hpp"

namespace keel::detail {
namespace {

/// Smoothing costs the square of the triangles at a vertex, so the hub of a larger fan is left sharp.
constexpr size_t widestSmoothFan = 256;

/// Triangles that share their vertices. Corner `i` is that of `indices[i]`.
struct WeldedSurface {
    std::vector<Float3> vertices;
    std::vector<uint32_t> indices;
};

WeldedSurface weldedSurfaceOf(const MeshShape& mesh) {
    WeldedSurface surface;
    for (const Float3& vertex : mesh.source->vertices)
        surface.vertices.push_back(multiply(vertex, mesh.scale));
    const uint32_t second = isMirrored(mesh) ? 2 : 1;
    for (const MeshTriangle& triangle : mesh.source->triangles)
        surface.indices.insert(surface.indices.end(),
                               {triangle.vertex[0], triangle.vertex[second], triangle.vertex[3 - second]});
    return surface;
}

WeldedSurface weldedSurfaceOf(const HeightfieldShape& field) {
    WeldedSurface surface;
    for (uint32_t row = 0; row < field.rows; ++row) {
        for (uint32_t column = 0; column < field.columns; ++column) {
            surface.vertices.push_back(samplePoint(field, column, row));
            const uint32_t first = row * field.columns + column;
            const uint32_t alongZ = first + field.columns;
            if (hasCell(field, column, row))
                surface.indices.insert(surface.indices.end(),
                                       {first, alongZ, alongZ + 1, first, alongZ + 1, first + 1});
        }
    }
    return surface;
}

/// A triangle's corner, among the others at its vertex.
struct FanBlade {
    uint32_t corner;
    Double3 normal;
    double angle;
};

FanBlade bladeAt(const WeldedSurface& surface, uint32_t corner) {
    const auto vertex = [&](uint32_t onward) {
        return convert<double>(surface.vertices[surface.indices[corner - corner % 3 + (corner + onward) % 3]]);
    };
    const Double3 toNext = vertex(1) - vertex(0);
    const Double3 toLast = vertex(2) - vertex(0);
    const Double3 area = cross(toNext, toLast);
    return {corner, normalizedOr(area, {0, 1, 0}), atan2(length(area), dot(toNext, toLast))};
}

Vec3 smoothedNormal(std::span<const FanBlade> fan, const FanBlade& own, double leastCosine) {
    Double3 sum{};
    for (const FanBlade& blade : fan.size() <= widestSmoothFan ? fan : std::span(&own, 1)) {
        if (dot(blade.normal, own.normal) >= leastCosine)
            sum += blade.normal * blade.angle;
    }
    return toApi(convert<float>(normalizedOr(sum, own.normal)));
}

/// The index of the vertex with this normal among the last few from `first` on, which is added if there is none.
uint32_t vertexWith(TriangleMesh& mesh, size_t first, const Float3& position, const Vec3& normal) {
    size_t index = mesh.normals.size() - min(mesh.normals.size() - first, widestSmoothFan);
    while (index < mesh.normals.size() && fromApi(mesh.normals[index]) != fromApi(normal))
        ++index;
    if (index == mesh.normals.size()) {
        mesh.vertices.push_back(toApi(position));
        mesh.normals.push_back(normal);
    }
    return static_cast<uint32_t>(index);
}

}  // namespace

void appendShaded(const Shape& shape, float creaseAngle, TriangleMesh& mesh) {
    const WeldedSurface surface = shape.type == ShapeType::Mesh ? weldedSurfaceOf(shape.as<MeshShape>())
                                                                : weldedSurfaceOf(shape.as<HeightfieldShape>());
    std::vector<uint32_t> firstCorner(surface.vertices.size(), none);
    std::vector<uint32_t> nextCorner(surface.indices.size());
    for (uint32_t corner = 0; corner < surface.indices.size(); ++corner)
        nextCorner[corner] = std::exchange(firstCorner[surface.indices[corner]], corner);

    const double leastCosine = sinCos(creaseAngle).cos - 1e-12;
    const size_t firstIndex = mesh.indices.size();
    mesh.indices.resize(firstIndex + surface.indices.size());
    std::vector<FanBlade> fan;
    for (size_t vertex = 0; vertex < surface.vertices.size(); ++vertex) {
        fan.clear();
        for (uint32_t corner = firstCorner[vertex]; corner != none; corner = nextCorner[corner])
            fan.push_back(bladeAt(surface, corner));
        const size_t firstCopy = mesh.vertices.size();
        for (const FanBlade& blade : fan)
            mesh.indices[firstIndex + blade.corner] =
                vertexWith(mesh, firstCopy, surface.vertices[vertex], smoothedNormal(fan, blade, leastCosine));
    }
}

}  // namespace keel::detail
