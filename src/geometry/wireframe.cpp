#include "geometry/wireframe.hpp"

namespace keel::detail {

/// The first face to run along an edge makes it, and the second finds it in its lower vertex's list.
bool Wireframe::assign(const Polyhedron& solid) {
    edges_.clear();
    labels_.clear();
    links_.clear();
    if (!vertices_.assign(solid.vertices) || !edges_.reserve(solid.corners.size()) ||
        !labels_.reserve(solid.faces.size()) || !byVertex_.assign(solid.vertices.size(), none) ||
        !links_.reserve(solid.corners.size()))
        return false;
    for (const Polyhedron::Face& face : solid.faces) {
        const uint32_t number = labels_.push(face.label);
        uint32_t from = solid.cornersOf(face).back();
        for (const uint32_t to : solid.cornersOf(face)) {
            uint32_t& head = byVertex_[min(from, to)];
            uint32_t edge = head;
            while (edge != none && (edges_[edge].vertex[0] != to || edges_[edge].vertex[1] != from))
                edge = links_[edge];
            if (edge != none)
                edges_[edge].face[1] = number;
            else
                links_.push(std::exchange(head, edges_.push({{from, to}, {number, number}})));
            from = to;
        }
    }
    return true;
}

bool Wireframe::assign(const Wireframe& other) {
    return vertices_.assign(other.vertices_) && edges_.assign(other.edges_) && labels_.assign(other.labels_);
}

/// A face is one loop, unless a plane has grazed the solid to within rounding.
bool Wireframe::toPolyhedron(Polyhedron& solid) {
    const uint32_t sides = 2 * edges_.size();
    solid.corners.clear();
    solid.faces.clear();
    if (!solid.vertices.assign(vertices_) || !solid.corners.reserve(sides) || !solid.faces.reserve(sides) ||
        !byFace_.assign(labels_.size(), none) || !links_.resize(sides) || !byVertex_.resize(vertices_.size()))
        return false;
    for (uint32_t side = 0; side < sides; ++side)
        links_[side] = std::exchange(byFace_[edges_[side / 2].face[side % 2]], side);

    const auto startOf = [&](uint32_t side) { return edges_[side / 2].vertex[side % 2]; };
    Buffer<uint32_t>& next = byVertex_;
    for (uint32_t face = 0; face < labels_.size(); ++face) {
        for (uint32_t side = byFace_[face]; side != none; side = links_[side])
            next[startOf(side)] = startOf(side ^ 1U);
        for (uint32_t side = byFace_[face]; side != none; side = links_[side]) {
            for (uint32_t vertex = startOf(side); next[vertex] != none; vertex = std::exchange(next[vertex], none))
                solid.corners.push(vertex);
            solid.closeFace(labels_[face]);
        }
    }
    return true;
}

Wireframe::Outcome Wireframe::cut(const HalfSpace& kept, uint32_t label) {
    const size_t vertices = vertices_.size();
    const size_t edges = edges_.size();
    if (!heights_.resize(vertices))
        return Outcome::OutOfMemory;
    uint32_t outside = 0;
    for (size_t i = 0; i < vertices; ++i) {
        heights_[i] = dot(kept.normal, vertices_[i] - kept.point);
        outside += heights_[i] > 0 ? 1U : 0U;
    }
    if (outside == 0)
        return Outcome::Missed;

    // Room for every edge to be crossed.
    if (!oldVertices_.resize(vertices + edges) || !edges_.reserve(2 * edges) || !crossed_.resize(edges) ||
        !links_.resize(edges) || !byVertex_.resize(vertices) || !byFace_.assign(labels_.size(), none) ||
        !labels_.tryPush(label))
        return Outcome::OutOfMemory;
    vertices_.swap(oldVertices_);
    dropOutside();
    closeCut();
    return Outcome::Cut;
}

/// Keeps the vertices and edges that are wholly inside, and lists the edges that are crossed. Each item is written
/// whether it is wanted or not, and only the count tells. `byVertex_` becomes an old vertex's new number, or `none`.
void Wireframe::dropOutside() {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < heights_.size(); ++i) {
        const uint32_t outside = heights_[i] > 0 ? 1U : 0U;
        vertices_[kept] = oldVertices_[i];
        byVertex_[i] = kept | (0U - outside);
        kept += 1 - outside;
    }
    vertices_.truncate(kept);

    uint32_t whole = 0;
    uint32_t crossed = 0;
    for (const Edge edge : edges_) {
        const uint32_t from = byVertex_[edge.vertex[0]];
        const uint32_t to = byVertex_[edge.vertex[1]];
        crossed_[crossed] = edge;
        edges_[whole] = {{from, to}, {edge.face[0], edge.face[1]}};
        crossed += (from ^ to) >> 31U;  // Only `none` has that bit.
        whole += 1 - ((from | to) >> 31U);
    }
    edges_.truncate(whole);
    crossed_.truncate(crossed);
}

/// Ends each crossed edge at a new vertex. There one face's ring leaves the kept side and another's comes back; each
/// face gets an edge from where it leaves to where it comes back, and those edges bound the new face.
void Wireframe::closeCut() {
    const uint32_t firstVertex = vertices_.size();
    const uint32_t firstEdge = edges_.size();
    for (uint32_t i = 0; i < crossed_.size(); ++i) {
        const Edge& edge = crossed_[i];
        const uint32_t in = byVertex_[edge.vertex[0]] >> 31U;
        const uint32_t inner = edge.vertex[in];
        const uint32_t outer = edge.vertex[1 - in];
        const double share = heights_[inner] / (heights_[inner] - heights_[outer]);
        const Double3& from = oldVertices_[inner];
        const uint32_t vertex = vertices_.push(from + (oldVertices_[outer] - from) * share);
        edges_.push({{byVertex_[inner], vertex}, {edge.face[in], edge.face[1 - in]}});
        links_[i] = std::exchange(byFace_[edge.face[1 - in]], i);
    }
    for (uint32_t i = 0; i < crossed_.size(); ++i) {
        const uint32_t face = edges_[firstEdge + i].face[0];
        const uint32_t back = std::exchange(byFace_[face], links_[byFace_[face]]);
        edges_.push({{firstVertex + i, firstVertex + back}, {face, labels_.size() - 1}});
    }
}

}  // namespace keel::detail
