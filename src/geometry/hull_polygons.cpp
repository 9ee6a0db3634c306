// A face grows from its largest triangle, one neighbour at a time, and keeps that triangle's plane. So it is always a
// convex disc, and its plane truly bounds the hull.
#include "geometry/hull_polygons.hpp"

#include <keel/limits.hpp>

#include <algorithm>

namespace keel::detail {
namespace {

constexpr uint32_t maxVertices = limits::maxHullVertices;
constexpr uint32_t maxTriangles = 2 * maxVertices - 4;

class FaceBuilder {
public:
    FaceBuilder(const Quickhull& hull, double tolerance, HullShape& shape)
        : hull_(hull), triangles_(hull.triangles()), tolerance_(tolerance), shape_(shape) {}

    /// The shape must have room for a face a triangle.
    void addFacesAndEdges() {
        uint32_t bySize[maxTriangles];
        for (uint32_t i = 0; i < triangles_.size(); ++i) {
            bySize[i] = i;
            faceOf_[i] = none;
            for (const uint32_t vertex : triangles_[i].vertex)
                ++edgesAt_[vertex];
        }
        std::sort(bySize, bySize + triangles_.size(), [&](uint32_t a, uint32_t b) {
            const double difference = triangles_[a].doubleArea - triangles_[b].doubleArea;
            return difference != 0 ? difference > 0 : a < b;
        });
        for (uint32_t i = 0; i < triangles_.size(); ++i) {
            if (faceOf_[bySize[i]] == none)
                addFace(bySize[i]);
        }
        for (uint32_t i = 0; i < triangles_.size(); ++i)
            addEdges(i);
    }

private:
    /// A corner of the growing face, and the edge that starts there.
    struct Corner {
        uint32_t next = none;
        uint32_t previous = none;
        uint32_t beyond = none;  ///< The triangle across the edge.
    };

    void addFace(uint32_t seed) {
        const Quickhull::Triangle& triangle = triangles_[seed];
        const uint32_t first = triangle.vertex[0];
        faceOf_[seed] = shape_.faces.size();
        for (uint32_t i = 0; i < 3; ++i)
            ring_[triangle.vertex[i]] = {triangle.vertex[(i + 1) % 3], triangle.vertex[(i + 2) % 3],
                                         triangle.neighbour[i]};
        uint32_t corner = first;
        do {
            while (tryToGrow(corner, triangle)) {
            }
            corner = ring_[corner].next;
        } while (corner != first);

        const uint32_t firstCorner = shape_.corners.size();
        for (; ring_[corner].next != none; corner = std::exchange(ring_[corner].next, none))
            shape_.corners.push(static_cast<uint8_t>(corner));
        shape_.faces.push(
            {static_cast<uint16_t>(firstCorner), static_cast<uint16_t>(shape_.corners.size() - firstCorner)});
        shape_.planes.push(boundingPlane(shape_.vertices, convert<float>(triangle.unitNormal())));
    }

    /// Takes in the triangle across the edge from `start`, if the face stays flat and convex, and each vertex keeps
    /// three edges.
    bool tryToGrow(uint32_t start, const Quickhull::Triangle& seed) {
        const auto [end, before, index] = ring_[start];
        const Quickhull::Triangle& beyond = triangles_[index];
        const uint32_t shared = beyond.edgeFrom(end);
        const uint32_t tip = beyond.vertex[(shared + 2) % 3];
        if (faceOf_[index] != none || ring_[tip].next != none || edgesAt_[start] <= 3 || edgesAt_[end] <= 3)
            return false;
        const Double3 normal = seed.unitNormal();
        if (dot(normal, hull_.position(seed.vertex[0]) - hull_.position(tip)) > tolerance_ ||
            !turnsLeft(before, start, tip, normal) || !turnsLeft(start, tip, end, normal) ||
            !turnsLeft(tip, end, ring_[end].next, normal))
            return false;
        faceOf_[index] = shape_.faces.size();
        ring_[start] = {tip, before, beyond.neighbour[(shared + 1) % 3]};
        ring_[tip] = {end, start, beyond.neighbour[(shared + 2) % 3]};
        ring_[end].previous = tip;
        --edgesAt_[start];
        --edgesAt_[end];
        return true;
    }

    bool turnsLeft(uint32_t a, uint32_t b, uint32_t c, const Double3& normal) const {
        return dot(cross(hull_.position(b) - hull_.position(a), hull_.position(c) - hull_.position(b)), normal) > 0;
    }

    void addEdges(uint32_t index) {
        const Quickhull::Triangle& triangle = triangles_[index];
        for (uint32_t i = 0; i < 3; ++i) {
            const uint32_t here = faceOf_[index];
            const uint32_t beyond = faceOf_[triangle.neighbour[i]];
            if (here < beyond)
                shape_.edges.push(
                    {{static_cast<uint8_t>(triangle.vertex[i]), static_cast<uint8_t>(triangle.vertex[(i + 1) % 3])},
                     {static_cast<uint16_t>(here), static_cast<uint16_t>(beyond)}});
        }
    }

    const Quickhull& hull_;
    std::span<const Quickhull::Triangle> triangles_;
    double tolerance_;
    HullShape& shape_;
    uint32_t faceOf_[maxTriangles] = {};
    uint32_t edgesAt_[maxVertices] = {};
    Corner ring_[maxVertices];  ///< By vertex; `next` is `none` for those that are not on the growing face.
};

/// A counting sort of the edges' ends.
bool listEdgesByVertex(HullShape& shape) {
    if (!shape.firstVertexEdge.assign(shape.vertices.size() + 1, 0) ||
        !shape.vertexEdges.resize(size_t{2} * shape.edges.size()))
        return false;
    for (const HullEdge& edge : shape.edges) {
        for (const uint8_t vertex : edge.vertex)
            ++shape.firstVertexEdge[vertex];
    }
    uint16_t total = 0;
    for (uint16_t& end : shape.firstVertexEdge)
        end = total = static_cast<uint16_t>(total + end);
    for (uint32_t edge = shape.edges.size(); edge-- > 0;) {
        for (const uint8_t vertex : shape.edges[edge].vertex)
            shape.vertexEdges[--shape.firstVertexEdge[vertex]] = static_cast<uint16_t>(edge);
    }
    return true;
}

bool packInFours(HullShape& shape) {
    if (!shape.wideVertices.reserve(divideRoundingUp(shape.vertices.size(), 4)) ||
        !shape.widePlanes.reserve(divideRoundingUp(shape.planes.size(), 4)))
        return false;
    for (uint32_t first = 0; first < shape.vertices.size(); first += 4) {
        Quad<float> padded[4];
        for (uint32_t lane = 0; lane < 4; ++lane)
            padded[lane] = {shape.vertices[min(first + lane, shape.vertices.size() - 1)], 0};
        shape.wideVertices.push(Lanes<Float4>::gather([&](uint32_t lane) { return &padded[lane]; }).xyz);
    }
    for (uint32_t first = 0; first < shape.planes.size(); first += 4) {
        shape.widePlanes.push(Lanes<Float4>::gather(
            [&](uint32_t lane) { return &shape.planes[min(first + lane, shape.planes.size() - 1)]; }));
    }
    return true;
}

}  // namespace

Plane boundingPlane(std::span<const Float3> vertices, const Float3& normal) {
    double offset = -huge;
    for (const Float3& vertex : vertices)
        offset = max(offset, dot(convert<double>(normal), convert<double>(vertex)));
    return {normal, static_cast<float>(offset)};
}

bool indexPolygons(HullShape& shape) { return listEdgesByVertex(shape) && packInFours(shape); }

bool buildPolygons(const Quickhull& hull, double tolerance, HullShape& shape) {
    const size_t triangles = hull.triangles().size();
    if (!shape.faces.reserve(triangles) || !shape.planes.reserve(triangles) || !shape.corners.reserve(3 * triangles) ||
        !shape.edges.reserve(3 * triangles / 2))
        return false;
    FaceBuilder(hull, tolerance, shape).addFacesAndEdges();
    return indexPolygons(shape);
}

}  // namespace keel::detail
