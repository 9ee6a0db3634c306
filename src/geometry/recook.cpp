#include "geometry/recook.hpp"

#include "geometry/cooking.hpp"
#include "geometry/hull_polygons.hpp"
#include "geometry/mesh_cleaning.hpp"

#include <algorithm>
#include <bitset>

namespace keel::detail {
namespace {

constexpr uint16_t noFace = 0xFFFF;

Status requireOfShape(bool holds, const char* problem) {
    return holds ? Status{} : makeError(ErrorCode::InvalidArgument, "{}", problem);
}

/// With the counts of a closed polyhedron (Euler's formula), and every index in range.
Status checkHullLists(const StoredHull& hull) {
    const size_t vertexCount = hull.vertices.size();
    KEEL_TRY(checkRange("a hull's count of vertices", static_cast<double>(vertexCount), 4, limits::maxHullVertices));
    KEEL_TRY(requireOfShape(hull.faces.size() <= 2 * vertexCount - 4 &&
                                vertexCount + hull.faces.size() == hull.edges.size() + 2 &&
                                hull.corners.size() == 2 * hull.edges.size(),
                            "a hull's counts are not those of a closed polyhedron"));
    size_t cornerCount = 0;
    bool sound = true;
    for (const StoredFace& face : hull.faces) {
        cornerCount += face.cornerCount;
        sound = sound && face.cornerCount >= 3 && abs(lengthSquared(face.normal) - 1) < 1e-5f;
    }
    for (const Float3& vertex : hull.vertices)
        sound = sound && isWithin(vertex, 2 * limits::maxShapeSize);  // A plate may stand proud of its points.
    for (const uint8_t corner : hull.corners)
        sound = sound && corner < vertexCount;
    for (const StoredEdge& edge : hull.edges)
        sound = sound && edge.from < vertexCount && edge.to < vertexCount && edge.from != edge.to;
    return requireOfShape(sound && cornerCount == hull.corners.size(), "a hull has a value that is out of range");
}

bool storeHullLists(const StoredHull& hull, HullShape& shape) {
    if (!shape.vertices.assign(hull.vertices) || !shape.corners.assign(hull.corners) ||
        !shape.faces.reserve(hull.faces.size()) || !shape.planes.reserve(hull.faces.size()) ||
        !shape.edges.reserve(hull.edges.size()))
        return false;
    uint16_t firstCorner = 0;
    for (const StoredFace& face : hull.faces) {
        shape.faces.push({firstCorner, face.cornerCount});
        shape.planes.push(boundingPlane(hull.vertices, face.normal));
        firstCorner = static_cast<uint16_t>(firstCorner + face.cornerCount);
    }
    for (const StoredEdge& edge : hull.edges)
        shape.edges.push({{edge.from, edge.to}, {noFace, noFace}});
    return indexPolygons(shape);
}

/// Gives the face to its side of the first edge between two vertices. False if there is none, or that side is taken.
bool claimEdge(HullShape& shape, uint8_t from, uint8_t to, uint16_t face) {
    for (uint32_t i = shape.firstVertexEdge[from]; i < shape.firstVertexEdge[from + 1U]; ++i) {
        HullEdge& edge = shape.edges[shape.vertexEdges[i]];
        const uint32_t side = edge.vertex[0] == from ? 0 : 1;
        if (edge.vertex[1 - side] == to)
            return std::exchange(edge.face[side], face) == noFace;
    }
    return false;
}

/// There are as many corners as sides of edges, so if each corner claims one, all have their faces.
bool joinFaces(HullShape& shape) {
    for (uint32_t face = 0; face < shape.faces.size(); ++face) {
        const std::span<const uint8_t> ring(&shape.corners[shape.faces[face].firstCorner],
                                            shape.faces[face].cornerCount);
        std::bitset<256> seen;
        for (size_t i = 0; i < ring.size(); ++i) {
            if (seen[ring[i]] || !claimEdge(shape, ring[i], ring[(i + 1) % ring.size()], static_cast<uint16_t>(face)))
                return false;
            seen[ring[i]] = true;
        }
    }
    for (uint32_t vertex = 0; vertex < shape.vertices.size(); ++vertex) {
        if (shape.firstVertexEdge[vertex + 1] - shape.firstVertexEdge[vertex] < 3)
            return false;
    }
    return true;
}

/// Whether each face lies in a plane that bounds the hull, to within ten times the detail that cooking smooths away.
bool isConvexSolid(const HullShape& shape) {
    const float reach = maxComponent(max(abs(shape.bounds.low), abs(shape.bounds.high)));
    const float tolerance = 1e-4f * maxComponent(shape.bounds.halfExtents()) + 4e-6f * reach;
    for (uint32_t face = 0; face < shape.faces.size(); ++face) {
        const Plane& plane = shape.planes[face];
        for (const uint8_t corner :
             std::span(&shape.corners[shape.faces[face].firstCorner], shape.faces[face].cornerCount)) {
            if (plane.offset - dot(plane.normal, shape.vertices[corner]) > tolerance)
                return false;
        }
    }
    return shape.unitMass.mass > 0 && 4 * shape.outerRadius >= limits::minShapeSize &&
           contains(shape.bounds, {shape.innerCenter, shape.innerCenter});
}

bool isSoundTriangle(const MeshTriangle& triangle, const StoredMesh& mesh) {
    for (uint32_t i = 0; i < 3; ++i) {
        if (triangle.vertex[i] >= mesh.vertices.size() ||
            (triangle.wing[i] != none && triangle.wing[i] >= mesh.vertices.size()))
            return false;
    }
    const auto corner = [&](uint32_t i) { return convert<double>(fromApi(mesh.vertices[triangle.vertex[i]])); };
    return triangle.source < limits::maxMeshTriangles &&
           (triangle.material == bodyMaterial || triangle.material < mesh.materials.size()) &&
           lengthSquared(cross(corner(1) - corner(0), corner(2) - corner(0))) > 0;
}

}  // namespace

Result<Geometry> recookHull(const StoredHull& stored, const Allocator& allocator) {
    KEEL_TRY(checkHullLists(stored));
    Draft<HullShape> shape(allocator);
    if (!shape || !storeHullLists(stored, *shape))
        return outOfMemory("a hull");
    KEEL_TRY(requireOfShape(joinFaces(*shape), "a hull's faces do not meet along its edges"));
    measureSolid(*shape);
    KEEL_TRY(requireOfShape(isConvexSolid(*shape), "a hull is not a convex solid"));
    shape->report.simplified = stored.simplified;
    return shape.finish();
}

Result<Geometry> recookMesh(const StoredMesh& stored, const Allocator& allocator) {
    KEEL_TRY(requireOfShape(!stored.triangles.empty(), "a mesh has no triangles"));
    KEEL_TRY(checkCount("Mesh.vertices", stored.vertices.size(), limits::maxMeshVertices));
    KEEL_TRY(checkPoints("Mesh.vertices", stored.vertices));
    KEEL_TRY(checkTriangleMaterials("Mesh", stored.materials, {}, 0));
    Draft<MeshShape> shape(allocator);
    Buffer<MeshTriangle> triangles(allocator);
    if (!shape || !triangles.assign(stored.triangles))
        return outOfMemory("a mesh");
    // In the order of the definition, they give the same trees as they first did.
    std::sort(triangles.begin(), triangles.end(),
              [](const MeshTriangle& one, const MeshTriangle& other) { return one.source < other.source; });
    for (uint32_t i = 0; i < triangles.size(); ++i) {
        if (!isSoundTriangle(triangles[i], stored) || (i != 0 && triangles[i].source == triangles[i - 1].source))
            return makeError(ErrorCode::InvalidArgument, "a mesh's triangle {} is repeated, flat or out of range",
                             triangles[i].source);
    }
    shape->twoSided = stored.twoSided;
    shape->report = stored.report;
    if (!fillMesh(*shape, stored.vertices, triangles, stored.materials))
        return outOfMemory("a mesh");
    return shape.finish();
}

}  // namespace keel::detail
