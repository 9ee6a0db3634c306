// From a welded mesh to nodes, triangles and clusters.
#include "soft/fabric.hpp"

#include "core/error.hpp"
#include "geometry/mesh_cleaning.hpp"

#include <algorithm>
#include <array>

namespace keel::detail {
namespace {

/// A triangle of welded vertices.
struct Face {
    uint32_t corners[3];
    uint32_t source;
    Float3 center;
    float area;  ///< m²; 0 if rounding could account for it.

    std::array<uint32_t, 3> sortedCorners() const {
        std::array<uint32_t, 3> sorted{corners[0], corners[1], corners[2]};
        std::sort(sorted.begin(), sorted.end());
        return sorted;
    }
};

Face makeFace(std::span<const Vec3> vertices, const uint32_t (&corners)[3], uint32_t source) {
    const Float3 a = fromApi(vertices[corners[0]]);
    const Float3 b = fromApi(vertices[corners[1]]);
    const Float3 c = fromApi(vertices[corners[2]]);
    const float area = length(cross(b - a, c - a)) / 2;
    const float longest = longestEdge(a, b, c);
    const bool flat = area <= longest * meshTolerance(longest, maxComponent(abs(a)));
    return {{corners[0], corners[1], corners[2]}, source, (a + b + c) * (1.0f / 3), flat ? 0 : area};
}

/// Leaves out repeats, such as the backs of a two-sided sheet. A triangle with no area stays if its corners belong to
/// others, since it then closes a crack.
bool collectFaces(const Fabric& fabric, std::span<const uint32_t> welded, Buffer<Face>& faces) {
    Buffer<bool> used(fabric.allocator);
    if (!faces.reserve(fabric.indices.size() / 3) || !used.assign(fabric.vertices.size(), false))
        return false;
    for (uint32_t i = 0; i < fabric.indices.size(); i += 3) {
        const uint32_t corners[3] = {welded[fabric.indices[i]], welded[fabric.indices[i + 1]],
                                     welded[fabric.indices[i + 2]]};
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0] ||
            max(max(corners[0], corners[1]), corners[2]) == none)
            continue;
        faces.push(makeFace(fabric.vertices, corners, i / 3));
        for (const uint32_t corner : corners)
            used[corner] = used[corner] || faces.back().area > 0;
    }
    std::sort(faces.begin(), faces.end(), [](const Face& one, const Face& other) {
        return std::pair(one.sortedCorners(), one.source) < std::pair(other.sortedCorners(), other.source);
    });
    uint32_t kept = 0;
    for (const Face& face : faces) {
        const bool repeated = kept != 0 && faces[kept - 1].sortedCorners() == face.sortedCorners();
        if (!repeated && used[face.corners[0]] && used[face.corners[1]] && used[face.corners[2]])
            faces[kept++] = face;
    }
    faces.truncate(kept);
    return true;
}

/// Halves the faces until each run of a cluster's length is compact.
void arrangeInClusters(std::span<Face> faces) {
    if (faces.size() <= Cluster::mostTriangles) {
        std::sort(faces.begin(), faces.end(),
                  [](const Face& one, const Face& other) { return one.source < other.source; });
        return;
    }
    Aabb box = Aabb::empty();
    for (const Face& face : faces)
        box = merged(box, face.center);
    const Float3 size = box.high - box.low;
    const uint32_t axis = size.x == maxComponent(size) ? 0 : size.y >= size.z ? 1 : 2;
    const uint32_t half =
        divideRoundingUp(static_cast<uint32_t>(faces.size()), Cluster::mostTriangles) / 2 * Cluster::mostTriangles;
    std::nth_element(faces.begin(), faces.begin() + half, faces.end(), [&](const Face& one, const Face& other) {
        return one.center[axis] != other.center[axis] ? one.center[axis] < other.center[axis]
                                                      : one.source < other.source;
    });
    arrangeInClusters(faces.first(half));
    arrangeInClusters(faces.subspan(half));
}

/// Numbers the nodes as the faces first use them, so that neighbours lie near each other in memory.
bool numberNodes(Fabric& fabric, std::span<const Face> faces, std::span<const uint32_t> welded) {
    if (!fabric.nodeOf.assign(fabric.vertices.size(), none))
        return false;
    uint32_t count = 0;
    for (const Face& face : faces) {
        for (const uint32_t corner : face.corners)
            fabric.nodeOf[corner] = fabric.nodeOf[corner] == none ? count++ : fabric.nodeOf[corner];
    }
    if (!fabric.vertexOf.resize(count) ||
        !fabric.areas.assign(size_t{divideRoundingUp(count, blockSize)} * blockSize, 0))
        return false;
    for (uint32_t vertex = 0; vertex < fabric.vertices.size(); ++vertex) {
        if (welded[vertex] == none)
            continue;
        fabric.nodeOf[vertex] = fabric.nodeOf[welded[vertex]];
        if (fabric.nodeOf[vertex] != none)
            fabric.vertexOf[fabric.nodeOf[vertex]] = welded[vertex];
    }
    return true;
}

/// The radius of the least circle round a triangle, m.
float gapRadiusOf(const Fabric& fabric, const FabricTriangle& triangle, float area) {
    Float3 sides;
    for (uint32_t i = 0; i < 3; ++i)
        sides[i] = length(fabric.restPosition(triangle.nodes[(i + 1) % 3]) - fabric.restPosition(triangle.nodes[i]));
    const bool acute = area > 0 && 2 * squared(maxComponent(sides)) < lengthSquared(sides);
    return acute ? sides.x * sides.y * sides.z / (4 * area) : maxComponent(sides) / 2;
}

void addCluster(Fabric& fabric, std::span<const Face> faces, Buffer<uint16_t>& lists, uint32_t& seenNodes) {
    Cluster cluster{fabric.triangles.size(), static_cast<uint32_t>(faces.size()), lists.size(), 0, seenNodes, 0, 0};
    for (const Face& face : faces) {
        FabricTriangle triangle{};
        for (uint32_t i = 0; i < 3; ++i) {
            const auto node = static_cast<uint16_t>(fabric.nodeOf[face.corners[i]]);
            const uint16_t* list = lists.begin() + cluster.firstNode;
            triangle.nodes[i] = node;
            triangle.inCluster[i] = static_cast<uint8_t>(std::find(list, list + cluster.nodeCount, node) - list);
            if (triangle.inCluster[i] == cluster.nodeCount)
                cluster.nodeCount = lists.push(node) - cluster.firstNode + 1;
            seenNodes = max(seenNodes, node + 1U);
            fabric.areas[node] += face.area / 3;
        }
        cluster.gapRadius = max(gapRadiusOf(fabric, triangle, face.area), cluster.gapRadius);
        fabric.triangles.push(triangle);
        fabric.sources.push(face.source);
    }
    cluster.endOwnNode = seenNodes;
    fabric.clusters.push(cluster);
}

bool addClusters(Fabric& fabric, std::span<const Face> faces) {
    const uint32_t count = divideRoundingUp(static_cast<uint32_t>(faces.size()), Cluster::mostTriangles);
    Buffer<uint16_t> lists(fabric.allocator);
    Buffer<BoxItem> items(fabric.allocator);
    Buffer<BoxNode> tree(fabric.allocator);
    if (!fabric.triangles.reserve(faces.size()) || !fabric.sources.reserve(faces.size()) ||
        !fabric.clusters.reserve(count) || !lists.reserve(3 * faces.size()) || !items.reserve(count) ||
        !tree.resize(maxNodesFor(count)))
        return false;
    uint32_t seenNodes = 0;
    for (size_t first = 0; first < faces.size(); first += Cluster::mostTriangles) {
        addCluster(fabric, faces.subspan(first, min(faces.size() - first, size_t{Cluster::mostTriangles})), lists,
                   seenNodes);
        Aabb box = Aabb::empty();
        for (uint32_t i = fabric.clusters.back().firstNode; i < lists.size(); ++i)
            box = merged(box, fabric.restPosition(lists[i]));
        items.push({box, items.size()});
    }
    tree.truncate(buildBoxTree(items, tree.data(), TreeQuality::Quick));
    return fabric.tree.assign(tree) && fabric.clusterNodes.assign(lists);
}

void measureFabric(Fabric& fabric) {
    const Aabb bounds = fabric.tree[0].bounds();
    double area = 0;
    double volume = 0;
    for (const float share : fabric.areas)
        area += share;
    for (const FabricTriangle& triangle : fabric.triangles) {
        const auto corner = [&](uint32_t i) {
            return convert<double>(fabric.restPosition(triangle.nodes[i]) - bounds.center());
        };
        volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
    }
    fabric.area = static_cast<float>(area);
    fabric.size = maxComponent(bounds.high - bounds.low);
    fabric.volume = fabric.isClosed() ? static_cast<float>(volume) : 0;
}

}  // namespace

Result<FabricRef> weave(std::span<const Vec3> vertices, std::span<const uint32_t> indices,
                        std::span<const uint32_t> welded, const Allocator& allocator) {
    auto* fabric = createObject<Fabric>(allocator, allocator);
    const FabricRef owner(fabric);
    Buffer<Face> faces(allocator);
    if (fabric == nullptr || !fabric->vertices.assign(vertices) || !fabric->indices.assign(indices) ||
        !collectFaces(*fabric, welded, faces))
        return outOfMemory("a soft body's mesh");
    if (faces.empty())
        return makeError(ErrorCode::DegenerateGeometry, "SoftBodyDef.indices has no triangle with an area; give one");
    arrangeInClusters(faces);
    if (!numberNodes(*fabric, faces, welded))
        return outOfMemory("a soft body's mesh");
    if (fabric->nodeCount() > limits::maxSoftVertices)
        return makeError(ErrorCode::LimitExceeded,
                         "SoftBodyDef.vertices has {} once welded, over the limit of {}; use a coarser mesh",
                         fabric->nodeCount(), limits::maxSoftVertices);
    if (!addClusters(*fabric, faces) || !addHinges(*fabric))
        return outOfMemory("a soft body's mesh");
    measureFabric(*fabric);
    return owner;
}

}  // namespace keel::detail
