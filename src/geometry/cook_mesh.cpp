#include "geometry/cooking.hpp"
#include "geometry/mesh_cleaning.hpp"
#include "geometry/mesh_rays.hpp"

#include <algorithm>
#include <array>

namespace keel {
namespace detail {
namespace {

Status checkMesh(const Mesh& mesh) {
    if (mesh.indices.empty())
        return makeError(ErrorCode::DegenerateGeometry, "Mesh.indices is empty; give three for each triangle");
    if (mesh.indices.size() % 3 != 0)
        return makeError(ErrorCode::InvalidArgument, "Mesh.indices has {} items; give three for each triangle",
                         mesh.indices.size());
    KEEL_TRY(checkCount("Mesh.vertices", mesh.vertices.size(), limits::maxMeshVertices));
    KEEL_TRY(checkCount("Mesh.indices", mesh.indices.size(), size_t{3} * limits::maxMeshTriangles));
    KEEL_TRY(checkPoints("Mesh.vertices", mesh.vertices));
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] >= mesh.vertices.size())
            return makeError(ErrorCode::InvalidArgument,
                             "Mesh.indices[{}] is {}; give an index below the number of vertices, {}", i,
                             mesh.indices[i], mesh.vertices.size());
    }
    return checkTriangleMaterials("Mesh", mesh.materials, mesh.triangleMaterials, mesh.indices.size() / 3);
}

/// Lists the triangles that still have three vertices once those are welded.
bool gatherTriangles(const Mesh& mesh, Buffer<MeshTriangle>& triangles, CookReport& report) {
    Buffer<uint32_t> welded(triangles.allocator());
    if (!weldVertices(mesh, welded) || !triangles.reserve(mesh.indices.size() / 3))
        return false;
    for (uint32_t i = 0; i < welded.size(); ++i)
        report.weldedVertices += welded[i] != i && welded[i] != none ? 1U : 0U;
    for (size_t source = 0; source < mesh.indices.size() / 3; ++source) {
        const uint32_t a = welded[mesh.indices[3 * source]];
        const uint32_t b = welded[mesh.indices[3 * source + 1]];
        const uint32_t c = welded[mesh.indices[3 * source + 2]];
        const uint16_t material = mesh.triangleMaterials.empty() ? bodyMaterial : mesh.triangleMaterials[source];
        if (a != b && b != c && c != a)
            triangles.push({{a, b, c}, {none, none, none}, static_cast<uint32_t>(source), material});
    }
    return true;
}

/// A triangle's vertices in an order that all its repeats share, then its index.
using TriangleKey = std::array<uint32_t, 4>;

TriangleKey keyOf(const MeshTriangle& triangle, uint32_t index, bool twoSided) {
    TriangleKey key{triangle.vertex[0], triangle.vertex[1], triangle.vertex[2], index};
    while (key[0] > min(key[1], key[2]))
        key = {key[1], key[2], key[0], index};
    if (twoSided && key[1] > key[2])
        std::swap(key[1], key[2]);
    return key;
}

/// Keeps the first of each set of repeats.
bool dropRepeats(Buffer<MeshTriangle>& triangles, bool twoSided, CookReport& report) {
    Buffer<TriangleKey> keys(triangles.allocator());
    if (!keys.reserve(triangles.size()))
        return false;
    for (const MeshTriangle& triangle : triangles)
        keys.push(keyOf(triangle, keys.size(), twoSided));
    std::sort(keys.begin(), keys.end());
    for (uint32_t i = 1; i < keys.size(); ++i) {
        if (std::equal(keys[i].begin(), keys[i].end() - 1, keys[i - 1].begin()))
            triangles[keys[i].back()].source = none;
    }
    const MeshTriangle* end = std::remove_if(triangles.begin(), triangles.end(),
                                             [](const MeshTriangle& triangle) { return triangle.source == none; });
    report.repeatedTriangles = static_cast<uint32_t>(triangles.end() - end);
    triangles.truncate(triangles.size() - report.repeatedTriangles);
    return true;
}

/// Builds the tree, and stores the triangles in the order of its leaves.
bool storeTriangles(std::span<const Vec3> vertices, std::span<const MeshTriangle> triangles, MeshShape& shape) {
    Buffer<BoxItem> items(shape.allocator);
    Buffer<uint32_t> places(shape.allocator);
    if (!items.reserve(triangles.size()) || !places.resize(triangles.size()) ||
        !shape.triangles.reserve(triangles.size()))
        return false;
    for (const MeshTriangle& triangle : triangles) {
        Aabb box = Aabb::empty();
        for (const uint32_t vertex : triangle.vertex)
            box = merged(box, fromApi(vertices[vertex]));
        items.push({box, items.size()});
    }
    if (!buildLastingTree(items, shape.tree))
        return false;
    for (const BoxItem& item : items)
        places[item.id] = shape.triangles.push(triangles[item.id]);
    for (BoxNode& node : shape.tree) {
        for (uint32_t& child : node.child) {
            if ((child & leafBit) != 0)
                child = places[child & ~leafBit] | leafBit;
        }
    }
    return true;
}

/// Stores the vertices in the order in which the stored triangles first use them.
bool storeVertices(std::span<const Vec3> vertices, MeshShape& shape) {
    Buffer<uint32_t> places(shape.allocator);
    if (!places.assign(vertices.size(), none))
        return false;
    uint32_t count = 0;
    for (MeshTriangle& triangle : shape.triangles) {
        for (uint32_t& vertex : triangle.vertex) {
            if (places[vertex] == none)
                places[vertex] = count++;
            vertex = places[vertex];
        }
    }
    for (MeshTriangle& triangle : shape.triangles) {
        for (uint32_t& wing : triangle.wing)
            wing = wing == none ? none : places[wing];
    }
    if (!shape.vertices.resize(count))
        return false;
    for (uint32_t i = 0; i < places.size(); ++i) {
        if (places[i] != none)
            shape.vertices[places[i]] = fromApi(vertices[i]);
    }
    return true;
}

}  // namespace

bool fillMesh(MeshShape& shape, std::span<const Vec3> vertices, std::span<const MeshTriangle> triangles,
              std::span<const Material> materials) {
    if (!storeTriangles(vertices, triangles, shape) || !storeVertices(vertices, shape) || !prepareForRays(shape) ||
        !shape.materials.assign(materials))
        return false;
    enclose(shape, shape.vertices);
    shape.report.vertices = shape.vertices.size();
    shape.report.faces = shape.triangles.size();
    return true;
}

}  // namespace detail

Result<Geometry> cook(const Mesh& mesh, const Allocator& allocator) {
    using namespace detail;
    const FloatMode mode;
    KEEL_TRY(checkMesh(mesh));
    Draft<MeshShape> shape(allocator);
    Buffer<MeshTriangle> triangles(allocator);
    if (!shape || !gatherTriangles(mesh, triangles, shape->report) ||
        !dropRepeats(triangles, mesh.twoSided, shape->report) ||
        !joinTriangles(mesh.vertices, mesh.twoSided, triangles))
        return outOfMemory("a mesh");
    const auto given = static_cast<uint32_t>(mesh.indices.size() / 3);
    if (triangles.empty())
        return makeError(ErrorCode::DegenerateGeometry,
                         "Mesh.indices has {} triangles, none with an area; give one whose corners are not in line",
                         given);
    if (!fillMesh(*shape, mesh.vertices, triangles, mesh.materials))
        return outOfMemory("a mesh");
    shape->twoSided = mesh.twoSided;
    shape->report.degenerateTriangles = given - triangles.size() - shape->report.repeatedTriangles;
    return shape.finish();
}

}  // namespace keel
